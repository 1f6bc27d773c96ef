"""The statistical, information and decision-tree meta-features of Filchenkov and Pendryak (2015).

Nominal values count as their canonical codes, missing cells are skipped, and information is in bits.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wekagen import bridge
from wekagen.dataset import Floats, Ints
from wekagen.errors import InputError
from wekagen.measures._measure import Limits, Measure, Undefined
from wekagen.measures._prepare import Mask, scale
from wekagen.measures._workspace import Workspace, shared

_BLOCK_CELLS = 2**20
_ROUNDING = 1e-12
_COUNTED = Limits(rows=1_000_000, classes=200)
_TREE = Limits(rows=200_000, cells=50_000_000)


@shared
def _standardised(work: Workspace) -> tuple[Floats, Mask, Floats]:
    """The columns that vary, as z-scores with 0 for a missing cell; the known cells; the deviations."""
    X = work.data.X
    X = X.compress(np.fmax.reduce(X, axis=0) > np.fmin.reduce(X, axis=0), axis=1)
    unit = scale(X, np.zeros(X.shape[1], bool))
    spread = np.nanstd(unit, axis=0)
    scores = np.nan_to_num((unit - np.nanmean(unit, axis=0)) / spread)
    return scores, ~np.isnan(X), spread * (np.nanmax(X, axis=0) - np.nanmin(X, axis=0))


def _correlation(work: Workspace) -> float:
    scores, known, _ = _standardised(work)
    n, m = scores.shape
    if known.all():
        total, pairs = (scores.sum(axis=1) ** 2).sum() / n - m, m * (m - 1)
    else:
        total, pairs = _sum_correlations(scores, known.astype(np.float64))
    if not pairs:
        raise Undefined("no two attributes vary together")
    return total / pairs


def _sum_correlations(scores: Floats, known: Floats) -> tuple[float, int]:
    """The sum and number of the correlations that exist, each on the rows where both cells are known."""
    squares, m = scores**2, scores.shape[1]
    total, pairs, step = 0.0, 0, max(1, _BLOCK_CELLS // m)
    for some in (slice(j, j + step) for j in range(0, m, step)):
        count = known.T[some] @ known
        a, b = scores.T[some] @ known / count, known.T[some] @ scores / count
        aa, bb = squares.T[some] @ known / count - a**2, known.T[some] @ squares / count - b**2
        exists = (aa > _ROUNDING) & (bb > _ROUNDING)
        np.fill_diagonal(exists[:, some], False)
        total += ((scores.T[some] @ scores / count - a * b) / np.sqrt(aa * bb))[exists].sum()
        pairs += int(exists.sum())
    return total, pairs


def _moment(work: Workspace, power: int) -> float:
    scores, known, _ = _standardised(work)
    if not scores.size:
        raise Undefined("every attribute is constant")
    return ((scores**power).sum(axis=0) / known.sum(axis=0)).mean()


def _spread(work: Workspace, power: int) -> float:
    return (_standardised(work)[2] ** power).sum() / len(work.data.nominal)


def _information(counts: Ints) -> Floats:
    """The entropy of the counts along the last axis, times their sum."""
    total = counts.sum(axis=-1, keepdims=True)
    bits: Floats = np.log2(np.maximum(total, 1) / np.maximum(counts, 1))
    return (bits * counts).sum(axis=-1)


def _discretise(table: Ints) -> Ints:
    """Merge the class counts of a column's ordered values into Fayyad and Irani's intervals.

    The charge for a cut counts only the possible cuts, as with Weka's "better encoding".
    """
    waiting, intervals = [table], []
    while waiting:
        part = waiting.pop()
        whole = part.sum(axis=0)
        if len(part) > 1:
            lefts = part[:-1].cumsum(axis=0)
            remaining = _information(lefts) + _information(whole - lefts)
            cut = int((remaining <= remaining.min() * (1 + _ROUNDING)).argmax())
            groups = np.array([whole, lefts[cut], whole - lefts[cut]])
            kinds, bits = np.count_nonzero(groups, axis=1), _information(groups)
            charge = math.log2(len(lefts) * (3 ** int(kinds[0]) - 2)) - (
                kinds * bits / groups.sum(axis=1)
            ) @ [1, -1, -1]
            if bits[0] - remaining[cut] > max(charge, _ROUNDING):
                waiting += [part[: cut + 1], part[cut + 1 :]]
                continue
        intervals.append(whole)
    return np.array(intervals)


@shared
def _entropies(work: Workspace) -> tuple[Floats, Floats]:
    """Each attribute's entropy, and its information gain about the class."""
    entropies, gains = np.zeros((2, len(work.data.nominal)))
    for j, column in enumerate(work.data.X.T):
        known = ~np.isnan(column)
        if n := np.count_nonzero(known):
            levels, codes = np.unique(column[known], return_inverse=True)
            flat = np.bincount(codes * work.classes + work.y[known], minlength=len(levels) * work.classes)
            table = flat.reshape(-1, work.classes)
            if not work.data.nominal[j]:
                table = _discretise(table)
            entropies[j] = _information(table.sum(axis=1)) / n
            gains[j] = (_information(table.sum(axis=0)) - _information(table).sum()) / n
    return entropies, np.where(gains > _ROUNDING, gains, 0.0)


