"""Fitting the model to games: maximum likelihood, with as much shrinkage as games that were held out ask for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped, unused-ignore]
from scipy.special import expit  # type: ignore[import-untyped, unused-ignore]

from hexfleet.bots.chance_model import KNOTS, Array, ChanceModel, rows_of
from hexfleet.engine.parts.standing import Features

TERMS = 3
FOLDS = 3
# The penalties on the squared parameters that are tried, each against the log-likelihood of one game.
PENALTIES = (3.0, 0.6, 0.12)
STEPS = 80
# The penalty on a change in the curve's steepness.
SMOOTHNESS = 4.0


class TrainingExample(NamedTuple):
    # Examples of one group are held out together.
    group: int
    features: Features
    shares: dict[str, float]


class _Data(NamedTuple):
    """`apart` and `shares` have a row for each seat of each position. `common` has one for each position."""

    apart: Array
    shares: Array
    common: Array
    sizes: NDArray[np.int64]

    def only(self, wanted: NDArray[np.bool_]) -> "_Data":
        rows = wanted.repeat(self.sizes)
        return _Data(self.apart[rows], self.shares[rows], self.common[wanted], self.sizes[wanted])


def fit_model(examples: Sequence[TrainingExample]) -> ChanceModel:
    """There must be at least `FOLDS` groups."""
    model = _scaled(examples)
    inputs = [model.inputs(rows_of(each.features, model.names)) for each in examples]
    data = _Data(
        np.concatenate([apart for apart, _ in inputs]),
        np.array([each.shares[seat] for each in examples for seat in each.features]),
        np.array([[*common, 1.0] for _, common in inputs]),
        np.array([len(each.features) for each in examples]),
    )
    groups = np.unique([each.group for each in examples], return_inverse=True)[1]
    folds, per_group = groups % FOLDS, len(examples) / (groups.max() + 1)
    # The terms must start apart, or they would stay alike.
    start = np.random.default_rng(0).normal(0, 0.1, TERMS * (2 * data.apart.shape[1] + 1))
    trials, starts = [], [start] * FOLDS
    for penalty in PENALTIES:
        held_out = np.empty(len(data.shares))
        for fold in range(FOLDS):
            starts[fold] = _solve(data.only(folds != fold), penalty * per_group, starts[fold] + start)
            held_out[(folds == fold).repeat(data.sizes)] = _strengths(data.only(folds == fold), starts[fold])[0]
        trials.append((*_curve(data, held_out, per_group), penalty, starts[0]))
    _, curve, penalty, near = min(trials, key=lambda trial: trial[0])
    slopes, gates = _parts(data, _solve(data, penalty * per_group, near))
    return replace(model, slopes=slopes, gates=gates, curve=curve)


def _curve(data: _Data, held_out: Array, per_group: float) -> tuple[float, Array]:
    """The loss that is left, and the curve that best corrects strengths which were timid or rash in unseen games."""
    widths = np.diff(KNOTS)
    # How much of each straight piece each strength covers.
    covered = np.sign(held_out)[:, None] * (np.abs(held_out)[:, None] - KNOTS[:-1]).clip(0, widths)

    def objective(steepness: Array) -> tuple[float, Array]:
        loss, errors = _loss(data, covered @ steepness)
        kinks = np.diff(steepness)
        pull = -np.diff(kinks, prepend=0, append=0)
        return loss / per_group + SMOOTHNESS * float(
            kinks @ kinks
        ) / 2, errors @ covered / per_group + SMOOTHNESS * pull

    best = minimize(objective, np.ones(len(widths)), jac=True, bounds=[(0.2, 2.5)] * len(widths))
    return best.fun, np.concatenate([[0], (best.x * widths).cumsum()])


def _scaled(examples: Sequence[TrainingExample]) -> ChanceModel:
    """A model that has the features' names and sizes, and nothing fitted yet."""
    names = tuple(sorted({name for each in examples for own in each.features.values() for name in own}))
    tables = [rows_of(each.features, names) for each in examples]
    means = np.array([rows.mean(axis=0) for rows in tables])
    apart = np.concatenate([rows - mean for rows, mean in zip(tables, means, strict=True)])
    # A feature that is nearly always 0 is measured by the times that it is not. One that never varies is left alone.
    gaps = np.sqrt((apart**2).sum(axis=0) / np.maximum(1, (np.abs(apart) > 1e-9).sum(axis=0)))
    gaps, spreads = (np.where(size > 1e-6, size, 1.0) for size in (gaps, means.std(axis=0)))
    return ChanceModel(names, gaps, means.mean(axis=0), spreads, np.empty(0), np.empty(0), KNOTS)


def _parts(data: _Data, parameters: Array) -> tuple[Array, Array]:
    table = parameters.reshape(-1, TERMS)
    return table[: data.apart.shape[1]], table[data.apart.shape[1] :]


def _strengths(data: _Data, parameters: Array) -> tuple[Array, Array, Array]:
    """Each row's strength, and its terms and their gates."""
    slopes, gates = _parts(data, parameters)
    terms, opened = data.apart @ slopes, expit(data.common @ gates).repeat(data.sizes, axis=0)
    return (terms * opened).sum(axis=1), terms, opened


def _loss(data: _Data, strengths: Array) -> tuple[float, Array]:
    """The cross-entropy, and its slope in each strength."""
    firsts = data.sizes.cumsum() - data.sizes
    lowered = strengths - np.maximum.reduceat(strengths, firsts).repeat(data.sizes)
    logs = lowered - np.log(np.add.reduceat(np.exp(lowered), firsts)).repeat(data.sizes)
    totals = np.add.reduceat(data.shares, firsts).repeat(data.sizes)
    return -float(data.shares @ logs), totals * np.exp(logs) - data.shares


def _solve(data: _Data, penalty: float, start: Array) -> Array:
    firsts, count = data.sizes.cumsum() - data.sizes, len(data.sizes)

    def objective(parameters: Array) -> tuple[float, Array]:
        strengths, terms, opened = _strengths(data, parameters)
        loss, errors = _loss(data, strengths)
        pulls = errors[:, None] * opened
        slope = np.concatenate(
            [data.apart.T @ pulls, data.common.T @ np.add.reduceat(pulls * terms * (1 - opened), firsts)]
        )
        return (loss + penalty * float(parameters @ parameters) / 2) / count, (
            slope.ravel() + penalty * parameters
        ) / count

    found: Array = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    return found
