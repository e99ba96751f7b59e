"""The mean damage that ships would do to one another, for many positions at once."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexfleet.rulesets.starblazers.bots import grid
from hexfleet.rulesets.starblazers.bots.grid import PLACES, RANGES, SECTORS, Array
from hexfleet.rulesets.starblazers.bots.terrain import SPEEDS
from hexfleet.rulesets.starblazers.model.battle import special_weapons, works
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Cause, Ship, World
from hexfleet.rulesets.starblazers.play.aiming import (
    BANDS,
    dug_in_percent,
    gunnery_modifier,
    radar_percent,
    speed_modifier,
    turret_ready,
)
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.dash import is_housed
from hexfleet.rulesets.starblazers.play.orders import command_radius
from hexfleet.rulesets.starblazers.ships.designs import salvo

# The share of a ship that a critical costs, whatever its size: one in 25 is fatal, and one in 4 silences weapons.
CRITICAL = 0.09
# The same in boxes, for a ship of the usual size.
CRITICAL_BOXES = 10
# The part of a salvo that is reckoned to count, since loads run out; and the most and least that gets past a defence.
ORDNANCE, MOST_THROUGH, LEAST_THROUGH = 0.7, 0.9, 0.2
_BLIND = {"fore": grid.STERN, "aft": grid.BOW}

# One weapon: its damage if all hits, the ends of its range bands, the chance in each, and its arc.
Weapon = tuple[float, tuple[int, ...], tuple[int, ...], str]


class Poses(NamedTuple):
    """Where ships may stand. `ship` is each one's number in the `Firepower`."""

    ship: Array
    cell: Array
    facing: Array
    speed: Array
    # 1 if it has run straight enough to fire a special weapon.
    straight: Array

    def shaped(self, *shape: int) -> "Poses":
        return Poses(*(each.reshape(shape) for each in self))


class _Tables:
    """What the rules in force say about speed, and each ship's guns as they have been worked out so far."""

    def __init__(self, kit: Kit) -> None:
        self.kit, charts = kit, kit.charts
        rows, columns = ([low for (low, _), _ in charts[name].bands] for name in ("ship_fire", "target_speed"))
        self.modifiers = tuple(speed_modifier(charts, "ship_fire", row, column) for row in rows for column in columns)
        self.size = len(self.modifiers) * PLACES
        self.firing = (np.searchsorted(rows, SPEEDS, "right") - 1) * len(columns) * PLACES
        self.fired_at = (np.searchsorted(columns, SPEEDS, "right") - 1) * PLACES
        # The share of turrets' damage that a target takes, by its speed and the firer's place. The last row is for
        # what has no stern.
        raking = [charts["raking"].at(speed) for speed in SPEEDS]
        shares = np.ones((len(SPEEDS) + 1, len(SECTORS), RANGES), np.float32)
        shares[:-1] = np.array([row["elsewhere"] / 100 for row in raking])[:, None, None]
        self.unraked = shares.ravel().copy()
        shares[:-1, grid.STERN_EDGE : grid.STERN + 1] = np.array([row["astern"] / 100 for row in raking])[:, None, None]
        self.raked = shares.ravel()
        # One ship to stand for each type of armour in the battle.
        self.armours = {record.design.armour: record.id for record in kit.records.values()}
        self._known: dict[tuple[object, ...], Array] = {}

    def of(self, ship: Ship) -> Array:
        """By armour, speeds and place: its turrets' and launchers' damage, and the chances of its special weapon
        and of a precision salvo."""
        faults = tuple([(fault.system, fault.part) for fault in ship.faults])
        modifier = gunnery_modifier(self.kit, ship)
        key = (ship.id, faults, modifier, tuple(map(bool, ship.loads)), bool(ship.cartridges), bool(ship.mode))
        if key not in self._known:
            if len(self._known) > 40 * len(self.kit.records):
                self._known.clear()
            each = tuple(self._weapons(ship, target) for target in self.armours.values())
            radar = 0 if ship.broken("battle-bridge") else radar_percent(self.kit, ship)
            self._known[key] = _table(each, self.modifiers, modifier, radar)
        return self._known[key]

    def _weapons(self, ship: Ship, target: str) -> tuple[tuple[Weapon, ...], ...]:
        kit, record = self.kit, self.kit.records[ship.id]
        charts, armour = kit.charts, kit.design(target).armour
        inside = bool(armour and charts["armour"][f"type{armour}"]["from_inside"])

        def weapon(name: str, damage: float, ends: Sequence[int], chances: Sequence[int], arc: str) -> list[Weapon]:
            hurts = pierces(kit, target, Cause(name, record.design.fleet, inside=True))
            return [(damage, (0,) if inside else tuple(ends), tuple(chances[:1] if inside else chances), arc)] * hurts

        turrets, launchers, specials = list[Weapon](), list[Weapon](), list[Weapon]()
        cartridges = armour and ship.cartridges and works(kit, ship, "cartridges")
        for number, turret in enumerate(record.turrets):
            name, row, chart = turret.type, charts["batteries"][turret.type], "battery_chance"
            damage = row["damage"] / (1 + ship.broken("half-turret", str(number)))
            if cartridges and name in charts["cartridges"]:
                name, row, chart = "WMC", charts["cartridges"][name], "cartridge_chance"
                damage = damage * row["multiplier"] + CRITICAL_BOXES
            if turret_ready(ship, number):
                ends, chances = (
                    (0, row["short"], row["medium"], row["long"]),
                    [charts[chart][b]["chance"] for b in BANDS],
                )
                turrets += weapon(name, damage * turret.barrels, ends, chances, turret.arc)
        for number, name in enumerate(record.launchers):
            row = charts["ordnance"][name]
            if ship.loads[number] and not ship.broken("launcher", str(number)):
                damage = ORDNANCE * salvo(charts, name) * row["damage"]
                launchers += weapon(name, damage, [row["range"]], [row["chance"]], "all")
        for number in special_weapons(kit, ship):
            name, rules = record.design.special[number], kit.rules
            specials += weapon(name, 1.0, [rules["special.range"]], [rules["special.chance"]], "bow")
        return tuple(turrets), tuple(launchers), tuple(specials[:1])


