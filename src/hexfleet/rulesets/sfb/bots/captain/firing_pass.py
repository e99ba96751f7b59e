"""A course flown against an enemy that answers it: the volleys of this turn, and those that open the next."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexfleet.authoring import DIRECTIONS, bearing, distance
from hexfleet.rulesets.sfb.bots.captain.engagement import SPOILED, TURNS_TO_BEAR, Engagement
from hexfleet.rulesets.sfb.bots.captain.firepower import CLOSE, FAR, OVERLOAD_RANGE, Battery, harm_of
from hexfleet.rulesets.sfb.bots.captain.forecast import turns_in_place
from hexfleet.rulesets.sfb.model.state import IMPULSES
from hexfleet.rulesets.sfb.play.geometry import places
from hexfleet.rulesets.sfb.play.movement.chart import moves_on
from hexfleet.rulesets.sfb.play.movement.course import Pose, advance, mode_of, steps_from
from hexfleet.rulesets.sfb.play.movement.pilot import off_bow
from hexfleet.rulesets.sfb.play.units import restricted

# The impulses from now, the range, each ship's bearing of the other, and the share of a volley that terrain lets by.
Sighting = tuple[int, int, int, int, float]
# Its harm, its damage, the shield that it strikes, and the impulses from now.
Volley = tuple[float, float, int, int]
NO_VOLLEY: Volley = 0.0, 0.0, 0, 0

# A volley with this share of a ship's best is taken to have emptied the weapons that are slow to reload.
MAIN_VOLLEY = 0.45
# The impulses between the turns of a ship that turns in place.
TACTICAL_GAP = 8
# The impulses between two volleys of the same weapons.
RECYCLE = 8
# The impulses between two sightings at long range.
SKIM = 5
_SIDE = [(degrees + 30) // 60 % 6 for degrees in range(360)]


@lru_cache(maxsize=8192)
def _offset(dq: int, dr: int) -> tuple[int, int]:
    return distance((0, 0), (dq, dr)), bearing((0, 0), (dq, dr)) if dq or dr else 0


@lru_cache(maxsize=32768)
def _pursue(dq: int, dr: int, facing: int, may_turn: bool, slipped: bool) -> Pose:
    """A pursuer's next step toward a goal at that offset, from the origin. `straight` is 1 if it has turned."""
    pose, goal = Pose((0, 0), facing, 1, slipped), (dq, dr)

    def cost(move: str) -> float:
        after = advance(pose, move)
        price = 0.0 if move == "ahead" else 0.1 if after.slipped else 0.7
        return price + distance(after.at, goal) + off_bow(after.at, after.facing, goal) / 25

    return advance(pose, min(steps_from(pose, 1 if may_turn else 2), key=cost))


class Approach:
    """How the two ships would see each other along any course that has gone `gone[time]` hexes at each time."""

    def __init__(self, fight: Engagement, gone: Sequence[int], speed: int, reverse: bool) -> None:
        kit, world, foe = fight.kit, fight.world, fight.foe
        self.fight, self.speed, self.back = fight, speed, 3 * reverse
        self.pursued = fight.intent == "closing" and not foe.reverse and not fight.foreseen
        self.watched = fight.intent == "parked" and turns_in_place(world, foe)
        self.their_mode = mode_of(kit, foe)
        marked = {1, fight.left + 1, *fight.waits}
        # Only the impulses in which something changes: the time, its hexes gone, and whether the enemy moves.
        self.steps: list[tuple[int, int, bool]] = []
        for time in range(1, len(gone)):
            moves = moves_on(foe.speed, world.impulse + time) and not (
                foe.bars and restricted(foe, "move", world.clock + time)
            )
            moves = moves or (self.watched and (time == 2 or not (world.impulse + time) % TACTICAL_GAP))
            if moves or gone[time] != gone[time - 1] or time in marked:
                self.steps.append((time, gone[time], moves))
        ours, theirs = places(fight.unit, foe)
        self.degrees = bearing(ours, theirs) if ours != theirs else 60 * fight.unit.facing

    def along(self, poses: Sequence[Pose]) -> tuple[list[Sighting], tuple[int, int]]:
        """The sightings within range, and where the enemy ends."""
        fight, foe, mode, last = self.fight, self.fight.foe, self.their_mode, len(poses) - 1
        (tq, tr), turned, straight, slipped = foe.at, foe.facing, foe.straight, foe.slipped
        (q, r), facing, _, _ = poses[0]
        reach, degrees, noted, found = fight.range, self.degrees, -SKIM, []
        track = None if self.pursued or self.watched else fight.track
        lead, terrain = self.speed / (2 * (self.speed + foe.speed) or 1), fight.kit.terrain if fight.cover else None
        for time, count, moves in self.steps:
            if track:
                (tq, tr), turned = track[min(time, len(track) - 1)]
            elif moves and self.watched:
                off = (degrees + 180 - 60 * turned) % 360
                turned = (turned + (30 < off <= 180) - (180 < off < 330)) % 6
            elif moves:
                (dq, dr), ahead = DIRECTIONS[(facing + self.back) % 6], int(reach * lead)
                (dq, dr), now, _, slipped = _pursue(
                    q + dq * ahead - tq, r + dr * ahead - tr, turned, straight >= mode, slipped
                )
                tq, tr, straight, turned = tq + dq, tr + dr, straight + 1 if now == turned else 1, now
            (q, r), facing, _, _ = poses[count if count < last else last]
            reach, seen = _offset(tq - q, tr - r)
            # In one hex, the bearings are those from before they met.
            degrees = seen if reach else degrees
            # Beyond the reach of overloads, one impulse is much like the next.
            if reach <= OVERLOAD_RANGE or (reach <= FAR and (time >= noted + SKIM or time == fight.left)):
                noted = time
                share = 1.0
                if terrain:
                    if terrain.hides((q, r), (tq, tr)):
                        continue
                    share = max(0.4, 1 - SPOILED * terrain.clutter((q, r), (tq, tr)))
                found.append((time, reach, (degrees - 60 * facing) % 360, (degrees + 180 - 60 * turned) % 360, share))
        return found, (tq, tr)


