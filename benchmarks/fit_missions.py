"""Fits the battle generator's strengths to games between captains.

    python -m benchmarks.fit_missions starmada --games 2000 --journal starmada.jsonl

Each game is a different generated battle, made a little unfair on purpose. The games go into the journal, so that a
later run adds to them. The fit is written to the game's data/missions/strengths.toml.
"""

import argparse
import json
import math
import random
import time
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.games import start
from hexfleet.fleets.damage import share_lost
from hexfleet.fleets.missions.catalogue import ROLES, FittedStrengths, catalogue_of
from hexfleet.fleets.missions.generator import draw_battle
from hexfleet.fleets.missions.plan import scenario_of
from hexfleet.fleets.outcome import SURVIVING
from hexfleet.formats.toml_writer import dumps
from hexfleet.support.errors import InputError

# Reported figures use the seeds from here up.
FIRST_UNSEEN_SEED = 100_000
# The standard deviation of the logarithm of each battle's unfairness.
TILT = 0.12
# How far each group of parameters is expected to be from 0. They are all logarithms of strength, but for the slopes.
PRIORS = {
    "design": 0.12,
    "navy": 0.3,
    "bulk": 0.3,
    "rival": 0.05,
    "role": 0.045,
    "odds": 0.3,
    "growth": 0.08,
    "slope": 0.3,
    "shared": 0.5,
    "margin": 1.0,
    "margin_growth": 0.2,
}
HEADING = "# Written by `python -m benchmarks.fit_missions`, from games between captains. docs/tuning.md says when.\n"


def draw_size(catalogue, rng):
    """From a little below the game's small size to a little above its large one."""
    sizes = catalogue.settings.sizes
    return round(math.exp(rng.uniform(math.log(0.85 * sizes["small"]), math.log(1.1 * sizes["large"]))))


def play_one(catalogue, seed, missions):
    rng, began = random.Random(f"fit {seed}"), time.process_time()
    points, kind = draw_size(catalogue, rng), missions[seed % len(missions)]
    try:
        plan = draw_battle(catalogue, points, seed, kind, math.exp(rng.gauss(0, TILT)))
    except InputError:
        return None
    engine, bots = start(scenario_of(catalogue, plan, catalogue.hulls.__getitem__, "fit"), ["captain"], seed)
    engine.play_out(bots)
    state, row = engine.state, {"seed": seed, "mission": kind, "points": points}
    ends = {end.name: end for end in catalogue.ruleset.outcome(engine.kit, state.world, ())}
    for side in plan.sides:
        ships = [(ship, catalogue.hulls[ship.design], ends[ship.name]) for ship in side.ships if not ship.charge]
        left = sum(hull.points * (1 - end.damage_after) for _, hull, end in ships if end.fate in SURVIVING)
        row[side.role] = {
            "navy": side.navy,
            "ships": [(ship.design, share_lost(ship.damage, hull.boxes)) for ship, hull, _ in ships],
            "left": round(left / sum(hull.points for _, hull, _ in ships), 3),
        }
    winners = state.result.winners
    row["won"] = float(plan.side("attacker").seat in winners) if len(winners) == 1 else 0.5
    return row | {"ending": state.result.ending, "turns": state.turn, "seconds": round(time.process_time() - began, 3)}


