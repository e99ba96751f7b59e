"""The figures of one game, once its variations and balance options are applied."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct


class Terms(Struct, frozen=True):
    year: int
    least: int
    budget: int
    ships: int
    # With the survivors' round, if there is one.
    rounds: int
    pfs: int
    volts: int
    goal: int


def is_plotted_game(values: Mapping[str, Any]) -> bool:
    return bool(values["voltage.plotted"] or values["movement.plotted"])


def terms_of(values: Mapping[str, Any]) -> Terms:
    size = f"voltage.sizes.{values['voltage.size']}"
    budget, ships, pfs, volts = (values[f"{size}.{key}"] for key in ("budget", "ships", "pfs", "volts"))
    if is_plotted_game(values):
        volts = min(volts, values["voltage.plotted_volts"])
    goal = values["voltage.goal"]
    if values["voltage.scaled_goal"]:
        goal = round(goal * budget / values["voltage.sizes.standard.budget"])
    return Terms(
        year=values["voltage.year"],
        least=max(0, budget - values["voltage.window"]),
        budget=budget,
        ships=ships,
        rounds=ships + values["voltage.survivors"],
        pfs=max(0, pfs + values["voltage.extra_pfs"]),
        volts=max(1, volts + values["voltage.extra_volts"]),
        goal=goal,
    )


def turns_in(values: Mapping[str, Any], number: int) -> int:
    return int(values["voltage.odd_round_turns" if number == values["voltage.odd_round"] else "voltage.turns"])
