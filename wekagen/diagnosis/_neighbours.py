"""Each row's nearest rows, and the kind of row that they make it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures import Workspace, as_columns, distances_to, kernel

Kind = Literal["safe", "borderline", "rare", "outlier"]
KINDS: tuple[Kind, ...] = ("safe", "borderline", "rare", "outlier")

NEAR, WIDE = 5, 15  # the sizes of the two neighbourhoods
_KIND_BY_FRIENDS = np.array(["outlier", "rare", "borderline", "borderline", "safe", "safe"])
_ROWS_PER_TASK = 32
_TILE = 1024  # rows whose columns stay in the cache


class Neighbourhoods(NamedTuple):
    """What one pass over all pairs of rows finds.

    Attributes
    ----------
    near, wide : ndarray of shape (rows, classes)
        Each class's share of the `NEAR` and the `WIDE` nearest other rows. Rows that tie for the last places
        share them, so the order of the rows does not matter.
    enemy, to_enemy : ndarray of shape (rows,)
        The nearest row of another class (the first, on a tie), and its distance.
    """

    near: Floats
    wide: Floats
    enemy: Ints
    to_enemy: Floats


def find_neighbours(points: Floats, work: Workspace, advance: Callable[[int], object]) -> Neighbourhoods:
    """Compare every row with every other, and tell `advance` of each batch of rows that is done."""
    columns, rows = as_columns(points), len(points)
    sizes = np.minimum([NEAR, WIDE], rows - 1)
    shares = np.zeros((rows, len(sizes), work.classes))
    enemy, to_enemy = np.empty(rows, np.int64), np.empty(rows)

    def task(first: int) -> None:
        distances = np.empty((min(_ROWS_PER_TASK, rows - first), rows))
        _fill(columns, first, distances)
        nearest, tied = np.empty(sizes[-1]), np.empty(shares.shape[1:])
        for row, to_all in enumerate(distances, first):
            to_all[row] = np.inf
            enemy[row] = _rank(to_all, work.y, work.y[row], nearest)
            to_enemy[row] = to_all[enemy[row]]
            _tally(to_all, work.y, nearest, sizes, shares[row], tied)
        advance(len(distances))

    work.map(task, range(0, rows, _ROWS_PER_TASK), cost=rows * columns.size)
    return Neighbourhoods(shares[:, 0], shares[:, 1], enemy, to_enemy)


def kinds(near: Floats, y: Ints) -> np.ndarray:
    """Napierała and Stefanowski's kinds, by how many of the five nearest rows are of the row's class."""
    friends = near[np.arange(len(y)), y] * NEAR
    return _KIND_BY_FRIENDS[np.floor(friends + 0.5 + 1e-9).astype(np.int64)]


@kernel
def _fill(columns: Floats, first: int, distances: Floats) -> None:
    rows = columns.shape[1]
    for start in range(0, rows, _TILE):
        stop = start + _TILE if start + _TILE < rows else rows
        for i in range(len(distances)):
            distances_to(columns, columns, first + i, start, stop, False, distances[i])


@kernel
def _rank(distances: Floats, y: Ints, own: int, nearest: Floats) -> int:
    """Fill `nearest` with the least distances in order, and return the nearest row not of the class `own`."""
    for place in range(len(nearest)):
        nearest[place] = np.inf
    enemy, to_enemy, farthest = 0, np.inf, np.inf
    for row in range(len(distances)):
        distance = distances[row]
        if distance < to_enemy and y[row] != own:
            enemy, to_enemy = row, distance
        if distance < farthest:
            place = len(nearest) - 1
            while place > 0 and nearest[place - 1] > distance:
                nearest[place] = nearest[place - 1]
                place -= 1
            nearest[place] = distance
            farthest = nearest[-1]
    return enemy


@kernel
def _tally(distances: Floats, y: Ints, nearest: Floats, sizes: Ints, shares: Floats, tied: Floats) -> None:
    """Fill `shares`, which comes as zeros, with each class's share of a neighbourhood of each size."""
    for s in range(len(sizes)):
        for k in range(tied.shape[1]):
            tied[s, k] = 0
    farthest = nearest[-1]
    for row in range(len(distances)):
        if distances[row] <= farthest:
            for s in range(len(sizes)):
                radius = nearest[sizes[s] - 1]
                shares[s, y[row]] += distances[row] < radius
                tied[s, y[row]] += distances[row] == radius
    for s in range(len(sizes)):
        inside, on_edge = 0.0, 0.0
        for k in range(tied.shape[1]):
            inside += shares[s, k]
            on_edge += tied[s, k]
        for k in range(tied.shape[1]):
            shares[s, k] = (shares[s, k] + tied[s, k] * (sizes[s] - inside) / on_edge) / sizes[s]
