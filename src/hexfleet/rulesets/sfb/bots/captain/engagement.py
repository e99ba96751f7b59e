"""One ship against one enemy over the next impulses: what each could do to the other from any place."""

from collections.abc import Container
from functools import cached_property

from hexfleet.authoring import Hex, bearing, distance
from hexfleet.rulesets.sfb.bots.captain.firepower import (
    CLOSE,
    FAR,
    Battery,
    Readiness,
    battery,
    harm_of,
    own_ready,
    quick,
    ready_share,
    seen_ready,
    sight_of,
    wait_of,
)
from hexfleet.rulesets.sfb.bots.captain.forecast import Intent, Track, intent_of, likely_shields, track_of
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.state import IMPULSES, POINT, Unit, World
from hexfleet.rulesets.sfb.play.geometry import places, protection
from hexfleet.rulesets.sfb.play.units import restricted, with_role

# The impulses that it looks ahead.
HORIZON, LONG_HORIZON = 16, 24
# The impulses of the next turn that are looked at when a whole turn is planned.
NEXT_TURN = 8
SLOW_ENEMY = 6
# A craft this near the enemy fights beside it, and a ship this near takes part.
COMPANY, SUPPORT_RANGE = 3, 18
# The chance that an enemy that can turn has brought its bow round, whatever its track says.
TURNS_TO_BEAR = 0.3
# The share of a volley that each asteroid hex on the line of fire spoils.
SPOILED = 0.08


