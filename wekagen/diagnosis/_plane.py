"""The rows on a plane."""

from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.diagnosis._attributes import AttributeSignal, Interaction
from wekagen.diagnosis._columns import Scores

_MOST_COLUMNS = 500
_WEIGHT_WITHOUT_SIGNAL = 0.01
_NAMED_SHARE, _MOST_NAMED = 0.1, 3


@dataclass(frozen=True, eq=False)
class Projection:
    """The first two principal components of the attributes, each weighted by its signal.

    Attributes
    ----------
    coordinates : ndarray of shape (rows, 2)
    leading
        For each axis, the few attributes that weigh most in it.
    shown
        The share of the weighted variance that the plane holds.
    """

    coordinates: Floats
    leading: tuple[tuple[str, ...], tuple[str, ...]]
    shown: float


def project(scores: Scores, signals: list[AttributeSignal], pair: Interaction | None) -> Projection:
    """Only significant signal counts, or a wide table of noise would be drawn as separate classes."""
    in_pair = dict.fromkeys([pair.first, pair.second], pair.together) if pair else {}
    credited = np.array([in_pair.get(s.name, s.signal * s.significant) for s in signals])
    weights = credited[scores.attribute] + _WEIGHT_WITHOUT_SIGNAL
    variances = scores.columns.var(axis=0) * weights
    kept = np.argsort(-variances, kind="stable")[:_MOST_COLUMNS]
    columns = scores.columns[:, kept] * np.sqrt(weights[kept])
    spreads, directions = np.linalg.eigh(columns.T @ columns / len(columns))

    coordinates = np.zeros((len(columns), 2))
    leading: list[tuple[str, ...]] = [(), ()]
    for axis, (spread, direction) in enumerate(zip(spreads[:-3:-1], directions.T[:-3:-1], strict=True)):
        if spread > 1e-12:
            coordinates[:, axis] = columns @ direction * np.sign(direction[np.abs(direction).argmax()])
            shares = np.bincount(scores.attribute[kept], direction**2)
            first, *next_ones = np.argsort(-shares, kind="stable")[:_MOST_NAMED]
            named = [first, *(j for j in next_ones if shares[j] >= _NAMED_SHARE)]
            leading[axis] = tuple(signals[j].name for j in named)
    shown = spreads[-2:].sum() / variances.sum() if variances.sum() > 1e-12 else 1.0
    return Projection(coordinates, (leading[0], leading[1]), min(float(shown), 1.0))
