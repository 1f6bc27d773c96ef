"""The second stage of shaping: move single rows to close what is left of the miss."""

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Dataset
from wekagen.generators.search import Judge, Target, Values
from wekagen.generators.shaping._incremental import TRACKED
from wekagen.generators.shaping._moves import TRIES, Aim, Mover

CLOSE = 5e-4  # the miss at which a measure that does not count rows is left alone

_ROUNDS = 16
_COUNTS = ("N1", "N3")


def aim_at(target: Target, rows: int, ceiling: float, close: float = CLOSE) -> Aim:
    """The part of `target` that incremental search can follow."""
    ends: dict[object, float] = {"min": 0.0, "max": 1.0}
    goals = [target.goals.get(name, "min") for name in TRACKED]
    weights = dict(zip(target.goals, target.weights, strict=True))
    return Aim(
        np.array([ends.get(goal, goal) for goal in goals], np.float64),
        np.array([weights.get(name, 0.0) for name in TRACKED]),
        np.array([max(close, 0.5001 / rows) if name in _COUNTS else close for name in TRACKED]),
        ceiling,
    )


def anneal(rng: Generator, mover: Mover, aim: Aim, moves: int) -> None:
    """Cool over at most `moves` tries.

    The toll on a newly edited row falls too, so that the few rows that may be edited go to the best moves.
    """
    for cooling in np.linspace(1, 0, _ROUNDS):
        if mover.anneal(rng, aim, max(1, moves // _ROUNDS), 0.02 * cooling, 0.01 + 1.2 * cooling**3):
            return


class Polisher:
    """Keeps the best data so far, as judged by a full evaluation."""

    def __init__(self, data: Dataset, values: Values, judge: Judge, gap: float, edit_share: float) -> None:
        self.data, self.values, self._judge = data, values, judge
        self._mover = Mover(data, gap, edit_share)
        self._loss = judge.loss(data, values)
        self._aim = aim_at(judge.target, len(data), judge.ceiling(data), min(CLOSE, judge.target.tolerance))

    @property
    def edited(self) -> int:
        """How many rows have moved."""
        return int(self._mover.room.edited.sum())

    def run(self, rng: Generator, moves: int) -> None:
        """Anneal on the incremental measures. What they cannot settle is left to full evaluations."""
        if self._aim.weights.any() and not self._done:
            trial = self._mover.copy()
            anneal(rng, trial, self._aim, moves)
            self._consider(trial)
        while not self._done and self._judge.spent < 1:
            trial = self._mover.copy()
            # Wander, wherever that costs the incremental measures little.
            rows = max(1, round(len(self.data) / 100 * rng.random() ** 2))
            trial.anneal(rng, self._aim, TRIES * rows, heat=rng.choice([0.02, 1.0]), toll=0.0)
            self._consider(trial)

    @property
    def _done(self) -> bool:
        target = self._judge.target
        enough = max(0.5001 / len(self.data), min(2 * CLOSE, target.tolerance))
        return self._loss < 1 and np.abs(target.residuals(self.values)).max() <= enough

    def _consider(self, trial: Mover) -> None:
        data = trial.dataset()
        values = self._judge.measure(data)
        loss = self._judge.loss(data, values)
        toll = 0.02 * (int(trial.room.edited.sum()) - self.edited) / len(data) / len(self._judge.target.goals)
        if loss + toll < self._loss:
            self.data, self.values, self._loss, self._mover = data, values, loss, trial
