"""Distances between prepared points, in memory that grows only with the number of rows.

Numbers lie in [0, 1] and nominal codes are whole, so ``min(|difference|, 1)`` serves for both. The sum is
not divided by the number of attributes, which no measure can see.

A distance is rounded to 32 significant bits. Distances that are equal on paper then tie, whatever the units
and the order of the attributes, and ties go to the lowest row. The 21 bits so freed hold a row's index: such
a *key*, read as an integer, orders rows by distance and then by index.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._kernel import kernel
from wekagen.measures._workspace import Workspace

Result = TypeVar("Result")

INDEX = 2**21 - 1
LENGTH = ~INDEX
FAR = 0x7FF0 << 48  # the key of an infinite distance

_TILE = 1024  # rows whose columns stay in the cache
_BLOCK_CELLS = 2**17
_WORK_PER_CALL = 2**30  # between chances to interrupt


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
def _fill_block(columns: Floats, source: Floats, first: int, squared: bool, out: Floats) -> None:
    rows = columns.shape[1]
    for start in range(0, rows, _TILE):
        stop = start + _TILE if start + _TILE < rows else rows
        for i in range(len(out)):
            distances_to(columns, source, first + i, start, stop, squared, out[i])


def scan(
    work: Workspace, columns: Floats, source: Floats, squared: bool, visit: Callable[[slice, Floats], Result]
) -> list[Result]:
    """Call ``visit(rows, distances)`` on blocks of the distances from `source` to `columns`."""
    count, width = source.shape[1], columns.shape[1]
    step = max(8, _BLOCK_CELLS // width)

    def task(first: int) -> Result:
        rows = slice(first, min(first + step, count))
        block = np.empty((rows.stop - first, width))
        _fill_block(columns, source, first, squared, block)
        return visit(rows, block)

    return work.map(task, range(0, count, step), cost=count * columns.size)


def nearest_classes(work: Workspace, points: Floats, queries: Floats, squared: bool) -> Ints:
    """The class of the point nearest to each query."""
    found = scan(
        work, as_columns(points), as_columns(queries), squared, lambda _, block: block.argmin(axis=1)
    )
    return work.y[np.concatenate(found)]


class Neighbours(NamedTuple):
    """What one pass over all pairs tells about each row.

    Attributes
    ----------
    to_friend, to_enemy
        The distances to the nearest other row of its class (0 if it is alone) and of another class.
    enemy
        That nearest row of another class.
    misjudged
        Whether its nearest row is that enemy.
    on_border
        Whether an edge of the minimum spanning tree joins it to another class.
    """

    to_friend: Floats
    to_enemy: Floats
    enemy: Ints
    misjudged: np.ndarray
    on_border: np.ndarray


def find_neighbours(points: Floats, y: Ints, squared: bool) -> Neighbours:
    """Grow Prim's tree from the first row, noting nearest friends and enemies on the way."""
    n = len(y)
    columns = as_columns(points)
    state = np.full((5, n), FAR)
    state[0], state[1] = np.arange(n), y
    place, out = np.arange(n), np.empty(n)
    step = max(1, _WORK_PER_CALL // columns.size)
    chosen = 0
    for left in range(n - 1, -1, -step):
        chosen = _grow(
            columns, state, place, chosen, left, max(left - step, -1), squared, out, out.view(np.int64)
        )
    link, friend, enemy = state[2:, place]
    parent = link & INDEX  # the first row is its own
    on_border = y != y[parent]
    on_border[parent[on_border]] = True
    to_friend = (np.where(friend == FAR, 0, friend) & LENGTH).view(np.float64)
    to_enemy = (enemy & LENGTH).view(np.float64)
    if squared:
        to_friend, to_enemy = np.sqrt(to_friend), np.sqrt(to_enemy)
    return Neighbours(to_friend, to_enemy, enemy & INDEX, enemy < friend, on_border)


@kernel
def _grow(
    columns: Floats,
    state: Ints,
    place: Ints,
    chosen: int,
    start: int,
    stop: int,
    squared: bool,
    out: Floats,
    lengths: Ints,
) -> int:
    """Add rows to the tree, and return the next. Rows still outside are kept packed at the front.

    `state` holds, for the row in each place, its index, its class and the keys of its link to the tree,
    its friend and its enemy. `lengths` is `out` read as integers.
    """
    row, label, link, friend, enemy = state[0], state[1], state[2], state[3], state[4]
    for left in range(start, stop, -1):
        here = place[chosen]
        place[row[left]] = here
        place[chosen] = left
        for j in range(len(columns)):
            columns[j, here], columns[j, left] = columns[j, left], columns[j, here]
        for j in range(len(state)):
            state[j, here], state[j, left] = state[j, left], state[j, here]
        distances_to(columns, columns, left, np.int64(0), left, squared, out)
        own, own_friend, own_enemy, best = label[left], friend[left], enemy[left], FAR
        for k in range(left):
            key = lengths[k] | chosen
            as_friend, as_enemy = (key, FAR) if label[k] == own else (FAR, key)
            friend[k] = min(friend[k], as_friend)
            enemy[k] = min(enemy[k], as_enemy)
        for k in range(left):
            key = lengths[k] | row[k]
            own_friend = min(own_friend, key if label[k] == own else FAR)
            own_enemy = min(own_enemy, FAR if label[k] == own else key)
        for k in range(left):
            old = link[k]
            new = lengths[k] | chosen if lengths[k] < old & LENGTH else old
            link[k] = new
            best = min(best, new & LENGTH | row[k])
        friend[left], enemy[left], chosen = own_friend, own_enemy, best & INDEX
    return chosen
