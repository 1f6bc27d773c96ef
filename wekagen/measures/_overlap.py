"""Measures of how far single attributes, or one direction, tell the classes apart: F1 to F4.

Each class is an array of shape (columns, rows).
"""

from collections.abc import Callable, Sequence

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._kernel import kernel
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
    products = spread.T @ spread if wide else spread @ spread.T
    if wide and (filled := _if_far_from_singular(products, sizes[0], relative, absolute)) is not None:
        return (np.linalg.solve(filled, gap @ spread) ** 2).sum()
    values, vectors = np.linalg.eigh(products)
    kept = values > max(relative * values[-1], absolute)
    along = ((gap @ spread if wide else gap) @ vectors)[kept]
    return (along**2 / values[kept] ** (2 if wide else 1)).sum()


def _if_far_from_singular(products: Floats, split: int, relative: float, absolute: float) -> Floats | None:
    """The products of rows as a regular matrix, if no cutoff applies and so no eigenvalues are needed.

    The deviations of each class sum to 0. That leaves two empty directions, which no gap has a part in.
    """
    trace, filled = products.trace(), products.copy()
    for block in (filled[:split, :split], filled[split:, split:]):
        block += trace / len(products) / len(block)
    try:
        np.linalg.cholesky(filled - max(relative * trace, absolute) * np.eye(len(filled)))
    except np.linalg.LinAlgError:
        return None
    return filled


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


def left_inside(pair: Sequence[Floats], *, lone_class_stays: bool) -> float:
    """The share of rows left when each column in turn, best first, removes those outside its overlap."""
    first, second = (part.shape[1] for part in pair)
    columns, total = np.hstack(pair), first + second
    ends, support = np.empty((len(columns), 2)), np.zeros((len(columns), 2, 2), np.int64)
    inside, removed = np.zeros(len(columns), np.int64), np.empty(total, np.int64)
    left, is_lone = _peel(columns, first, np.arange(total), removed, ends, support, inside)
    return 0.0 if is_lone and not lone_class_stays else left / total


@kernel
def _peel(
    columns: Floats, split: int, rows: Ints, removed: Ints, ends: Floats, support: Ints, inside: Ints
) -> tuple[int, bool]:
    """How many rows are left, and whether a class ran out first. Those before `split` are one class.

    For each column, `ends` holds its overlap and `inside` counts the rows in it, or is -1 once it is used.
    The overlap stands while each class has rows that reach both ends, which `support` counts. So a column is
    read again only when one of those counts falls to 0, and otherwise only the removed rows are.
    """
    left, of_first, gone = len(rows), split, 0
    for _ in range(len(columns)):
        if of_first == 0 or of_first == left:
            return left, True
        best = -1
        for j in range(len(columns)):
            if inside[j] < 0:
                continue
            _tally(columns, j, split, removed, np.int64(gone), np.int64(-1), ends, support, inside)
            if not (support[j, 0, 0] and support[j, 0, 1] and support[j, 1, 0] and support[j, 1, 1]):
                _find_overlap(columns, j, rows, of_first, left, ends)
                inside[j] = support[j, 0, 0] = support[j, 0, 1] = support[j, 1, 0] = support[j, 1, 1] = 0
                _tally(columns, j, split, rows, left, np.int64(1), ends, support, inside)
            if best < 0 or inside[j] < inside[best]:
                best = j
        if inside[best] == left:
            break
        before, left, of_first, gone, inside[best] = left, 0, 0, 0, -1
        for at in range(before):
            row = rows[at]
            if ends[best, 0] <= columns[best, row] <= ends[best, 1]:
                rows[left] = row
                left += 1
                of_first += row < split
            else:
                removed[gone] = row
                gone += 1
    return left, False


@kernel
def _find_overlap(columns: Floats, j: int, rows: Ints, of_first: int, count: int, ends: Floats) -> None:
    ends[j, 0], ends[j, 1] = -np.inf, np.inf
    for start, stop in ((np.int64(0), of_first), (of_first, count)):
        low, high = np.inf, -np.inf
        for at in range(np.uint64(start), np.uint64(stop)):
            value = columns[j, np.uint64(rows[at])]
            low, high = value if value < low else low, value if value > high else high
        ends[j, 0], ends[j, 1] = max(ends[j, 0], low), min(ends[j, 1], high)


@kernel
def _tally(
    columns: Floats,
    j: int,
    split: int,
    rows: Ints,
    count: int,
    sign: int,
    ends: Floats,
    support: Ints,
    inside: Ints,
) -> None:
    """Add the first `count` of `rows` to a column's tallies, or with a `sign` of -1 take them away."""
    low, high = ends[j, 0], ends[j, 1]
    inside[j] += sign * count
    for at in range(count):
        value = columns[j, np.uint64(rows[at])]
        if value <= low or value >= high:
            side = np.int64(rows[at] >= split)
            support[j, side, 0] += sign * (value <= low)
            support[j, side, 1] += sign * (value >= high)
            inside[j] -= sign * (value < low or value > high)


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
