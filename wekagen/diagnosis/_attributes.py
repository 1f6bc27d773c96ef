"""What each attribute, and the best pair of them, says about the class."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.diagnosis._columns import positions

_MOST_BINS, _MOST_BINS_IN_A_PAIR = 10, 4
_ROWS_PER_BIN = 10
_LEVEL = 0.01  # of the tests, for all attributes or all pairs together
_PAIRED_ATTRIBUTES = 60
_LEAST_GAIN_OF_A_PAIR = 0.1


@dataclass(frozen=True)
class AttributeSignal:
    """One attribute against the class.

    Attributes
    ----------
    name
    signal
        The share of the classes' variation that it explains alone, less what chance would: from 0 to 1.
    significant
        Whether that is beyond chance, given the number of attributes.
    overlap
        The area that a class's histogram shares with that of the other rows, averaged over the classes by
        their size: 0 where they lie apart, 1 where they coincide.
    missing
        The share of its cells that are missing.
    """

    name: str
    signal: float
    significant: bool
    overlap: float
    missing: float


@dataclass(frozen=True)
class Interaction:
    """Two attributes whose signal `together` is far more than the sum of their signals `apart`."""

    first: str
    second: str
    together: float
    apart: float


class _Association(NamedTuple):
    signal: float
    p: float


def attribute_signals(data: Dataset, y: Ints) -> list[AttributeSignal]:
    """The attributes in their order. `y` numbers the classes that have rows."""
    found = []
    for attribute, column, nominal in zip(data.features, data.X.T, data.nominal, strict=True):
        counts = _cross_table(_bins(column, nominal, _MOST_BINS), y)
        signal, p = _association(counts)
        significant = p < _LEVEL / len(data.features)
        missing = float(np.isnan(column).mean())
        found.append(AttributeSignal(attribute.name, signal, significant, _overlap(counts), missing))
    return found


def best_interaction(data: Dataset, y: Ints, signals: list[AttributeSignal]) -> Interaction | None:
    """The pair that adds most to its two attributes, and to the best single one, if any adds much."""
    strongest = sorted(range(len(signals)), key=lambda j: -signals[j].signal)[:_PAIRED_ATTRIBUTES]
    bins = {j: _bins(data.X[:, j], data.nominal[j], _MOST_BINS_IN_A_PAIR) for j in strongest}
    level = _LEVEL / max(math.comb(len(signals), 2), 1)  # the pairs that are tried were picked from all
    best, most = None, _LEAST_GAIN_OF_A_PAIR
    for a, b in combinations(sorted(j for j in bins if bins[j].max() <= _MOST_BINS), 2):
        together, p = _association(_cross_table(bins[a] * (_MOST_BINS + 1) + bins[b], y))
        apart = signals[a].signal + signals[b].signal
        gain = together - max(apart, signals[strongest[0]].signal)
        if gain > most and p < level:
            best, most = Interaction(signals[a].name, signals[b].name, together, apart), gain
    return best


def _bins(column: Floats, nominal: bool, most: int) -> Ints:
    """A bin for each nominal value, or for each quantile of the numbers, and one for the missing cells."""
    known = ~np.isnan(column)
    codes = np.where(known, column, -1)
    count = min(max(len(column) // _ROWS_PER_BIN, 2), most)
    if not nominal:
        values, codes[known] = np.unique(column[known], return_inverse=True)
        if len(values) > count:
            codes[known] = np.floor(positions(column[known]) * count)
    return np.unique(codes, return_inverse=True)[1]


def _cross_table(bins: Ints, y: Ints) -> Ints:
    """The rows of each class in each bin that has any, of shape (bins, classes)."""
    classes = y.max() + 1
    counts = np.bincount(bins * classes + y, minlength=(bins.max() + 1) * classes).reshape(-1, classes)
    return counts[counts.any(axis=1)]


def _association(counts: Ints) -> _Association:
    """Goodman and Kruskal's tau, adjusted as R squared is, and its F-test."""
    rows, bins = counts.sum(), len(counts)
    if bins in (1, rows):
        return _Association(0.0, 1.0)
    shares = counts.sum(axis=0) / rows
    variation = 1 - shares @ shares
    left = 1 - ((counts**2).sum(axis=1) / counts.sum(axis=1)).sum() / rows
    tau = max(float(1 - left / variation), 0)
    adjusted = max(float(1 - (1 - tau) * (rows - 1) / (rows - bins)), 0)
    # Satterthwaite's degrees of freedom for the class: one less than the classes, if they are of equal size.
    freedom = variation**2 / ((np.diag(shares) - np.outer(shares, shares)) ** 2).sum()
    ratio = tau / (bins - 1) / max((1 - tau) / (rows - bins), 1e-300)
    return _Association(adjusted, float(fdtrc(freedom * (bins - 1), freedom * (rows - bins), ratio)))


def _overlap(counts: Ints) -> float:
    others = counts.sum(axis=1, keepdims=True) - counts
    shared = np.minimum(counts / counts.sum(axis=0), others / others.sum(axis=0)).sum(axis=0)
    return min(float(np.average(shared, weights=counts.sum(axis=0))), 1.0)
