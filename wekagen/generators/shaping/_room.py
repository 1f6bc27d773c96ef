"""Where a row may go, and proposals for its next place."""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Attribute, Dataset, Floats, Ints
from wekagen.generators.shaping.incremental import Mask, Tracker
from wekagen.measures import gower_matrix, kernel

DRAWS = 4  # random numbers for each try, besides one for each attribute

_FINE_STEPS = 1024
_FEW_VALUES = 20
_MAX_DECIMALS = 12


class Room(NamedTuple):
    """Where rows may go, in scaled values.

    Attributes
    ----------
    grid, starts
        Attribute j takes the ascending values ``grid[starts[j]:starts[j + 1]]``.
    raw
        The same values in the units of the data.
    pinned
        The cells that stay: missing ones, those of rows with a noisy label, and one holder of each extreme
        and each nominal value, so that scaling and coding stay as they are.
    home, edited
        Where each row began, and whether it has left.
    gap
        No row moves nearer than this to another.
    most_edited
    """

    grid: Floats
    starts: Ints
    raw: Floats
    pinned: Mask
    home: Floats
    edited: Mask
    gap: float
    most_edited: int


def room_of(data: Dataset, columns: Floats, gap: float, edit_share: float) -> Room:
    """For `data`, which lies at `columns`."""
    allowed = [_allowed(column, attribute) for column, attribute in zip(data.X.T, data.features, strict=True)]
    widest = max(map(len, allowed))
    padded = np.column_stack([np.resize(values, widest) for values in allowed])
    scaled = gower_matrix(Dataset.from_codes(padded, np.zeros(widest), data.features, data.class_attribute))
    return Room(
        grid=np.concatenate([scaled[: len(values), j] for j, values in enumerate(allowed)]),
        starts=np.cumsum([0, *map(len, allowed)]),
        raw=np.concatenate(allowed),
        pinned=_pinned(data),
        home=columns.copy(),
        edited=np.zeros(len(data), bool),
        gap=float(gap),
        most_edited=int(edit_share * len(data)),
    )


def _allowed(column: Floats, attribute: Attribute) -> Floats:
    """The values seen and, for a number with many, others between them at the same precision."""
    seen = np.unique(column[~np.isnan(column)])
    if attribute.kind != "numeric" or len(seen) <= _FEW_VALUES:
        return seen if len(seen) else np.zeros(1)
    share = np.linspace(0, 1, _FINE_STEPS)
    between = seen[0] * (1 - share) + seen[-1] * share
    if np.abs(seen).max() < 1e15:
        for decimals in range(_MAX_DECIMALS):
            if np.array_equal(np.round(seen, decimals), seen):
                between = np.round(between, decimals) + 0.0
                break
    return np.union1d(seen, between.clip(seen[0], seen[-1]))


def _pinned(data: Dataset) -> Mask:
    pinned = np.isnan(data.X.T, order="C")
    for j, column in enumerate(data.X.T):
        known = np.flatnonzero(~pinned[j])
        holders = known[np.unique(column[known], return_index=True)[1]]
        pinned[j, holders if data.nominal[j] or len(holders) < 2 else holders[[0, -1]]] = True
    pinned[:, np.isin(np.arange(len(data)), data.provenance.get("noisy_rows", ()))] = True
    return pinned


@kernel
def _nearest_value(grid: Floats, low: int, high: int, value: float) -> float:
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if grid[middle] <= value else (low, middle)
    return grid[low] if value - grid[low] <= grid[high] - value else grid[high]


@kernel
def propose(tracker: Tracker, room: Room, v: int, draws: Floats, t: int) -> None:
    """Set `point` to a new place for row `v`, from line `t` of the random numbers."""
    columns, nominal, point = tracker.columns, tracker.slots.nominal, tracker.point
    kind, pick, amount, attributes = draws[t, 0], draws[t, 1], draws[t, 2], len(nominal)
    anchor = np.int64(pick * len(tracker.y))
    if kind < 0.4 and tracker.near.row[np.int64(kind < 0.2), v] >= 0:  # along the line to a friend or enemy
        anchor = tracker.near.row[np.int64(kind < 0.2), v]
    kept = 2 * amount if kind < 0.4 else amount  # the share of the distance to the anchor that remains
    if 0.5 <= kind < 0.7 or (kind < 0.4 and pick < 0.3):  # as near to the anchor as the gap allows, or nearly
        apart = 1e-300
        for j in range(attributes):
            difference = abs(columns[j, v] - columns[j, anchor])
            apart += difference if difference < 1 else 1.0
        kept = room.gap * (1.02 + 3 * amount * amount * amount) / apart
    for j in range(attributes):
        value, own = columns[j, v], draws[t, DRAWS + j]
        if kind < 0.7:
            if not nominal[j]:
                value = columns[j, anchor] + kept * (value - columns[j, anchor])
            elif own > kept:
                value = columns[j, anchor]
        elif kind < 0.93 and (j == np.int64(pick * attributes) or kind < 0.78):  # one attribute, or all
            if not nominal[j]:
                value += 2 * (own - 0.5) * amount * (amount if kind < 0.78 else 1.5)
            elif kind >= 0.78 or own < amount * amount:
                value = columns[j, np.int64(own * 7919 % 1 * len(tracker.y))]
        if room.pinned[j, v] or kind >= 0.93:
            value = room.home[j, v]
        elif value != columns[j, v]:
            value = _nearest_value(room.grid, room.starts[j], room.starts[j + 1] - 1, value)
        point[j, 0] = value


@kernel
def propose_inward(tracker: Tracker, room: Room, v: int, draws: Floats, t: int) -> None:
    """Set `point` on the way from row `v` to the mean of a class, where one row is near to many."""
    counts, sums, _ = tracker.moments
    label, kept = np.int64(draws[t, 1] * len(counts)), draws[t, 2] * draws[t, 2]
    for j in range(len(tracker.slots.nominal)):
        value = tracker.columns[j, v]
        if not (tracker.slots.nominal[j] or room.pinned[j, v]):
            mean = sums[label, tracker.slots.first[j]] / counts[label]
            value = _nearest_value(
                room.grid, room.starts[j], room.starts[j + 1] - 1, mean + kept * (value - mean)
            )
        tracker.point[j, 0] = value
