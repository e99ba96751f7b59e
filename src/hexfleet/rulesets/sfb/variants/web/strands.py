"""The webs on the map, who passes through them, and what they do to a line of fire."""

from msgspec import Struct

from hexfleet.authoring import Hex, crossed, distance
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.part_data import Obstacle
from hexfleet.rulesets.sfb.model.state import Unit, VariantState, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce
from hexfleet.rulesets.sfb.ships.design import Design

GENERATOR, CASTER = "web", "web-caster"
# The tag of a design that passes through web although it cannot make any.
WEAVER = "weaver"


class Strand(Struct):
    """One web. All of it is public."""

    number: int
    seat: str
    hexes: list[Hex]
    # In whole points, shared by all its hexes.
    energy: int = 0
    # What `energy` comes to in each hex. It is 0 until a cast web is solid.
    strength: int = 0
    # A cast web's clocks: when it becomes solid, and when it is gone. Both are 0 for a laid web.
    solid: int = 0
    ends: int = 0
    # The ship that is still laying it.
    layer: str = ""
    closed: bool = False
    # The turns that it has ended with no strength.
    slack: int = 0

    def settle(self, kit: Kit) -> None:
        self.strength = min(kit.values["web.strongest"], self.energy // len(self.hexes))


class Webs(VariantState, tag="webs"):
    on_map = True

    strands: list[Strand] = []
    # For each unit that is caught, the clocks of the moves that it has spent.
    caught: dict[str, list[int]] = {}

    def strong(self) -> dict[Hex, Strand]:
        return {at: strand for strand in self.strands if strand.strength for at in strand.hexes}


class WebGone(NarratedEvent, tag="web-gone"):
    rule = "web"
    says = "Web {number} is gone: {why}."
    number: int
    why: str


def strands_of(world: World) -> list[Strand]:
    return webs.strands if (webs := Webs.of(world)) else []


def webbed(world: World) -> set[Hex]:
    return {at for strand in strands_of(world) for at in strand.hexes}


def new_strand(world: World, seat: str, hexes: list[Hex]) -> Strand:
    number = world.serials["web"] = world.serials.get("web", 0) + 1
    (Webs.of(world) or Webs().put_in(world)).strands.append(strand := Strand(number, seat, hexes))
    return strand


def dissolve(table: Battle, strand: Strand, why: str) -> None:
    strands_of(table.world).remove(strand)
    announce(table, "", WebGone(strand.number, why))


def makes_web(design: Design) -> bool:
    return bool(design.boxes.get(GENERATOR)) or design.carries(CASTER)


def weaves(design: Design) -> bool:
    return makes_web(design) or WEAVER in design.tags


def is_weaver(kit: Kit, world: World, unit: Unit) -> bool:
    """A ship that makes web or is tagged so, or a craft of one (G10.53)."""
    if kit.of(unit).role == "craft" and (parent := world.units.get(unit.parent)) and is_weaver(kit, world, parent):
        return True
    return weaves(kit.of(unit).design)


def can_be_caught(kit: Kit, world: World, unit: Unit) -> bool:
    resolved = kit.of(unit)
    if resolved.role == "mine" or is_weaver(kit, world, unit):
        return False
    # Web holds even plasma, which it cannot harm.
    return resolved.role == "seeker" or resolved.kind.subject_to("web")


def web_between(kit: Kit, world: World, unit: Unit, target: Unit) -> Obstacle | None:
    """Web stops all but a weaver's phasers, through its own side's web (G10.61, G10.62, G10.71)."""
    if not (webs := Webs.of(world)) or not (strong := webs.strong()):
        return None
    met = [at for group in crossed(unit.at, target.at) if all(at in strong for at in group) for at in group]
    if not met:
        return None
    if is_weaver(kit, world, unit) and all(strong[at].seat == unit.seat for at in met):
        loss = max(distance(unit.at, at) for at in met) * kit.values["web.phaser_loss"]
        return Obstacle("only phasers can fire through its side's web", "web", ("phaser",), loss)
    return Obstacle("a web is in the way", "web")
