"""Every kind of step, action and event that a stored game can hold."""

from typing import TypeVar

from hexfleet.core.contract import Action, Event, Step
from hexfleet.rulesets.frontier import conquest, losses
from hexfleet.rulesets.frontier.steps import (
    alliances,
    battles,
    casualties,
    common,
    forts,
    line_ups,
    loans,
    movement,
    opening,
    prescience,
    production,
    psi,
    retreat,
    rolling,
    standing,
    turn,
    withdrawal,
)

T = TypeVar("T")

_MODULES = (
    *(opening, turn, alliances, production, movement, loans, withdrawal, psi, battles, prescience, line_ups),
    *(rolling, casualties, retreat, standing, forts, common, losses, conquest),
)


def _defined(base: type[T]) -> list[type[T]]:
    return [
        kind
        for module in _MODULES
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == module.__name__
    ]


STEPS = _defined(Step)
ACTIONS = _defined(Action)
EVENTS = _defined(Event)
