"""Ships and bases."""

import random
from collections.abc import Iterable, Sequence

from hexfleet.authoring import Step, counted, distance, join
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, UnitKind
from hexfleet.rulesets.sfb.model.part_data import DesignFault, Effect
from hexfleet.rulesets.sfb.model.state import HEADINGS, Hit, Load, Unit, Volley, World, energy
from hexfleet.rulesets.sfb.play.damage.chart import destroy_box
from hexfleet.rulesets.sfb.play.damage.crew import kill_crew
from hexfleet.rulesets.sfb.play.damage.volleys import MeetDefences
from hexfleet.rulesets.sfb.play.geometry import hit_from
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, emit_public, stop_play
from hexfleet.rulesets.sfb.play.movement.engines import halt
from hexfleet.rulesets.sfb.play.units import available, control, is_nimble, make_unit, pay, restrict, warp
from hexfleet.rulesets.sfb.ships.design import WARP, Design


class HighEnergyTurn(NarratedEvent, tag="het"):
    rule = "het"
    unit: str
    heading: str
    roll: int = 0
    modifier: int = 0

    def words(self) -> str:
        modified = f", with {self.modifier:+} on the roll" * bool(self.modifier)
        return f"{self.unit} makes a high energy turn to heading {self.heading}{modified}."


class BrokeDown(NarratedEvent, tag="broke-down"):
    rule = "het"
    log_as = "major"
    unit: str
    warp: int
    crew: int
    parties: int = 0
    # The die that gives its heading.
    roll: int = 0

    def words(self) -> str:
        counts = {"warp box": self.warp, "crew unit": self.crew, "boarding party": self.parties}
        losses = [counted(n, what) for what, n in counts.items() if n] or ["nothing"]
        heading = f" on heading {HEADINGS[self.roll - 1]}" * bool(self.roll)
        return f"{self.unit} breaks down and stops{heading}, losing {join(losses)}."


class Exploded(Mishap, tag="exploded"):
    rule = "explosions"
    log_as = "aftermath"
    fate = "destroyed"
    says = "{unit} is destroyed, and explodes with strength {strength}."
    strength: int
    at: tuple[int, int]


def explode(table: Battle, unit: Unit, strength: int) -> None:
    kit, world = table.kit, table.world
    emit_public(table, Exploded(unit.id, strength, unit.at))
    reach = 1 if strength >= kit.values["damage.wide_explosion"] else 0
    for other in world.units.values():
        if strength and not other.fate and distance(unit.at, other.at) <= reach:
            hit = hit_from(kit, world, unit, other, strength, "explosion")
            hit.seat = ""
            world.hits.append(hit)


def guess_ordinary(kit: Kit, unit: Unit, rng: random.Random) -> None:
    """The secret of a fresh unit of the same design."""
    fresh = make_unit(kit, unit.design, unit.id, unit.seat, unit.at, 0, status=rng.choice((2, 3)))
    unit.secret = fresh.secret
    unit.secret.bay = [Load()] * len(unit.craft)


