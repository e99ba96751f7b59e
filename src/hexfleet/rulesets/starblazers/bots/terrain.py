"""What the map costs a ship, and the way round a reef."""

import heapq
from functools import lru_cache

import numpy as np

from hexfleet.authoring import Hex, hexes, line_to, mean
from hexfleet.rulesets.starblazers.bots.grid import STEPS, Array, blank, cell, distances
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.play.chances import on_a_die, thrown

# A hex off the map counts as so many asteroids.
OFF_MAP = 1000.0
# Hazards in a cluster of this size need a way found round them. A ship steers past fewer as it comes to them.
REEF = 4
# The hexes that it would rather travel than cross one hazard.
DETOUR = 14
SPEEDS = range(64)


class TerrainCosts:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        columns, rows = kit.setup.map.columns, kit.setup.map.rows
        self.rocks = blank(columns, OFF_MAP)
        for column in range(1, columns + 1):
            top = cell(hexes.from_offset(column, 1))
            self.rocks[top : top + rows] = 0
        self.rocks[[cell(at) for at in kit.asteroids]] = 1
        self.rocks[0] = 0
        self.dust = blank(columns)
        self.dust[[cell(at) for at in kit.dust]] = 1
        self.centre = hexes.from_offset((columns + 1) // 2, (rows + 1) // 2)
        charts = kit.charts
        harm = {
            name: on_a_die(row["hit_on"]) * mean(thrown(row["ship_damage"]))
            for name, row in charts["asteroids"].rows.items()
        }
        # By speed: the mean damage of an asteroid hex, and the chance that a stress turn does harm.
        self.rock_damage = np.array([harm[charts["asteroids"].at(speed)["name"]] for speed in SPEEDS], np.float32)
        self.stress = np.array([charts["stress"].at(speed)["chance"] / 100 for speed in SPEEDS], np.float32)

    def way(self, start: Hex, mark: Hex, mines: frozenset[Hex]) -> Array | None:
        """Each cell's distance from the mark by the best way, if a reef lies across the straight one."""
        reefs = _reefs(self.kit.asteroids, mines)
        return _way(self, reefs, mark) if reefs and not reefs.isdisjoint(line_to(start, mark)) else None


@lru_cache(maxsize=8)
def terrain_of(kit: Kit) -> TerrainCosts:
    return TerrainCosts(kit)


@lru_cache(maxsize=16)
def _reefs(asteroids: frozenset[Hex], mines: frozenset[Hex]) -> frozenset[Hex]:
    left, found = set(asteroids | mines), set[Hex]()
    while left:
        cluster = [left.pop()]
        for at in cluster:
            near = left.intersection(hexes.neighbours(at))
            left -= near
            cluster += near
        if len(cluster) >= REEF:
            found.update(cluster)
    return frozenset(found)


@lru_cache(maxsize=32)
def _way(terrain: TerrainCosts, reefs: frozenset[Hex], mark: Hex) -> Array:
    costs = dict.fromkeys(np.flatnonzero(terrain.rocks < OFF_MAP)[1:].tolist(), 1)
    costs.update((cell(at), 1 + DETOUR) for at in reefs)
    costs.pop(cell(mark), 0)
    found, queue, steps = dict[int, int](), [(0, cell(mark))], STEPS.tolist()
    while queue:
        far, here = heapq.heappop(queue)
        found[here] = far
        for step in steps:
            if cost := costs.pop(here + step, 0):
                heapq.heappush(queue, (far + cost, here + step))
    field = distances(np.arange(len(terrain.rocks)), cell(mark)) + DETOUR
    field[list(found)] = list(found.values())
    return field
