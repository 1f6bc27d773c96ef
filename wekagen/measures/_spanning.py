"""One pass over all pairs of rows, which gives a shortest spanning tree and each row's nearest neighbours.

Ties go to the lowest row, and a row changes its parent only for a shorter link.
"""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._distance import (
    FAR,
    INDEX,
    LENGTH,
    all_distances,
    as_columns,
    distances_to,
    keeps_distances,
)
from wekagen.measures._kernel import kernel
from wekagen.measures._prepare import Mask, scaled
from wekagen.measures._workspace import Workspace, shared

_WORK_PER_CALL = 2**30  # between chances to interrupt


class SpanningTree(NamedTuple):
    """Prim's tree from the first row.

    Attributes
    ----------
    order
        The rows, as they joined.
    parent, length
        Each row's link to the tree. The first row is its own parent, at an infinite length.
    tied
        The rows that met a tie before they joined. No other row has a second edge to an earlier one in any
        shortest tree.
    """

    order: Ints
    parent: Ints
    length: Floats
    tied: Mask

    def on_border(self, y: Ints) -> Mask:
        """Which rows an edge joins to another class."""
        marks = y != y[self.parent]
        marks[self.parent[marks]] = True
        return marks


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
    tree
    """

    to_friend: Floats
    to_enemy: Floats
    enemy: Ints
    misjudged: Mask
    tree: SpanningTree


@shared
def neighbours(work: Workspace) -> Neighbours:
    """The neighbours by the Gower distance."""
    return find_neighbours(
        scaled(work), work.y, False, all_distances(work) if keeps_distances(work) else None
    )


def find_neighbours(points: Floats, y: Ints, squared: bool, distances: Floats | None = None) -> Neighbours:
    """Grow Prim's tree from the first row, noting nearest friends and enemies on the way.

    Given all the `distances`, it works none out.
    """
    n, unused = len(y), np.empty((0, 0))
    columns, known = (as_columns(points), unused) if distances is None else (unused, distances)
    state = np.full((6, n), FAR)
    state[0], state[1], state[5] = np.arange(n), y, 0
    place, out = np.arange(n), np.empty(n)
    step = max(1, _WORK_PER_CALL // points.size)
    chosen = 0
    for left in range(n - 1, -1, -step):
        chosen = _grow(
            columns, known, state, place, chosen, left, max(left - step, -1), squared, out, out.view(np.int64)
        )
    link, friend, enemy, tied = state[2:, place]
    tree = SpanningTree(state[0, ::-1], link & INDEX, (link & LENGTH).view(np.float64), tied > 0)
    to_friend = (np.where(friend == FAR, 0, friend) & LENGTH).view(np.float64)
    to_enemy = (enemy & LENGTH).view(np.float64)
    if squared:
        to_friend, to_enemy = np.sqrt(to_friend), np.sqrt(to_enemy)
    return Neighbours(to_friend, to_enemy, enemy & INDEX, enemy < friend, tree)


@kernel
def _grow(
    columns: Floats,
    known: Floats,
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
    its friend and its enemy, and whether it met a tie. `lengths` is `out` read as integers.
    """
    row, label, link, friend, enemy, tied = state[0], state[1], state[2], state[3], state[4], state[5]
    for left in range(start, stop, -1):
        here = place[chosen]
        place[row[left]] = here
        place[chosen] = left
        for j in range(len(columns)):
            columns[j, here], columns[j, left] = columns[j, left], columns[j, here]
        for j in range(len(state)):
            state[j, here], state[j, left] = state[j, left], state[j, here]
        if len(known):
            for k in range(left):
                out[k] = known[chosen, row[k]]
        else:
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
        joined = link[left] & LENGTH if link[left] != FAR else -1
        for k in range(left):
            old = link[k]
            tied[k] |= (old & LENGTH == lengths[k]) | (old & LENGTH == joined)
            new = lengths[k] | chosen if lengths[k] < old & LENGTH else old
            link[k] = new
            best = min(best, new & LENGTH | row[k])
        friend[left], enemy[left], chosen = own_friend, own_enemy, best & INDEX
    return chosen
