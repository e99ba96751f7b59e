"""The Fighter phase: the sides take turns to move one flight and attack with it."""

from collections.abc import Iterable

from msgspec import Struct

from hexfleet.authoring import (
    Decision,
    Hex,
    IllegalActionError,
    OrderWarning,
    Pick,
    Step,
    counted,
    hexes,
    read_label,
    shorten,
)
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Fly, Hold
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.model.world import Battle, Flight, Starship
from hexfleet.rulesets.starmada.play.boarding import board
from hexfleet.rulesets.starmada.play.damage import Damage
from hexfleet.rulesets.starmada.play.order_warnings.attacks import flight_warnings
from hexfleet.rulesets.starmada.play.sorties import (
    attack_hex,
    can_attack,
    can_jump,
    craft_shot,
    fights_back,
    flight_path,
    flight_reach,
    within_reach,
    yet_to_fly,
)
from hexfleet.rulesets.starmada.play.targeting import Unit, find_unit, visible_enemies
from hexfleet.rulesets.starmada.play.usage import counter_of
from hexfleet.rulesets.starmada.play.victory import remove_flight
from hexfleet.rulesets.starmada.ships.gunnery.rolls import DiceCup, roll_damage_dice, roll_hits


class Sortie(Struct, frozen=True):
    flight: str
    at: Hex
    speed: int
    can_jump: bool
    # The enemies that it is armed against, wherever they are.
    targets: list[str]


class FlightDecision(Decision, tag="flight"):
    flights: list[Sortie]
    enemies: dict[str, Hex]
    chart: Terrain

    def build(self, pick: Pick) -> Fly | Hold:
        sorties = {sortie.flight: sortie for sortie in self.flights}
        chosen = pick("Flight to move", [*sorties, "hold all"])
        if chosen not in sorties:
            return Hold()
        sortie = sorties[chosen]
        if sortie.can_jump and pick("Leave through hyperspace", [False, True]):
            return Fly(chosen, jump=True)
        reach = {hexes.label(at): at for at in flight_reach(self.chart, sortie.at, sortie.speed)}
        to = pick("Hex to move to", list(reach))
        near = [unit for unit in sortie.targets if within_reach(reach[to], self.enemies[unit], "-" not in unit)]
        target = pick("Target", ["none", *near])
        return Fly(chosen, to, "" if target == "none" else target)


