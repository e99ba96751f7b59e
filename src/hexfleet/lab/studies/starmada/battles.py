"""One test battle: two squadrons that differ only in their main battery.

One side's main mounts have the ability. The other's are the same weapon without it, in another number.
"""

import math
import random
from collections import Counter
from typing import Any, NamedTuple

from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.fleets import hexes
from hexfleet.lab.studies.study import Trial
from hexfleet.lab.studies.watching import captains, watch
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Fire
from hexfleet.rulesets.starmada.model.kit import Kit, make_kit
from hexfleet.rulesets.starmada.model.setup import Map, Placed, Setup, Side
from hexfleet.rulesets.starmada.model.world import Starship
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.ships.design.catalogue import entries
from hexfleet.rulesets.starmada.ships.design.model import Battery, Item, Ship
from hexfleet.rulesets.starmada.ships.gunnery.gun import band_of

# Plain against plain, whose true worth is 1.
CONTROL = "none"
SETTINGS = {"open": "Open space", "mixed": "Combined arms"}
SEATS = ("South", "North")
COLUMNS, ROWS = 28, 22
ASTEROIDS = 36
# What each of a side's three ships carries in combined arms, besides a Hyperdrive.
MIXED_EQUIPMENT = ((Item(name="Fighter Bay", count=2),), (), (Item(name="Cloaking Device"),))
# A plain ship's damage dice in a turn at medium range, for each hull box. It decides a battle in about ten turns.
FIREPOWER = 0.5
MOUNTS_A_SHIP = (6, 12)
MAIN_SHARE = 2 / 3


class DrawnClass(NamedTuple):
    hull: int
    engines: int
    shields: int
    range: int
    to_hit: int
    rof: int
    pen: int
    dmg: int
    arcs: str

    @property
    def mounts(self) -> float:
        dice = self.rof * (7 - self.to_hit) / 6 * self.pen * (6 - self.shields) / 6 * self.dmg
        return FIREPOWER * self.hull / dice


def draw_class(rng: random.Random, ability: str) -> DrawnClass:
    """Drawn anew for each battle, so that the answer is not one ship's. The weapon always suits the ability."""
    while True:
        drawn = DrawnClass(
            hull=rng.randint(7, 11),
            engines=rng.randint(4, 6),
            shields=rng.randint(1, 4),
            range=rng.choice((9, 12, 15)),
            to_hit=rng.randint(3, 5),
            rof=rng.choice((2, 3) if ability == "rapid_target_acquisition" else (1, 1, 2, 3)),
            pen=rng.choice((1, 1, 2)),
            dmg=rng.choice((2, 3) if ability == "piercing" else (1, 1, 2, 3)),
            arcs="AB" if ability == "fixed_mount" else rng.choice(("AB", "ABCD")),
        )
        if MOUNTS_A_SHIP[0] <= drawn.mounts <= MOUNTS_A_SHIP[1]:
            return drawn


def armament(drawn: DrawnClass, guess: float, tilt: float) -> tuple[int, int, int]:
    """A squadron's secondary mounts, its main mounts with the ability, and the plain ones that they meet.

    If the ability is worth `guess`, the plain side has exp(tilt) times the other's firepower.
    """
    total = len(MIXED_EQUIPMENT) * drawn.mounts
    secondary = round(total * (1 - MAIN_SHARE))
    special = round(total * MAIN_SHARE / math.sqrt(min(max(guess, 0.5), 4)))
    return secondary, special, max(0, round((secondary + guess * special) * math.exp(tilt) - secondary))


def _design(drawn: DrawnClass, ship: int, main: int, secondary: int, ability: str, mixed: bool) -> Ship:
    def battery(name: str, mounts: int, abilities: tuple[str, ...]) -> Battery:
        count = len(range(ship, mounts, len(MIXED_EQUIPMENT)))
        figures = {field: getattr(drawn, field) for field in ("range", "to_hit", "rof", "pen", "dmg")}
        return Battery(name=name, abilities=abilities, mounts=(drawn.arcs,) * count, **figures)

    abilities = () if ability == CONTROL else (entries("ability")[ability].name,)
    batteries = (battery("Secondary", secondary, ()), battery("Main", main, abilities))
    return Ship(
        name="Test",
        hull=drawn.hull,
        engines=drawn.engines,
        shields=drawn.shields,
        batteries=tuple(each for each in batteries if each.mounts),
        equipment=(Item(name="Hyperdrive"), *MIXED_EQUIPMENT[ship]) if mixed else (),
        waive_space=True,
    )


def _asteroids(rng: random.Random) -> tuple[str, ...]:
    spots = [f"{column:02}{row:02}" for column in range(5, COLUMNS - 3) for row in range(6, ROWS - 4)]
    return tuple(rng.sample(spots, ASTEROIDS))


