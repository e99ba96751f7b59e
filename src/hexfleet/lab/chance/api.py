"""From games of self-play to a fitted model, and to forecasts that can be checked."""

from collections.abc import Sequence

from hexfleet.bots.chance_model import ChanceModel
from hexfleet.lab.chance.calibration import Forecast
from hexfleet.lab.chance.fitting import FOLDS, TrainingExample, fit_model
from hexfleet.lab.chance.self_play import SelfPlayGame
from hexfleet.support.errors import InputError


def examples_of(played: Sequence[SelfPlayGame], scores_only: bool = False) -> list[TrainingExample]:
    """The positions in which at least two seats can still win."""
    return [
        TrainingExample(game.variation, features, game.shares)
        for game in played
        for position in game.positions
        if len(features := position.scores if scores_only else position.features) > 1
    ]


def fit_on(played: Sequence[SelfPlayGame], scores_only: bool = False) -> ChanceModel:
    examples = examples_of(played, scores_only)
    if len({each.group for each in examples}) < FOLDS:
        cause = next((game.problem for game in played if game.problem), "the ruleset gave no features and no scores")
        raise InputError(f"Too few games had positions to fit: {cause}.")
    return fit_model(examples)


def forecasts_of(model: ChanceModel, played: Sequence[SelfPlayGame], scores_only: bool = False) -> list[Forecast]:
    """The model's forecasts, which cover the same positions with or without `scores_only`.

    Where a game keeps no score, the seats count as level.
    """
    found = []
    for game in played:
        for features, scores in (position for position in game.positions if len(position.features) > 1):
            given = scores if scores_only else features
            chances = model.chances(given) if given else dict.fromkeys(features, 1 / len(features))
            found.append(Forecast(game.variation, chances, game.shares))
    return found
