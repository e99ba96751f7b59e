"""What a unit or a Psi weapon is worth, from how much being given it raises the odds of winning a duel."""

from collections.abc import Sequence

import numpy as np

from hexfleet.lab.intervals import Estimate
from hexfleet.lab.studies.figures import about
from hexfleet.lab.studies.fitting import Array, Softmax, Z
from hexfleet.lab.studies.frontier.design import CARRIER, COLOURS, COMMON, UNITS, cost
from hexfleet.lab.studies.study import Row
from hexfleet.rulesets.frontier.ships.factions import FACTIONS


def _fit(rows: Sequence[Row], extras: list[list[list[float]]]) -> Softmax:
    """The log-odds that the first mover wins: its `extras` less the other's, then the factions and the first move."""
    factions = np.array([[[each == f for f in FACTIONS[1:]] for each in row["order"]] for row in rows], dtype=float)
    sides = np.concatenate([np.array(extras, dtype=float), factions], axis=2)
    won = np.array([float(row["winner"].lower() == row["order"][0]) if row["winner"] else 0.5 for row in rows])
    return Softmax(np.column_stack([sides[:, 0] - sides[:, 1], np.ones(len(rows))]), np.column_stack([won, 1 - won]))


def _ratio(fit: Softmax, top: Array, bottom: Array) -> Estimate:
    """The ratio of two weighted sums of the first coefficients, with its interval by the delta method."""
    weights, covariance = fit.weights[0, : len(top)], fit.covariance[: len(top), : len(top)]
    below = bottom @ weights or 1e-6
    value = top @ weights / below
    slope = (top - value * bottom) / below
    return about(float(value), Z * float(np.sqrt(slope @ covariance @ slope)))


def _credits(gift: dict[str, int]) -> list[float]:
    counts = {CARRIER: gift["cruiser"]} if "fighter" in gift else gift
    return [counts.get(unit, 0) * cost(unit) / 10 for unit in UNITS]


def unit_worths(rows: Sequence[Row]) -> dict[str, Estimate]:
    """Each unit's worth for each credit of its cost, where a credit spent evenly on the common ships is worth 1."""
    fit = _fit(rows, [[_credits(gift) for gift in row.get("gifts", [{}, {}])] for row in rows])
    yardstick = np.array([unit in COMMON for unit in UNITS]) / len(COMMON)
    return {unit: _ratio(fit, own, yardstick) for unit, own in zip(UNITS, np.eye(len(UNITS)), strict=True)}


def psi_worths(rows: Sequence[Row]) -> dict[str, Estimate]:
    """Each Psi weapon's worth, in credits of common ships."""
    extras = [
        [
            [*(colour in held for colour in COLOURS), sum(_credits(gift))]
            for held, gift in zip(row["psi"], row["gifts"], strict=True)
        ]
        for row in rows
    ]
    fit, (*weapons, ships) = _fit(rows, extras), np.eye(len(COLOURS) + 1)
    return {colour: _ratio(fit, own, ships / 10) for colour, own in zip(COLOURS, weapons, strict=True)}
