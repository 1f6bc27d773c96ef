"""The forms of a data set that measures start from: filled, scaled, coded and interpolated."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.measures._workspace import Workspace, shared

Mask = NDArray[np.bool_]


def gower_matrix(data: Dataset) -> Floats:
    """The points between which `distance` is taken, of shape (rows, attributes).

    Missing cells hold their column's mean or mode, numbers are scaled by their range to [0, 1], and
    nominal values keep their codes.
    """
    return scale(fill(data.X, data.nominal), data.nominal)


def typical(column: Floats, is_nominal: bool) -> float:
    """The mode (the lowest code on a tie) or mean of the known cells, or 0 if there is none."""
    known = column[~np.isnan(column)]
    if not len(known):
        return 0.0
    if is_nominal:
        return float(np.bincount(known.astype(np.int64)).argmax())
    return float(np.clip((known / len(known)).sum(), known.min(), known.max()))  # a constant stays one


def fill(X: Floats, nominal: Mask) -> Floats:
    """`X` with a typical value in each missing cell."""
    missing = np.isnan(X)
    if not missing.any():
        return X
    X = X.copy()
    for j in np.flatnonzero(missing.any(axis=0)):
        X[missing[:, j], j] = typical(X[:, j], nominal[j])
    return X


def scale(X: Floats, nominal: Mask) -> Floats:
    """`X` with its numeric columns scaled to [0, 1]. A constant one becomes 0; missing cells stay."""
    half = X * 0.5  # so that no range overflows
    low = np.where(nominal, 0.0, np.fmin.reduce(half, axis=0))
    span = np.where(nominal, 0.5, np.fmax.reduce(half, axis=0) - low)
    half -= low
    half /= np.where(span > 0, span, 1.0)
    return half


def centre(columns: Floats) -> tuple[Floats, Floats]:
    """The mean along the last axis and the deviations from it, which are exactly 0 for a constant."""
    deviations = columns - columns[..., :1]
    shift = deviations.mean(axis=-1, keepdims=True)
    deviations -= shift
    return (columns[..., :1] + shift)[..., 0], deviations


@shared
def filled(work: Workspace) -> Floats:
    return fill(work.data.X, work.data.nominal)


@shared
def scaled(work: Workspace) -> Floats:
    return scale(filled(work), work.data.nominal)


class Coding(NamedTuple):
    """For each coded column, its attribute and the nominal code that it indicates (NaN for a number)."""

    source: Ints
    level: Floats


@shared
def coding(work: Workspace, one_hot: bool) -> Coding:
    """The coded columns.

    With `one_hot`, as in Weka, each observed value has an indicator, but two values share one. Otherwise, as
    in ECoL, each nominal attribute but the first drops its first value.
    """
    levels = [np.array([np.nan])] * len(work.data.nominal)
    for position, j in enumerate(np.flatnonzero(work.data.nominal)):
        observed = np.unique(filled(work)[:, j])
        drops = len(observed) == 2 if one_hot else position > 0
        levels[j] = observed[int(drops) :]
    return Coding(np.repeat(np.arange(len(levels)), [len(some) for some in levels]), np.concatenate(levels))


def code(work: Workspace, X: Floats, *, one_hot: bool = False) -> Floats:
    """The coded columns of `X`, of shape (columns, rows)."""
    source, level = coding(work, one_hot)
    columns = np.ascontiguousarray(X.T[source])
    indicators = ~np.isnan(level)
    columns[indicators] = columns[indicators] == level[indicators, None]
    return columns


def coded(work: Workspace, *, is_scaled: bool, one_hot: bool = False) -> list[Floats]:
    """The coded columns of each class."""
    return _coded(work, is_scaled, one_hot and bool(work.data.nominal.any()))


@shared
def _coded(work: Workspace, is_scaled: bool, one_hot: bool) -> list[Floats]:
    X = scaled(work) if is_scaled else filled(work)
    return [code(work, X[rows], one_hot=one_hot) for rows in work.members]


def draw_two(random: np.random.Generator, rows: Ints, size: int) -> tuple[Ints, Ints]:
    """`size` pairs of different `rows`; a lone row is paired with itself."""
    first = random.integers(len(rows), size=size)
    second = (first + random.integers(1, max(len(rows), 2), size=size)) % len(rows)
    return rows[first], rows[second]


class Interpolation(NamedTuple):
    """For each row, a scaled point between two random rows of its class, and those two `parents`."""

    points: Floats
    parents: Ints


@shared
def interpolated(work: Workspace) -> Interpolation:
    X, nominal = scaled(work), np.flatnonzero(work.data.nominal)
    random = work.random("interpolated")
    points, parents = np.empty_like(X), np.empty((2, work.rows), np.int64)
    for rows in work.members:
        first, second = parents[:, rows] = draw_two(random, rows, len(rows))
        mixed = X[first] + random.random((len(rows), 1)) * (X[second] - X[first])
        mixed[:, nominal] = X[random.choice(rows, (len(rows), len(nominal))), nominal]
        points[rows] = mixed
    return Interpolation(points, parents)
