"""A dogfight: two craft leave the wider battle, and fight in rounds until one is destroyed or breaks off."""

from collections.abc import Iterable
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import Blow, Distribution, Narration, branch, distance, mention, percent, uniform
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault, Obstacle, Offer, SheetNote
from hexfleet.rulesets.sfb.model.range_tables import RangeGrid
from hexfleet.rulesets.sfb.model.state import Act, Hit, Unit, VariantState, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, dice, emit_public, stop_play
from hexfleet.rulesets.sfb.play.movement.segment import relocate
from hexfleet.rulesets.sfb.play.systems.tractors import break_links
from hexfleet.rulesets.sfb.play.units import is_frozen, restrict, restricted, targets_for
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.ships.design import Design

RATING = "dogfight"
ENGAGED = Key("dogfight")
# A craft's secret mark: it is trying to get away.
LEAVING = Key("breaking off")


class Dogfight(Struct):
    craft: tuple[str, str]


class Dogfights(VariantState, tag="dogfights"):
    on_map = True

    fights: list[Dogfight] = []


class DogfightBegan(NarratedEvent, tag="dogfight-began"):
    rule = "dogfights"
    says = "{unit} draws {target} into a dogfight."
    unit: str
    target: str


class Pass(Struct):
    """One craft's part in a round."""

    unit: str
    roll: int
    skill: int
    dice: list[int] = []
    damage: int = 0


class DogfightRound(NarratedEvent, tag="dogfight-round"):
    rule = "dogfights"
    passes: tuple[Pass, Pass]
    # The craft that has the advantage, if either has.
    leader: str

    def tell(self) -> Narration:
        first, second = (f"{mention(each.unit, unit=each.unit)} ({each.roll}{each.skill:+})" for each in self.passes)
        edge = f"{self.leader} has the advantage" if self.leader else "neither has the advantage"
        scored = "".join(f" {each.unit} scores {each.damage}." for each in self.passes if each.dice)
        groups = [dice(each.unit, [each.roll, *each.dice]) for each in self.passes]
        return Narration(f"{first} dogfights with {second}, and {edge}.{scored}", groups)

    def blows(self) -> Iterable[Blow]:
        pairs = zip(self.passes, reversed(self.passes), strict=True)
        return [Blow(each.unit, other.unit, each.damage) for each, other in pairs if each.dice]


class DogfightEnded(NarratedEvent, tag="dogfight-ended"):
    rule = "dogfights"
    log_as = "routine"
    says = "{unit} is out of its dogfight: {why}."
    unit: str
    why: str


def fights_of(world: World) -> list[Dogfight]:
    return state.fights if (state := Dogfights.of(world)) else []


def opponent(world: World, unit: Unit) -> Unit | None:
    pair = next((fight.craft for fight in fights_of(world) if unit.id in fight.craft), None)
    return world.units.get(pair[pair[0] == unit.id]) if pair else None


def skill(kit: Kit, unit: Unit, other: Unit) -> int:
    """What it adds to its die against that opponent."""
    design, values = kit.of(unit).design, kit.values
    rating = (
        design.figure(RATING) if RATING in design.systems else values["dogfights.rating"] * (design.kind == "fighter")
    )
    faster = values["dogfights.faster"] * (unit.paid_speed > other.paid_speed)
    return int(rating + faster - values["dogfights.crippled"] * unit.crippled)


def chance_of_advantage(kit: Kit, edge: int) -> float:
    """The chance of gaining the advantage, for a craft whose skill is greater by `edge`."""
    return sum(a + edge - b >= kit.values["dogfights.margin"] for a, b in product(FACES, FACES)) / 36


def _burst(kit: Kit, leading: bool, roll: int) -> int:
    """Any phaser fires as a phaser-3, and from close astern if its craft has the advantage."""
    grid = RangeGrid(kit.values["phaser-3.bands"], kit.values["phaser-3.grid"])
    return grid.cell(kit.values["dogfights.close_range" if leading else "dogfights.passing_range"], roll)