class Engagement:
    """Time is counted in impulses from the present one. Weapons are rearmed once the turn is over."""

    def __init__(
        self, kit: Kit, world: World, officer: Officer, unit: Unit, foe: Unit, spending: Container[tuple[str, int]]
    ) -> None:
        self.kit, self.world, self.officer, self.unit, self.foe = kit, world, officer, unit, foe
        self.range, self.left = distance(unit.at, foe.at), IMPULSES - world.impulse
        # A slow enemy can be foreseen farther and more exactly.
        self.is_slow = foe.speed <= SLOW_ENEMY and unit.speed > foe.speed and officer.knows("forecast")
        self.horizon = IMPULSES + NEXT_TURN if not world.powered else LONG_HORIZON if self.is_slow else HORIZON
        self.shield_value = officer.weights.shield_value
        self.cover = officer.knows("cover") and bool(kit.terrain.solid or kit.terrain.asteroids)
        self._spending = spending
        # The admiral may know better than the captain's forecast where the enemy will go.
        self.foreseen = officer.tracks.get(foe.id)

    @cached_property
    def intent(self) -> Intent:
        if not self.officer.knows("forecast"):
            return "holding" if self.foe.speed else "parked"
        return intent_of(self.kit, self.world, self.foe, self.unit)

    @cached_property
    def track(self) -> Track:
        if self.foreseen:
            return self.foreseen[: self.horizon + 1]
        return track_of(self.kit, self.world, self.foe, self.unit, self.intent, self.horizon)

    @cached_property
    def ready(self) -> tuple[Readiness, Readiness]:
        """The readiness of its own weapons, for this turn and the next."""
        kit, world, unit = self.kit, self.world, self.unit
        later = own_ready(kit, unit, self._spending, rearmed=True)
        if restricted(unit, "fire", world.clock + HORIZON // 2):
            return [], later
        return own_ready(kit, unit, self._spending) if world.powered else later, later

    @cached_property
    def their_ready(self) -> tuple[Readiness, Readiness]:
        kit, world, foe = self.kit, self.world, self.foe
        silent = restricted(foe, "fire", world.clock + HORIZON // 2)
        return [] if silent else seen_ready(kit, foe, world.turn), seen_ready(kit, foe, world.turn + 1)

    def _batteries(self, ready: tuple[Readiness, Readiness], unit: Unit, target: Unit) -> tuple[Battery, Battery]:
        sight = sight_of(self.kit, self.world, unit, target)
        now = battery(self.kit, self.spared(unit, ready[0]), sight)
        return now, battery(self.kit, ready[1], sight) if self.left < self.horizon else now

    def spared(self, unit: Unit, ready: Readiness) -> Readiness:
        """The readiness without the phasers that either ship will want for the drones that are near it."""
        kit, others = self.kit, self.world.units.values()
        drones = sum(
            other.seat != unit.seat and kit.of(other).kind.name == "drone" and distance(unit.at, other.at) <= FAR
            for other in others
        )
        if not drones:
            return ready
        wanted, left = drones * self.officer.weights.drone_phasers, []
        for gun, count, loads in sorted(ready, key=lambda each: each[0].weapon.draw):
            taken = min(count, wanted) if gun.weapon.guards else 0
            wanted -= taken
            left.append((gun, count - taken, loads))
        return left

    @cached_property
    def point_blank(self) -> float:
        """What the enemy could launch at range 0 or 1, too late to be stopped."""
        guns = zip(self.kit.of(self.foe).guns, self.foe.mounts, strict=True)
        racks = sum(gun.weapon.seeker == "drone" and mount.lost is None for gun, mount in guns)
        return self.officer.weights.point_blank * (bool(self.foe.craft) + min(racks, 4) / 2)

    def _again(self, ready: Readiness, unit: Unit, target: Unit, rearmed: Battery) -> Battery:
        left = quick(self.kit, unit, ready)
        if len(left) == len(ready):
            return rearmed
        return battery(self.kit, left, sight_of(self.kit, self.world, unit, target))

    @cached_property
    def again(self) -> tuple[Battery, Battery]:
        """What it and the enemy would have for the next turn, after firing everything in this one."""
        unit, foe = self.unit, self.foe
        ours = self._again(self.ready[1], unit, foe, self.ours[1])
        return ours, self._again(self.their_ready[1], foe, unit, self.theirs[1])

    @cached_property
    def waits(self) -> tuple[int, int]:
        """The impulses until it, and the enemy, can fire."""
        return wait_of(self.kit, self.world, self.unit), wait_of(self.kit, self.world, self.foe)

    @cached_property
    def their_boxes(self) -> int:
        return sum(self.foe.boxes.values()) + len(self.foe.mounts) or 1

    @cached_property
    def full_blow(self) -> float:
        return max(1.0, harm_of(self.ours[0].at(CLOSE), self.their_shields[0], self.shield_value))

    @cached_property
    def ours(self) -> tuple[Battery, Battery]:
        return self._batteries(self.ready, self.unit, self.foe)

    @cached_property
    def theirs(self) -> tuple[Battery, Battery]:
        """The enemy's battery, with the shuttles and fighters that keep it company, since they will be just as near."""
        kit, world, foe, (now, later) = self.kit, self.world, self.foe, self.their_ready
        for craft in with_role(kit, world, "craft") if self.range <= FAR + 8 else ():
            if craft.seat == foe.seat and craft is not foe and distance(craft.at, foe.at) <= COMPANY:
                now, later = now + seen_ready(kit, craft, world.turn), later + seen_ready(kit, craft, world.turn + 1)
        return self._batteries((now, later), foe, self.unit)

    @cached_property
    def our_bare_shields(self) -> list[float]:
        return [protection(self.kit, self.unit, side) for side in range(6)]

    @cached_property
    def our_shields(self) -> list[float]:
        funds, shields = self.unit.secret.funds if self.world.powered else {}, self.our_bare_shields
        return [n and n + funds.get(Key(f"reinforce-{side + 1}"), 0) / POINT for side, n in enumerate(shields)]

    @cached_property
    def their_shields(self) -> list[float]:
        """The enemy's shields, less the part of the work of breaking them that consorts will do."""
        return [shield / self.support**0.5 for shield in likely_shields(self.kit, self.foe)]

    @cached_property
    def support(self) -> float:
        """How many of its side's ships there are for each enemy that is near the foe, and at least 1."""
        near = [s for s in with_role(self.kit, self.world, "ship") if distance(s.at, self.foe.at) <= SUPPORT_RANGE]
        friends = sum(ship.seat == self.unit.seat and not ship.crippled for ship in near)
        return max(1.0, friends / (sum(ship.seat == self.foe.seat for ship in near) or 1))

    def outgunned(self) -> bool:
        """Whether the enemy will be so much the readier, by the time that they meet, that it should keep away."""
        when = self.left < HORIZON
        ours = ready_share(self.kit, self.unit, self.ready[when])
        theirs = ready_share(self.kit, self.foe, self.their_ready[when])
        return ours < 0.7 and ours + self.officer.weights.boldness < max(theirs, 0.4)

    def exchange(self, time: int, at: Hex, facing: int) -> tuple[float, float]:
        """The harm that it could do, and that it could suffer, if it were there then."""
        there, their_facing = self.track[time]
        reach = distance(at, there)
        if reach > FAR:
            return 0.0, 0.0
        share = 1.0
        if self.cover:
            if self.kit.terrain.hides(at, there):
                return 0.0, 0.0
            share = max(0.4, 1 - SPOILED * self.kit.terrain.clutter(at, there))
        if not reach and not time:
            at, there = places(self.unit, self.foe)
        degrees = 60 * facing if at == there else bearing(at, there)
        ahead, astern = (degrees - 60 * facing) % 360, (degrees + 180 - 60 * their_facing) % 360
        return self.harms(time, reach, ahead, astern, share)

    def harms(self, time: int, reach: int, ahead: int, astern: int, share: float) -> tuple[float, float]:
        """The same, at a range and with each ship's bearing of the other."""
        rearmed = time > self.left
        guns = self.theirs[rearmed]
        taken = guns[reach, astern]
        if time > 2 and 60 < astern < 300 and not self.is_slow:
            taken += TURNS_TO_BEAR * max(0, guns[reach, 0] - taken)
        given = self.ours[rearmed][reach, ahead]
        return (
            harm_of(given * share, self.their_shields[(astern + 30) // 60 % 6], self.shield_value),
            harm_of(taken * share, self.our_shields[(ahead + 30) // 60 % 6], self.shield_value),
        )

    def threat_soon(self, impulses: int) -> float:
        """The most damage that the enemy could do in the next impulses, if this ship stood where it is."""
        times = range(0, impulses + 1, 2)
        return max(self.theirs[time > self.left].at(distance(self.unit.at, self.track[time][0])) for time in times)