@lru_cache(maxsize=8)
def _tables_of(kit: Kit) -> _Tables:
    return _Tables(kit)


@lru_cache(maxsize=256)
def _table(
    by_armour: tuple[tuple[tuple[Weapon, ...], ...], ...],
    modifiers: tuple[tuple[int | None, bool], ...],
    damaged: int,
    radar: int,
) -> Array:
    table = np.zeros((4, len(by_armour), len(modifiers), len(SECTORS), RANGES), np.float32)
    added = np.array([-1000 if each is None else each + damaged for each, _ in modifiers])[:, None, None]
    precise = np.array([each for _, each in modifiers])[:, None, None]
    ranges = -(-np.arange(RANGES) * 100 // (radar or 1))
    for armour, kinds in enumerate(by_armour if radar else ()):
        for kind, weapons in enumerate(kinds):
            surest = np.zeros(table.shape[2:])
            for damage, ends, chances, arc in weapons:
                chance = np.array([*chances, -1000])[np.searchsorted(ends, ranges)]
                bears = [
                    s in (grid.BOW, grid.BOW_EDGE, grid.SAME_HEX) if arc == "bow" else s != _BLIND.get(arc)
                    for s in SECTORS
                ]
                hit = np.clip(chance + added, 0, 100) * np.array(bears)[:, None] / 100
                table[kind, armour] += damage * hit
                surest = np.maximum(surest, hit)
            if not kind:
                table[3, armour] = surest * precise
    table[..., -1] = 0
    return table.reshape(4, -1)


class Firepower:
    """Of some ships, each known by its number among them. `unmoved` are the seats that have yet to move.

    Without `rakes`, a stern is as good as a bow."""

    def __init__(
        self,
        kit: Kit,
        world: World,
        ships: Sequence[Ship],
        turn: int,
        unmoved: Collection[str] = (),
        rakes: bool = True,
    ) -> None:
        self._tables = tables = _tables_of(kit)
        self._shares = tables.raked if rakes else tables.unraked
        own = [tables.of(ship) for ship in ships]
        distinct = {id(table): table for table in own}
        starts = {key: number * tables.size * len(tables.armours) for number, key in enumerate(distinct)}
        self._turrets, self._launchers, self._special, self._precision = np.concatenate(list(distinct.values()), axis=1)
        armours, rules, designs = list(tables.armours), kit.rules, [kit.design(ship.id) for ship in ships]
        self._start = np.array([starts[id(table)] for table in own])
        self._armour = np.array([armours.index(design.armour) * tables.size for design in designs])
        self._sternless = np.array([(design.kind != "ship") * len(SPEEDS) for design in designs])
        self.left = np.array([d.hull - ship.damage for d, ship in zip(designs, ships, strict=True)], np.float32)
        housed = rules["dash.housed_percent"] / 100
        self._guns = np.array([housed if is_housed(kit, ship) else 1 for ship in ships], np.float32)
        self._able = np.array([not ship.warped for ship in ships], np.float32)
        self._charged = np.array([0 < ship.charged <= turn and not ship.mode for ship in ships], np.float32)
        self._exposed = np.array([dug_in_percent(kit, s.id) / 100 * (s.mode != "subspace") for s in ships], np.float32)
        self.through = _through_defences(kit, world, ships, unmoved)
        critical = CRITICAL * (self.left + 10)
        self._blow = 5.5 * rules["special.dice"] + rules["special.criticals"] * critical
        self._critical = critical * rules["gunnery.precision_criticals"] * bool(rules["gunnery.precision_turrets"])

    def gunnery(self, number: int) -> float:
        """The boxes that a ship's turrets would do with their best shot at an unarmoured ship under way."""
        start = self._start[number] + self._armour.min() + self._tables.firing[1] + self._tables.fired_at[1]
        return float(self._turrets[start + grid.BEAM * RANGES + 1])

    def exchange(self, ours: Poses, theirs: Poses) -> tuple[Array, Array]:
        """The boxes that each of ours would take from each of theirs, and would lose to it. The shapes broadcast."""
        ahead = grid.places(grid.outlook(ours.cell, ours.facing), theirs.cell)
        back = grid.places(grid.outlook(theirs.cell, theirs.facing), ours.cell)
        return self._fire(ours, theirs, ahead, back)[0], self._fire(theirs, ours, back, ahead)[0]

    def volleys(self, ships: Poses) -> tuple[Array, Array]:
        """With a row for each firer and a column for each target: the boxes, and whether a special weapon does them."""
        ahead = grid.places(grid.outlook(ships.cell, ships.facing)[:, None], ships.cell)
        boxes, special = self._fire(ships.shaped(-1, 1), ships, ahead, ahead.T)
        return boxes, np.zeros(boxes.shape, bool) if special is None else special

    def _fire(self, firers: Poses, targets: Poses, ahead: Array, back: Array) -> tuple[Array, Array | None]:
        tables, firer, target = self._tables, firers.ship, targets.ship
        index = (self._start[firer] + tables.firing[firers.speed]) + (
            self._armour[target] + tables.fired_at[targets.speed]
        )
        index += ahead
        shares = self._shares.take(np.maximum(targets.speed, self._sternless[target]) * PLACES + back)
        boxes = self._turrets.take(index)
        boxes *= shares
        boxes *= self._guns[firer]
        # Housed turrets still give a critical, and fire that glances gives none.
        boxes += self._precision.take(index) * (shares >= 1) * self._critical[target]
        better = None
        if (charged := self._charged[firer]).any():
            special = self._special.take(index) * (charged * firers.straight) * self._blow[target]
            better, boxes = special > boxes, np.maximum(boxes, special)
        boxes += self._launchers.take(index) * self.through[target]
        boxes *= self._able[firer] * self._exposed[target]
        return np.minimum(boxes, self.left[target], out=boxes), better


def missiles_of(kit: Kit, ships: Iterable[Ship]) -> tuple[int, float]:
    """The items in one volley from all their loaded launchers, and its mean damage if nothing stops it."""
    items, damage = 0, 0.0
    for ship in ships:
        for name, loads in zip(kit.records[ship.id].launchers, ship.loads, strict=True):
            if loads:
                count, row = salvo(kit.charts, name), kit.charts["ordnance"][name]
                items, damage = items + count, damage + count * row["damage"] * row["chance"] / 100
    return items, damage


def _through_defences(kit: Kit, world: World, ships: Sequence[Ship], unmoved: Collection[str]) -> Array:
    """For each ship, the part of the enemy's volley that would get past the defence of its group."""
    items = {seat: missiles_of(kit, [ship for ship in ships if ship.seat != seat][:8])[0] for seat in kit.seats}
    shots: Counter[str] = Counter()
    groups = []
    for ship in ships:
        leader, design = world.ships.get(ship.group), kit.design(ship.id)
        # A ship whose side has yet to move is taken to keep with its group.
        moved = ship.seat not in unmoved
        near = (
            leader
            and not leader.fate
            and not (moved and world.apart(ship.id, leader.id) > command_radius(kit, leader.id))
        )
        groups.append(ship.group if near else f"{ship.id} alone")
        shots[groups[-1]] += design.defence + design.missile_defence
    kills = [
        shots[group] * kit.rules["defence.chance"] / 100 / (items[s.seat] or 1)
        for s, group in zip(ships, groups, strict=True)
    ]
    return np.clip(1 - np.array(kills, np.float32), LEAST_THROUGH, MOST_THROUGH)


def poses_of(ships: Sequence[Ship], first: int = 0) -> Poses:
    """The ships' poses as they stand, numbered from `first`."""
    rows = [(n, grid.cell(ship.at), ship.facing, ship.speed, not ship.turned) for n, ship in enumerate(ships, first)]
    number, cells, facing, speed, straight = np.array(rows, int).reshape(-1, 5).T
    return Poses(number, cells, facing, speed, straight.astype(np.float32))
