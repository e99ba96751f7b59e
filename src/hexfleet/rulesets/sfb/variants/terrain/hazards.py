"""What terrain does to a moving unit."""

from hexfleet.authoring import label, on_map
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.range_tables import banded
from hexfleet.rulesets.sfb.model.state import Hit, Unit, World
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, emit_public, stop_play
from hexfleet.rulesets.sfb.play.movement.course import advance, mode_of, pose_of, steps_from
from hexfleet.rulesets.sfb.play.movement.rates import effective_speed
from hexfleet.rulesets.sfb.play.units import is_nimble, remove


class SheeredOff(NarratedEvent, tag="sheered-off"):
    rule = "planets"
    says = "{unit} cannot enter {hex}, and {how}."
    unit: str
    hex: str
    how: str


class Crashed(Mishap, tag="crashed"):
    rule = "planets"
    log_as = "major"
    fate = "destroyed"
    says = "{unit} flies into {hex}, and is gone."
    hex: str


class AsteroidsCrossed(NarratedEvent, tag="pelted"):
    rule = "asteroids"
    unit: str
    hex: str
    speed: int
    roll: int
    amount: int

    def is_routine(self) -> bool:
        return not self.amount

    def words(self) -> str:
        outcome = f"is struck for {self.amount}" if self.amount else "is not struck"
        return f"{self.unit} crosses the asteroids in {self.hex} at speed {self.speed}, and {outcome}."


def steer_clear(table: Battle, unit: Unit, move: str) -> str:
    """The move that the unit makes, given that `move` is the one it meant. "" if it makes none."""
    kit, pose = table.kit, pose_of(unit)
    meant = advance(pose, move, unit.reverse).at
    if meant not in kit.terrain.solid:
        return move
    if kit.of(unit).role == "seeker":
        emit_public(table, Crashed(unit.id, label(meant)))
        remove(table, unit, "destroyed")
        return ""
    ways = {way: advance(pose, way, unit.reverse).at for way in steps_from(pose, mode_of(kit, unit))}
    clear = [way for way, at in ways.items() if at not in kit.terrain.solid and on_map(at, kit.columns, kit.rows)]
    # A slip keeps its heading, and so changes its plans least.
    move = min(clear, key=lambda way: not way.startswith("slip"), default="")
    if not move:
        unit.facing, unit.straight, unit.slipped = (unit.facing + 1) % 6, 0, False
    unit.secret.course.clear()
    emit_public(
        table, SheeredOff(unit.id, label(meant), "sheers off" if move else "loses its move to turn to the right")
    )
    stop_play(table.world, unit.seat, f"{unit.id} has had to sheer off.")
    return move


def asteroid_damage(kit: Kit, world: World, unit: Unit) -> list[int]:
    """What each face of the die would do to a unit that entered an asteroid hex now (P3.2, P3.221)."""
    speed, rows = effective_speed(kit, world, unit), kit.values["terrain.asteroid_damage"]
    # Shuttles and fighters count as nimble.
    ease = kit.values["terrain.nimble_bonus"] * (is_nimble(kit, unit) or kit.of(unit).role == "craft")
    rolled = (rows[max(0, face - ease)] for face in range(6))
    return [banded(kit.values["terrain.speeds"], row, speed, row[-1]) for row in rolled]


def cross_asteroids(table: Battle) -> None:
    kit, world = table.kit, table.world
    for unit in world.units.values():
        entered = unit.moved_at == world.clock and unit.at in kit.terrain.asteroids
        if entered and kit.of(unit).kind.subject_to("terrain") and any(amounts := asteroid_damage(kit, world, unit)):
            roll = table.roll()
            amount, side = amounts[roll - 1], 3 * unit.reverse
            emit_public(
                table, AsteroidsCrossed(unit.id, label(unit.at), effective_speed(kit, world, unit), roll, amount)
            )
            if amount:
                # They wear plasma down as phasers do (P3.24).
                phaser = kit.of(unit).role == "seeker"
                world.hits.append(Hit(unit.id, amount, "asteroids", side=side, bearing=60 * side, phaser=phaser))
