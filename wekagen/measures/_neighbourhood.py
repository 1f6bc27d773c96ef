"""Measures of who lies near whom, by the Gower distance: N1 to N4, T1 and LSC."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Floats, Ints
from wekagen.measures._border import border_chances
from wekagen.measures._distance import as_columns, nearest_errors, scan
from wekagen.measures._kernel import count_bits, kernel
from wekagen.measures._measure import COVER, PAIRWISE, Measure, Undefined, share_of_rows
from wekagen.measures._prepare import Mask, interpolated, scaled
from wekagen.measures._spanning import Neighbours, find_neighbours
from wekagen.measures._workspace import Workspace, shared

Bits = NDArray[np.uint64]

_LINKED_PERCENT = 15
_ROUNDING = 1e-9  # a row this near a sphere's surface is on it


class Surroundings(NamedTuple):
    """What a second pass over all pairs tells. A part that no requested measure needs is empty.

    Attributes
    ----------
    local_sets
        How many rows are nearer to each row than its enemy.
    covers, links
        For each row, a bit for each row inside its sphere, and for each friend that it links to.
    """

    local_sets: Ints
    covers: Bits
    links: Bits


@shared
def neighbours(work: Workspace) -> Neighbours:
    return find_neighbours(scaled(work), work.y, False)


@shared
def surroundings(work: Workspace) -> Surroundings:
    n, y = work.rows, work.y
    local, cover, graph = (part in work.needs for part in ("local sets", "spheres", "graph"))
    words = -(-n // 64)
    found = Surroundings(
        np.zeros(n * local, np.int64),
        np.zeros((n * cover, words), np.uint64),
        np.zeros((n * graph, words), np.uint64),
    )
    reach = neighbours(work).to_enemy if local else np.empty(0)
    radii = _radii(neighbours(work)) if cover else np.empty(0)
    linked, index = n * _LINKED_PERCENT // 100, np.arange(n)

    def store(bits: Bits, marks: Mask) -> None:
        bits.view(np.uint8)[:, : -(-n // 8)] = np.packbits(marks, axis=1, bitorder="little")

    def visit(rows: slice, block: Floats) -> None:
        if local:
            found.local_sets[rows] = np.bitwise_count(np.packbits(block < reach[rows, None], axis=1)).sum(1)
        if cover:
            store(found.covers[rows], block < radii[rows, None])
        if graph:
            marks = (block > 0) & (y == y[rows, None])
            keys = block.view(np.int64)
            keys |= index
            np.fill_diagonal(keys[:, rows], -1)
            marks &= keys <= np.partition(keys, linked, axis=1)[:, linked, None]
            store(found.links[rows], marks)

    columns = as_columns(scaled(work))
    scan(work, columns, columns, False, visit)
    return found


def _radii(near: Neighbours) -> Floats:
    """Spheres that grow until they touch the sphere of the nearest enemy."""
    mutual = near.enemy[near.enemy] == np.arange(len(near.enemy))
    radii = np.where(mutual, near.to_enemy / 2, np.nan)
    while len(waiting := np.flatnonzero(np.isnan(radii))):
        radii[waiting] = near.to_enemy[waiting] - radii[near.enemy[waiting]]
    return radii - _ROUNDING * near.to_enemy


@shared
def _sphere_centres(work: Workspace) -> Mask:
    covers = surroundings(work).covers
    sizes = np.bitwise_count(covers).sum(axis=1, dtype=np.int64)
    chosen = np.zeros(work.rows, bool)
    _choose_spheres(covers, sizes, sizes.max(), ~np.zeros(covers.shape[1], np.uint64), chosen)
    return chosen


@kernel
def _choose_spheres(covers: Bits, sizes: Ints, largest: int, left: Bits, chosen: Mask) -> None:
    """Greedy cover. A sphere's size only falls, so it is recounted only when its turn comes."""
    for size in range(largest, -1, -1):
        for i in range(len(covers)):
            if sizes[i] == size and left[i >> 6] & np.uint64(1 << (i & 63)):
                now = 0
                for word in range(len(left)):
                    now += count_bits(covers[i, word] & left[word])
                sizes[i] = now
                if now == size:
                    chosen[i] = True
                    for word in range(len(left)):
                        left[word] &= ~covers[i, word]


def _n2(work: Workspace) -> float:
    near = neighbours(work)
    friends, enemies = near.to_friend.sum(), near.to_enemy.sum()
    if not friends + enemies:
        raise Undefined("every nearest friend and enemy is at distance 0")
    return friends / (friends + enemies)


def _n2_by_class(work: Workspace) -> Floats:
    near = neighbours(work)
    return work.class_sums(near.to_friend) / work.class_sums(near.to_friend + near.to_enemy)


@shared
def _n1_chances(work: Workspace) -> Floats:
    return border_chances(scaled(work), work.y, neighbours(work).tree)


@shared
def _n3_errors(work: Workspace) -> Floats:
    near = neighbours(work)
    errors = near.misjudged.astype(np.float64)
    tied = np.flatnonzero((near.to_friend == near.to_enemy) & (work.counts[work.y] > 1))
    if len(tied):
        errors[tied] = nearest_errors(work, scaled(work)[tied], work.y[tied], left_out=tied)
    return errors


@shared
def _n4_errors(work: Workspace) -> Floats:
    return nearest_errors(work, interpolated(work), work.y)


MEASURES = (
    share_of_rows(
        "N1",
        "share of rows on the class boundary (joined to another class in the minimum spanning tree)",
        _n1_chances,
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    Measure(
        "N2",
        "distance to the nearest row of the same class, against that to the nearest of another",
        _n2,
        by_class=_n2_by_class,
        limits=PAIRWISE,
    ),
    share_of_rows(
        "N3",
        "leave-one-out error of the nearest neighbour",
        _n3_errors,
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    share_of_rows(
        "N4",
        "error of the nearest neighbour on points between rows of one class",
        _n4_errors,
        limits=PAIRWISE,
        score_of=("neighbour",),
    ),
    share_of_rows(
        "T1",
        "one-class spheres needed to cover the data, per row",
        _sphere_centres,
        limits=COVER,
        needs=("spheres",),
    ),
    Measure(
        "LSC",
        "share of rows that are no nearer to a row than its nearest row of another class",
        lambda work: 1 - surroundings(work).local_sets.mean() / work.rows,
        by_class=lambda work: 1 - work.class_means(surroundings(work).local_sets) / work.counts,
        limits=PAIRWISE,
        needs=("local sets",),
    ),
)
