"""The 14 classic measures, as DCoL 1.1 defines them (Orriols-Puig, Macià and Ho, after Ho and Basu)."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._distance import as_columns, nearest_classes, scan
from wekagen.measures._measure import MATRIX, PAIRWISE, Limits, Measure, Undefined
from wekagen.measures._overlap import fewest_inside, fisher_ratio, left_inside, overlap_ratios
from wekagen.measures._prepare import centre, draw_two, fill, scale, typical
from wekagen.measures._spanning import Neighbours, find_neighbours
from wekagen.measures._svm import decide, fit_svm
from wekagen.measures._workspace import Workspace, shared

_COST = 0.05
_CUTOFF = 1e-5
_SPHERE_STEP = 0.55
_ROUNDING = 1e-9
_MATRIX = Limits(side=MATRIX.side)


@shared
def _filled(work: Workspace) -> Floats:
    """The data with each missing cell filled from its own class."""
    X = np.empty_like(work.data.X)
    for rows in work.members:
        X[rows] = fill(work.data.X[rows], work.data.nominal)
    return X


@shared
def _points(work: Workspace) -> Floats:
    return scale(_filled(work), work.data.nominal)


def _split(work: Workspace, X: Floats) -> list[Floats]:
    return [np.ascontiguousarray(X[rows].T) for rows in work.members]


def _need_two_classes(work: Workspace) -> None:
    if work.classes != 2:
        raise Undefined(f"it needs two classes, and the data has {work.classes}")


def _f1(work: Workspace) -> float:
    nominal = work.data.nominal
    X = scale(work.data.X, nominal)
    means, variances = np.zeros((2, work.classes, len(nominal)))
    for k, (known, full) in enumerate(zip(_split(work, X), _split(work, _points(work)), strict=True)):
        cells = np.maximum((~np.isnan(known)).sum(axis=1), 1)
        means[k], deviations = centre(full)  # a cell filled with the class's mean adds nothing
        variances[k] = (deviations**2).sum(axis=1) / cells
        for j in np.flatnonzero(nominal):
            means[k, j] = typical(known[j], True)
            at_mode = np.count_nonzero(known[j] == means[k, j])
            variances[k, j] = at_mode * (1 - at_mode / cells[j])
    means -= means[0]
    if work.classes == 2:
        between, within = means[1] ** 2, variances.sum(axis=0)
    else:
        between = work.counts @ (means - work.counts @ means / work.rows) ** 2
        within = work.counts @ variances
    if not within.any():
        raise Undefined("no attribute varies within a class")
    return (between[within > 0] / within[within > 0]).max()


def _f1v(work: Workspace) -> float:
    _need_two_classes(work)
    first, second = map(centre, _split(work, _points(work)))
    if math.isinf(ratio := fisher_ratio(first, second, absolute=_CUTOFF)):
        raise Undefined("no attribute varies within a class")
    return ratio


def _f2(work: Workspace) -> float:
    classes = _split(work, _filled(work))
    return sum(abs(overlap_ratios((classes[a], classes[b])).prod()) for a, b in work.pairs)


def _f4(work: Workspace) -> float:
    _need_two_classes(work)
    return 1 - left_inside(_split(work, _filled(work)), lone_class_stays=False)


@shared
def _mixed(work: Workspace) -> tuple[Floats, Ints]:
    """Equally many points for each class, each in the box that two of its rows span, and their classes."""
    X, random = _points(work), work.random("dcol")
    size = 2 * work.rows // work.classes
    first, second = np.hstack([draw_two(random, rows, size) for rows in work.members])
    return X[first] + random.random((len(first), X.shape[1])) * (X[second] - X[first]), work.y[first]


def _linear_columns(work: Workspace, X: Floats) -> Floats:
    return (X / [max(len(attribute.labels) - 1, 1) for attribute in work.data.features]).T


@shared
def _plane(work: Workspace) -> Floats:
    _need_two_classes(work)
    return fit_svm(_linear_columns(work, _points(work)), 2.0 * work.y - 1, _COST)


def _l1(work: Workspace) -> float:
    return np.abs(decide(_plane(work), _linear_columns(work, _points(work))) - (2 * work.y - 1)).mean()


def _linear_error(work: Workspace, X: Floats, y: Ints) -> float:
    return ((decide(_plane(work), _linear_columns(work, X)) > 0) != y).mean()


@shared
def _neighbours(work: Workspace) -> Neighbours:
    return find_neighbours(_points(work), work.y, True)


def _apart(work: Workspace) -> Neighbours:
    if not _neighbours(work).to_enemy.any():
        raise Undefined("every row has a copy in another class")
    return _neighbours(work)


def _n4(work: Workspace) -> float:
    X, y = _mixed(work)
    X = np.where(work.data.nominal & (np.floor(X) != X), -1.0, X)  # a mixed code matches no real one
    return (nearest_classes(work, _points(work), X, True) != y).mean()


def _t1(work: Workspace) -> float:
    to_enemy = _apart(work).to_enemy
    step = _SPHERE_STEP * to_enemy[to_enemy > 0].min()
    radii = step * np.maximum(np.floor(to_enemy / step * (1 + _ROUNDING)) - 1, 0)

    def absorbed(rows: Ints) -> int:
        own, columns = radii[rows], as_columns(_points(work)[rows])
        outer = own * (1 - _ROUNDING)

        def visit(some: slice, block: Floats) -> int:
            return int((np.sqrt(block) < outer - own[some, None]).any(axis=1).sum())

        return sum(scan(work, columns, columns, True, visit))

    return 1 - sum(map(absorbed, work.members)) / work.rows


def _classic(name: str, meaning: str, function: Callable[[Workspace], float], **details: Any) -> Measure:
    return Measure(f"dcol.{name}", meaning, function, as_saved=True, **details)


MEASURES = (
    _classic("F1", "Fisher's ratio of the best single attribute", _f1, high=math.inf, harder="low"),
    _classic(
        "F1v",
        "Fisher's ratio along the best direction (two classes)",
        _f1v,
        high=math.inf,
        harder="low",
        limits=_MATRIX,
    ),
    _classic(
        "F2",
        "volume of the overlap box, summed over pairs of classes",
        _f2,
        high=math.inf,
        limits=Limits(classes=MATRIX.classes),
    ),
    _classic(
        "F3",
        "share of rows that the best attribute separates",
        lambda work: 1 - fewest_inside(_split(work, _filled(work))),
        harder="low",
    ),
    _classic(
        "F4", "share of rows that all attributes, used in turn, separate (two classes)", _f4, harder="low"
    ),
    _classic(
        "L1",
        "mean gap between a linear classifier's output and the class (two classes)",
        _l1,
        high=math.inf,
        limits=_MATRIX,
        score_of=("linear",),
    ),
    _classic(
        "L2",
        "training error of a linear classifier (two classes)",
        lambda work: _linear_error(work, _points(work), work.y),
        limits=_MATRIX,
        score_of=("linear",),
    ),
    _classic(
        "L3",
        "error of a linear classifier on mixtures of rows of one class (two classes)",
        lambda work: _linear_error(work, *_mixed(work)),
        limits=_MATRIX,
        score_of=("linear",),
    ),
    _classic(
        "N1",
        "share of rows on the class boundary, by Euclidean distance",
        lambda work: _neighbours(work).tree.on_border(work.y).mean(),
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    _classic(
        "N2",
        "distance to the nearest row of the same class over that to the nearest of another",
        lambda work: _apart(work).to_friend.sum() / _apart(work).to_enemy.sum(),
        high=math.inf,
        limits=PAIRWISE,
    ),
    _classic(
        "N3",
        "leave-one-out error of the nearest neighbour, by Euclidean distance",
        lambda work: _neighbours(work).misjudged.mean(),
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    _classic(
        "N4",
        "error of the nearest neighbour on mixtures of rows of one class",
        _n4,
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    _classic("T1", "share of one-class spheres that lie inside no other", _t1, limits=PAIRWISE),
    _classic(
        "T2",
        "rows per attribute",
        lambda work: work.rows / len(work.data.nominal),
        high=math.inf,
        harder="low",
    ),
)
