"""`Tracker`: the data, and what each tracked measure keeps about it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.generators.shaping.incremental._moments import Moments, count, fisher_overlap, moments_of
from wekagen.generators.shaping.incremental._near import (
    Near,
    empty_near,
    find_all_near,
    near_with,
    near_without,
    neighbour_shares,
    reach_from,
)
from wekagen.generators.shaping.incremental._planes import fit_planes, share_of_error
from wekagen.generators.shaping.incremental._ranges import Ranges, overlap_shares, ranges_of, reposition
from wekagen.generators.shaping.incremental._slots import Mask, Slots, slot_matrix, slots_of
from wekagen.generators.shaping.incremental._tree import (
    Tree,
    Walk,
    border_share,
    empty_tree,
    span,
    tree_with,
    tree_without,
)
from wekagen.measures import as_columns, gower_matrix, kernel

ESTIMATED = ("N4", "T1", "ClsCoef", "Hubs")
TRACKED = ("F1", "F3", "F4", "L2", "N1", "N2", "N3", *ESTIMATED)
F1, F3, F4, L2, N1, N2, N3, N4, T1, CLSCOEF, HUBS = range(len(TRACKED))

_BY_PAIRS = ("F3", "F4", "L2")
_MOST_CLASSES = 10
_MOST_SLOT_CELLS = 5_000_000
_MOST_ROWS_TO_ESTIMATE = 2000


class Tracker(NamedTuple):
    """The data as `as_columns` lays it out, with its measures' records; the rest is room to work in.

    Attributes
    ----------
    wanted
        Which of `TRACKED` are followed. N2 and N3 always are, since moves and guards need the neighbours.
    others, near_others
        The data without the lifted row.
    point, reach, trial, near_trial, values
        The last try: its place, its distances to the rows, its tree, its neighbours and its measures.
    corrections
        What is added to each value. For L2 and `ESTIMATED`, followed as changes, it is the value itself.
    """

    columns: Floats
    y: Ints
    wanted: Mask
    slots: Slots
    moments: Moments
    ranges: Ranges
    planes: Floats
    tree: Tree
    near: Near
    others: Walk
    near_others: Near
    point: Floats
    reach: Floats
    trial: Tree
    near_trial: Near
    values: Floats
    corrections: Floats


def trackable(data: Dataset, names: Collection[str]) -> list[str]:
    """Those of `names` that can be followed on `data` at a small part of the cost of measuring them."""
    slots = sum(len(attribute.labels) or 1 for attribute in data.features)
    too_large: list[str] = []
    if np.count_nonzero(data.class_counts) > _MOST_CLASSES or slots * len(data) > _MOST_SLOT_CELLS:
        too_large += _BY_PAIRS
    if len(data) > _MOST_ROWS_TO_ESTIMATE:
        too_large += ESTIMATED
    return [name for name in TRACKED if name in names and name not in too_large]


def track(data: Dataset, names: Collection[str]) -> Tracker:
    """Start to follow the measures `names` on a usable data set."""
    points, n = gower_matrix(data), len(data)
    classes, y = np.unique(data.y, return_inverse=True)
    columns, slots = as_columns(points), slots_of(points, data.nominal)
    wanted = np.isin(TRACKED, trackable(data, names))
    sorted_slots = slot_matrix(slots, columns) if wanted[F3] or wanted[F4] else np.empty((0, n))
    sides = len(classes) if wanted[L2] else 0
    tracker = Tracker(
        columns=columns,
        y=y,
        wanted=wanted,
        slots=slots,
        moments=moments_of(slots, columns, y),
        ranges=ranges_of(sorted_slots),
        planes=np.zeros((sides, sides, slots.first[-1] + 1)),
        tree=empty_tree(n),
        near=empty_near(n),
        others=Walk(np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n)),
        near_others=empty_near(n),
        point=np.zeros((len(columns), 1)),
        reach=np.empty(n),
        trial=empty_tree(n),
        near_trial=empty_near(n),
        values=np.zeros(len(TRACKED)),
        corrections=np.zeros(len(TRACKED)),
    )
    find_all_near(columns, y, tracker.reach, tracker.near)
    if wanted[N1]:
        span(columns, tracker.reach, tracker.tree)
    return tracker


def calibrate(tracker: Tracker, measured: Mapping[str, float | None]) -> bool:
    """Make `values` those `measured` on the data as it stands. Tells whether any had strayed."""
    _evaluate(tracker, tracker.tree, tracker.near)
    strayed = False
    for m, name in enumerate(TRACKED):
        value = measured.get(name)
        if value is not None and abs(value - tracker.values[m]) > 1e-9:
            tracker.corrections[m] += value - tracker.values[m]
            tracker.values[m], strayed = value, True
    if tracker.wanted[L2]:
        fit_planes(tracker.slots, tracker.columns, tracker.y, tracker.planes)
    return strayed


@kernel
def lift(tracker: Tracker, v: int) -> bool:
    """Work out the tree and the neighbours of all rows but `v`. False if `v` cannot be moved."""
    columns, reach = tracker.columns, tracker.reach
    if tracker.wanted[N1] and not tree_without(
        columns, v, reach, tracker.tree, tracker.trial, tracker.others
    ):
        return False
    near_without(columns, tracker.y, v, reach, tracker.near, tracker.near_others)
    return True


@kernel
def try_at(tracker: Tracker, v: int) -> float:
    """Set `values` for the lifted row at `point`. Returns the distance from there to the nearest row."""
    columns, point, only = tracker.columns, tracker.point, np.int64(0)
    reach_from(columns, point, only, tracker.reach)
    if tracker.wanted[N1]:
        tree_with(tracker.others, v, tracker.reach, tracker.trial)
    near_with(tracker.y, v, tracker.reach, tracker.near_others, tracker.near_trial)
    _exchange(tracker, v, columns, v, point, only)
    _evaluate(tracker, tracker.trial, tracker.near_trial)
    _exchange(tracker, v, point, only, columns, v)
    friend, enemy = tracker.near_trial.distance[0, v], tracker.near_trial.distance[1, v]
    return friend if friend < enemy else enemy


@kernel
def settle(tracker: Tracker, v: int) -> None:
    """Leave the lifted row at the point last tried. It stays lifted, so it may be tried elsewhere."""
    _exchange(tracker, v, tracker.columns, v, tracker.point, np.int64(0))
    near_with(tracker.y, v, tracker.reach, tracker.near_others, tracker.near)
    for j in range(len(tracker.columns)):
        tracker.columns[j, v] = tracker.point[j, 0]
    for end in range(len(tracker.tree.ends)):
        tracker.tree.ends[end] = tracker.trial.ends[end]
        tracker.tree.lengths[end >> 1] = tracker.trial.lengths[end >> 1]


@kernel
def _exchange(tracker: Tracker, v: int, old: Floats, i: int, new: Floats, k: int) -> None:
    """In the records of F1 to F4 and L2, move row `v` from point `i` of `old` to point `k` of `new`."""
    slots, moments, label = tracker.slots, tracker.moments, tracker.y[v]
    count(moments, slots, label, old, i, -1.0)
    count(moments, slots, label, new, k, 1.0)
    if tracker.wanted[F3] or tracker.wanted[F4]:
        reposition(tracker.ranges, slots, v, new, k)
    if tracker.wanted[L2]:
        tracker.corrections[L2] -= share_of_error(tracker.planes, slots, moments.counts, label, old, i)
        tracker.corrections[L2] += share_of_error(tracker.planes, slots, moments.counts, label, new, k)


@kernel
def _evaluate(tracker: Tracker, tree: Tree, near: Near) -> None:
    y, wanted, values = tracker.y, tracker.wanted, tracker.values
    for m in range(len(values)):
        values[m] = 0.0
    values[F1] = fisher_overlap(tracker.moments, len(y))
    if wanted[F3] or wanted[F4]:
        values[F3], values[F4] = overlap_shares(tracker.ranges, y, len(tracker.moments.counts), wanted[F4])
    if wanted[N1]:
        values[N1] = border_share(y, tree)
    values[N2], values[N3] = neighbour_shares(near)
    for m in range(len(values)):
        values[m] += tracker.corrections[m]
