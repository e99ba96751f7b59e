"""The game's data: what a scenario gives (Setup), what is fixed (Kit), and what changes (World)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexfleet.authoring import Hex, Rules, Table, View, hexes

RINGS = 5
SIZE = 2 * RINGS + 1
HOLE = hexes.from_offset(RINGS + 1, RINGS + 1)
ORBITS = [hexes.ring(HOLE, ring) for ring in range(RINGS + 1)]

Kind = Literal["hulk", "freighter", "liner"]
Name = Annotated[str, Meta(min_length=1, max_length=30)]


class Berth(Struct):
    """Where a wreck starts. `place` counts hexes clockwise round its ring, from the top."""

    kind: Kind
    ring: Annotated[int, Meta(ge=1, le=RINGS)]
    place: Annotated[int, Meta(ge=0, lt=6 * RINGS)]


class Setup(Struct):
    """The game's own keys in a scenario file. The wrecks are laid once for each crew, so that the map is fair."""

    crews: Annotated[list[Name], Meta(min_length=2, max_length=3)]
    wrecks: Annotated[list[Berth], Meta(min_length=1, max_length=20)]


class Tug(Struct):
    crew: str
    at: Hex


class Wreck(Struct):
    kind: Kind
    at: Hex


class World(Struct):
    tugs: dict[str, Tug]
    wrecks: dict[str, Wreck]
    haul: dict[str, int]
    # Each crew's secret orders, until all have given theirs.
    plots: dict[str, dict[str, Hex]] = {}


class SalvageView(View):
    tugs: dict[str, Tug]
    wrecks: dict[str, Wreck]
    haul: dict[str, int]
    # This seat's own orders, and nobody else's.
    plot: dict[str, Hex] | None
    # Where each wreck will be next turn. The browser holds no rules, so it is told.
    drift: dict[str, Hex]


class Kit:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.crews = tuple(setup.crews)
        self.turns: int = rules["turns"]
        self.tugs: int = rules["tugs.count"]
        self.speed: int = rules["tugs.speed"]
        self.falls_every: int = rules["hole.falls_every"]
        self.pull: list[int] = rules["hole.pull"]
        self.worth: dict[str, int] = {kind: row["worth"] for kind, row in rules.table("wrecks").items()}
        self.needs: dict[str, int] = {kind: row["grapple"] for kind, row in rules.table("wrecks").items()}

    def opening(self) -> World:
        world = World({}, {}, dict.fromkeys(self.crews, 0))
        for number, crew in enumerate(self.crews):
            sixths = number * 6 // len(self.crews)
            for tug in range(self.tugs):
                world.tugs[f"{crew} {tug + 1}"] = Tug(crew, _in_orbit(RINGS, sixths * RINGS + 2 * tug - self.tugs + 1))
            for berth in self.setup.wrecks:
                at = _in_orbit(berth.ring, sixths * berth.ring + berth.place)
                world.wrecks[f"wreck {len(world.wrecks) + 1}"] = Wreck(berth.kind, at)
        return world

    def reach(self, start: Hex) -> list[Hex]:
        return [at for at in hexes.within(start, self.speed) if 0 < hexes.distance(at, HOLE) <= RINGS]

    def lost_on(self, at: Hex) -> int:
        """The highest roll on which the pull takes a tug in this hex."""
        ring = hexes.distance(at, HOLE)
        return self.pull[ring - 1] if ring <= len(self.pull) else 0

    def grapple_chance(self, kind: str) -> float:
        return (7 - self.needs[kind]) / 6

    def drifted(self, at: Hex, turn: int) -> Hex:
        ring = hexes.distance(at, HOLE)
        place = ORBITS[ring].index(at) + 1
        return _in_orbit(ring, place) if turn % self.falls_every else _in_orbit(ring - 1, place * (ring - 1) // ring)


def _in_orbit(ring: int, place: int) -> Hex:
    return ORBITS[ring][place % len(ORBITS[ring])]


SalvageTable = Table[Kit, World]
