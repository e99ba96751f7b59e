"""Shields with their reinforcement and repair, and armour."""

from collections import Counter
from collections.abc import Iterable

from hexfleet.authoring import Box
from hexfleet.rulesets.sfb.model.energy_form import SPARE, VITAL, FormLine, FormOption
from hexfleet.rulesets.sfb.model.kit import Battle, Defence, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Act, Plan, Unit, Volley, World, energy
from hexfleet.rulesets.sfb.play.damage.volleys import evenly, stop
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.units import by_size, rating
from hexfleet.rulesets.sfb.ships.design import Design

ALL = 999
SIDES = range(6)


class ShieldSwitched(NarratedEvent, tag="shield-switched"):
    rule = "shields"
    log_as = "routine"
    unit: str
    shield: int
    up: bool

    def words(self) -> str:
        return f"{self.unit} {'raises' if self.up else 'drops'} shield #{self.shield}."


class ShieldRepaired(NarratedEvent, tag="shield-repaired"):
    rule = "repair"
    log_as = "routine"
    says = "{unit} restores {boxes} to shield #{shield}."
    unit: str
    shield: int
    boxes: int


def drop_shield(table: Battle, unit: Unit, side: int) -> None:
    if "shields" in table.kit.of(unit).systems and unit.dropped[side] is None and unit.shields[side]:
        unit.dropped[side] = table.world.clock
        announce(table, unit.seat, ShieldSwitched(unit.id, side + 1, False))


