"""The forms of the attributes that a diagnosis works on. One wild value mutes no attribute in any of them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from wekagen.dataset import Dataset, Floats, Ints

_TRIMMED = 0.01
_FEWEST_ROWS_TO_TRIM = 20
_MOST_INDICATORS = 50


def positions(column: Floats) -> Floats:
    """The share of the values that lie below each value, with ties counted as half."""
    _, value_of_row, counts = np.unique(column, return_inverse=True, return_counts=True)
    return ((counts.cumsum() - counts / 2) / len(column))[value_of_row]


def points(data: Dataset) -> Floats:
    """The rows as `distances_to` compares them, of shape (rows, attributes).

    Numbers are divided by their range without its outer hundredths, and a missing one takes the median.
    Nominal values keep their codes, and a missing one is a value of its own.
    """
    result = np.zeros(data.X.shape)
    for j, column in enumerate(data.X.T):
        known = ~np.isnan(column)
        if data.nominal[j]:
            result[:, j] = np.where(known, column, -1)
        elif known.any():
            result[known, j] = _in_ranges(column[known])
    return result


def _in_ranges(values: Floats) -> Floats:
    """How far each value lies from the median, in trimmed ranges."""
    half = values / 2  # so that no range overflows
    ordered = np.sort(half)
    trimmed = math.ceil(_TRIMMED * len(half)) if len(half) >= _FEWEST_ROWS_TO_TRIM else 0
    span = ordered[-1 - trimmed] - ordered[trimmed] or ordered[-1] - ordered[0] or 1
    with np.errstate(over="ignore"):
        return np.nan_to_num((half - np.median(half)) / span)


class Scores(NamedTuple):
    """Centred columns of shape (rows, columns), and the attribute that each comes from.

    Numbers are standardised. The commonest nominal values, and missing cells, have indicators.
    """

    columns: Floats
    attribute: Ints


def normal_scores(data: Dataset) -> Scores:
    """With numbers made normal, which suits a linear model."""
    return _scores(data, lambda values: ndtri(positions(values)))


def clipped_scores(data: Dataset) -> Scores:
    """With only the wild numbers moved, which keeps the gaps between groups for a picture."""
    return _scores(data, lambda values: np.clip(_in_ranges(values), -1, 1))


def _scores(data: Dataset, tame: Callable[[Floats], Floats]) -> Scores:
    blocks = []
    for column, nominal in zip(data.X.T, data.nominal, strict=True):
        blocks.append(_indicators(column) if nominal else _standardised(column, tame))
    columns = np.hstack(blocks)
    attribute = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    return Scores(columns - columns.mean(axis=0), attribute)


def _indicators(column: Floats) -> Floats:
    codes = np.nan_to_num(column, nan=-1)
    values, counts = np.unique(codes, return_counts=True)
    commonest = values[np.argsort(-counts, kind="stable")[:_MOST_INDICATORS]]
    return (codes[:, None] == commonest).astype(np.float64)


def _standardised(column: Floats, tame: Callable[[Floats], Floats]) -> Floats:
    missing = np.isnan(column)
    result = np.zeros(len(column))
    if not missing.all():
        known = tame(column[~missing])
        result[~missing] = (known - known.mean()) / (known.std() or 1)
    return np.column_stack([result, missing]) if missing.any() else result[:, None]
