"""Income, and building at Fortresses."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import cast

from msgspec import Struct

from hexfleet.authoring import Action, Decision, Event, IllegalActionError, OrderWarning, Pick, Step, shorten, unknown
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import FrontierTable, World, sides_of
from hexfleet.rulesets.frontier.play.order_warnings import campaign
from hexfleet.rulesets.frontier.play.supply import account
from hexfleet.rulesets.frontier.play.wording import require_system
from hexfleet.rulesets.frontier.ships.pieces import Force, add
from hexfleet.rulesets.frontier.ships.price_list import NOTHING_MORE, AffordableItems

RULE = "production"


class Purchase(Struct, forbid_unknown_fields=True, gc=False):
    system: str
    faction: str
    # Unit, or colour of Psi weapon -> how many.
    items: dict[str, int]


class Build(Action, tag="build", gc=False):
    purchases: list[Purchase] = []


class Yard(Struct, gc=False):
    """A connected Fortress."""

    system: str
    faction: str
    limit: int
    # Free Fighter berths here. None if Fighters need none.
    berths: int | None
    has_ship: bool


class Catalogue(Struct, dict=True):
    """What one faction can buy this turn."""

    income: int
    prices: dict[str, int]
    # The most that may be bought, for the items that have a limit.
    stock: dict[str, int]
    # Unit -> the berths that it brings.
    carriers: dict[str, int]
    # The items that are Psi weapons, which need a ship to hold them.
    psi: list[str]
    fighters_per_purchase: int

    # Cached, not stored: the kit's own, or in a loaded game one that is made when first needed.
    _affordable = cast(AffordableItems | None, None)

    def affordable(self) -> AffordableItems:
        if (affordable := self._affordable) is None:
            affordable = self._affordable = AffordableItems(self.prices)
        return affordable

    def price(self, items: Mapping[str, int]) -> int:
        total = 0
        for item in items:
            if item == "fighter":
                total += self.prices[item] * -(-items[item] // self.fighters_per_purchase)
            else:
                total += self.prices[item] * items[item]
        return total

    def berths(self, yard: Yard, items: Mapping[str, int]) -> float:
        if yard.berths is None:
            return float("inf")
        free = yard.berths - items.get("fighter", 0)
        for unit in self.carriers:
            if unit in items:
                free += self.carriers[unit] * items[unit]
        return free

    def has_ship(self, yard: Yard, items: Mapping[str, int]) -> bool:
        return yard.has_ship or any(item not in ("fighter", "fortress", *self.psi) for item in items)

    def more(self, yard: Yard, items: Mapping[str, int], funds: int, bought: Mapping[str, int]) -> list[str]:
        """What could be added to `items` with `funds` left, when the faction has bought `bought` in all."""
        return [*self.options(self.affordable(), yard, items, funds, bought)[1:]]

    def options(
        self, affordable: AffordableItems, yard: Yard, items: Mapping[str, int], funds: int, bought: Mapping[str, int]
    ) -> tuple[str, ...]:
        """The same, after the option of buying nothing more."""
        options = affordable.options(funds)
        if "fighter" in self.prices:
            paid_for = "fighter" in items and items["fighter"] % self.fighters_per_purchase
            if (paid_for or self.prices["fighter"] <= funds) and self.berths(yard, items) > 0:
                options += ("fighter",)
        if self.psi and not self.has_ship(yard, items):
            options = _without(options, self.psi)
        if self.stock:
            options = _without(options, self._sold_out(bought))
        return options

    def _sold_out(self, bought: Mapping[str, int]) -> list[str]:
        return [item for item, left in self.stock.items() if left <= bought.get(item, 0)]


def _without(options: tuple[str, ...], barred: list[str]) -> tuple[str, ...]:
    return tuple(filterfalse(barred.__contains__, options))


class YardPlan(Struct):
    spent: int
    # What it could add.
    more: list[str]
    fighters: int = 0


class BuildBudget(Struct):
    # Faction -> its income that is not spent.
    left: dict[str, int]
    # In the order of the decision's yards.
    yards: list[YardPlan]


class BuildDecision(Decision, tag="build", gc=False):
    catalogues: dict[str, Catalogue]
    yards: list[Yard]

    def budget(self, plan: Build) -> BuildBudget:
        """The budget that a plan leaves. The plan must be legal."""
        catalogues = self.catalogues
        planned = {purchase.system: purchase for purchase in plan.purchases if purchase.items}
        budget = BuildBudget({faction: catalogue.income for faction, catalogue in catalogues.items()}, [])
        bought: dict[str, Force] = {faction: {} for faction in catalogues}
        for purchase in planned.values():
            budget.left[purchase.faction] -= catalogues[purchase.faction].price(purchase.items)
            add(bought[purchase.faction], purchase.items)
        for yard in self.yards:
            catalogue, here = catalogues[yard.faction], planned.get(yard.system)
            if here and here.faction != yard.faction:
                budget.yards.append(YardPlan(0, []))
                continue
            items = here.items if here else {}
            spent = catalogue.price(items)
            more = catalogue.more(yard, items, min(yard.limit - spent, budget.left[yard.faction]), bought[yard.faction])
            budget.yards.append(YardPlan(spent, more, items.get("fighter", 0)))
        return budget

    def still_open(self, budget: BuildBudget, faction: str) -> list[str]:
        """Where the faction could spend more of its income."""
        plans = zip(self.yards, budget.yards, strict=True)
        able = [
            yard.system for yard, plan in plans if yard.faction == faction and plan.more and plan.spent < yard.limit
        ]
        return able if budget.left[faction] else []

    def build(self, pick: Pick) -> Action:
        purchases: dict[str, Purchase] = {}
        for faction, catalogue in self.catalogues.items():
            income, prices, affordable = catalogue.income, catalogue.prices, catalogue.affordable()
            cheapest = affordable.cheapest
            bought: Force = {}
            for yard in self.yards:
                if yard.faction != faction or yard.system in purchases:
                    continue
                if income < cheapest:
                    break
                items: Force = {}
                limit = funds = yard.limit if yard.limit < income else income
                question = f"build at {yard.system}"
                while len(options := catalogue.options(affordable, yard, items, funds, bought)) > 1:
                    if (item := pick(question, options)) == NOTHING_MORE:
                        break
                    items[item] = items[item] + 1 if item in items else 1
                    if item in catalogue.stock:
                        bought[item] = bought.get(item, 0) + 1
                    funds = limit - catalogue.price(items) if item == "fighter" else funds - prices[item]
                    if funds < cheapest and "fighter" not in items:
                        break
                if items:
                    purchases[yard.system] = Purchase(yard.system, faction, items)
                    income -= limit - funds
        return Build([*purchases.values()])


class IncomeCollected(Event, tag="income", gc=False):
    rule = "income"
    faction: str
    income: int
    systems: int
    cut_off: list[str]


class Built(Event, tag="built", gc=False):
    rule = RULE
    system: str
    pieces: Force
    psi: list[str]
    cost: int


class CollectIncome(Step[FrontierTable], tag="collect-income"):
    def run(self, table: FrontierTable) -> None:
        kit, world = table.kit, table.world
        offer = BuildDecision({}, [])
        sides = sides_of(kit, world, world.active)
        sites: dict[str, list[str]] = {}
        for faction in sides.factions:
            found = account(kit, world, faction, sides, sites)
            if found.paying or found.cut_off:
                table.emit(IncomeCollected(faction, found.income, len(found.paying), found.cut_off))
            if yards := _yards(kit, world, found.connected, faction):
                catalogue = _catalogue(kit, world, faction, found.income)
                for yard in yards:
                    if catalogue.more(yard, {}, yard.limit if yard.limit < found.income else found.income, {}):
                        offer.catalogues[faction] = catalogue
                        offer.yards.extend(yards)
                        break
        if offer.yards:
            table.then(Production(offer))
        else:
            table.then()


def _yards(kit: Kit, world: World, connected: Iterable[str], faction: str) -> list[Yard]:
    keys, carriers, forces = kit.keys[faction], kit.carriers[faction], world.forces
    fortress, fighter, ships = keys["fortress"], keys["fighter"], kit.kinds_of((faction,)).own_ships
    blue = world.psi and f"{faction}.blue" in world.psi
    limit = kit.psi["blue"]["fortress_limit"] if blue else kit.fortress_limit
    # Only the Imperials may garrison with Fighters: the Capitalists build theirs for the flagship alone.
    garrison = kit.combat.fighters_garrison and faction == "imperials"
    yards = []
    for system in connected:
        if fortress in forces[system]:
            force, free = forces[system], 0
            if carriers:
                free = -force.get(fighter, 0)
                for unit in carriers:
                    free += carriers[unit] * force.get(keys[unit], 0)
            berths = None if garrison else free if free > 0 else 0
            yards.append(Yard(system, faction, limit, berths, not ships.isdisjoint(force)))
    return yards


def _catalogue(kit: Kit, world: World, faction: str, income: int) -> Catalogue:
    stock = {}
    for unit, left in kit.piece_limits[faction].items():
        key = f"{faction}.{unit}"
        for force in world.forces.values():
            if key in force:
                left -= force[key]
        stock[unit] = max(0, left)
    for colour in kit.psi:
        stock[colour] = int(f"{faction}.{colour}" not in world.psi)
    prices, carriers = kit.price_lists[faction].copy(), kit.carriers[faction].copy()
    catalogue = Catalogue(income, prices, stock, carriers, [*kit.psi], kit.fighters_per_purchase)
    catalogue._affordable = kit.affordable[faction]
    return catalogue


def _bought(action: Build, faction: str, item: str) -> int:
    return sum([purchase.items.get(item, 0) for purchase in action.purchases if purchase.faction == faction])


class Production(Step[FrontierTable, Build], tag="production"):
    accepts = (Build,)
    rule = RULE
    offer: BuildDecision

    def run(self, table: FrontierTable) -> tuple[str, ...]:
        return (table.world.active_seat,)

    def decision(self, table: FrontierTable, seat: str) -> BuildDecision:
        return self.offer

    def check(self, table: FrontierTable, seat: str, action: Build) -> None:
        spent: dict[str, int] = {}
        used = set()
        for purchase in action.purchases:
            if purchase.system in used:
                raise IllegalActionError(f"Only one Fortress at {purchase.system} may build.", RULE)
            used.add(purchase.system)
            spent[purchase.faction] = spent.get(purchase.faction, 0) + self._checked_price(table.kit, purchase)
        for faction, total in spent.items():
            catalogue = self.offer.catalogues[faction]
            if total > catalogue.income:
                raise IllegalActionError(f"The {faction.title()} have {catalogue.income} to spend, not {total}.", RULE)
            for item, left in catalogue.stock.items():
                if _bought(action, faction, item) > left:
                    name = f"{item.title()} weapon" if item in catalogue.psi else item.replace("_", " ").title()
                    raise IllegalActionError(f"{name}: the {faction.title()} may buy {left} more.", RULE)

    def _checked_price(self, kit: Kit, purchase: Purchase) -> int:
        system, items = purchase.system, purchase.items
        for yard in self.offer.yards:
            if yard.system == system and yard.faction == purchase.faction:
                break
        else:
            require_system(kit, system, RULE)
            raise IllegalActionError(f"'{shorten(purchase.faction)}' has no Fortress that can build at {system}.", RULE)
        catalogue = self.offer.catalogues[yard.faction]
        for item, count in items.items():
            if item not in catalogue.prices:
                raise IllegalActionError(
                    unknown(f"purchase for the {yard.faction.title()}:", item, catalogue.prices), RULE
                )
            if count < 1:
                raise IllegalActionError(f"The number of '{item}' must be 1 or more.", RULE)
            if item in catalogue.psi and not catalogue.has_ship(yard, items):
                raise IllegalActionError(f"There is no ship at {system} to hold a Psi weapon.", "psi-carrying")
        price = catalogue.price(items)
        if price > yard.limit:
            raise IllegalActionError(f"The Fortress at {system} builds up to {yard.limit} a turn, not {price}.", RULE)
        if "fighter" in items and catalogue.berths(yard, items) < 0:
            raise IllegalActionError(f"There are not enough free berths at {system} for the Fighters.", "fighters")
        return price

    def warnings(self, table: FrontierTable, seat: str, action: Build) -> Iterator[OrderWarning]:
        budget = self.offer.budget(action)
        for faction, left in budget.left.items():
            yield from campaign.unspent_income(faction, left, self.offer.still_open(budget, faction))
        for yard, plan in zip(self.offer.yards, budget.yards, strict=True):
            if "fighter" in plan.more and plan.fighters % table.kit.fighters_per_purchase:
                yield OrderWarning(f"At {yard.system} you have paid for more Fighters than you take.", "fighters")

    def apply(self, table: FrontierTable, seat: str, action: Build) -> None:
        for purchase in action.purchases:
            faction, system, items = purchase.faction, purchase.system, purchase.items
            catalogue = self.offer.catalogues[faction]
            keys, pieces, weapons = table.kit.keys[faction], {}, []
            for item in items:
                if item in catalogue.psi:
                    weapons.append(f"{faction}.{item}")
                    table.world.psi[weapons[-1]] = system
                else:
                    pieces[keys[item]] = items[item]
            add(table.world.forces[system], pieces)
            if items:
                table.emit(Built(system, pieces, weapons, catalogue.price(items)))
        table.then()
