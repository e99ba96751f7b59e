"""Where a flight can go, what it can attack, and the rolls that it needs."""

from functools import lru_cache

from hexfleet.authoring import Hex, hexes, reach, straightest_path
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.model.world import Flight, Scene, Starship
from hexfleet.rulesets.starmada.play.targeting import Unit, defenses
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Sensors
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, aim


@lru_cache(maxsize=64)
def flight_reach(terrain: Terrain, start: Hex, speed: int) -> dict[Hex, int]:
    """Each hex that a flight can get to, and in how many moves. The result is shared."""
    return reach([start], terrain.is_open, speed)


def flight_path(terrain: Terrain, start: Hex, speed: int, end: Hex) -> list[Hex]:
    return straightest_path(flight_reach(terrain, start, speed), start, end)


def can_attack(kit: Kit, flight: Flight, target: Unit) -> bool:
    return kit.craft[flight.kind].gun is not None or (flight.marines > 0 and isinstance(target, Starship))


def can_jump(kit: Kit, flight: Flight, turn: int) -> bool:
    return kit.craft[flight.kind].hyperdrive and turn > flight.jammed_until


def within_reach(at: Hex, target: Hex, starship: bool) -> bool:
    """A starship is attacked from the next hex. Flights may also fight in one hex."""
    return hexes.distance(at, target) in ((1,) if starship else (0, 1))


def attack_hex(kit: Kit, flight: Flight, target: Unit) -> Hex | None:
    """The hex to attack from, if the flight can get to one: where the fewest of a starship's mounts bear."""
    speed = kit.craft[flight.kind].speed
    if not can_attack(kit, flight, target) or hexes.distance(flight.at, target.at) > speed + 1:
        return None
    moves = flight_reach(kit.terrain, flight.at, speed)

    def danger(at: Hex) -> tuple[int, int]:
        if not isinstance(target, Starship):
            return 0, moves[at]
        bit = 1 << hexes.bearing(target.at, at, target.facing) // 15
        mounts = zip(kit.records[target.id].mounts, target.mounts, strict=True)
        return sum(m.gun.rof for m, left in mounts if left and m.bearings & bit and not m.gun.target_bars[True]), moves[
            at
        ]

    return min((at for at in hexes.neighbours(target.at) if at in moves), key=danger, default=None)


def craft_shot(kit: Kit, flight: Flight, target: Unit) -> Shot | None:
    craft = kit.craft[flight.kind]
    gun = craft.gun if isinstance(target, Starship) else craft.dogfight_gun
    return aim(gun, 1, Sensors(), defenses(kit, target)) if gun else None


def fights_back(kit: Kit, attacker: Flight, target: Flight) -> bool:
    """Whether the survivors of a flight answer an attack."""
    return not kit.craft[attacker.kind].suicide and not kit.craft[target.kind].suicide


def is_prey(kit: Kit, flight: Flight, target: Unit) -> bool:
    """Craft that are spent by attacking are for starships, unless they are built to hunt other craft."""
    craft = kit.craft[flight.kind]
    return isinstance(target, Starship) or not craft.suicide or "interceptor" in craft.traits


def yet_to_fly(scene: Scene, seat: str) -> list[Flight]:
    return [flight for flight in scene.flights.values() if flight.seat == seat and not flight.done]
