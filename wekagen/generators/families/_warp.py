"""Changes to a whole labelled distribution. Families and real data sets pass through the same ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats, Ints

WARP_KNOBS = ("separation", "focus", "clumping", "centring", "spread", "flatness", "tails", "saturation")


def standardised(values: Floats) -> Floats:
    """Columns of mean 0 and deviation 1; a constant one becomes zeros."""
    centred = values - values.mean(axis=0)
    return centred / np.maximum(np.sqrt((centred**2).mean(axis=0)), 1e-12)


def importance(columns: int, focus: float) -> Floats:
    """The weight of each informative attribute, falling from 1."""
    return np.arange(1.0, columns + 1) ** (-3 * focus)


def class_means(points: Floats, labels: Ints, classes: int) -> Floats:
    """One row for each class; zeros for an empty one."""
    sums = np.zeros((classes, points.shape[1]))
    np.add.at(sums, labels, points)
    return sums / np.maximum(np.bincount(labels, minlength=classes), 1)[:, None]


@dataclass(frozen=True)
class Warp:
    """Labelled rows of about unit variance, the most telling column first, and how they may move.

    Attributes
    ----------
    offsets : ndarray of shape (classes, columns)
        Where separation moves each class: steps of 1 apart on each column.
    leader : ndarray of shape (rows,)
        The row that each row clumps around. Classes are cut into groups of 10 to 30 rows.
    remoteness : ndarray of shape (rows, 1)
        Normal draws: how far heavy tails throw each row.
    """

    points: Floats
    labels: Ints
    offsets: Floats
    leader: Ints
    remoteness: Floats

    @classmethod
    def of(cls, rng: Generator, points: Floats, labels: Ints, classes: int) -> Self:
        """With random groups, and random offsets in which the first class is highest."""
        steps = np.tile(np.arange(classes - 1, -1.0, -1)[:, None], points.shape[1])
        steps[1:] = rng.permuted(steps[1:], axis=0)
        order = np.lexsort((rng.random(len(labels)), labels))
        start = np.searchsorted(labels[order], labels[order])
        size = int(rng.integers(10, 31))
        leader = np.empty_like(order)
        places: Ints = np.arange(len(labels))
        leader[order] = order[places - (places - start) % size]
        return cls(
            points, labels, steps - steps.mean(), leader, rng.standard_normal((len(labels), 1)).clip(-2, 2)
        )

    def __call__(
        self,
        separation: float,
        focus: float,
        clumping: float,
        centring: float,
        spread: float,
        flatness: float,
        tails: float,
        saturation: float,
    ) -> Floats:
        """The rows after the changes that `Recipe` describes. With all at 0 they are as they were."""
        points, labels = self.points, self.labels
        if clumping:
            own, centre = 1 - 0.97 * clumping, points[self.leader]
            points = centre + own * (points - centre) + own * (1 - own) * (centre - points.mean(axis=0))
        if flatness:
            points = _flattened(points, flatness)
        if centring or spread or tails:
            means = class_means(points, labels, len(self.offsets))[labels]
            width = np.exp(
                0.8 * spread * np.where(labels[:, None] == 0, 1, -1) + 0.7 * tails * self.remoteness
            )
            points = standardised((1 - centring) * means + width * (points - means))
        if separation:
            shift = separation * importance(points.shape[1], focus) * self.offsets
            points = standardised(points + shift[labels])
        if saturation:
            points = _saturated(points, labels, saturation)
        return points


def _flattened(points: Floats, flatness: float) -> Floats:
    """Shrink the minor principal axes or, below 0, even them out."""
    _, lengths, axes = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    if flatness > 0:
        gain = np.exp(-(flatness**2) * np.arange(len(lengths)))
    else:
        gain = np.maximum(lengths / (lengths[0] or 1.0), 0.02) ** flatness
    return standardised(points @ (axes.T * gain) @ axes)


def _saturated(points: Floats, labels: Ints, saturation: float) -> Floats:
    """Pile values that lie beyond the range that all classes reach on its ends. The outermost go last."""
    classes = [points[labels == k] for k in np.unique(labels)]
    low = np.max([rows.min(axis=0) for rows in classes], axis=0)
    high = np.min([rows.max(axis=0) for rows in classes], axis=0)
    clipped = np.where(low < high, np.clip(points, low, np.maximum(low, high)), points)
    beyond, columns = np.abs(points - clipped), np.arange(points.shape[1])
    spared = (1 - saturation) ** (1.5 + 0.6 * columns) * np.count_nonzero(beyond, axis=0)
    limit = np.sort(beyond, axis=0)[-1 - np.minimum(spared.round().astype(int), len(points) - 1), columns]
    return np.where(beyond > limit, points, clipped)
