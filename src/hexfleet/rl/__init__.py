"""PettingZoo environments. docs/bots.md describes them."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from hexfleet.engine.registry import ScenarioSource
from hexfleet.games.api import new_game
from hexfleet.rules.house_rule_files import HouseRules
from hexfleet.support.errors import HexfleetError

if TYPE_CHECKING:
    from hexfleet.rl.environment import Environment

__all__ = ["env"]


def env(
    scenario: ScenarioSource,
    *,
    bots: Mapping[str, str] | None = None,
    rules: HouseRules = None,
    actions: int = 1024,
    features: int = 8192,
    max_steps: int = 200_000,
    render_mode: str | None = None,
) -> "Environment":
    """A scenario, by id or as a file, as an AEC environment. Each seat that `bots` does not fill is an agent.

    `actions` and `features` are the sizes of the action space and the observation. An episode is truncated after
    `max_steps` small choices.
    """
    if find_spec("pettingzoo") is None:
        raise HexfleetError(
            'An environment needs PettingZoo. In the folder of Hexfleet\'s source, run: pip install ".[rl]"'
        )
    from hexfleet.rl.environment import Environment

    return Environment(new_game(scenario, seed=0, bots=bots, rules=rules), actions, features, max_steps, render_mode)
