"""What a channel can do against seekers: break a lock-on, draw a drone off, or find out what something is."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer
from hexfleet.rulesets.sfb.model.state import Act, Unit, World
from hexfleet.rulesets.sfb.play.kinds.seekers import Homing
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_private, emit_public
from hexfleet.rulesets.sfb.play.units import is_frozen, recent, remember
from hexfleet.rulesets.sfb.variants.scouts.channels import BUSY, idle, working
from hexfleet.rulesets.sfb.variants.scouts.lending import reaches

LABELS = {"break-lock": "Break a seeker's lock-on", "attract": "Draw a drone onto itself", "identify": "Identify"}
# The rule value that gives a channel's tries at each job in a turn.
TRIES = {"break-lock": "scouts.break_tries", "attract": "scouts.attract_tries", "identify": "scouts.identify_tries"}


class ChannelUsed(NarratedEvent, tag="scout-tried"):
    rule = "scout-defence"
    log_as = "routine"
    unit: str
    target: str
    job: str
    worked: bool
    roll: int = 0

    def words(self) -> str:
        done, tried = {
            "break-lock": ("breaks the lock-on of {}", "fails to break any lock-on of {}"),
            "attract": ("draws {} onto itself", "fails to draw {} off"),
            "identify": ("identifies {}", "fails to identify {}"),
        }[self.job]
        return f"{self.unit} {(done if self.worked else tried).format(self.target)}."


class Identified(NarratedEvent, tag="scout-identified"):
    rule = "scout-defence"
    says = "{unit} is {what}."
    unit: str
    what: str


def _tries_left(kit: Kit, world: World, unit: Unit, job: str) -> dict[int, int]:
    """The tries left to each channel that can take the job. Any that has begun it comes first."""
    most, marks = kit.values[TRIES[job]], {n: unit.mounts[n].marks for n in working(kit, world, unit)}
    begun = {n: most - each[Key("tries")] for n, each in marks.items() if each.get(Key(job)) == world.turn}
    return {n: left for n, left in (begun | dict.fromkeys(idle(kit, world, unit), most)).items() if left > 0}


def _nature(kit: Kit, unit: Unit) -> str:
    """A plasma torpedo gives up only its target, so a decoy stays one."""
    secret, kind = unit.secret, kit.of(unit).kind.name
    if kind == "drone":
        return f"a type {secret.payload} drone, after {secret.target}"
    if kind == "plasma":
        return f"after {secret.target}"
    return f"a {secret.payload} shuttle, after {secret.target}" if secret.target else "not a seeking weapon"


def _can_be_fooled(kit: Kit, unit: Unit) -> bool:
    """A dogfight drone homes by other means (G24.225)."""
    drone = kit.drones.get(unit.secret.payload)
    return bool(unit.secret.target) and not (drone and drone["dogfight"])


class Countering(System):
    name = "scout-defence"

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        small = [
            (other, kind)
            for other in world.units.values()
            if other.seat != unit.seat and (kind := kit.of(other).kind.name) in ("drone", "shuttle", "plasma")
            if reaches(kit, world, unit, other) and not is_frozen(other)
        ]
        kinds = {"break-lock": ("drone", "shuttle"), "attract": ("drone",), "identify": ("drone", "shuttle", "plasma")}
        for job, wanted in kinds.items() if small else ():
            # A scout has one try at a unit in an impulse (G24.221).
            targets = [
                o.id for o, kind in small if kind in wanted and not recent(o, f"tried by {unit.id}", world.clock - 1)
            ]
            if times := min(len(targets), sum(_tries_left(kit, world, unit, job).values())):
                yield Offer(job, LABELS[job], "scout-defence", 18, targets=targets, times=times)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, world, job, target = table.kit, table.world, act.do, table.world.units[act.target]
        marks = unit.mounts[next(iter(_tries_left(kit, world, unit, job)))].marks
        marks[Key("tries")] = marks[Key("tries")] + 1 if marks.get(Key(job)) == world.turn else 1
        marks[Key(job)] = marks[BUSY] = world.turn
        remember(target, f"tried by {unit.id}", world.clock)
        roll = 0 if job == "attract" else table.roll()
        if job == "identify":
            emit_public(
                table, event := ChannelUsed(unit.id, target.id, job, roll <= kit.values["scouts.identify_roll"], roll)
            )
            if event.worked:
                emit_private(table, unit.seat, Identified(target.id, _nature(kit, target)))
            return
        worked = roll <= kit.values["scouts.break_roll"] and _can_be_fooled(kit, target)
        announce(table, unit.seat, ChannelUsed(unit.id, target.id, job, worked, roll))
        if worked and job == "attract":
            target.secret.target = unit.id
        elif worked and isinstance(kind := kit.of(target).kind, Homing):
            kind.go_inert(table, target, "goes inert")
