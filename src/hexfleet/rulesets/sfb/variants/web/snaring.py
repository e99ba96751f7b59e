"""What web does to a unit that meets it."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexfleet.authoring import Distribution, Hex, counted, label
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Aim, SheetNote
from hexfleet.rulesets.sfb.model.state import IMPULSES, Hit, Unit, World
from hexfleet.rulesets.sfb.play.kinds.seekers import quarry
from hexfleet.rulesets.sfb.play.kinds.ship import Ship, break_down
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, emit_public, stop_play
from hexfleet.rulesets.sfb.play.movement.course import advance, pose_of
from hexfleet.rulesets.sfb.play.movement.segment import pivot
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal
from hexfleet.rulesets.sfb.play.units import tethered
from hexfleet.rulesets.sfb.ships.design import GUNBOAT_SIZE
from hexfleet.rulesets.sfb.variants.web.strands import Webs, can_be_caught, strands_of


class Caught(Mishap, tag="web-caught"):
    rule = "web"
    hex: str
    strength: int
    # The damage of the impact, and the die for a breakdown with what is added to it.
    amount: int = 0
    roll: int = 0
    modifier: int = 0

    def words(self) -> str:
        text = f"{self.unit} is caught in web of strength {self.strength} in {self.hex}"
        hurt = f", and the impact does {self.amount}" * bool(self.amount)
        modified = f", with {self.modifier:+}" * bool(self.modifier)
        return f"{text}{hurt}." + f" It rolls for a breakdown{modified}." * bool(self.roll)


class Freed(NarratedEvent, tag="web-freed"):
    rule = "web"
    says = "{unit} pulls free of the web, having spent {moves} of its moves."
    unit: str
    moves: int


def impact_damage(values: Mapping[str, Any], lost: int, small: bool) -> int:
    """`lost` is the lesser of the unit's speed and the web's strength (G10.592, G10.593)."""
    return max(0, lost - int(values["web.small_safe_speed" if small else "web.safe_speed"]))


def _strike_web(table: Battle, unit: Unit, strength: int, sudden: bool) -> None:
    kit, world, resolved = table.kit, table.world, table.kit.of(unit)
    lost, small = min(unit.speed, strength) * sudden, resolved.design.size_class >= GUNBOAT_SIZE
    event = Caught(unit.id, label(unit.at), strength)
    if resolved.kind.subject_to("web") and (amount := impact_damage(kit.values, lost, small)):
        event.amount, side = amount, 3 * unit.reverse
        world.hits.append(Hit(unit.id, amount, "web", side=side, bearing=60 * side))
    breaks = False
    if isinstance(resolved.kind, Ship) and lost >= kit.values["web.small_safe_speed" if small else "web.safe_speed"]:
        # It is the roll of a high energy turn, and uses up the bonus as one does (G10.591).
        event.modifier, breaks_on = resolved.kind.het_risk(kit, unit)
        unit.marks["het-bonuses"] = unit.marks.get("het-bonuses", 0) + 1
        event.roll = table.roll()
        breaks = event.roll + event.modifier >= breaks_on
    emit_public(table, event)
    if breaks:
        break_down(table, unit)
    if resolved.role == "ship":
        unit.secret.course.clear()
        stop_play(world, unit.seat, f"{unit.id} is caught in a web.")


def catch_units(table: Battle, webs: Webs, moved: bool = True) -> None:
    """This runs after an impulse's movement. Unless `moved`, it catches only the units round which a web has formed."""
    kit, world, strong = table.kit, table.world, webs.strong()
    webs.caught = {
        name: spent for name, spent in webs.caught.items() if name in world.units and world.units[name].at in strong
    }
    for unit in world.units.values():
        if unit.at not in strong or not can_be_caught(kit, world, unit):
            continue
        entered, target = moved and unit.moved_at == world.clock, quarry(world, unit)
        # A seeker that has reached its target strikes it (G10.52).
        if (entered or unit.id not in webs.caught) and not (target and target.at == unit.at):
            webs.caught[unit.id] = []
            _strike_web(table, unit, strong[unit.at].strength, entered and unit.came_from not in strong)
        unit.secret.marks.pop("disengaging", None)


def _spent(webs: Webs, world: World, name: str) -> list[int]:
    return [clock for clock in webs.caught[name] if clock > world.clock - IMPULSES]


def hold_fast(table: Battle, unit: Unit, move: str) -> str:
    """A caught unit spends its moves where it is, and may turn as it does so (G10.511, G10.57)."""
    world = table.world
    if not (webs := Webs.of(world)) or not webs.caught:
        return move
    strong, stuck = webs.strong(), False
    for each in tethered(world, unit):
        if each.id in webs.caught and each.at in strong:
            webs.caught[each.id] = spent = [*_spent(webs, world, each.id), world.clock]
            if len(spent) < strong[each.at].strength:
                stuck = True
            else:
                del webs.caught[each.id]
                emit_public(table, Freed(each.id, len(spent)))
    if not stuck:
        return move
    unit.marks["hexes"] = unit.marks.get("hexes", 0) + 1
    pose = advance(pose_of(unit), move, unit.reverse)
    if pose.facing == unit.facing:
        unit.straight, unit.slipped = pose.straight, pose.slipped
    else:
        pivot(world, unit, pose)
    return ""


class Snared(System):
    """A system that only adds a line to the sheet."""

    name = "snared"

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterator[SheetNote]:
        if (webs := Webs.of(world)) and unit.id in webs.caught and (strand := webs.strong().get(unit.at)):
            spent = len(_spent(webs, world, unit.id))
            yield "In a web", f"{spent} of {strand.strength} moves spent, which must fall within {IMPULSES} impulses"


def web_danger(kit: Kit, world: World, unit: Unit) -> dict[Hex, float]:
    """The moves and the damage that each hex of web would cost, solid yet or not."""
    if not (strands := strands_of(world)) or not can_be_caught(kit, world, unit):
        return {}
    found: dict[Hex, float] = {}
    for strand in strands:
        if strength := min(kit.values["web.strongest"], strand.energy // len(strand.hexes)):
            price = strength + 2.0 * impact_damage(kit.values, min(unit.speed, strength), small=False)
            found |= dict.fromkeys(strand.hexes, price)
    return found


def warn_of_webs(rehearsal: Rehearsal) -> Iterator[Hazard]:
    warned = set()
    for impulse, event in rehearsal.seen(Caught):
        name = event.unit
        if rehearsal.is_own(name, "ship", "craft") and rehearsal.is_likely(name, impulse) and name not in warned:
            warned.add(name)
            hurt = f" The impact does {event.amount}." * bool(event.amount)
            moves = counted(event.strength, "move")
            text = f"On impulse {impulse}, {name} is caught in the web in {event.hex}, and needs {moves} to leave it."
            yield Hazard(text + hurt + " It risks a breakdown." * bool(event.roll), "web", [("web", name, event.hex)])


def impact_odds(lost: int, kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    small = aim.size_class >= GUNBOAT_SIZE
    shaken = not small and lost >= kit.values["web.safe_speed"]
    return {impact_damage(kit.values, lost, small): 1.0}, "it also rolls for a breakdown" * shaken
