"""Annealing by moves of single rows, on the incremental measures."""

import copy
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Attribute, Dataset, Floats, Ints
from wekagen.generators.shaping._incremental import (
    Mask,
    State,
    lift,
    respan,
    settle,
    track,
    try_at,
)
from wekagen.measures import compute, gower_matrix, kernel

TRIES = 8  # points tried for each lifted row

_DRAWS = 4  # random numbers for each try, besides one for each attribute
_LIFTS_PER_CHECK = 8
_FINE_STEPS = 1024
_FEW_VALUES = 20
_MAX_DECIMALS = 12


class Room(NamedTuple):
    """Where rows may go, in scaled values.

    Attributes
    ----------
    grid, starts
        Attribute j takes the ascending values ``grid[starts[j]:starts[j + 1]]``.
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
    pinned: Mask
    home: Floats
    edited: Mask
    gap: float
    most_edited: int


class Aim(NamedTuple):
    """For each tracked measure a goal, a weight and the miss that is close enough; and a ceiling for N3."""

    goals: Floats
    weights: Floats
    enough: Floats
    ceiling: float


class Mover:
    """A data set whose rows move. Attribute types, ranges, precision, labels and missing cells stay."""

    def __init__(self, data: Dataset, gap: float, edit_share: float) -> None:
        self._source = data
        self.state = track(data)
        allowed = [
            _allowed(column, attribute) for column, attribute in zip(data.X.T, data.features, strict=True)
        ]
        self._raw = np.concatenate(allowed)
        widest = max(map(len, allowed))
        padded = np.column_stack([np.resize(values, widest) for values in allowed])
        scaled = gower_matrix(
            Dataset.from_codes(padded, np.zeros(widest), data.features, data.class_attribute)
        )
        self.room = Room(
            np.concatenate([scaled[: len(values), j] for j, values in enumerate(allowed)]),
            np.cumsum([0, *map(len, allowed)]),
            _pinned(data),
            self.state.columns.copy(),
            np.zeros(len(data), bool),
            float(gap),
            int(edit_share * len(data)),
        )

    def anneal(self, rng: Generator, aim: Aim, moves: int, heat: float, toll: float) -> bool:
        """Try up to `moves` points, and tell whether the aim was reached.

        `heat` is the temperature and `toll` the gain that editing one more row must bring, both in rows.
        Without a toll the rows wander on, even at the aim.
        """
        n = len(self.state.y)
        lifts = -(-moves // TRIES)
        rows = rng.integers(n, size=lifts)
        edited = np.flatnonzero(self.room.edited)
        if len(edited) > 0.9 * self.room.most_edited:  # few other rows can move now
            rows = np.where(rng.random(lifts) < 0.8, rng.choice(edited, lifts), rows)
        draws = rng.random((lifts * TRIES, _DRAWS + len(self.room.starts) - 1))
        if not (toll and aim.weights[1]):
            return _anneal(self.state, self.room, aim, rows, draws, heat / n, toll / n)
        # Where distances tie, N1 is a mean over trees, and the search follows one: correct for the gap.
        gap, done = self._n1_gap(), 0
        while done < lifts:
            some = slice(done, done + _LIFTS_PER_CHECK if gap else lifts)
            shifted = aim._replace(goals=aim.goals - np.eye(len(aim.goals))[1] * gap)
            tries = draws[some.start * TRIES : some.stop * TRIES]
            reached = _anneal(self.state, self.room, shifted, rows[some], tries, heat / n, toll / n)
            before, gap, done = gap, self._n1_gap(), some.stop
            if reached and abs(gap - before) < 1e-9:
                return True
        return False

    def _n1_gap(self) -> float:
        return (compute(self.dataset(), "N1", threads=1)["N1"] or 0.0) - respan(self.state)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state = copy.deepcopy(self.state)
        twin.room = self.room._replace(edited=self.room.edited.copy())
        return twin

    def dataset(self) -> Dataset:
        """The data as it stands."""
        source, (grid, starts, *_) = self._source, self.room
        values = source.values.copy()
        for j, moved in enumerate((self.state.columns != self.room.home)[: len(starts) - 1]):
            places = np.searchsorted(grid[starts[j] : starts[j + 1]], self.state.columns[j, moved])
            values[moved, j + (j >= source.class_index)] = self._raw[starts[j] + places]
        return replace(source, values=values)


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
def _propose(state: State, room: Room, v: int, draws: Floats, t: int) -> None:
    """Set `point` to a new place for row `v`, from line `t` of the random numbers."""
    columns, nominal, point = state.columns, state.moments.nominal, state.point
    kind, pick, amount, attributes = draws[t, 0], draws[t, 1], draws[t, 2], len(nominal)
    anchor = np.int64(pick * len(state.y))
    if kind < 0.4 and state.near.row[np.int64(kind < 0.2), v] >= 0:  # along the line to a friend or enemy
        anchor = state.near.row[np.int64(kind < 0.2), v]
    kept = 2 * amount if kind < 0.4 else amount  # the share of the distance to the anchor that remains
    if 0.5 <= kind < 0.7 or (kind < 0.4 and pick < 0.3):  # as near to the anchor as the gap allows, or nearly
        apart = 1e-300
        for j in range(attributes):
            difference = abs(columns[j, v] - columns[j, anchor])
            apart += difference if difference < 1 else 1.0
        kept = room.gap * (1.02 + 3 * amount * amount * amount) / apart
    for j in range(attributes):
        value, own = columns[j, v], draws[t, _DRAWS + j]
        if kind < 0.7:
            if not nominal[j]:
                value = columns[j, anchor] + kept * (value - columns[j, anchor])
            elif own > kept:
                value = columns[j, anchor]
        elif kind < 0.93 and (j == np.int64(pick * attributes) or kind < 0.78):  # one attribute, or all
            if not nominal[j]:
                value += 2 * (own - 0.5) * amount * (amount if kind < 0.78 else 1.5)
            elif kind >= 0.78 or own < amount * amount:
                value = columns[j, np.int64(own * 7919 % 1 * len(state.y))]
        if room.pinned[j, v] or kind >= 0.93:
            value = room.home[j, v]
        elif value != columns[j, v]:
            value = _nearest_value(room.grid, room.starts[j], room.starts[j + 1] - 1, value)
        point[j, 0] = value


@kernel
def _loss(values: Floats, aim: Aim) -> float:
    """0 at the aim."""
    total = 10 * (values[3] - aim.ceiling) if values[3] > aim.ceiling else 0.0
    for m in range(len(values)):
        miss = abs(values[m] - aim.goals[m]) - aim.enough[m]
        if miss > 0:
            total += aim.weights[m] * miss
    return total


@kernel
def _copy_point(source: Floats, i: int, out: Floats) -> None:
    for j in range(len(source)):
        out[j, 0] = source[j, i]


@kernel
def _anneal(state: State, room: Room, aim: Aim, rows: Ints, draws: Floats, heat: float, toll: float) -> bool:
    edited, loss = 0, -1.0
    for flag in room.edited:
        edited += flag
    for step in range(len(rows)):
        v = rows[step]
        if (edited >= room.most_edited and not room.edited[v]) or not lift(state, v):
            continue
        if loss < 0:
            _copy_point(state.columns, v, state.point)
            try_at(state, v)
            loss = _loss(state.values, aim)
        for t in range(step * TRIES, (step + 1) * TRIES):
            if loss == 0 and toll > 0:
                return True
            _propose(state, room, v, draws, t)
            away = False
            for j in range(len(state.columns)):
                away |= state.point[j, 0] != room.home[j, v]
            if try_at(state, v) < room.gap:
                continue
            bar = loss - heat * np.log(1 - draws[t, 3]) - toll * (int(away) - int(room.edited[v]))
            if _loss(state.values, aim) > bar:
                continue
            settle(state, v)
            edited += int(away) - int(room.edited[v])
            loss, room.edited[v] = _loss(state.values, aim), away
    return loss == 0
