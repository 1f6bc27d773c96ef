"""Measures of who lies near whom, by the Gower distance: N1 to N4, T1 and LSC."""

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._border import border_chances
from wekagen.measures._distance import nearest_errors
from wekagen.measures._kernel import count_bits, kernel
from wekagen.measures._measure import COVER, PAIRWISE, Measure, Undefined, share_of_rows
from wekagen.measures._prepare import Mask, interpolated, scaled
from wekagen.measures._spanning import neighbours
from wekagen.measures._sweep import Bits, sweeps
from wekagen.measures._workspace import Workspace, shared

_ROUNDING = 1e-6


@shared
def _sphere_centres(work: Workspace) -> Floats:
    """The share of the orders in which each row is the centre of a chosen sphere."""
    times = np.zeros(work.rows)
    for sweep in sweeps(work):
        covers, chosen = sweep.covers, np.zeros(work.rows, bool)
        sizes = np.bitwise_count(covers).sum(axis=1, dtype=np.int64)
        _choose_spheres(covers, sizes, sizes.max(), ~np.zeros(covers.shape[1], np.uint64), chosen)
        times[sweep.order] += chosen
    return times / len(sweeps(work))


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
    points, parents = interpolated(work)
    # By the triangle inequality, most points are nearer to a parent than to any row of another class.
    legs = np.array([np.minimum(np.abs(points - scaled(work)[rows]), 1).sum(axis=1) for rows in parents])
    to_enemy_at_least = (neighbours(work).to_enemy[parents] * (1 - _ROUNDING) - legs).max(axis=0)
    doubtful = np.flatnonzero(to_enemy_at_least <= legs.min(axis=0))
    errors = np.zeros(work.rows)
    if len(doubtful):
        errors[doubtful] = nearest_errors(work, points[doubtful], work.y[doubtful])
    return errors


def _local_sets(work: Workspace) -> Ints:
    sweep = sweeps(work)[0]
    return sweep.local_sets[sweep.order.argsort()]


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
        lambda work: 1 - _local_sets(work).mean() / work.rows,
        by_class=lambda work: 1 - work.class_means(_local_sets(work)) / work.counts,
        limits=PAIRWISE,
        needs=("local sets",),
    ),
)
