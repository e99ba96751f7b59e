"""Star maps: the file that users write, its checks, and routes along jump lines."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexfleet.core.documents import Document
from hexfleet.core.errors import unknown
from hexfleet.core.text import fold
from hexfleet.rulesets.frontier.factions import FactionId

MAP_FORMAT = "hexfleet-frontier-map"
MAP_VERSION = 1
MAX_SYSTEMS = 300
MAX_LINES = 2000

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Links = Mapping[str, Sequence[str]]


class System(Struct, omit_defaults=True):
    name: Name
    size: Literal["small", "medium", "large"]
    x: Coordinate
    y: Coordinate
    # Who holds it at the start. Without one it is empty.
    faction: FactionId | None = None
    capital: bool = False
    fortress: bool = False
    # A player who holds every objective when all have had their turn wins.
    objective: bool = False


class StarMap(Struct):
    systems: Annotated[list[System], Meta(min_length=2, max_length=MAX_SYSTEMS)]
    lines: Annotated[list[Annotated[list[str], Meta(min_length=2, max_length=2)]], Meta(max_length=MAX_LINES)]
    name: Annotated[str, Meta(max_length=120)] = ""

    def links(self) -> dict[str, tuple[str, ...]]:
        links: dict[str, dict[str, None]] = {system.name: {} for system in self.systems}
        for a, b in self.lines:
            links[a][b] = links[b][a] = None
        return {name: tuple(beside) for name, beside in links.items()}


def read_map(document: Document) -> StarMap:
    document.check_format(MAP_FORMAT, MAP_VERSION)
    starmap = document.read(StarMap)
    names = _check_systems(document, starmap.systems)
    for number, line in enumerate(starmap.lines):
        for end in line:
            if _spelling(end) not in names:
                fault = unknown("system", end, names.values())
                message = f"The jump line from {line[0][:40]} to {line[1][:40]} dangles. {fault}"
                raise document.error_at(message, "lines", number)
        line[:] = [names[_spelling(end)] for end in line]
        if line[0] == line[1]:
            raise document.error_at(f"A jump line leads from {line[0]} to itself.", "lines", number)
    first = starmap.systems[0].name
    reached = distances(starmap.links(), first)
    for system in starmap.systems:
        if system.name not in reached:
            raise document.error(f"No chain of jump lines connects {system.name} to {first}.", system.name)
    return starmap


def _spelling(name: str) -> str:
    return fold(name) or name


def _check_systems(document: Document, systems: list[System]) -> dict[str, str]:
    names: dict[str, str] = {}
    places: dict[tuple[float, float], str] = {}
    for number, system in enumerate(systems):
        if _spelling(system.name) in names:
            raise document.error_at(f"Two systems are named {system.name}.", "systems", number, "name")
        if (system.x, system.y) in places:
            raise document.error(f"{system.name} is in the same place as {places[system.x, system.y]}.", system.name)
        if (system.capital or system.fortress) and not system.faction:
            raise document.error(f"{system.name} has a Capital or a Fortress, so it needs a faction.", system.name)
        names[_spelling(system.name)] = places[system.x, system.y] = system.name
    for faction in dict.fromkeys(system.faction for system in systems if system.faction):
        capitals = sum(system.capital for system in systems if system.faction == faction)
        if capitals != 1:
            raise document.error(f"The {faction.title()} need exactly one Capital, and have {capitals}.", faction)
    return names


def distances(links: Links, origin: str) -> dict[str, int]:
    """Jumps from `origin` to every system, nearest first, whatever stands in the way."""
    jumps = {origin: 0}
    queue = [origin]
    for system in queue:
        for beside in links[system]:
            if beside not in jumps:
                jumps[beside] = jumps[system] + 1
                queue.append(beside)
    return jumps


def routes(links: Links, origin: str, jumps: int, halts: Sequence[str]) -> dict[str, str]:
    """Each system within `jumps`, with the one before it on a shortest route. A route ends at any of `halts`."""
    before = dict.fromkeys(links[origin], origin) if jumps else {}
    edge = list(before)
    for _ in range(jumps - 1):
        reached = []
        for system in edge:
            if system not in halts:
                for beside in links[system]:
                    if beside not in before and beside != origin:
                        before[beside] = system
                        reached.append(beside)
        edge = reached
    return before


def path(before: Mapping[str, str], to: str) -> list[str]:
    """The route to `to` that `routes` found, from its origin."""
    systems = [to]
    while systems[-1] in before:
        systems.append(before[systems[-1]])
    return systems[::-1]
