"""N2 and N3, from each row's nearest friend and enemy."""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures import distances_to, kernel


class Near(NamedTuple):
    """Each row's nearest friend (first line) and enemy (second line); infinity and -1 if it has none.

    `ties` counts the rows at that distance.
    """

    distance: Floats
    row: Ints
    ties: Ints


def empty_near(rows: int) -> Near:
    return Near(np.empty((2, rows)), np.empty((2, rows), np.int64), np.zeros((2, rows), np.int64))


@kernel
def reach_from(columns: Floats, source: Floats, i: int, out: Floats) -> None:
    """Set `out` to the distances from point `i` of `source` to all rows."""
    distances_to(columns, source, np.int64(i), np.int64(0), len(out), np.bool_(False), out)


@kernel
def _find_near(y: Ints, i: int, absent: int, reach: Floats, near: Near) -> None:
    """Row `i`'s neighbours from its distances, not counting the row `absent`."""
    distance, row, ties = near
    for side in range(2):
        distance[side, i], row[side, i] = np.inf, -1
    for j in range(len(y)):
        side = int(y[j] != y[i])
        if reach[j] < distance[side, i] and j != i and j != absent:
            distance[side, i], row[side, i], ties[side, i] = reach[j], j, 0
        ties[side, i] += reach[j] == distance[side, i] and j != i and j != absent


@kernel
def find_all_near(columns: Floats, y: Ints, reach: Floats, near: Near) -> None:
    for i in range(len(y)):
        reach_from(columns, columns, i, reach)
        _find_near(y, i, i, reach, near)


@kernel
def _copy(near: Near, out: Near) -> None:
    for side in range(2):
        for i in range(near.row.shape[1]):
            out.distance[side, i] = near.distance[side, i]
            out.row[side, i] = near.row[side, i]
            out.ties[side, i] = near.ties[side, i]


@kernel
def near_without(columns: Floats, y: Ints, v: int, reach: Floats, near: Near, out: Near) -> None:
    """Set `out` to the neighbours among all rows but `v`."""
    _copy(near, out)
    reach_from(columns, columns, v, reach)
    for i in range(len(y)):
        side = int(y[i] != y[v])
        out.ties[side, i] -= reach[i] == near.distance[side, i]
    for i in range(len(y)):
        if near.row[0, i] == v or near.row[1, i] == v:
            reach_from(columns, columns, i, reach)
            _find_near(y, i, v, reach, out)


@kernel
def near_with(y: Ints, v: int, reach: Floats, others: Near, out: Near) -> None:
    """Set `out` to the neighbours once `v` joins the `others`, at the distances `reach`."""
    _copy(others, out)
    distance, row, ties = out
    for i in range(len(y)):
        side = int(y[i] != y[v])
        if reach[i] < distance[side, i]:
            distance[side, i], row[side, i], ties[side, i] = reach[i], v, 1
        elif reach[i] == distance[side, i]:
            ties[side, i] += 1
            if v < row[side, i]:
                row[side, i] = v
    _find_near(y, v, v, reach, out)


@kernel
def neighbour_shares(near: Near) -> tuple[float, float]:
    """N2 and N3."""
    distance, _, ties = near
    friends = enemies = errors = 0.0
    for i in range(distance.shape[1]):
        friend, enemy = distance[0, i], distance[1, i]
        friends += friend if friend < np.inf else 0.0
        enemies += enemy
        errors += ties[1, i] / (ties[0, i] + ties[1, i]) if enemy == friend else enemy < friend
    return friends / (friends + enemies), errors / distance.shape[1]
