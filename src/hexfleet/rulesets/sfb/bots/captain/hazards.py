"""What a course risks apart from an enemy's direct fire: the edge, terrain, mines and seekers."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfleet.authoring import DIRECTIONS, Hex, bearing, distance, on_map
from hexfleet.rulesets.sfb.bots.captain.appraisal import OrderDraft, guards_ready
from hexfleet.rulesets.sfb.bots.captain.courses import Course
from hexfleet.rulesets.sfb.bots.captain.firepower import harm_of
from hexfleet.rulesets.sfb.model.state import IMPULSES, NEVER, Unit, World
from hexfleet.rulesets.sfb.play.geometry import protection
from hexfleet.rulesets.sfb.play.kinds.defined_seekers import DefinedDrone
from hexfleet.rulesets.sfb.play.kinds.seekers import Plasma
from hexfleet.rulesets.sfb.play.movement.course import Helm, Pose
from hexfleet.rulesets.sfb.play.movement.pilot import has_room, margin

OFF_THE_MAP, NO_ROOM = 10_000.0, 1000.0
# Seekers farther off than this are not yet worth a change of course.
SEEKER_WATCH = 13
# A seeker's harm counts this many times, since unlike an exchange of fire it buys nothing.
SEEKER_WEIGHT = 3.5
# What a drone that no phaser is left for is taken to carry.
DRONE_WARHEAD = 12


def minefield(draft: OrderDraft) -> dict[Hex, float]:
    """The harm of entering each hex that would set off a mine. A mine does not know whose it is."""
    field: dict[Hex, float] = {}
    for mine in draft.mines:
        strength = draft.kit.of(mine).design.explosion * 0.7
        for dq, dr in ((0, 0), *DIRECTIONS):
            field[mine.at[0] + dq, mine.at[1] + dr] = strength
    return field


def has_new_hazard(world: World, unit: Unit, others: Iterable[Unit]) -> bool:
    """Whether a mine, or a seeker too fast to outrun, has just been launched near it."""
    new = (each for each in others if each.marks.get("launched", NEVER) >= world.clock - 1)
    return any(each.speed in (0, IMPULSES) and distance(unit.at, each.at) <= 10 for each in new)


class Hazards:
    def __init__(self, draft: OrderDraft, unit: Unit, helm: Helm, speed: int) -> None:
        self.draft, self.unit, self.helm, self.speed = draft, unit, helm, speed
        terrain = draft.kit.terrain
        self.rough = bool(terrain.solid or terrain.asteroids)
        self.mines = minefield(draft) | draft.kit.danger(draft.world, unit)
        near = [s for s in draft.seekers if distance(unit.at, s.at) <= SEEKER_WATCH and draft.is_after(s, unit)]
        self.plasma = [seeker for seeker in near if isinstance(draft.kit.of(seeker).kind, Plasma)]
        drones = sorted((s for s in near if s not in self.plasma), key=lambda drone: distance(unit.at, drone.at))
        # Those that are left when each phaser has taken one.
        self.drones = drones[guards_ready(draft, unit) :][:3] if drones else []

    def __bool__(self) -> bool:
        near = any(distance(self.unit.at, at) < SEEKER_WATCH for at in self.mines)
        return near or bool(self.plasma or self.drones)

    def on_the_way(self, course: Course) -> float:
        total = 0.0
        if self.rough:
            total += sum(self.draft.kit.terrain.danger(pose.at, self.speed) for pose in course.poses[1:])
        if self.mines:
            total += max((self.mines.get(pose.at, 0) for pose in course.poses[1:]), default=0)
        return total

    def of(self, course: Course, timed: Sequence[tuple[int, Pose]]) -> float:
        """`timed` is its pose at some impulses from now."""
        kit, helm, end = self.draft.kit, self.helm, course.poses[-1]
        total = self.on_the_way(course)
        room = margin(end.at, *helm.size)
        if room < len(course.poses) and not all(on_map(pose.at, *helm.size) for pose in course.poses[1:]):
            total += OFF_THE_MAP
        elif self.speed and not has_room(kit, end, helm.mode, helm.reverse):
            total += NO_ROOM
        for seeker in (*self.plasma, *self.drones):
            total += SEEKER_WEIGHT * self._impact(seeker, timed)
        return total + max(0, 4 - room)

    def _impact(self, seeker: Unit, timed: Sequence[tuple[int, Pose]]) -> float:
        kit, gap, hexes = self.draft.kit, 0.0, 0.0
        for time, pose in timed:
            hexes = seeker.speed * time / IMPULSES
            if (gap := distance(seeker.at, pose.at) - hexes) <= 0:
                break
        if self.draft.officer.knows("cover") and kit.terrain.hides(seeker.at, pose.at):
            return 0.0
        kind = kit.of(seeker).kind
        if isinstance(kind, Plasma):
            hexes += gap * (seeker.speed / max(4, seeker.speed - self.speed) if gap > 0 else 1)
            aged = replace(seeker, marks={"hexes": seeker.marks.get("hexes", 0) + round(hexes)})
            warhead = float(kind.strength(kit, aged))
        else:
            # Each impulse that is won brings the phasers nearer to being ready again.
            carried = kind.warhead(kit, seeker, self.unit) if isinstance(kind, DefinedDrone) else DRONE_WARHEAD
            warhead = carried * (0.0 if gap > 0 else 1 - time / (2 * IMPULSES))
        side = (bearing(pose.at, seeker.at, pose.facing) + 30) // 60 % 6 if pose.at != seeker.at else 0
        return harm_of(warhead, protection(kit, self.unit, side), self.draft.officer.weights.shield_value)
