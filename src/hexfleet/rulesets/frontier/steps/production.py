"""Income, and building at Fortresses."""

from collections.abc import Mapping

from msgspec import Struct

from hexfleet.core.contract import Action, Decision, Event, Pick, Step
from hexfleet.core.errors import IllegalActionError, shorten, unknown
from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.pieces import Force, add, free_berths
from hexfleet.rulesets.frontier.supply import account, fort_owners
from hexfleet.rulesets.frontier.wording import require_system
from hexfleet.rulesets.frontier.world import FrontierTable, World

RULE = "production"


class Purchase(Struct, forbid_unknown_fields=True):
    system: str
    faction: str
    # Unit, or colour of Psi weapon -> how many.
    items: dict[str, int]


class Build(Action, tag="build"):
    purchases: list[Purchase] = []


class Yard(Struct):
    """A connected Fortress."""

    system: str
    faction: str
    limit: int
    # Free Fighter berths here. None if Fighters need none.
    berths: int | None
    has_ship: bool


class Catalogue(Struct):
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

    def price(self, items: Mapping[str, int]) -> int:
        total = 0
        for item, count in items.items():
            total += self.prices[item] * (-(-count // self.fighters_per_purchase) if item == "fighter" else count)
        return total

    def berths(self, yard: Yard, items: Mapping[str, int]) -> float:
        if yard.berths is None:
            return float("inf")
        free = yard.berths - items.get("fighter", 0)
        for unit, berths in self.carriers.items():
            free += berths * items.get(unit, 0)
        return free

    def has_ship(self, yard: Yard, items: Mapping[str, int]) -> bool:
        return yard.has_ship or any(item not in ("fighter", "fortress", *self.psi) for item in items)

    def more(self, yard: Yard, items: Mapping[str, int], funds: int, bought: Mapping[str, int]) -> list[str]:
        """What could be added to `items` with `funds` left, when the faction has bought `bought` in all."""
        options = [item for item, price in self.prices.items() if price <= funds and item != "fighter"]
        if self.psi and not self.has_ship(yard, items):
            options = [item for item in options if item not in self.psi]
        if "fighter" in self.prices and self.berths(yard, items) > 0:
            paid_for = items.get("fighter", 0) % self.fighters_per_purchase
            options += ["fighter"] * bool(paid_for or self.prices["fighter"] <= funds)
        if self.stock:
            options = [item for item in options if item not in self.stock or self.stock[item] > bought.get(item, 0)]
        return options


class BuildDecision(Decision, tag="build"):
    catalogues: dict[str, Catalogue]
    yards: list[Yard]

    def build(self, pick: Pick) -> Action:
        purchases: dict[str, Purchase] = {}
        for faction, catalogue in self.catalogues.items():
            income = catalogue.income
            bought: Force = {}
            for yard in self.yards:
                if yard.faction != faction or yard.system in purchases:
                    continue
                items: Force = {}
                limit, spent, question = min(yard.limit, income), 0, f"build at {yard.system}"
                while options := catalogue.more(yard, items, limit - spent, bought):
                    if (item := pick(question, ["nothing more", *options])) == "nothing more":
                        break
                    items[item] = items.get(item, 0) + 1
                    bought[item] = bought.get(item, 0) + 1
                    spent = catalogue.price(items)
                if items:
                    purchases[yard.system] = Purchase(yard.system, faction, items)
                    income -= spent
        return Build(list(purchases.values()))


class IncomeCollected(Event, tag="income"):
    rule = "income"
    faction: str
    income: int
    systems: int
    cut_off: list[str]


class Built(Event, tag="built"):
    rule = RULE
    system: str
    pieces: Force
    psi: list[str]
    cost: int


class CollectIncome(Step, tag="collect-income"):
    def run(self, table: FrontierTable) -> None:
        kit, world = table.kit, table.world
        forts = fort_owners(kit, world)
        offer = BuildDecision({}, [])
        for faction in world.factions(world.active):
            found = account(kit, world, faction, forts)
            if found.paying or found.cut_off:
                table.emit(IncomeCollected(faction, found.income, len(found.paying), found.cut_off))
            fortress = f"{faction}.fortress"
            yards = [_yard(kit, world, name, faction) for name in found.connected if fortress in world.forces[name]]
            if yards:
                catalogue = _catalogue(kit, world, faction, found.income)
                if any(catalogue.more(yard, {}, min(yard.limit, found.income), {}) for yard in yards):
                    offer.catalogues[faction] = catalogue
                    offer.yards += yards
        table.then(*([Production(offer)] if offer.yards else []))


def _yard(kit: Kit, world: World, system: str, faction: str) -> Yard:
    force, own = world.forces[system], kit.flying((faction,))
    blue = f"{faction}.blue" in world.psi
    limit = kit.psi["blue"]["fortress_limit"] if blue else kit.fortress_limit
    berths: int | None = 0
    # Only the Imperials may garrison with Fighters: the Capitalists build theirs for the flagship alone.
    if kit.combat.fighters_garrison and faction == "imperials":
        berths = None
    elif not own.air_wings.isdisjoint(force):
        berths = max(0, free_berths(kit.pieces, force).get(f"{faction}.fighter", 0))
    return Yard(system, faction, limit, berths, not own.own_ships.isdisjoint(force))


def _catalogue(kit: Kit, world: World, faction: str, income: int) -> Catalogue:
    prices = kit.price_lists[faction]
    most: Force = {"flagship": 1} if "flagship" in prices else {}
    if kit.combat.fighters_garrison and faction == "capitalists":
        most["fighter"] = kit.pieces["capitalists.flagship"].berths
    if kit.rules["options.limited_pieces"]:
        most = {unit: kit.starting_ships[faction].get(f"{faction}.{unit}", 0) for unit in prices if unit not in kit.psi}
        most["fortress"] = sum(s.fortress for s in kit.setup.map.systems if s.faction == faction)
    stock = {
        unit: max(0, limit - sum(force.get(f"{faction}.{unit}", 0) for force in world.forces.values()))
        for unit, limit in most.items()
    }
    stock |= {colour: int(f"{faction}.{colour}" not in world.psi) for colour in kit.psi}
    carriers = {unit: n for unit in ("cruiser", "flagship") if (n := kit.pieces[f"{faction}.{unit}"].berths)}
    return Catalogue(income, dict(prices), stock, carriers, list(kit.psi), kit.rules["units.fighter.per_purchase"])


class Production(Step, tag="production"):
    accepts = (Build,)
    rule = RULE
    offer: BuildDecision

    def run(self, table: FrontierTable) -> tuple[str, ...]:
        return (table.world.active_seat,)

    def decision(self, table: FrontierTable, seat: str) -> BuildDecision:
        return self.offer

    def check(self, table: FrontierTable, seat: str, action: Build) -> None:
        spent: dict[str, int] = {}
        bought: dict[str, Force] = {}
        used = set()
        for purchase in action.purchases:
            if purchase.system in used:
                raise IllegalActionError(f"Only one Fortress at {purchase.system} may build.", RULE)
            used.add(purchase.system)
            spent[purchase.faction] = spent.get(purchase.faction, 0) + self._checked_price(table.kit, purchase)
            add(bought.setdefault(purchase.faction, {}), purchase.items)
        for faction, total in spent.items():
            catalogue = self.offer.catalogues[faction]
            if total > catalogue.income:
                raise IllegalActionError(f"The {faction.title()} have {catalogue.income} to spend, not {total}.", RULE)
            for item, left in catalogue.stock.items():
                if bought[faction].get(item, 0) > left:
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

    def apply(self, table: FrontierTable, seat: str, action: Build) -> None:
        for purchase in action.purchases:
            faction, system, items = purchase.faction, purchase.system, purchase.items
            catalogue = self.offer.catalogues[faction]
            pieces = {f"{faction}.{item}": count for item, count in items.items() if item not in catalogue.psi}
            weapons = [f"{faction}.{item}" for item in items if item in catalogue.psi]
            add(table.world.forces[system], pieces)
            table.world.psi |= dict.fromkeys(weapons, system)
            if items:
                table.emit(Built(system, pieces, weapons, catalogue.price(items)))
        table.then()
