"""Shuttles and fighters on the map."""

import random
from collections.abc import Iterable, Sequence

from hexfleet.authoring import Step
from hexfleet.rulesets.sfb.model.energy_form import SPEED, FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import DesignFault, SheetNote
from hexfleet.rulesets.sfb.model.state import HEADINGS, IMPULSES, NEVER, Plan, Unit, Volley, World
from hexfleet.rulesets.sfb.play.kinds.seekers import Homing, SeekerLost
from hexfleet.rulesets.sfb.play.kinds.ship import HighEnergyTurn, guess_ordinary
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import remove
from hexfleet.rulesets.sfb.ships.design import Design


class CraftDamaged(NarratedEvent, tag="craft-damaged"):
    rule = "shuttles"
    says = "{unit} takes {amount} damage, and {result}."
    unit: str
    amount: int
    result: str


def craft_speed(kit: Kit, unit: Unit) -> int:
    speed = kit.of(unit).design.speed
    return (speed + 1) // 2 if unit.crippled else speed


class Thrusters(System):
    name = "thrusters"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        most = craft_speed(kit, unit)
        yield FormLine("speed", "Speed", "Movement", "shuttles", [], most, {"speed": 1}, SPEED, {"*": most})

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.speed = unit.paid_speed = int(plan["speed"])


class Shuttle(Homing):
    """A suicide shuttle is a shuttle with a secret target, and looks like any other."""

    name = "shuttle"
    role = "craft"
    rank = 30
    systems: tuple[str, ...] = ("thrusters", "weapons")

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if not design.speed or not design.toughness:
            yield f"A {self.name} needs a speed and a toughness.", "kind"
        if design.size_class != 6:
            yield f"A {self.name} is of size class 6.", "kind"
        for spec in design.weapons:
            weapon = kit.weapons[spec.type]
            if not (weapon.hit_as == "phaser" or weapon.rule in ("drones", "anti-drones") or weapon.self_contained):
                yield f"A {self.name} has no power to arm a {spec.type}.", spec.type

    def small_target(self, design: Design) -> str:
        return self.name

    def steer(self, table: Battle, unit: Unit) -> str | None:
        return super().steer(table, unit) if unit.secret.target else None

    def warhead(self, kit: Kit, unit: Unit, target: Unit) -> int:
        return unit.secret.marks["warhead"]

    def toughness(self, kit: Kit, unit: Unit) -> int:
        return kit.of(unit).design.toughness - unit.damage

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        kit = table.kit
        unit.damage += sum(volley.points)
        result = f"has {self.toughness(kit, unit)} left"
        if self.toughness(kit, unit) <= 0:
            unit.fate, result = "destroyed", "is destroyed"
        elif 100 * unit.damage >= kit.values["shuttle.crippled_percent"] * kit.of(unit).design.toughness:
            unit.crippled, result = True, "is crippled"
            unit.speed = unit.paid_speed = min(unit.paid_speed, craft_speed(kit, unit))
        emit_public(table, CraftDamaged(unit.id, sum(volley.points), result))
        return ()

    def perish(self, table: Battle, unit: Unit) -> None:
        if "weasel" in unit.marks:
            for seeker in [other for other in table.world.units.values() if other.secret.target == unit.parent]:
                if not seeker.fate:
                    emit_public(table, SeekerLost(seeker.id, "follows the weasel into its explosion"))
                    remove(table, seeker, "inert")

    def guess(self, kit: Kit, world: World, unit: Unit, rng: random.Random) -> None:
        guess_ordinary(kit, unit, rng)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Damage", f"{unit.damage} of {kit.of(unit).design.toughness}"
        if "weasel" in unit.marks:
            yield "Wild weasel for", unit.parent
        if unit.secret.target and unit.secret.payload == "suicide":
            yield "Suicide run", f"warhead {unit.secret.marks['warhead']}, at {unit.secret.target}"


class FighterElectronics(System):
    name = "fighter-electronics"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.ecm = unit.eccm = kit.values["shuttle.fighter_ew"]


class Fighter(Shuttle):
    name = "fighter"
    systems = (*Shuttle.systems, "guidance", "fighter-electronics")

    def het_refusal(self, kit: Kit, unit: Unit, clock: int, earlier: Sequence[int]) -> str:
        if unit.crippled:
            return "is crippled"
        made = earlier or (unit.marks.get("het", NEVER) - 1) // IMPULSES == (clock - 1) // IMPULSES
        return "has one high energy turn a turn" if made else ""

    def make_het(self, table: Battle, unit: Unit) -> None:
        emit_public(table, HighEnergyTurn(unit.id, HEADINGS[unit.facing]))
