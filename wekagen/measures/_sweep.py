"""A second pass over all pairs of rows, for local sets, spheres and the graph of near friends.

Spheres and links break ties by position. Small data with many ties is swept in several orders of its
rows, over which its measures are averaged.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Floats, Ints
from wekagen.measures._canonical import shuffles
from wekagen.measures._distance import all_distances, block_rows, distance_reader
from wekagen.measures._kernel import kernel, lowest_bit
from wekagen.measures._spanning import neighbours
from wekagen.measures._workspace import Workspace, shared

Bits = NDArray[np.uint64]
Ends = NDArray[np.uint16]  # enough for the row limit of the graph measures

_LINKED_PERCENT = 15
_ROUNDING = 1e-9  # a row this near a sphere's surface is on it
_MOST_ORDERS = 8
_SWEPT_PAIRS = 2**20  # in all the orders together
_ROWS_PER_LENGTH = 4  # data has many ties if its tree has this many rows for each different length
_BLOCKS_PER_THREAD = 8


class Graph(NamedTuple):
    """Row i is joined to the earlier rows ``ends[starts[i]:starts[i + 1]]``, also set in ``bits[i]``."""

    bits: Bits
    starts: Ints
    ends: Ends
    weights: Floats
    degrees: Ints


class Sweep(NamedTuple):
    """What the pass tells of the rows in one `order`. A part that no requested measure needs is empty.

    Attributes
    ----------
    local_sets
        How many rows are nearer to each row than its enemy.
    covers
        For each row, a bit for each row inside its sphere.
    """

    order: Ints
    local_sets: Ints
    covers: Bits
    graph: Graph


@shared
def sweeps(work: Workspace) -> list[Sweep]:
    """A sweep for each order that is averaged over."""
    count = min(_SWEPT_PAIRS // work.rows**2, _MOST_ORDERS)
    if count < 2 or len(np.unique(neighbours(work).tree.length)) * _ROWS_PER_LENGTH > work.rows:
        enemy = neighbours(work).enemy if "spheres" in work.needs else np.empty(0, np.int64)
        return [_sweep(work, np.arange(work.rows), enemy, distance_reader(work))]
    return [_reordered(work, order) for order in shuffles(work.rows, count)]


def _reordered(work: Workspace, order: Ints) -> Sweep:
    distances, near = all_distances(work), neighbours(work)
    enemy = np.empty(work.rows, np.int64)
    _find_first_enemies(distances, work.y, near.to_enemy, order, enemy)

    def read(rows: slice, out: Floats) -> None:
        distances[order[rows]].take(order, axis=1, out=out, mode="wrap")  # this mode needs no buffer

    return _sweep(work, order, enemy, read)


@kernel
def _find_first_enemies(distances: Floats, y: Ints, to_enemy: Floats, order: Ints, enemy: Ints) -> None:
    for i in range(len(order)):
        row, j = order[i], 0
        while distances[row, order[j]] != to_enemy[row] or y[order[j]] == y[row]:
            j += 1
        enemy[i] = j


def _sweep(work: Workspace, order: Ints, enemy: Ints, read: Callable[[slice, Floats], None]) -> Sweep:
    n, y = work.rows, work.y[order]
    words, linked, index = -(-n // 64), n * _LINKED_PERCENT // 100, np.arange(n)
    reach = neighbours(work).to_enemy[order] if "local sets" in work.needs else np.empty(0)
    radii = _radii(enemy, neighbours(work).to_enemy[order]) if "spheres" in work.needs else np.empty(0)
    local_sets, covers = np.zeros(len(reach), np.int64), np.zeros((len(radii), words), np.uint64)
    vertices = n if "graph" in work.needs else 0
    graph = Graph(
        np.zeros((vertices, words), np.uint64),
        np.zeros(vertices + 1, np.int64),
        np.empty(vertices * linked, np.uint16),  # memory that no edge fills is never touched
        np.empty(vertices * linked if "weights" in work.needs else 0),
        np.zeros(vertices, np.int64),
    )
    last_links = np.empty(n, np.int64)  # the key of the farthest row that each row links to

    # Threads share out a panel of rows. Its edges, which need the last links of all earlier rows, follow.
    cost, step = n * work.data.X.size, block_rows(n)
    threads = work.threads_for(cost)
    panel = np.empty((step if threads == 1 else step * threads * _BLOCKS_PER_THREAD, n))

    def visit(first: int) -> None:
        rows = slice(first, min(first + step, n))
        block = panel[first % len(panel) :][: rows.stop - first]
        read(rows, block)
        _look_inside(block, first, reach, radii, local_sets, covers)
        if vertices:
            keys = block.view(np.int64) | index
            keys.partition(linked, axis=1)
            last_links[rows] = keys[:, linked]

    for top in range(0, n, len(panel)):
        bottom = min(top + len(panel), n)
        work.map(visit, range(top, bottom, step), cost=cost)
        if vertices:
            _add_edges(panel[: bottom - top], panel.view(np.int64), top, y, last_links, *graph)
    edges = graph.starts[-1]
    graph = graph._replace(ends=graph.ends[:edges], weights=graph.weights[:edges])
    return Sweep(order, local_sets, covers, graph)


def _radii(enemy: Ints, to_enemy: Floats) -> Floats:
    """Spheres that grow until they touch the sphere of the nearest enemy."""
    mutual = enemy[enemy] == np.arange(len(enemy))
    radii = np.where(mutual, to_enemy / 2, np.nan)
    while len(waiting := np.flatnonzero(np.isnan(radii))):
        radii[waiting] = to_enemy[waiting] - radii[enemy[waiting]]
    return radii - _ROUNDING * to_enemy


@kernel
def _look_inside(
    block: Floats, first: int, reach: Floats, radii: Floats, local_sets: Ints, covers: Bits
) -> None:
    """Count the rows within `reach`, and mark those within `radii`. Either may be empty."""
    n = block.shape[1]
    for i in range(len(block)):
        row = first + i
        if len(reach):
            count, limit = 0, reach[row]
            for j in range(n):
                count += block[i, j] < limit
            local_sets[row] = count
        if len(radii):
            radius = radii[row]
            for w in range(covers.shape[1]):
                word, base = np.uint64(0), np.uint64(64 * w)
                for bit in range(np.uint64(min(64, n - 64 * w))):
                    word |= np.uint64(block[i, base + bit] < radius) << bit
                covers[row, w] = word


@kernel
def _add_edges(
    panel: Floats,
    lengths: Ints,
    top: int,
    y: Ints,
    last_links: Ints,
    bits: Bits,
    starts: Ints,
    ends: Ends,
    weights: Floats,
    degrees: Ints,
) -> None:
    """Join each row to the earlier friends that it links to, or that link to it. `lengths` views `panel`."""
    for i in range(len(panel)):
        row = top + i
        edge, own, own_last = starts[row], y[row], last_links[row]
        for w in range((row + 63) >> 6):
            word, base = np.uint64(0), np.uint64(64 * w)
            for bit in range(np.uint64(min(64, row - 64 * w))):
                j = base + bit
                length = lengths[i, j]
                linked = (length | np.int64(j) <= own_last) | (length | row <= last_links[j])
                word |= np.uint64(linked & (length > 0) & (y[j] == own)) << bit
            bits[row, w] = word
            while word:
                j = base + np.uint64(lowest_bit(word))
                ends[edge] = j
                if len(weights):
                    weights[edge] = panel[i, j]
                degrees[j] += 1
                edge += 1
                word &= word - np.uint64(1)
        degrees[row], starts[row + 1] = edge - starts[row], edge
