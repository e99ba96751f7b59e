"""The functions that `import hexfleet` offers."""

import os
from collections.abc import Mapping

from hexfleet.core.archive import open_record
from hexfleet.core.arguments import whole_seed
from hexfleet.core.dice import DiceStream
from hexfleet.core.game import Game, Setting
from hexfleet.core.record import MAX_RECORD_BYTES, AlteredRecordError, Record, read_record
from hexfleet.core.registry import ScenarioSource, get_ruleset, get_scenario
from hexfleet.core.rules import HouseRules, with_house_rules
from hexfleet.core.text import read_bytes
from hexfleet.core.verify import Verdict, verify_record


def new_game(
    scenario: ScenarioSource,
    *,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    rules: HouseRules = None,
) -> Game:
    """Start a scenario, given by id or as a file.

    With a seed the dice repeat; without one they come from a new secret key. `bots` maps seats to bot names.
    `rules` is a house-rules file, or a mapping of rule keys to values.
    """
    found = get_scenario(scenario)
    ruleset = get_ruleset(found.ruleset)
    setting = Setting.of(found, with_house_rules(ruleset.rules_for(found), ruleset.id, rules))
    dice = DiceStream.fresh() if seed is None else DiceStream(seed=whole_seed(seed))
    return Game(setting, [dice], setting.checked_bots({} if bots is None else bots), [], [])


def load(path: str | os.PathLike[str]) -> Game:
    """Open a saved or exported game. An altered record is refused."""
    return open_record(_read(path), str(path))


def verify(path: str | os.PathLike[str]) -> Verdict:
    """Check a record's hash chain and dice, and replay it if it was played under the present rules."""
    try:
        return verify_record(_read(path))
    except AlteredRecordError as error:
        return Verdict(ok=False, problem=error.problem)


def _read(path: str | os.PathLike[str]) -> Record:
    return read_record(read_bytes(path, MAX_RECORD_BYTES), str(path))