def _class_entropy(work: Workspace) -> float:
    return float(_information(work.counts)) / work.rows


def _signal(work: Workspace) -> float:
    if not (gain := _entropies(work)[1].mean()):
        raise Undefined("no single attribute tells anything about the class")
    return gain


class _TreeCounts(NamedTuple):
    """The splits on each attribute, the depth of each leaf, and the splits on each level."""

    splits: Ints
    branch: Ints
    level: Ints


@shared
def _tree(work: Workspace) -> _TreeCounts:
    try:
        shape = bridge.j48_shape(work.data)
    except InputError as error:
        raise Undefined(str(error).rstrip(".")) from None
    return _TreeCounts(
        np.bincount(np.array(shape.split_columns, int), minlength=len(work.data.nominal)),
        np.array(shape.leaf_depths),
        np.bincount(np.array(shape.split_depths, int), minlength=max(shape.leaf_depths) + 1),
    )


def _feature(
    number: str, alias: str, meaning: str, function: Callable[[Workspace], float], **details: Any
) -> Measure:
    details = {"high": math.inf, "harder": None} | details
    return Measure(f"meta.{number}", meaning, function, alias=f"meta.{alias}", **details)


def _of_tree(number: int, part: str, meaning: str) -> tuple[Measure, Measure]:
    details = {"limits": _TREE, "needs": ("java",), "score_of": ("tree",)}
    return (
        _feature(
            f"DT{number}",
            f"{part}_mean",
            f"mean {meaning}",
            lambda work: getattr(_tree(work), part).mean(),
            **details,
        ),
        _feature(
            f"DT{number + 1}",
            f"{part}_variance",
            f"variance of the {meaning}",
            lambda work: getattr(_tree(work), part).var(),
            **details,
        ),
    )


MEASURES = (
    _feature(
        "SI1",
        "correlation",
        "mean signed correlation of pairs of attributes",
        _correlation,
        low=-1.0,
        high=1.0,
    ),
    _feature(
        "SI2", "skewness", "mean skewness of the attributes", lambda work: _moment(work, 3), low=-math.inf
    ),
    _feature(
        "SI3",
        "kurtosis",
        "mean excess kurtosis of the attributes",
        lambda work: _moment(work, 4) - 3,
        low=-2.0,
    ),
    _feature(
        "SI4",
        "class_entropy",
        "entropy of the classes, as a share of the largest possible",
        lambda work: _class_entropy(work) / math.log2(work.classes),
        high=1.0,
        harder="low",
    ),
    _feature(
        "SI5",
        "attribute_entropy",
        "mean entropy of the discretised attributes, in bits",
        lambda work: _entropies(work)[0].mean(),
        limits=_COUNTED,
    ),
    _feature(
        "SI6",
        "mean_information",
        "mean information gain of the attributes, in bits",
        lambda work: _entropies(work)[1].mean(),
        harder="low",
        limits=_COUNTED,
    ),
    _feature(
        "SI7",
        "max_information",
        "largest information gain of an attribute, in bits",
        lambda work: _entropies(work)[1].max(),
        harder="low",
        limits=_COUNTED,
    ),
    _feature(
        "SI8",
        "equivalent_attributes",
        "attributes of mean information gain needed to describe the class",
        lambda work: _class_entropy(work) / _signal(work),
        harder="high",
        limits=_COUNTED,
    ),
    _feature(
        "SI9",
        "noise_to_signal",
        "useless information in the attributes over useful information",
        lambda work: _entropies(work)[0].mean() / _signal(work) - 1,
        harder="high",
        limits=_COUNTED,
    ),
    _feature("SI10", "deviation", "mean standard deviation of the attributes", lambda work: _spread(work, 1)),
    _feature("SI11", "variance", "mean variance of the attributes", lambda work: _spread(work, 2)),
    *_of_tree(1, "splits", "number of splits on an attribute in J48's tree"),
    *_of_tree(3, "branch", "depth of a leaf in J48's tree"),
    *_of_tree(5, "level", "number of splits on a level of J48's tree"),
)
