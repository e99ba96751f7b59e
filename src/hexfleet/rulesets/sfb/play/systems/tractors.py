"""Tractor beams."""

from collections.abc import Iterable

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Act, Link, Plan, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.systems.sensors import is_cloaked
from hexfleet.rulesets.sfb.play.units import available, pay, remember, resting, restrict, restricted, tethered

MOST_ENERGY = 30


class Tractored(NarratedEvent, tag="tractored"):
    rule = "tractors"
    says = "{unit} holds {target} in a tractor beam of strength {strength}."
    unit: str
    target: str
    strength: int


class TractorOff(NarratedEvent, tag="tractor-off"):
    rule = "tractors"
    says = "{unit} has no hold on {target}: {why}."
    unit: str
    target: str
    why: str
    roll: int = 0


class TowingSpeed(NarratedEvent, tag="towing-speed"):
    rule = "tractors"
    log_as = "routine"
    unit: str
    speed: int
    linked: bool

    def words(self) -> str:
        state = "Linked by a tractor beam" if self.linked else "Free of the link"
        return f"{state}, {self.unit} moves at speed {self.speed}."


def jamming_shift(kit: Kit, world: World, unit: Unit, target: Unit) -> int:
    """What ECM adds to the roll for a tractor or a transporter. There is no roll against a cloak (G13.303)."""
    if unit.seat == target.seat or is_cloaked(kit, target):
        return 0
    return kit.sensors.shift(kit.sensors.net_ecm(kit, world, unit, target))


def jammed(table: Battle, unit: Unit, target: Unit) -> int:
    """The roll by which ECM defeats a tractor or a transporter, or 0 if it does not."""
    shift = jamming_shift(table.kit, table.world, unit, target)
    roll = table.roll() if shift > 0 else 0
    return roll if roll + shift > 6 else 0


def _price(kit: Kit, unit: Unit, target: Unit) -> int:
    """The energy of one effective point, or 0 out of reach."""
    costs, reach = kit.values["tractor.cost"], distance(unit.at, target.at)
    return int(costs[reach]) * POINT if reach < len(costs) else 0


def _resisted(table: Battle, unit: Unit, target: Unit, strength: int) -> bool:
    willing = target.seat == unit.seat or not table.world.bridges[target.seat].standing.resist_tractors
    # Negative tractor, once it is paid for, stands against every beam of that turn (G7.414).
    more = max(0, strength * POINT - target.secret.funds.get("negative-tractor", 0))
    if willing or available(target, "tractor") < more:
        return False
    pay(target, "tractor", more)
    if more:
        target.secret.funds["negative-tractor"] = strength * POINT
    return True


def _held_by(world: World, unit: Unit) -> list[str]:
    """A link outlasts its unit until `check_links` next runs."""
    return [link.held for link in world.links if link.holder == unit.id and link.held in world.units]


