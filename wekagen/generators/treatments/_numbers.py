"""The treatments of numeric attributes. Dates count as numbers, and become plain ones."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
lazy from scipy.special import ndtri

from wekagen.dataset import Attribute, Dataset, Floats
from wekagen.errors import InputError
from wekagen.generators.treatments._columns import with_features
from wekagen.generators.treatments._treatment import Draw, Treatment

_OUTLYING = 0.01
_NOISE = 0.7
_BINS = ("low", "middle", "high")
_MOST_ROTATED = 2_000
# The last bits of a matrix product or of exp depend on the processor, and can move SMO's score by 0.04.
_DECIMALS = 8


def _on_numbers(change: Callable[[Floats, Draw], Floats]) -> Callable[[Dataset, Draw], Dataset]:
    """The treatment that makes `change` to the block of numeric columns."""

    def function(data: Dataset, draw: Draw) -> Dataset:
        X = data.X.copy()
        X[:, ~data.nominal] = change(X[:, ~data.nominal], draw)
        features = [replace(a, kind="numeric", layout="") if a.kind == "date" else a for a in data.features]
        return with_features(data, X, features)

    return function


def _centred(numbers: Floats) -> Floats:
    """A missing cell becomes 0, the mean."""
    known = np.maximum((~np.isnan(numbers)).sum(axis=0), 1)
    return np.nan_to_num(numbers - np.nansum(numbers, axis=0) / known)


def _deviations(numbers: Floats) -> Floats:
    known = np.maximum((~np.isnan(numbers)).sum(axis=0), 1)
    deviations = np.sqrt((_centred(numbers) ** 2).sum(axis=0) / known)
    varies = np.fmax.reduce(numbers) > np.fmin.reduce(numbers)  # rounding leaves a constant a tiny deviation
    return np.where(varies, deviations, 0)


def _quantiles(column: Floats) -> Floats:
    """Each value's place in its column, between 0 and 1. Equal values share the middle of their run."""
    known = np.sort(column[~np.isnan(column)])
    places = np.searchsorted(known, column, "left") + np.searchsorted(known, column, "right")
    return np.where(np.isnan(column), np.nan, places / max(2 * len(known), 1))


def _rotation(numbers: Floats, draw: Draw) -> Floats:
    """A uniformly random rotation. A lower level turns the same planes by that share of their angles."""
    count = numbers.shape[1]
    if count > _MOST_ROTATED:
        raise InputError(f"rotation takes at most {_MOST_ROTATED:,} numeric attributes.")
    turn, triangle = np.linalg.qr(draw.rng.normal(size=(count, count)))
    turn *= np.sign(np.diag(triangle))
    turn[:, 0] *= np.linalg.slogdet(turn).sign  # no reflection
    if draw.level < 1:
        angles, planes = np.linalg.eig(turn)
        turn = (planes * angles.astype(complex) ** draw.level @ np.linalg.inv(planes)).real
    deviations = _deviations(numbers)
    standardised = _centred(numbers) / np.where(deviations > 0, deviations, np.inf)
    return np.round(standardised @ turn, _DECIMALS)


def _skew(numbers: Floats, draw: Draw) -> Floats:
    normal_scores = ndtri(np.column_stack([_quantiles(column) for column in numbers.T]))
    return np.round(np.exp(2 * draw.level * normal_scores), _DECIMALS)


def _outliers(numbers: Floats, draw: Draw) -> Floats:
    moved = draw.rng.random(numbers.shape) < _OUTLYING * draw.level
    jumps = draw.rng.uniform(10, 100, numbers.shape) * draw.rng.choice([-1, 1], numbers.shape)
    return numbers + moved * jumps * _deviations(numbers)


def _noise(numbers: Floats, draw: Draw) -> Floats:
    return numbers + _NOISE * draw.level * _deviations(numbers) * draw.rng.normal(size=numbers.shape)


def _coarse(data: Dataset, draw: Draw) -> Dataset:
    numeric = draw.rng.permutation(np.flatnonzero(~data.nominal))
    X, features = data.X.copy(), list(data.features)
    for j in numeric[: math.ceil(len(numeric) * draw.level)]:
        X[:, j] = np.floor(len(_BINS) * _quantiles(X[:, j]))
        features[j] = Attribute(features[j].name, "nominal", _BINS, weight=features[j].weight)
    return with_features(data, X, features)


TREATMENTS = (
    Treatment(
        "rotation",
        "rotating the axes",
        _on_numbers(_rotation),
        lambda level, _: f"the numbers are standardised and given {level:.0%} of a random rotation",
        needs_numbers=True,
    ),
    Treatment(
        "skew",
        "skew",
        _on_numbers(_skew),
        lambda level, _: f"each number becomes exp({2 * level:g} z) of its normal score z, so order is kept",
        needs_numbers=True,
    ),
    Treatment(
        "outliers",
        "adding outliers",
        _on_numbers(_outliers),
        lambda level, _: f"{100 * _OUTLYING * level:.2g}% of the numbers move 10 to 100 standard deviations",
        needs_numbers=True,
    ),
    Treatment(
        "attribute-noise",
        "noise in the attributes",
        _on_numbers(_noise),
        lambda level, _: f"Gaussian noise of {_NOISE * level:.2g} standard deviations is added",
        needs_numbers=True,
    ),
    Treatment(
        "coarse",
        "cutting numbers into three bins",
        _coarse,
        lambda level, _: f"{level:.0%} of the numeric attributes become three nominal bins of equal size",
        needs_numbers=True,
    ),
)