class PassOutcome(NamedTuple):
    # The harm that it does in this turn, and its balance over both turns.
    blow: float
    balance: float
    # The shield of its own that is in most danger in this turn, or None.
    exposed: int | None


@lru_cache(maxsize=16)
def _fading(impatience: float) -> list[float]:
    """What a shot is worth for lying each number of impulses ahead."""
    return [(1 - impatience / 2) ** time for time in range(2 * IMPULSES + 1)]


class Exchange:
    """What a pass is worth. `guns` and `spare` stand for an energy form that is yet to be chosen: the weapons that it
    would arm, and the power that it would leave for whichever shield needs it."""

    def __init__(self, fight: Engagement, caution: float, guns: Battery | None = None, spare: float = 0) -> None:
        # An enemy that is outnumbered cannot give every ship its whole volley.
        self.fight, self.caution, self.spare = fight, caution / fight.support**0.7, spare
        self.guns = fight.ours[0] if guns is None else guns
        self.weights, self.value = fight.officer.weights, fight.shield_value
        self.fading = _fading(self.weights.impatience)
        # An enemy whose track is only a guess may well bring its bow round.
        self.wary = fight.intent != "closing" and not fight.is_slow and not fight.foreseen

    def _given(self, seen: Sequence[Sighting], guns: Battery, shields: Sequence[float], start: int) -> Volley:
        most, times, fading = [0.0] * 6, [0] * 6, self.fading
        for time, reach, ahead, astern, share in seen if guns else ():
            if time >= start and (damage := guns[reach, ahead] * share * fading[time]) > most[side := _SIDE[astern]]:
                most[side], times[side] = damage, time
        best = NO_VOLLEY
        for side, damage in enumerate(most):
            if damage > best[0]:
                damage /= fading[time := times[side]]
                if (harm := harm_of(damage, shields[side], self.value) * fading[time]) > best[0]:
                    best = harm, damage, side, time
        return best

    def _taken(self, seen: Sequence[Sighting], guns: Battery, start: int, struck: int, left: float) -> list[float]:
        """The most damage to each shield. After the time `struck`, the enemy has only `left` of its weapons."""
        most, fading, wary = [0.0] * 6, self.fading, self.wary
        for time, reach, ahead, astern, share in seen if guns else ():
            if time >= start:
                damage = guns[reach, astern]
                if wary and time > 2 and 60 < astern < 300:
                    damage += TURNS_TO_BEAR * max(0, guns[reach, 0] - damage)
                if reach <= 1:
                    damage += self.fight.point_blank
                damage *= share * (left if time > struck else 1) * fading[time // 2]
                if damage > most[side := _SIDE[ahead]]:
                    most[side] = damage
        return most

    def _suffered(self, damage: Sequence[float], shields: Sequence[float]) -> tuple[float, int | None]:
        """The harm of the enemy's best shot, and the shield that it strikes. It may take the next best instead."""
        worst, second, struck = 0.0, 0.0, None
        for side, amount in enumerate(damage):
            if amount > second:
                if (harm := harm_of(amount, shields[side], self.value)) > worst:
                    worst, second, struck = harm, worst, side
                elif harm > second:
                    second = harm
        return worst + self.weights.exposure * (second - worst) * bool(second), struck

    def of(self, seen: Sequence[Sighting]) -> PassOutcome:
        fight, weights, split = self.fight, self.weights, bisect_left(seen, (self.fight.left + 1,))
        now, later = seen[:split], seen[split:]
        ours, theirs = fight.our_shields, fight.their_shields
        blow, given, side, time = self._given(now, self.guns, theirs, fight.waits[0])
        left = max(0.3, 1 - max(0, given - theirs[side]) * weights.blunting / fight.their_boxes)
        damage = self._taken(now, fight.theirs[0], fight.waits[1], time, left)
        (loss, exposed), gain, heaviest = self._suffered(damage, ours), blow, max(damage)
        struck = exposed
        if exposed is not None and self.spare:
            if ours[exposed]:
                damage[exposed] = max(0, damage[exposed] - self.spare)
            else:
                damage = [max(0, each - self.spare / 2) for each in damage]
            loss, struck = self._suffered(damage, ours)
        if later:
            ours, theirs, rearmed = list(fight.our_bare_shields), list(theirs), fight.ours[1]
            if struck is not None:
                ours[struck] = max(0, min(ours[struck], fight.our_shields[struck] - damage[struck]))
            fired = given >= MAIN_VOLLEY * rearmed[CLOSE, 0]
            # Weapons that are slow to reload may do better to wait for the next turn.
            waited = self._given(later, rearmed, theirs, 0)[0] if fired and fight.again[0] is not rearmed else 0
            theirs[side] = max(0, theirs[side] - given)
            second = self._given(later, fight.again[0] if fired else rearmed, theirs, (time + RECYCLE) * fired)[0]
            gain = max(gain + weights.next_turn * second, weights.next_turn * waited)
            emptied = heaviest >= MAIN_VOLLEY * fight.theirs[1][CLOSE, 0]
            damage = self._taken(later, fight.again[1] if emptied else fight.theirs[1], 0, 0, left)
            loss += weights.next_turn * self._suffered(damage, ours)[0]
        return PassOutcome(blow, gain - self.caution * loss, exposed)
