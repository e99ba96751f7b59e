"""The functions that `import hexfleet` offers."""

import os
from collections.abc import Mapping

from hexfleet.engine.dice import DiceStream
from hexfleet.engine.registry import ScenarioSource, get_ruleset, get_scenario
from hexfleet.games.archive import open_record
from hexfleet.games.game import Game
from hexfleet.games.record import MAX_RECORD_BYTES, AlteredRecordError, Record, read_record
from hexfleet.games.setting import Setting
from hexfleet.games.verify import Verification, verify_record
from hexfleet.rules.house_rule_files import HouseRules, with_house_rules
from hexfleet.support.arguments import whole_seed
from hexfleet.support.files import read_bytes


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


def verify(path: str | os.PathLike[str]) -> Verification:
    """Check a record's hash chain and dice, and replay it if it was played under the present rules."""
    try:
        return verify_record(_read(path))
    except AlteredRecordError as error:
        return Verification(ok=False, problem=error.problem)


def _read(path: str | os.PathLike[str]) -> Record:
    return read_record(read_bytes(path, MAX_RECORD_BYTES), str(path))