class Tractors(System):
    name = "tractors"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        yield FormLine(
            "tractor", "Tractors, or resisting them", "Other systems", "tractors", [], MOST_ENERGY, {"power": POINT}
        )

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.secret.funds["tractor"] = int(plan["tractor"]) * POINT
        unit.marks.pop("tractors-used", None)

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if held := _held_by(world, unit):
            yield Offer("release", "Release a tractor beam", "tractors", 20, targets=held, times=len(held))
        beams, power = unit.boxes.get("tractor", 0) - unit.marks.get("tractors-used", 0), available(unit, "tractor")
        beams -= resting(world, unit, "link ended", kit.values["tractor.gap"])
        if beams <= 0 or power < POINT or restricted(unit, "tractor", world.clock):
            return
        by_price: dict[int, list[str]] = {}
        for other in world.units.values():
            if other is unit or other.id in held or not 0 < (price := _price(kit, unit, other)) <= power:
                continue
            if kit.obstacle(world, unit, other):
                continue
            if kit.of(other).kind.subject_to("tractor") and kit.sensors.has_lock(kit, world, unit, other):
                by_price.setdefault(price, []).append(other.id)
        for price, targets in sorted(by_price.items()):
            options = {str(n): f"Strength {n}, for {n * price // POINT}" for n in range(1, power // price + 1)}
            label = f"Tractor at {price // POINT} a point"
            yield Offer(
                f"tractor-{price // POINT}", label, "tractors", 21, options, targets, times=min(beams, len(targets))
            )

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        world = table.world
        target = world.units[act.target]
        if act.do == "release":
            _let_go(table, next(n for n in world.links if (n.holder, n.held) == (unit.id, target.id)), "it lets go")
            return
        strength = int(act.option)
        unit.marks["tractors-used"] = unit.marks.get("tractors-used", 0) + 1
        pay(unit, "tractor", strength * _price(table.kit, unit, target))
        if roll := jammed(table, unit, target):
            announce(table, unit.seat, TractorOff(unit.id, target.id, "ECM defeats the beam", roll))
        elif _resisted(table, unit, target, strength):
            announce(table, unit.seat, TractorOff(unit.id, target.id, f"negative tractor matches its {strength}"))
        else:
            world.links.append(Link(unit.id, target.id, strength))
            announce(table, unit.seat, Tractored(unit.id, target.id, strength))
            _set_towing_speeds(table)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if held := _held_by(world, unit):
            yield "Holding", ", ".join(held)


def _let_go(table: Battle, link: Link, why: str) -> None:
    table.world.links.remove(link)
    if holder := table.world.units.get(link.holder):
        remember(holder, "link ended", table.world.clock)
    emit_public(table, TractorOff(link.holder, link.held, why))
    _set_towing_speeds(table)


def break_links(table: Battle, why: str, unit: Unit, held_too: bool = True) -> None:
    """End the links that a unit keeps up, and with `held_too` those that hold it."""
    for link in list(table.world.links):
        if link.holder == unit.id or (held_too and link.held == unit.id):
            _let_go(table, link, why)


def _towing_speed(kit: Kit, unit: Unit, ships: list[Unit]) -> int:
    """Its warp energy over the cost of all. Of several that use impulse power, only the largest's counts (G7.36)."""
    # A base anchors whatever it is linked to.
    if not all(kit.of(ship).hex_cost and kit.of(ship).kind.subject_to("tractor") for ship in ships):
        return 0
    pushing = [ship for ship in ships if ship.paid_speed and ship.secret.plan.get("impulse-move")]
    impulse = any(ship is unit for ship in pushing)
    largest = all(size_order(kit, unit) > size_order(kit, ship) for ship in pushing if ship is not unit)
    by_warp = (unit.paid_speed - impulse) * kit.of(unit).hex_cost // sum(kit.of(ship).hex_cost for ship in ships)
    return by_warp + (impulse and largest)


def size_order(kit: Kit, unit: Unit) -> tuple[int, int]:
    """Greater for the larger of two linked ships."""
    return -kit.of(unit).design.size_class, kit.of(unit).hex_cost


def _set_towing_speeds(table: Battle) -> None:
    """Linked ships share their movement energy over all of their mass. Anything smaller is simply carried."""
    kit, world = table.kit, table.world
    held = {link.held for link in world.links}
    for unit in world.units.values():
        unit.bars.pop("held", None)
        was, unit.speed = unit.speed, unit.paid_speed
        if kit.of(unit).role == "ship":
            ships = [other for other in tethered(world, unit) if kit.of(other).role == "ship"]
            if len(ships) > 1:
                unit.speed = _towing_speed(kit, unit, ships)
            else:
                unit.marks.pop("hexes owed", None)
            if unit.speed != was:
                emit_public(table, TowingSpeed(unit.id, unit.speed, len(ships) > 1))
            if unit.id in held:
                restrict(unit, "held", ("shuttles", "erratic"), "is held in a tractor beam", "tractors")
        elif unit.id in held:
            restrict(unit, "held", ("move", "het"), "is held in a tractor beam", "tractors")


def renew_links(table: Battle) -> None:
    """Each turn a holder puts 1 point into each hold on a friend or a small unit, and the rest on an enemy ship."""
    kit, world = table.kit, table.world
    links = sorted(world.links, key=lambda link: kit.of(world.units[link.held]).role == "ship")
    for link in links:
        unit, target = world.units[link.holder], world.units[link.held]
        price = _price(kit, unit, target)
        most = unit.secret.funds.get("tractor", 0) // price if price else 0
        link.strength = most if kit.of(target).role == "ship" and target.seat != unit.seat else min(most, 1)
        pay(unit, "tractor", link.strength * price)
        if not link.strength:
            _let_go(table, link, "it has given the beam no energy")
        elif _resisted(table, unit, target, link.strength):
            _let_go(table, link, f"negative tractor matches its {link.strength}")
        else:
            unit.marks["tractors-used"] = unit.marks.get("tractors-used", 0) + 1
    if links:
        _set_towing_speeds(table)


def check_links(table: Battle) -> None:
    kit, world = table.kit, table.world
    if not world.links:
        return
    world.links = [link for link in world.links if link.holder in world.units and link.held in world.units]
    for link in reversed(list(world.links)):
        unit, target = world.units[link.holder], world.units[link.held]
        beams = sum(other.holder == unit.id for other in world.links)
        if (
            beams > unit.boxes.get("tractor", 0)
            or restricted(unit, "tractor", world.clock)
            or not _price(kit, unit, target)
            or kit.obstacle(world, unit, target)
        ):
            _let_go(table, link, "the beam has failed")
    _set_towing_speeds(table)