class Model:
    """The attacker's log-odds are a slope times the logarithm of its strength over that of a fair match.

    What each side has left at the end tells more of a design than the winner alone does, so that is fitted too.
    """

    def __init__(self, catalogue, rows):
        self.catalogue, settings = catalogue, catalogue.settings
        self.kinds, self.navies = list(settings.missions), list(catalogue.navies)
        self.hulls = [hull for navy in catalogue.navies.values() for hull in navy]
        self.navy_of = np.array([n for n, navy in enumerate(catalogue.navies.values()) for _ in navy])
        self.prices = np.array([hull.points for hull in self.hulls], float)
        place = {hull.name: n for n, hull in enumerate(self.hulls)}
        self.counts = np.zeros((2, len(rows), len(self.hulls)))
        for n, row in enumerate(rows):
            for side, role in enumerate(ROLES):
                for design, damage in row[role]["ships"]:
                    self.counts[side, n, place[design]] += 1 - settings.damage_weight * damage
        self.kind = np.array([self.kinds.index(row["mission"]) for row in rows])
        self.navy = np.array([[self.navies.index(row[role]["navy"]) for row in rows] for role in ROLES])
        self.knots = np.log(np.array(list(settings.sizes.values())) / settings.sizes["medium"])
        self.size = np.log(np.array([row["points"] for row in rows]) / settings.sizes["medium"])
        self.won = np.array([row["won"] for row in rows])
        self.margin = np.array([row["attacker"]["left"] - row["defender"]["left"] for row in rows])
        self.usual_odds = np.log([kind.odds for kind in settings.missions.values()])
        # Where the two roles are the same, a fair match is an equal one, and a navy is as good in either.
        self.uneven = np.array(
            [any((k.surprised, k.fleeing, k.charge, k.head_start)) for k in settings.missions.values()]
        )
        kinds, navies = len(self.kinds), len(self.navies)
        self.shapes = dict.fromkeys(PRIORS, (kinds,)) | {"design": (len(self.hulls),), "navy": (navies,), "bulk": (1,)}
        self.shapes |= {"rival": (navies, navies), "role": (kinds, 2, navies), "shared": (3,)}
        self.spread = np.concatenate([np.full(math.prod(shape), PRIORS[name]) for name, shape in self.shapes.items()])
        self.noise = 0.8 * self.margin.std()

    def named(self, vector):
        parts = np.split(vector, np.cumsum([math.prod(shape) for shape in self.shapes.values()])[:-1])
        p = {name: part.reshape(shape) for (name, shape), part in zip(self.shapes.items(), parts, strict=True)}
        p |= {name: p[name] * self.uneven for name in ("odds", "growth", "margin", "margin_growth")}
        return p | {"role": np.where(self.uneven[:, None, None], p["role"], p["role"][:, :1])}

    def strengths(self, p):
        prices = np.log(self.prices)
        shift = p["design"] + p["navy"][self.navy_of] + p["bulk"] * (prices - prices.mean())
        return self.prices * np.exp(shift - shift.mean())

    def odds(self, p, kind, size):
        return self.usual_odds[kind] + p["odds"][kind] + p["growth"][kind] * np.clip(size, *self.knots[[0, -1]])

    def slopes(self, p):
        return 9 * np.exp(p["shared"][0] + p["slope"][self.kind] + p["shared"][1] * self.size)

    def residuals(self, vector):
        p, (attacker, defender) = self.named(vector), self.navy
        attack, defence = np.log(self.counts @ self.strengths(p))
        edge = attack - defence + (p["rival"] - p["rival"].T)[attacker, defender]
        roles = p["role"][self.kind, 0, attacker] - p["role"][self.kind, 1, defender]
        logit = self.slopes(p) * (edge + roles + self.odds(p, self.kind, self.size))
        deviance = 2 * (np.logaddexp(0, logit) - self.won * logit)
        margin = 1.5 * np.exp(p["shared"][2]) * (edge + roles) + p["margin"][self.kind]
        margin += p["margin_growth"][self.kind] * self.size
        return np.concatenate([np.sqrt(deviance), (margin - self.margin) / self.noise, vector / self.spread])

    def fit(self):
        from scipy.optimize import least_squares

        return self.named(least_squares(self.residuals, np.zeros(len(self.spread)), x_scale=self.spread, ftol=1e-6).x)

    def as_data(self, p):
        def by_navy(logs):
            return {navy: round(math.exp(each), 3) for navy, each in zip(self.navies, logs, strict=True)}

        return FittedStrengths(
            games=len(self.won),
            designs={hull.name: round(each) for hull, each in zip(self.hulls, self.strengths(p), strict=True)},
            odds={k: np.exp(self.odds(p, n, self.knots)).round(3).tolist() for n, k in enumerate(self.kinds)},
            roles={
                kind: dict(zip(ROLES, map(by_navy, roles), strict=True))
                for kind, roles in zip(self.kinds, p["role"], strict=True)
            },
            rivals=dict(zip(self.navies, map(by_navy, p["rival"] - p["rival"].T), strict=True)),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ruleset")
    parser.add_argument("--games", type=int, default=2000, help="how many more to play")
    parser.add_argument("--journal", type=Path, required=True, help="start a new one when the rules or bots change")
    parser.add_argument("--missions", help="play only these, as in raid,convoy")
    given = parser.parse_args()
    catalogue = catalogue_of(given.ruleset)
    missions = given.missions.split(",") if given.missions else list(catalogue.settings.missions)
    rows = list(map(json.loads, given.journal.read_text().splitlines())) if given.journal.exists() else []
    first = max((row["seed"] + 1 for row in rows), default=0)
    with given.journal.open("a") as journal:
        for seed in range(first, min(first + given.games, FIRST_UNSEEN_SEED)):
            if row := play_one(catalogue, seed, missions):
                rows.append(row)
                print(json.dumps(row), file=journal, flush=True)

    model = Model(catalogue, rows)
    fitted = model.fit()
    strengths = model.as_data(fitted)
    file = catalogue.ruleset.folder / "data" / "missions" / "strengths.toml"
    file.write_text(HEADING + dumps(msgspec.to_builtins(strengths)), "utf-8")
    for n, kind in enumerate(model.kinds):
        if own := [row for row in rows if row["mission"] == kind]:
            won, turns, seconds = (np.mean([row[key] for row in own]) for key in ("won", "turns", "seconds"))
            slope, endings = model.slopes(fitted)[model.kind == n].mean(), Counter(row["ending"] for row in own)
            print(
                f"{kind}: {len(own)} games, attacker {won:.0%}, odds {strengths.odds[kind]}, slope {slope:.1f}, "
                f"{turns:.1f} turns, {seconds:.2f} s, {dict(endings.most_common())}"
            )
    print({hull.name: round(strengths.designs[hull.name] / hull.points, 2) for hull in model.hulls})


if __name__ == "__main__":
    main()