def round_odds(kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    lead = chance_of_advantage(kit, 0)
    shares: dict[bool | None, float] = {True: lead, False: 1 - 2 * lead, None: lead}
    odds = branch(shares, lambda leads: {0: 1.0} if leads is None else uniform(_burst(kit, leads, n) for n in FACES))
    return odds, f"for one phaser in one round between equals, each of which leads {percent(lead)} of the time"


def _shoot(table: Battle, unit: Unit, other: Unit, part: Pass, leading: bool) -> None:
    kit, loads = table.kit, unit.secret.loads
    drones = 1 * leading
    for gun in kit.of(unit).guns:
        load = loads[gun.index]
        if gun.weapon.hit_as == "phaser":
            for _ in range(min(2, gun.weapon.shots)):
                part.dice.append(roll := table.roll())
                part.damage += _burst(kit, leading, roll)
        elif drones and (kind := next((n for n in load.ammo if n in kit.drones and kit.drones[n]["dogfight"]), "")):
            place, drones = load.ammo.index(kind), 0
            loads[gun.index] = replace(load, ammo=load.ammo[:place] + load.ammo[place + 1 :])
            part.dice.append(roll := table.roll())
            part.damage += kit.drones[kind]["warhead"] * (roll <= kit.values["dogfights.drone_hit"])
    if part.damage:
        table.world.hits.append(Hit(other.id, part.damage, "dogfight", unit.owner))


def _end(table: Battle, fight: Dogfight, why: str) -> None:
    world = table.world
    fights_of(world).remove(fight)
    if not fights_of(world):
        Dogfights.take_from(world)
    for unit in [world.units[name] for name in fight.craft if name in world.units]:
        del unit.bars[ENGAGED]
        unit.secret.marks.pop(LEAVING, None)
        # It has some impulses in which to get clear.
        unit.marks[ENGAGED] = world.clock + table.kit.values["dogfights.respite"]
        emit_public(table, DogfightEnded(unit.id, why))
        stop_play(world, unit.seat, f"{unit.id} is out of its dogfight.")


def fight_rounds(table: Battle) -> None:
    """Dogfights are fought together with the fire of certain impulses."""
    kit, world = table.kit, table.world
    for fight in list(fights_of(world)) if world.impulse in kit.values["dogfights.impulses"] else ():
        pair = [world.units[name] for name in fight.craft if name in world.units]
        if len(pair) < 2 or any(map(is_frozen, pair)):
            continue
        sides = list(zip(pair, reversed(pair), strict=True))
        first, second = (Pass(unit.id, table.roll(), skill(kit, unit, other)) for unit, other in sides)
        lead, margin = first.roll + first.skill - second.roll - second.skill, kit.values["dogfights.margin"]
        leader = first.unit if lead >= margin else second.unit if -lead >= margin else ""
        away = [unit.id for unit, other in sides if LEAVING in unit.secret.marks and leader != other.id]
        for (unit, other), part in zip(sides, (first, second), strict=True):
            if not away and leader != other.id and not unit.secret.payload:
                _shoot(table, unit, other, part, leader == unit.id)
        emit_public(table, DogfightRound((first, second), leader))
        if away:
            _end(table, fight, f"{away[0]} breaks off")


def end_fights(table: Battle) -> None:
    """This runs after the impulse's damage."""
    for fight in list(fights_of(table.world)):
        if gone := [name for name in fight.craft if name not in table.world.units]:
            _end(table, fight, f"{gone[0]} is gone")


def melee_between(kit: Kit, world: World, unit: Unit, target: Unit) -> Obstacle | None:
    return Obstacle(f"{target.id} is in a dogfight", "dogfights") if ENGAGED in target.bars else None


def _is_free(world: World, unit: Unit) -> bool:
    return not restricted(unit, "move", world.clock) and unit.marks.get(ENGAGED, 0) <= world.clock


class Dogfighting(System):
    name = RATING
    figure = "Dogfight rating"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if design.size_class != 6:
            yield "Only a fighter or a shuttle has a dogfight rating.", RATING

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if ENGAGED in unit.bars:
            if LEAVING not in unit.secret.marks and not unit.secret.payload:
                yield Offer("break-off", "Try to break off", "dogfights", 80)
        elif (
            kit.of(unit).design.kind == "fighter"
            and _is_free(world, unit)
            and not restricted(unit, "fire", world.clock)
        ):
            targets = [
                other.id
                for other in targets_for(kit, world, unit)
                if kit.of(other).design.kind in ("fighter", "shuttle")
                and distance(unit.at, other.at) <= kit.values["dogfights.reach"]
                and _is_free(world, other)
                and not kit.obstacle(world, unit, other)
            ]
            if targets:
                yield Offer("dogfight", "Start a dogfight", "dogfights", 80, targets=targets)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        world = table.world
        if act.do == "break-off":
            unit.secret.marks[LEAVING] = 1
            return
        target = world.units[act.target]
        if unit.at != target.at:
            relocate(table, unit, target.at)
        (Dogfights.of(world) or Dogfights().put_in(world)).fights.append(Dogfight((unit.id, target.id)))
        for each, other in ((unit, target), (target, unit)):
            restrict(
                each,
                ENGAGED,
                ("move", "het", "fire", "seekers", "guide"),
                f"is in a dogfight with {other.id}",
                "dogfights",
            )
            each.secret.course.clear()
            break_links(table, f"{each.id} is in a dogfight", each)
        announce(table, unit.seat, DogfightBegan(unit.id, target.id))
        stop_play(world, target.seat, f"{target.id} is in a dogfight.")

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if other := opponent(world, unit):
            edge = skill(kit, unit, other) - skill(kit, other, unit)
            ours, theirs = (percent(chance_of_advantage(kit, n)) for n in (edge, -edge))
            yield (
                "Advantage",
                f"{ours} in each round, against {theirs}" + ", breaking off" * (LEAVING in unit.secret.marks),
            )
        else:
            yield "Dogfight rating", str(skill(kit, unit, unit))