class FlightStep(Step[Battle, Fly | Hold], tag="flight"):
    """One flight's go."""

    accepts = (Fly, Hold)
    rule = "flights"

    def run(self, table: Battle) -> tuple[str, ...] | None:
        world = table.world
        if not yet_to_fly(world, world.mover):
            world.mover = table.kit.terms.enemy(world.mover)
        target = find_unit(world, world.following.get(world.mover, ""))
        for flight in yet_to_fly(world, world.mover) if target else ():
            if target and (at := attack_hex(table.kit, flight, target)):
                self.apply(table, world.mover, Fly(flight.id, hexes.label(at), target.id))
                return None
        world.following.pop(world.mover, None)
        return (world.mover,)

    def decision(self, table: Battle, seat: str) -> FlightDecision:
        kit, enemies = table.kit, visible_enemies(table.world, seat)
        sorties = [
            Sortie(
                flight.id,
                flight.at,
                kit.craft[flight.kind].speed,
                can_jump(kit, flight, table.state.turn),
                [unit.id for unit in enemies if can_attack(kit, flight, unit)],
            )
            for flight in yet_to_fly(table.world, seat)
        ]
        return FlightDecision(sorties, {unit.id: unit.at for unit in enemies}, kit.terrain)

    def check(self, table: Battle, seat: str, action: Fly | Hold) -> None:
        if isinstance(action, Hold):
            return
        kit, flight = table.kit, table.world.flights.get(action.flight)
        if flight is None or flight.seat != seat or flight.done:
            raise IllegalActionError(f"You have no flight '{shorten(action.flight)}' that has yet to move.", self.rule)
        name, craft = kit.name(flight.id), kit.craft[flight.kind]
        if action.jump and (action.to or action.target or not craft.hyperdrive):
            raise IllegalActionError(
                "Only heavy fighters can enter hyperspace, and that is their whole go.", "hyperspace"
            )
        if action.jump and not can_jump(kit, flight, table.state.turn):
            raise IllegalActionError(
                f"{name} cannot enter hyperspace until turn {flight.jammed_until + 1}.", "gravimetric"
            )
        at = read_label(action.to) if action.to else flight.at
        if at is None or at not in flight_reach(kit.terrain, flight.at, craft.speed):
            reach = counted(craft.speed, "hex")
            raise IllegalActionError(
                f"{name} can move {reach}, which cannot take them to {shorten(action.to)}.", self.rule
            )
        if action.target:
            target = next((unit for unit in visible_enemies(table.world, seat) if unit.id == action.target), None)
            if target is None:
                raise IllegalActionError(f"'{shorten(action.target)}' is not an enemy that can be seen.", self.rule)
            if not can_attack(kit, flight, target):
                raise IllegalActionError(
                    "Shuttles are unarmed. They can only put Marines aboard a starship.", "shuttles"
                )
            if not within_reach(at, target.at, isinstance(target, Starship)):
                raise IllegalActionError(
                    f"{name} must end their move next to {kit.name(target.id)} to attack it.", self.rule
                )

    def warnings(self, table: Battle, seat: str, action: Fly | Hold) -> Iterable[OrderWarning]:
        return flight_warnings(table, seat, action)

    def apply(self, table: Battle, seat: str, action: Fly | Hold) -> None:
        world = table.world
        world.mover = table.kit.terms.enemy(seat)
        table.then()
        if isinstance(action, Hold):
            for flight in yet_to_fly(table.world, seat):
                flight.done = True
            return
        flight = world.flights[action.flight]
        flight.done = True
        if action.jump:
            remove_flight(table, flight, "escaped")
        elif (at := read_label(action.to)) and at != flight.at:
            _move(table, flight, at)
        if target := find_unit(world, action.target):
            if action.others_follow:
                world.following[seat] = target.id
            _attack(table, flight, target)


def _move(table: Battle, flight: Flight, to: Hex) -> None:
    terrain, way = table.kit.terrain, list[Hex]()
    if terrain.solid and any(at in terrain.solid for group in hexes.crossed(flight.at, to) for at in group):
        way = flight_path(terrain, flight.at, table.kit.craft[flight.kind].speed, to)
    table.emit(events.FlightMoved(flight.id, flight.at, to, tuple(way[1:-1])))
    flight.at = to


def _attack(table: Battle, flight: Flight, target: Unit) -> None:
    kit, flights = table.kit, table.world.flights
    if isinstance(target, Starship) and kit.craft[flight.kind].gun is None:
        damage = Damage(table)
        board(table, damage, flight.id, target, flight.marines, by_shuttle=True)
        flight.marines = 0
        damage.take()
        return
    _strafe(table, flight, target, answering=False)
    if kit.craft[flight.kind].suicide:
        if flight.id in flights:
            remove_flight(table, flight, "spent")
    elif isinstance(target, Flight) and target.id in flights and fights_back(kit, flight, target):
        _strafe(table, target, flight, answering=True)


def _strafe(table: Battle, flight: Flight, target: Unit, answering: bool) -> None:
    shot = craft_shot(table.kit, flight, target)
    if shot is None:
        return
    cup, damage, lost = DiceCup(table.roll), Damage(table), 0
    effect = hits = roll_hits(cup, shot, [flight.size])[0]
    if isinstance(target, Starship):
        if "anti_fighter_batteries" in target.working:
            lost = sum(face <= table.kit.rules["flights.lost_to_batteries_on"] for face in cup.rolls()[0].faces)
            damage.shoot_down(flight, lost)
        effect = roll_damage_dice(cup, shot, hits)
        damage.roll(cup, target, effect)
    else:
        effect = min(hits, target.size)
        damage.shoot_down(target, effect)
    if (usage := counter_of(table.world)) and isinstance(target, Starship):
        usage.resistance(target, shot, hits)
    places = (flight.id, target.id, flight.at, target.at)
    table.emit(events.Strafed(*places, cup.rolls(), hits, effect, lost, answering, shot.modifiers))
    damage.take()
