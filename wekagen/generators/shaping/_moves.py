"""Annealing by moves of single rows, on the incremental measures."""

import copy
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.generators.search import Target, Values
from wekagen.generators.shaping._room import DRAWS, Room, propose, propose_inward, room_of
from wekagen.generators.shaping.incremental import (
    ESTIMATED,
    N3,
    N4,
    TRACKED,
    Snapshot,
    Tracker,
    calibrate,
    estimate,
    freeze,
    lift,
    settle,
    track,
    trackable,
    try_at,
)
from wekagen.measures import kernel

TRIES = 8  # points tried for each lifted row

_SHARES_OF_ROWS = ("F3", "F4", "L2", "N1", "N3", "N4", "T1")
_GAIN = 0.25  # rows


class Aim(NamedTuple):
    """For each tracked measure a goal, a weight and the miss that is close enough; and a ceiling for N3."""

    goals: Floats
    weights: Floats
    enough: Floats
    ceiling: float


class Mover:
    """A data set whose rows move. Attribute types, ranges, precision, labels and missing cells stay.

    Attributes
    ----------
    tracked
        The measures that it follows: those of `measured` that are `trackable`.
    strays
        Whether their values drift from the true ones as rows move, so that it needs `calibrate` often.
    """

    def __init__(self, data: Dataset, measured: Values, gap: float, edit_share: float) -> None:
        self._source = data
        self.tracked = trackable(data, measured)
        self.tracker = track(data, self.tracked)
        self.room = room_of(data, self.tracker.columns, gap, edit_share)
        self._estimates = not set(ESTIMATED).isdisjoint(self.tracked)
        self.strays = self._estimates or "L2" in self.tracked
        numeric = np.flatnonzero(~data.nominal)
        if "N4" in self.tracked and len(numeric) > 2:
            # N4 pairs up rows by their rank in the first number, so a move there draws all its points anew.
            self.room.pinned[numeric[0]] = True
        self.calibrate(measured)

    @property
    def edited(self) -> int:
        """How many rows have moved."""
        return int(self.room.edited.sum())

    def aim_at(self, target: Target, ceiling: float, close: float) -> Aim:
        """The part of `target` that it follows. A miss within `close` is none, nor is one of half a row."""
        aim = Aim(
            np.zeros(len(TRACKED)), np.zeros(len(TRACKED)), np.full(len(TRACKED), close, float), ceiling
        )
        for (name, goal), weight in zip(target.goals.items(), target.weights, strict=True):
            if name not in self.tracked:
                continue
            m = TRACKED.index(name)
            aim.goals[m] = float(goal == "max") if isinstance(goal, str) else goal
            aim.weights[m] = weight
            if name in _SHARES_OF_ROWS:
                aim.enough[m] = max(close, 0.5001 / len(self._source))
        return aim

    def miss(self, aim: Aim) -> float:
        """How far the tracked measures are from the aim together, in rows."""
        return _loss(self.tracker.values, aim) * len(self._source)

    def anneal(
        self, rng: Generator, aim: Aim, moves: int, heat: float, toll: float, gains: int | None = None
    ) -> int:
        """Try up to `moves` points, and return how many were tried.

        `heat` is the temperature and `toll` the gain that editing one more row must bring, both in rows.
        It stops once so many moves were `gains`, or at the aim. Without a toll the rows wander on even there.
        """
        n, lifts = len(self._source), -(-moves // TRIES)
        rows = rng.integers(n, size=lifts)
        edited = np.flatnonzero(self.room.edited)
        if len(edited) > 0.9 * self.room.most_edited:  # few other rows can move now
            rows = np.where(rng.random(lifts) < 0.8, rng.choice(edited, lifts), rows)
        draws = rng.random((lifts * TRIES, DRAWS + len(self._source.features)))
        snapshot = freeze(rng, self.tracker) if self._estimates else None
        standing = self.tracker.values.copy()
        schedule = _Schedule(rows, draws, heat / n, toll / n, gains or len(draws))
        lifted = _anneal(self.tracker, snapshot, self.room, aim, schedule, standing)
        self.tracker.values[:] = standing
        return TRIES * lifted

    def calibrate(self, measured: Values) -> None:
        """Correct the tracked values by the measures of the data as it stands."""
        self.strays |= calibrate(self.tracker, {name: measured[name] for name in self.tracked})

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.tracker = copy.deepcopy(self.tracker)
        twin.room = self.room._replace(edited=self.room.edited.copy())
        return twin

    def dataset(self) -> Dataset:
        """The data as it stands."""
        source, (grid, starts, *_) = self._source, self.room
        values = source.values.copy()
        for j, moved in enumerate((self.tracker.columns != self.room.home)[: len(starts) - 1]):
            places = np.searchsorted(grid[starts[j] : starts[j + 1]], self.tracker.columns[j, moved])
            values[moved, j + (j >= source.class_index)] = self.room.raw[starts[j] + places]
        return replace(source, values=values)


class _Schedule(NamedTuple):
    """The rows to lift, a line of random numbers for each try, and the arguments of `Mover.anneal`."""

    rows: Ints
    draws: Floats
    heat: float
    toll: float
    gains: int


@kernel
def _loss(values: Floats, aim: Aim) -> float:
    """0 at the aim."""
    total = 10 * (values[N3] - aim.ceiling) if values[N3] > aim.ceiling else 0.0
    for m in range(len(values)):
        miss = abs(values[m] - aim.goals[m]) - aim.enough[m]
        if miss > 0:
            total += aim.weights[m] * miss
    return total


@kernel
def _anneal(
    tracker: Tracker, snapshot: Snapshot | None, room: Room, aim: Aim, schedule: _Schedule, standing: Floats
) -> int:
    """Returns how many rows were lifted. `standing` holds the values of the data, and is kept up to date.

    Without a `snapshot`, the estimates are not even compiled.
    """
    rows, draws, heat, toll, gains = schedule
    edited, values, loss = 0, tracker.values, _loss(standing, aim)
    for flag in room.edited:
        edited += flag
    for step in range(len(rows)):
        v = rows[step]
        if (edited >= room.most_edited and not room.edited[v]) or not lift(tracker, v):
            continue
        if snapshot is not None:  # shift the estimates, so that they give the standing values where `v` is
            for j in range(len(tracker.columns)):
                tracker.point[j, 0] = tracker.columns[j, v]
            try_at(tracker, v)
            estimate(snapshot, tracker, v)
            for m in range(N4, len(values)):
                tracker.corrections[m] += standing[m] - values[m]
        for t in range(step * TRIES, (step + 1) * TRIES):
            if loss == 0 and toll > 0:
                return step + 1
            if snapshot is not None and t % TRIES == 0:
                propose_inward(tracker, room, v, draws, t)
            else:
                propose(tracker, room, v, draws, t)
            away = False
            for j in range(len(tracker.columns)):
                away |= tracker.point[j, 0] != room.home[j, v]
            if try_at(tracker, v) < room.gap:
                continue
            if snapshot is not None:
                estimate(snapshot, tracker, v)
            new_loss, newly_edited = _loss(values, aim), int(away) - int(room.edited[v])
            if new_loss > loss - heat * np.log(1 - draws[t, 3]) - toll * newly_edited:
                continue
            settle(tracker, v)
            for m in range(len(values)):
                standing[m] = values[m]
            gains -= (loss - new_loss) * len(tracker.y) > _GAIN
            edited, loss, room.edited[v] = edited + newly_edited, new_loss, away
        if gains <= 0:
            return step + 1
    return len(rows)
