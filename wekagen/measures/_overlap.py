"""Measures of how far single attributes, or one direction, tell the classes apart: F1 to F4.

Each class is an array of shape (columns, rows).
"""

from collections.abc import Callable, Sequence

import numpy as np

from wekagen.dataset import Floats
from wekagen.measures._measure import CODED, CODED_PAIRS, MATRIX, Measure, Undefined
from wekagen.measures._prepare import Mask, centre, coded
from wekagen.measures._workspace import Workspace

_RELATIVE_CUTOFF = 1e-12


def _f1(work: Workspace) -> float:
    parts = [centre(columns) for columns in coded(work, is_scaled=True, one_hot=True)]
    means = np.array([mean for mean, _ in parts])
    means -= means[0]
    between = work.counts @ (means - work.counts @ means / work.rows) ** 2
    within = sum(np.einsum("ij,ij->i", deviations, deviations) for _, deviations in parts)
    total = between + within
    if not total.any():
        raise Undefined("every attribute is constant")
    return (within / total)[total > 0].min()


def fisher_ratio(
    first: tuple[Floats, Floats], second: tuple[Floats, Floats], *, relative: float = 0, absolute: float = 0
) -> float:
    """Fisher's ratio along the best direction, for two classes as `centre` gives them.

    Directions whose variance within the classes is under either cutoff are ignored.
    """
    gap = first[0] - second[0]
    sizes = first[1].shape[1], second[1].shape[1]
    spread = np.hstack(
        [
            part[1] * np.sqrt(n / sum(sizes) / max(n - 1, 1))
            for part, n in zip((first, second), sizes, strict=True)
        ]
    )
    if gap.any() and not spread.any():
        return np.inf
    wide = len(spread) > sum(sizes)
    values, vectors = np.linalg.eigh(spread.T @ spread if wide else spread @ spread.T)
    kept = values > max(relative * values[-1], absolute)
    along = ((gap @ spread if wide else gap) @ vectors)[kept]
    return (along**2 / values[kept] ** (2 if wide else 1)).sum()


def _f1v(work: Workspace) -> float:
    parts = [centre(columns) for columns in coded(work, is_scaled=True)]
    return 1 / (
        1 + np.mean([fisher_ratio(parts[a], parts[b], relative=_RELATIVE_CUTOFF) for a, b in work.pairs])
    )


def extremes(classes: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The lowest and highest values, each of shape (classes, columns)."""
    return np.array([part.min(axis=1) for part in classes]), np.array([part.max(axis=1) for part in classes])


def overlap_ratios(classes: Sequence[Floats]) -> Floats:
    """For each column that varies, the overlap's length over the range. A gap gives a negative ratio."""
    lows, highs = (bound / 2 for bound in extremes(classes))  # halved so that no range overflows
    span = highs.max(axis=0) - lows.min(axis=0)
    return (highs.min(axis=0) - lows.max(axis=0))[span > 0] / span[span > 0]


def _inside(classes: Sequence[Floats]) -> list[Mask]:
    """Which cells of each class lie in the interval that all classes share."""
    lows, highs = extremes(classes)
    low, high = lows.max(axis=0)[:, None], highs.min(axis=0)[:, None]
    return [(part >= low) & (part <= high) for part in classes]


def fewest_inside(classes: Sequence[Floats]) -> float:
    """The smallest share of rows that one column leaves in the overlap."""
    inside = np.hstack(_inside(classes))
    return inside.sum(axis=1).min() / inside.shape[1]


def left_inside(classes: Sequence[Floats], *, lone_class_stays: bool) -> float:
    """The share of rows left when each column in turn, best first, removes those outside its overlap."""
    total = left = sum(part.shape[1] for part in classes)
    used = np.zeros(len(classes[0]), bool)
    for _ in used:
        if not all(part.size for part in classes):
            return left / total if lone_class_stays else 0.0
        inside = _inside(classes)
        counts = np.where(used, total, sum(marks.sum(axis=1) for marks in inside))
        best = counts.argmin()
        if counts[best] >= left:
            break
        used[best], left = True, counts[best]
        classes = [part.compress(marks[best], axis=1) for part, marks in zip(classes, inside, strict=True)]
    return left / total


def _by_pairs(of_pair: Callable[[Sequence[Floats]], float]) -> Callable[[Workspace], float]:
    def mean(work: Workspace) -> float:
        classes = coded(work, is_scaled=False, one_hot=True)
        return float(np.mean([of_pair((classes[a], classes[b])) for a, b in work.pairs]))

    return mean


MEASURES = (
    Measure("F1", "overlap of the classes on the best single attribute (Fisher's ratio)", _f1, limits=CODED),
    Measure("F1v", "overlap of the classes along the best direction (Fisher's ratio)", _f1v, limits=MATRIX),
    Measure(
        "F2",
        "volume of the box in which the classes overlap",
        _by_pairs(lambda pair: overlap_ratios(pair).clip(0).prod()),
        limits=CODED_PAIRS,
    ),
    Measure(
        "F3",
        "share of rows that the best attribute cannot separate",
        _by_pairs(fewest_inside),
        limits=CODED_PAIRS,
    ),
    Measure(
        "F4",
        "share of rows that all attributes, used in turn, cannot separate",
        _by_pairs(lambda pair: left_inside(pair, lone_class_stays=True)),
        limits=CODED_PAIRS,
    ),
)