def weakest_shares(amount: int, strengths: list[int]) -> list[int]:
    """A hellbore's split: one share for each of the weakest sides, and one spread over the rest."""
    weakest = [side for side in SIDES if strengths[side] == min(strengths)]
    rest = sorted((side for side in SIDES if side not in weakest), key=lambda side: -strengths[side])
    if not rest:
        return evenly(amount, weakest)
    share = min(-(-amount // (len(weakest) + 1)), amount // len(weakest))
    return [share if side in weakest else n for side, n in enumerate(evenly(amount - share * len(weakest), rest))]


class Shields(Defence):
    name = "shields"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if len(design.shields) != 6:
            yield f"A ship has six shields, #1 to #6, and this has {len(design.shields)}.", "shields"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.shields = list(kit.of(unit).design.shields)
        unit.powered, unit.dropped = [ALL] * 6, [None] * 6

    def losses(self, kit: Kit, world: World, unit: Unit) -> Iterable[tuple[Box, int]]:
        whole = kit.of(unit).design.shields
        return [(Box(f"shield {side + 1}", count), count - unit.shields[side]) for side, count in enumerate(whole)]

    def start_without(self, kit: Kit, unit: Unit, lost: Counter[str]) -> None:
        unit.shields = [count - lost[f"shield {side + 1}"] for side, count in enumerate(unit.shields)]

    def strength(self, kit: Kit, unit: Unit, side: int) -> int:
        return min(unit.shields[side], unit.powered[side]) if unit.dropped[side] is None else 0

    def screens(self, kit: Kit, unit: Unit, side: int) -> bool:
        return self.strength(kit, unit, side) > 0

    def pools(self, kit: Kit, world: World, unit: Unit) -> dict[str, int]:
        return {"repair": rating(kit, unit, "damage-control") * POINT}

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        levels = [FormOption("off", "Off")]
        for level in ("minimum", "full"):
            levels.append(
                FormOption(level, level.title(), {"power": energy(by_size(kit, unit, f"energy.{level}_shields"))})
            )
        yield FormLine("shields", "Shields", "Ship", "shields", levels, priority=VITAL, wishes={"*": "full"}, once=True)
        each = {"power": kit.values["energy.general_reinforcement"] * POINT}
        yield FormLine("reinforce", "General", "Reinforcement", "shields", [], 30, each, SPARE + 1, {"defend": 30})
        cost, printed = kit.values["shields.repair"] * POINT, kit.of(unit).design.shields
        for side, boxes in enumerate(unit.shields):
            name = f"Shield #{side + 1}"
            if boxes:
                wishes: Plan = {} if side else {"*": 60, "run": 0}
                yield FormLine(
                    f"reinforce-{side + 1}", name, "Reinforcement", "shields", [], 60, {"power": POINT}, SPARE, wishes
                )
            if most := min(printed[side] - boxes, rating(kit, unit, "damage-control") * POINT // cost):
                yield FormLine(
                    f"repair-{side + 1}", name, "Repair", "repair", [], most, {"power": cost, "repair": cost}
                )

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.powered = [{"off": 0, "minimum": table.kit.values["shields.minimum"]}.get(str(plan["shields"]), ALL)] * 6
        for key, value in plan.items():
            if key.startswith(("reinforce", "repair-")) and value:
                unit.secret.funds[Key(key)] = unit.secret.funds.get(Key(key), 0) + int(value) * POINT

    def absorb(self, table: Battle, unit: Unit, volley: Volley) -> None:
        kit, funds = table.kit, unit.secret.funds
        strengths = [self.strength(kit, unit, side) for side in SIDES]
        total = sum(volley.points)
        if general := min(total, funds.get("reinforce", 0) // POINT if any(unit.powered) else 0):
            funds["reinforce"] -= general * POINT
            volley.stopped["reinforcement"] = general
        if volley.spread == "weakest":
            volley.points = weakest_shares(total - general, strengths)
        elif general:
            volley.points = evenly(total - general, [side for side in SIDES if volley.points[side]])
        for side in SIDES:
            if not volley.points[side]:
                continue
            key = Key(f"reinforce-{side + 1}")
            if strengths[side] and key in funds:
                funds[key] -= POINT * stop(volley, side, funds[key] // POINT, "reinforcement")
            self._use_reserve(table, unit, volley, side, strengths[side])
            lost = stop(volley, side, strengths[side], "the shields" if volley.spread else "the shield")
            unit.shields[side] -= lost
            if unit.powered[side] != ALL:
                unit.powered[side] -= lost

    def _use_reserve(self, table: Battle, unit: Unit, volley: Volley, side: int, strength: int) -> None:
        """Specific reinforcement while the shield is up, and general when it is down."""
        order, stored = table.world.bridges[unit.seat].standing.reserve, unit.secret.battery // POINT
        price = 1 if strength else table.kit.values["energy.general_reinforcement"]
        if volley.reserve is not None:
            wanted = min(volley.reserve, stored) // price
        elif order == "always" or (order == "internals" and not volley.hits[0].shields_only):
            wanted = min(stored // price, volley.points[side] - (strength if order == "internals" else 0))
        else:
            return
        if any(unit.powered):
            spent = price * stop(volley, side, wanted, "reserve power")
            unit.secret.battery -= spent * POINT
            if volley.reserve is not None:
                volley.reserve -= spent

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        up = {str(n + 1): f"Shield #{n + 1}" for n in SIDES if unit.dropped[n] is None and unit.shields[n]}
        wait = kit.values["shields.dropped"]
        due = {str(n + 1): f"Shield #{n + 1}" for n, at in enumerate(unit.dropped) if at and world.clock >= at + wait}
        if up:
            yield Offer("drop-shield", "Drop a shield", "shields", 55, up, times=len(up))
        if due:
            yield Offer("raise-shield", "Raise a shield", "shields", 55, due, times=len(due))

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        side = int(act.option) - 1
        if act.do == "drop-shield":
            drop_shield(table, unit, side)
            unit.secret.marks[Key(f"keep-down-{side}")] = 1
        else:
            _raise(table, unit, side)

    def end_turn(self, table: Battle, unit: Unit) -> None:
        printed = table.kit.of(unit).design.shields
        for side in SIDES:
            if boxes := min(
                unit.secret.funds.pop(Key(f"repair-{side + 1}"), 0) // POINT, printed[side] - unit.shields[side]
            ):
                unit.shields[side] += boxes
                emit_public(table, ShieldRepaired(unit.id, side + 1, boxes))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if ALL not in unit.powered:
            yield "Shields", "minimum" if any(unit.powered) else "off"
        funds = unit.secret.funds.items()
        if parts := [
            f"{n // POINT} {'on #' + k[-1] if '-' in k else 'general'}" for k, n in funds if n and "reinforce" in k
        ]:
            yield "Reinforcement", ", ".join(parts)


def _raise(table: Battle, unit: Unit, side: int) -> None:
    unit.dropped[side] = None
    unit.secret.marks.pop(Key(f"keep-down-{side}"), None)
    emit_public(table, ShieldSwitched(unit.id, side + 1, True))


def raise_shields(table: Battle) -> None:
    """A shield that was dropped only to use the transporters comes back as soon as it may."""
    due = table.world.clock - table.kit.values["shields.dropped"]
    for unit in table.world.units.values():
        if any(unit.dropped):
            for side, since in enumerate(unit.dropped):
                if since and since <= due and f"keep-down-{side}" not in unit.secret.marks:
                    _raise(table, unit, side)


class Armour(Defence):
    name = "armour"

    def strength(self, kit: Kit, unit: Unit, side: int) -> int:
        return unit.boxes.get("armour", 0)

    def absorb(self, table: Battle, unit: Unit, volley: Volley) -> None:
        for side in SIDES:
            if unit.boxes.get("armour"):
                unit.boxes["armour"] -= stop(volley, side, unit.boxes["armour"], "armour")
