"""Distances between prepared points, in memory that grows only with the number of rows.

Numbers lie in [0, 1] and nominal codes are whole, so ``min(|difference|, 1)`` serves for both. The sum is
not divided by the number of attributes, which no measure can see.

A distance is rounded to 32 significant bits. Distances that are equal on paper then tie, whatever the units
and the order of the attributes. The 21 bits so freed hold a row's index: such
a *key*, read as an integer, orders rows by distance and then by index.
"""

from collections.abc import Callable

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._kernel import kernel
from wekagen.measures._prepare import scaled
from wekagen.measures._workspace import Workspace, shared

INDEX = 2**21 - 1
LENGTH = ~INDEX
FAR = 0x7FF0 << 48  # the key of an infinite distance

_TILE = 1024  # rows whose columns stay in the cache
_BLOCK_CELLS = 2**15
_FEWEST_BLOCK_ROWS = 16
_ROWS_PER_ATTRIBUTE, _MOST_KEPT_ROWS = 32, 4096


@kernel
def snap(total: float) -> float:
    """Round a sum of differences as every distance is rounded."""
    return np.int64((np.float64(total).view(np.int64) + (INDEX + 1) // 2) & LENGTH).view(np.float64)


@kernel
def distance(a: Floats, b: Floats) -> float:
    """The Gower distance between two rows of `gower_matrix`, times the number of attributes."""
    total = 0.0
    for j in range(len(a)):
        total += min(abs(a[j] - b[j]), 1.0)
    return snap(total)


def as_columns(points: Floats) -> Floats:
    """`points` as `distances_to` reads them: transposed, and padded with zeros to a multiple of four."""
    columns = np.zeros((-(-points.shape[1] // 4) * 4, len(points)))
    columns[: points.shape[1]] = points.T
    return columns


@kernel
def _add(total: float, a: float, b: float, c: float, d: float) -> float:
    """`total` plus four terms, each at most 1, in order."""
    total = total + (a if a < 1.0 else 1.0) + (b if b < 1.0 else 1.0)
    return total + (c if c < 1.0 else 1.0) + (d if d < 1.0 else 1.0)


@kernel
def distances_to(
    columns: Floats, source: Floats, i: int, start: int, stop: int, squared: bool, out: Floats
) -> None:
    """Set ``out[start:stop]`` to the `distance` from point `i` of `source` to those points of `columns`.

    Both come from `as_columns`. If `squared`, the squared Euclidean distance is given instead.
    """
    first, last = np.uint64(start), np.uint64(stop)  # unsigned indices let the loops vectorise
    for k in range(first, last):
        out[k] = 0.0
    for j in range(0, len(columns), 4):
        a, b, c, d = source[j, i], source[j + 1, i], source[j + 2, i], source[j + 3, i]
        A, B, C, D = columns[j], columns[j + 1], columns[j + 2], columns[j + 3]
        if squared:
            for k in range(first, last):
                out[k] = _add(out[k], (A[k] - a) ** 2, (B[k] - b) ** 2, (C[k] - c) ** 2, (D[k] - d) ** 2)
        else:
            for k in range(first, last):
                out[k] = _add(out[k], abs(A[k] - a), abs(B[k] - b), abs(C[k] - c), abs(D[k] - d))
    for k in range(first, last):
        out[k] = snap(out[k])


@kernel
def _fill_block(columns: Floats, source: Floats, first: int, rows: int, squared: bool, out: Floats) -> None:
    """Fill `out` with the distances from the points of `source`, from `first` on, to the first `rows`."""
    for start in range(0, rows, _TILE):
        stop = start + _TILE if start + _TILE < rows else rows
        for i in range(len(out)):
            distances_to(columns, source, first + i, start, stop, squared, out[i])


def block_rows(width: int) -> int:
    """How many rows of distances to handle at a time."""
    return max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // width)


@shared
def _columns(work: Workspace) -> Floats:
    return as_columns(scaled(work))


def keeps_distances(work: Workspace) -> bool:
    """Whether `all_distances` repay their memory: two passes will read them, and the rows are few."""
    rows, attributes = work.data.X.shape
    swept = not work.needs.isdisjoint({"local sets", "spheres", "graph"})
    return swept and rows <= min(_ROWS_PER_ATTRIBUTE * attributes, _MOST_KEPT_ROWS)


@shared
def all_distances(work: Workspace) -> Floats:
    """The distance between every two rows, each worked out once."""
    n, columns = work.rows, _columns(work)
    distances = np.empty((n, n))

    def fill(first: int) -> None:
        last = min(first + _FEWEST_BLOCK_ROWS, n)
        _fill_block(columns, columns, first, last, False, distances[first:last])
        distances[:first, first:last] = distances[first:last, :first].T

    work.map(fill, range(0, n, _FEWEST_BLOCK_ROWS), cost=n * columns.size)
    return distances


def distance_reader(work: Workspace) -> Callable[[slice, Floats], None]:
    """A function that fills its second argument with the distances from some rows to all."""
    if keeps_distances(work):
        distances = all_distances(work)
        return lambda rows, out: np.copyto(out, distances[rows])
    columns = _columns(work)
    return lambda rows, out: _fill_block(columns, columns, rows.start, work.rows, False, out)


def scan[Result](
    work: Workspace, columns: Floats, source: Floats, squared: bool, visit: Callable[[slice, Floats], Result]
) -> list[Result]:
    """Call ``visit(rows, distances)`` on blocks of the distances from `source` to `columns`."""
    count, width = source.shape[1], columns.shape[1]
    step = block_rows(width)

    def task(first: int) -> Result:
        rows = slice(first, min(first + step, count))
        block = np.empty((rows.stop - first, width))
        _fill_block(columns, source, first, width, squared, block)
        return visit(rows, block)

    return work.map(task, range(0, count, step), cost=count * columns.size)


def nearest_classes(work: Workspace, points: Floats, queries: Floats, squared: bool) -> Ints:
    """The class of the point nearest to each query."""
    found = scan(
        work, as_columns(points), as_columns(queries), squared, lambda _, block: block.argmin(axis=1)
    )
    return work.y[np.concatenate(found)]


def nearest_errors(work: Workspace, queries: Floats, labels: Ints, *, left_out: Ints | None = None) -> Floats:
    """For each query, the share of its nearest rows that have another class than its label.

    `left_out` names a row for each query that does not count.
    """

    def visit(rows: slice, block: Floats) -> Floats:
        if left_out is not None:
            block[np.arange(len(block)), left_out[rows]] = np.inf
        query, row = np.divmod(np.flatnonzero(block == block.min(axis=1, keepdims=True)), block.shape[1])
        return np.bincount(query, work.y[row] != labels[rows][query]) / np.bincount(query)

    return np.concatenate(scan(work, _columns(work), as_columns(queries), False, visit))
