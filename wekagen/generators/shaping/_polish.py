"""The second stage of shaping: move single rows to close what is left of the miss."""

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Dataset
from wekagen.generators.search import Judge, Values
from wekagen.generators.shaping._moves import TRIES, Mover

_CLOSE = 5e-4  # the miss at which a measure that does not count rows is left alone
_ROUNDS = 16
_HIGHEST_TOLL = 3.0  # rows
_FEWEST_GAINS = 2
_GAINS_PER_ROW_MISSED = 0.15


class Polisher:
    """Keeps the best data so far, as judged by a full evaluation."""

    def __init__(self, data: Dataset, values: Values, judge: Judge, gap: float, edit_share: float) -> None:
        self.data, self.values, self._judge = data, values, judge
        self._mover = Mover(data, {name: values[name] for name in judge.target.goals}, gap, edit_share)
        self._loss = judge.loss(data, values)
        self._aim = self._mover.aim_at(judge.target, judge.ceiling(data), min(_CLOSE, judge.target.tolerance))

    @property
    def edited(self) -> int:
        """How many rows have moved."""
        return self._mover.edited

    def run(self, rng: Generator, moves: int) -> None:
        """Anneal on the tracked measures. Any others are left to full evaluations."""
        if self._mover.tracked:
            self._anneal(rng, moves)
        if len(self._mover.tracked) == len(self._judge.target.goals):
            return
        while not self._done and self._judge.spent < 1:
            trial = self._mover.copy()
            # Wander, wherever that costs the tracked measures little.
            rows = max(1, round(len(self.data) / 100 * rng.random() ** 2))
            trial.anneal(rng, self._aim, TRIES * rows, heat=float(rng.choice([0.02, 1.0])), toll=0.0)
            self._consider(trial)

    def _anneal(self, rng: Generator, moves: int) -> None:
        """Cool over at most `moves` tries. Values that stray are measured in full after every few gains.

        The toll on a newly edited row falls too, so that the few that may be edited go to the best moves.
        """
        judge, aim, trial = self._judge, self._aim, self._mover.copy()
        tried, checks = 0, max(1, judge.evaluations - judge.used)
        while tried < moves and trial.miss(aim) and not self._done:
            cooling, gains = 1 - tried / moves, None
            if trial.strays:
                left = max(1, judge.evaluations - judge.used)
                cooling = min(cooling, (left - 1) / checks)
                gains = max(_FEWEST_GAINS, round(trial.miss(aim) * max(_GAINS_PER_ROW_MISSED, 2 / left)))
            # Far from the aim, each row that may be edited has to bring more.
            price = min(trial.miss(aim) / (trial.room.most_edited + 1), _HIGHEST_TOLL)
            toll = 0.01 + max(1.2 * cooling**3, price * cooling)
            tried += trial.anneal(rng, aim, moves // _ROUNDS, 0.02 * cooling, toll, gains)
            if trial.strays or tried >= moves or not trial.miss(aim):
                self._consider(trial)
                if judge.spent >= 1:
                    return

    @property
    def _done(self) -> bool:
        target = self._judge.target
        enough = max(0.5001 / len(self.data), min(2 * _CLOSE, target.tolerance))
        return self._loss < 1 and np.abs(target.residuals(self.values)).max() <= enough

    def _consider(self, trial: Mover) -> None:
        data = trial.dataset()
        values = self._judge.measure(data)
        trial.calibrate(values)
        loss = self._judge.loss(data, values)
        toll = 0.02 * (trial.edited - self.edited) / len(data) / len(self._judge.target.goals)
        if loss + toll < self._loss:
            self.data, self.values, self._loss, self._mover = data, values, loss, trial.copy()
