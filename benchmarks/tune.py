"""Tunes a game's captain with CMA-ES, against a pool of its exploiters and its earlier weights.

python -m benchmarks.tune starmada --games 2000

Each generation is kept in a journal, so the same command goes on from where it was stopped, and a larger `--games`
goes further. The result is written only if it does better than the present weights in games that the search never saw.
"""

import argparse
import json
import math
import random
import statistics
import sys
from collections import Counter
from pathlib import Path

from msgspec.structs import asdict
from platformdirs import user_cache_path

from benchmarks.matches import FOLDER, UNSEEN_SEED, MatchGame, exploiters_in, games_named, playing, pool_of, setting_of
from hexfleet.bots.weights import ranges, weights_file, weights_from, weights_path
from hexfleet.engine.registry import get_ruleset
from hexfleet.games.record import digest
from hexfleet.support.errors import InputError
from hexfleet.support.files import write_bytes
from hexfleet.support.versions import check_version

# The first spread of the search, as a share of each weight's range.
SPREAD = 0.18
# The share of the games that is kept for the last check, and the share of opponents that are captains.
CHECK, CAPTAINS = 0.25, 0.4
# The search draws its seeds from below this, and the check from above it.
CHECK_SEED = UNSEEN_SEED * 4 // 5
EARLIER_FORMAT = "hexfleet-earlier-weights"


def earlier_path(ruleset):
    return FOLDER / f"{ruleset}.earlier.json"


def earlier_weights(ruleset):
    if not earlier_path(ruleset).exists():
        return []
    data = json.loads(earlier_path(ruleset).read_bytes())
    check_version(EARLIER_FORMAT, data.get("version"), 1, earlier_path(ruleset))
    return data["weights"]