class Ship(UnitKind):
    name = "ship"
    role = "ship"
    rank = 20
    systems: tuple[str, ...] = (
        "power",
        "fire-control",
        "engines",
        "capacitor",
        "weapons",
        "guidance",
        "bay",
        "tractors",
        "transporters",
        "mines",
        "damage-control",
    )
    defences: tuple[str, ...] = ("shields", "armour")

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        for track in ("sensor", "scanner", "damage-control"):
            if track not in design.tracks:
                yield f"The {track} track is missing.", "tracks"
        if not control(design.boxes):
            yield "A ship needs a bridge, or another control box.", "boxes"
        if not design.is_ship:
            yield "A ship is of size class 1 to 5.", "size_class"
        if "engines" in self.systems and not energy(design.energy_per_hex()):
            yield "A ship needs a move cost above 0. One that never moves is of the kind 'base'.", "move_cost"

    def move_rank(self, design: Design) -> int:
        return self.rank + 5 * design.nimble

    def small_target(self, design: Design) -> str:
        return "nimble" if design.nimble else ""

    def het_bonuses(self, kit: Kit, unit: Unit) -> int:
        return int(kit.values["het.nimble_bonuses" if is_nimble(kit, unit) else "het.bonuses"])

    def het_refusal(self, kit: Kit, unit: Unit, clock: int, earlier: Sequence[int]) -> str:
        cost = kit.values["het.hexes"] * kit.of(unit).hex_cost
        if not cost or not warp(unit.boxes):
            return "has no warp engines for a high energy turn"
        return "lacks the energy for a high energy turn" if available(unit, "het") < cost * (len(earlier) + 1) else ""

    def het_risk(self, kit: Kit, unit: Unit, earlier: int = 0) -> tuple[int, int]:
        """What is added to the die, and the least total that breaks it down, after `earlier` turns yet to be made."""
        modifier = kit.values["het.erratic_penalty"] if "erratic" in unit.jamming and not is_nimble(kit, unit) else 0
        if not unit.crippled and unit.marks.get("het-bonuses", 0) + earlier < self.het_bonuses(kit, unit):
            modifier -= kit.values["het.bonus"]
        return modifier, max(1, kit.of(unit).design.breakdown - unit.marks.get("breakdowns", 0))

    def make_het(self, table: Battle, unit: Unit) -> None:
        kit = table.kit
        pay(unit, "het", kit.values["het.hexes"] * kit.of(unit).hex_cost)
        modifier, breaks_on = self.het_risk(kit, unit)
        unit.marks["het-bonuses"] = unit.marks.get("het-bonuses", 0) + 1
        roll = table.roll()
        emit_public(table, HighEnergyTurn(unit.id, HEADINGS[unit.facing], roll, modifier))
        if roll + modifier >= breaks_on:
            break_down(table, unit)

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        return [MeetDefences(volley)]

    def perish(self, table: Battle, unit: Unit) -> None:
        explode(table, unit, table.kit.of(unit).design.explosion)

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        guess_ordinary(kit, unit, rng)


class Base(Ship):
    name = "base"
    systems = tuple(system for system in Ship.systems if system != "engines")

    def subject_to(self, effect: Effect) -> bool:
        return effect not in ("plotting", "tractor")

    def het_refusal(self, kit: Kit, unit: Unit, clock: int, earlier: Sequence[int]) -> str:
        return "cannot turn"


def break_down(table: Battle, unit: Unit) -> None:
    values, world = table.kit.values, table.world
    boxes = warp(unit.boxes) // values["breakdown.warp_share"]
    for _ in range(boxes):
        destroy_box(table, unit, max(WARP, key=lambda engine: unit.boxes.get(engine, 0)))
    share = values["breakdown.party_share"]
    crew, parties = kill_crew(table.kit, unit, unit.crew // values["breakdown.crew_share"], unit.marines // share)
    unit.boarders = {seat: aboard - aboard // share for seat, aboard in unit.boarders.items()}
    unit.marks["breakdowns"] = unit.marks.get("breakdowns", 0) + 1
    roll = table.roll()
    unit.facing = roll - 1
    emit_public(table, BrokeDown(unit.id, boxes, crew, parties, roll))
    halt(table, unit, values["breakdown.stop"], "has broken down", "het")
    unit.secret.funds.pop("het", None)
    stalled, silent = world.clock + values["breakdown.stop"] + 1, world.clock + values["breakdown.silence"]
    restrict(unit, "stalled", ("het", "tactical", "erratic"), "has broken down", "het", stalled)
    restrict(unit, "shaken", ("fire", "seekers", "shuttles", "tractor"), "is shaken by a breakdown", "het", silent)
    world.hits.append(Hit(unit.id, values["breakdown.internals"], "breakdown", spread="inside"))
    stop_play(world, unit.seat, f"{unit.id} has broken down.")
