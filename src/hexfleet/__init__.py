"""Tabletop space wargames with the rules enforced. docs/python.md describes these names; all else is internal."""

from hexfleet.core.api import load, new_game, verify
from hexfleet.core.choices import ActionBuilder
from hexfleet.core.errors import HexfleetError, IllegalActionError, InputError, StaleDecisionError
from hexfleet.core.game import Game
from hexfleet.core.registry import scenarios

__all__ = [
    "ActionBuilder",
    "Game",
    "HexfleetError",
    "IllegalActionError",
    "InputError",
    "StaleDecisionError",
    "load",
    "new_game",
    "scenarios",
    "verify",
]