class Tuner:
    def __init__(self, ruleset, play, seed):
        self.ruleset, self.play, self.seed = ruleset, play, seed
        self.pool = pool_of(ruleset)
        self.spans, self.present = ranges(type(self.pool.WEIGHTS)), asdict(self.pool.WEIGHTS)
        self.captains = [self.present, *earlier_weights(ruleset)]
        # Each exploiter's games and wins so far. Those that win are met more often.
        self.met, self.won = Counter(), Counter()

    def weights_at(self, point):
        spans = zip(self.spans.items(), point, strict=True)
        return {name: float(f"{low + place * (high - low):.4g}") for (name, (low, high)), place in spans}

    def fixtures(self, count, seeds, rng):
        """Games that have a challenger and wait for a holder. Each seed is played from every seat."""
        found = []
        while len(found) < count:
            scenario, seed = rng.choice(self.pool.TUNING), rng.choice(seeds)
            tricks = exploiters_in(self.ruleset, scenario)
            if tricks and rng.random() > CAPTAINS:
                (rival,) = rng.choices(tricks, [(self.won[name] + 1) / (self.met[name] + 3) for name in tricks])
            else:
                rival = rng.choice(self.captains)
            seats = len(setting_of(self.ruleset, scenario)[2])
            found += [MatchGame(self.ruleset, scenario, rival, {}, seed, seat) for seat in range(seats)]
        return found[:count]

    def losses(self, entrants, fixtures):
        """For each set of weights, the challenger's share of each game. All play the same games."""
        played = self.play([game._replace(holder=weights) for weights in entrants for game in fixtures])
        return [[game.share for game in played[n : n + len(fixtures)]] for n in range(0, len(played), len(fixtures))]

    def search(self, games, each, journal):
        """The centre of the search after about so many games, with `each` for each candidate."""
        import cma
        import numpy as np

        start = [(self.present[name] - low) / (high - low) for name, (low, high) in self.spans.items()]
        options = {"bounds": [0, 1], "verbose": -9, "seed": math.nan}
        normal = np.random.default_rng(self.seed).standard_normal
        strategy = cma.CMAEvolutionStrategy(start, SPREAD, options | {"randn": lambda *shape: normal(shape)})
        if not (generations := games // (each * strategy.popsize)):
            least = math.ceil(each * strategy.popsize / (1 - CHECK))
            raise InputError(f"One generation and the check need --games {least}. Give more, or a smaller --each.")
        kept, centres = json.loads(journal.read_bytes()) if journal.exists() else [], []
        for number in range(generations):
            points = strategy.ask()
            fixtures = self.fixtures(each, range(CHECK_SEED), random.Random(f"{self.seed} {number}"))
            if number == len(kept):
                kept.append(self.losses([self.weights_at(point) for point in points], fixtures))
                write_bytes(journal, json.dumps(kept).encode())
            for game, shares in zip(fixtures, zip(*kept[number], strict=True), strict=True):
                if isinstance(game.challenger, str):
                    self.met[game.challenger] += len(shares)
                    self.won[game.challenger] += sum(shares)
            strategy.tell(points, means := [statistics.mean(shares) for shares in kept[number]])
            centres.append(strategy.result.xfavorite)
            print(f"Generation {number + 1} of {generations} lost {statistics.mean(means):.0%}.", file=sys.stderr)
        # The centre wanders with the dice, so its last few places are averaged.
        return self.weights_at(np.mean(centres[-math.ceil(generations / 3) :], axis=0))

    def check(self, weights, games):
        """The shares that the present and the new weights give up, and the standard error of their difference."""
        fixtures = self.fixtures(games // 2, range(CHECK_SEED, UNSEEN_SEED), random.Random(f"{self.seed} check"))
        before, after = self.losses([self.present, weights], fixtures)
        error = statistics.stdev(old - new for old, new in zip(before, after, strict=True)) / math.sqrt(len(before))
        return statistics.mean(before), statistics.mean(after), error

    def keep(self, weights, method):
        path = weights_path(get_ruleset(self.ruleset).folder)
        earlier = {"format": EARLIER_FORMAT, "version": 1, "weights": [*self.captains[1:], self.present]}
        write_bytes(earlier_path(self.ruleset), json.dumps(earlier, indent=2).encode() + b"\n")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, weights_file(weights_from(type(self.pool.WEIGHTS), weights), method))
        return path

    def journal(self, each):
        """Named for all that the games depend on, the game's code included, so that no stale result is used."""
        files = [
            *get_ruleset(self.ruleset).folder.rglob("*"),
            *FOLDER.glob(f"{self.ruleset}*/*"),
            Path(self.pool.__file__),
        ]
        texts = [path.read_text("utf-8") for path in sorted(files) if path.suffix in (".py", ".toml")]
        folder = user_cache_path("hexfleet", appauthor=False) / "tuning"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{self.ruleset}-{digest(repr((texts, self.captains, self.seed, each)))[:12]}.json"


def tune(ruleset, games, each, seed, workers):
    (ruleset,) = games_named(ruleset)
    with playing(workers) as play:
        tuner = Tuner(ruleset, play, seed)
        weights = tuner.search(round(games * (1 - CHECK)), each, tuner.journal(each))
        before, after, error = tuner.check(weights, max(4, round(games * CHECK)))
    method = f"CMA-ES on {games:,} games, with seed {seed}"
    file = str(tuner.keep(weights, method)) if after < before else ""
    return {"weights": weights, "lost_before": before, "lost_after": after, "error": error, "file": file}


def main(words=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tune", description=__doc__.partition("\n")[0])
    parser.add_argument("ruleset")
    parser.add_argument("--games", type=int, default=4000, help="how many to play in all, the last check included")
    parser.add_argument("--each", type=int, default=16, help="the games of each candidate in a generation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    asked = parser.parse_args(words)
    if (
        min(asked.games, asked.each, asked.workers, asked.seed + 1) < 1
        or asked.ruleset == "all"
        or "," in asked.ruleset
    ):
        parser.error("Name one ruleset. --games, --each and --workers are 1 or more, and --seed is 0 or more.")
    try:
        found = tune(asked.ruleset, asked.games, asked.each, asked.seed, asked.workers)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    lines = [
        *(f"{name} = {value}" for name, value in found["weights"].items()),
        f"In fresh games the pool took {found['lost_after']:.1%} from these weights and {found['lost_before']:.1%} "
        f"from the present ones. The difference has a standard error of {100 * found['error']:.1f} points.",
        f"Wrote {found['file']}." if found["file"] else "The present weights are kept.",
    ]
    print(json.dumps(found) if asked.json else "\n".join(lines))
    return 0


if __name__ == "__main__":
    sys.exit(main())