def set_up(trial: Trial) -> tuple[Kit, dict[str, Any]]:
    """The battle's kit, and what a row records of its design."""
    ability, mixed, rng = trial["ability"], trial["setting"] == "mixed", random.Random(f"class {trial['seed']}")
    drawn = draw_class(rng, ability)
    secondary, special, plain = armament(drawn, trial["guess"], trial["tilt"])
    # Squadrons that start in the same columns close along the very rows that a Fixed Mount fires down.
    offset = rng.choice((-9, -7, -5, -3, 3, 5, 7, 9)) if ability == "fixed_mount" else 0
    designs, sides = {}, []
    for number, seat in enumerate(SEATS):
        main, trait = (special, ability) if seat == trial["seat"] else (plain, CONTROL)
        ships = []
        for ship, column in enumerate((14, 12, 16)):
            name, at = f"{seat} {ship + 1}", f"{column + offset * number:02}{3 if number else ROWS - 2:02}"
            designs[name] = _design(drawn, ship, main, secondary, trait, mixed)
            # Every ship is worth the same, so that the printed price has no part in who wins.
            ships.append(Placed(design=name, name=name, at=at, facing=3 * number, points=100))
        sides.append(Side(seat=seat, ships=tuple(ships)))
    space = Map(columns=COLUMNS, rows=ROWS, asteroids=_asteroids(rng) if mixed else ())
    # The captain judges when to run by combat ratings, so these are made equal too.
    rules = STARMADA.rules.override({} if ability == CONTROL else {f"factor.{ability}": plain / special})
    kit = make_kit(Setup(map=space, sides=tuple(sides), designs=designs), rules)
    return kit, drawn._asdict() | {"secondary": secondary, "special": special, "plain": plain}


def _harm(kit: Kit, ship: Starship) -> float:
    lost = 1 - ship.hull / kit.records[ship.id].design.hull
    if ship.fate == "escaped":
        return max(lost, float(kit.rules["battle.escape_share"]))
    return 1.0 if ship.fate else lost


def _note(kit: Kit, engine: Engine, seat: str, happened: object, counts: Counter[str]) -> None:
    """Count the main batteries' fire, as evidence of what the captain does with the ability."""

    def whose(ship: str) -> str:
        return "" if kit.records[ship].seat == seat else "plain_"

    if isinstance(happened, Fire):
        for shot in happened.shots:
            if kit.records[shot.ship].mounts[shot.mount].battery:
                counts[whose(shot.ship) + "shots"] += 1
                counts["split"] += len(set(shot.at)) > 1
    elif isinstance(happened, events.Volley) and happened.battery:
        side, mounts = whose(happened.ship), happened.mounts
        band = band_of(kit.records[happened.ship].mounts[-1].gun, happened.distance)
        counts[side + (("short", "medium", "long")[band] if happened.target in kit.records else "at_craft")] += mounts
        counts["tracked"] += mounts * any(each.startswith("Tracking") for each in happened.modifiers)
        counts["damaged"] += mounts * any(each.startswith("damaged") for each in happened.modifiers)
        if not side and kit.terrain.solid:
            counts["unsighted"] += mounts * (not hexes.in_sight(happened.start, happened.end, kit.terrain.solid))
    elif isinstance(happened, events.Flashed):
        ships = engine.state.world.ships
        counts["flashes"] += 1
        counts["crowded"] += len(happened.caught) > 1 or any(u in ships and ships[u].cloaked for u in happened.caught)
    elif isinstance(happened, events.SetBack):
        counts["set_back"] += happened.total is not None
    elif isinstance(happened, events.Backfire):
        counts["backfires"] += happened.dice


def play(trial: Trial) -> dict[str, Any]:
    """`margin` is the share of the plain squadron that was lost, less the share of the other."""
    kit, design = set_up(trial)
    engine, seat = Engine.start(STARMADA, kit, SEATS, SeededDice(trial["seed"])), trial["seat"]
    counts: Counter[str] = Counter()
    for happened in watch(engine, captains(STARMADA, engine, trial["seed"])):
        _note(kit, engine, seat, happened, counts)
    state = engine.state
    assert state.result is not None
    margin = sum(_harm(kit, ship) * (-1 if ship.seat == seat else 1) for ship in state.world.ships.values())
    won = 0.5 if not state.result.winners else float(seat in state.result.winners)
    outcome = {"margin": round(margin / len(MIXED_EQUIPMENT), 4), "won": won, "turns": state.turn}
    return design | outcome | {"ending": state.result.ending} | dict(+counts)
