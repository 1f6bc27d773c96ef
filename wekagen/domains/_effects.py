"""What each treatment does to each learner. Every comparison is paired: same rows, folds and seeds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._statistics import Paired, over_datasets, over_folds
from wekagen.study import Batch, Dose, Results

WORTH = 0.015  # the least difference that is worth a sentence

Cell = tuple[Dose | None, int]  # a dose, or None for the untouched data, and a learner's position


@dataclass(frozen=True)
class Effect:
    """One learner under one dose: its mean `score`, and its `change` from the untouched data."""

    dose: Dose
    learner: int
    score: float
    change: Paired

    @property
    def untouched(self) -> float:
        return self.score - self.change.mean


@dataclass(frozen=True)
class Recovery:
    """What a filter wins back under one dose.

    Attributes
    ----------
    dose, learner
        `learner` is the one behind the filter.
    loss
        What the dose costs the same classifier without the filter.
    gain, untouched_gain
        What the filter adds under the dose, and on the untouched data.
    """

    dose: Dose
    learner: int
    loss: float
    gain: Paired
    untouched_gain: float

    @property
    def share(self) -> float | None:
        """Of the loss; None where there is hardly any."""
        return self.gain.mean / self.loss if self.loss >= WORTH else None


class Experiment:
    """Some of a batch's data sets, under a `name` such as "generated", "real" or one file's."""

    def __init__(self, name: str, results: Results, batch: Batch, scores: Floats, by_fold: Floats) -> None:
        self.name, self.plan, self.batch = name, results.plan, batch
        self._results, self._scores, self._by_fold = results, scores, by_fold
        self._columns = {dose: column for column, dose in enumerate([None, *batch.doses])}
        self._lineages = np.unique([entry.lineage for entry in batch.entries], return_inverse=True)[1]

    @classmethod
    def of(cls, name: str, results: Results, batch: Batch) -> Experiment:
        return cls(name, results, batch, results.scores(batch).mean(axis=3), results.by_fold(batch))

    def take(self, name: str, members: Sequence[int]) -> Experiment:
        rows = list(members)
        batch = Batch(self.batch.protocol, tuple(self.batch.entries[i] for i in rows), self.batch.doses)
        return Experiment(name, self._results, batch, self._scores[rows], self._by_fold[rows])

    def __len__(self) -> int:
        return len(self.batch.entries)

    @property
    def pools_sets(self) -> bool:
        """Whether it is a kind of data, and not one named file."""
        return self.name in ("generated", "given", "real")

    @property
    def standard_doses(self) -> list[Dose]:
        return [dose for dose in self.batch.doses if dose.level == 1]

    def means(self, cells: Sequence[Cell]) -> list[float] | None:
        """Each cell's mean score on the data sets that have all of them. Sets of one lineage count as one."""
        table = np.column_stack([self._scores[:, self._columns[dose], k] for dose, k in cells])
        complete = np.asarray(~np.isnan(table).any(axis=1))
        return [float(self._by_lineage(c, complete).mean()) for c in table.T] if complete.any() else None

    def contrast(self, weights: Mapping[Cell, float]) -> Paired | None:
        """A weighted sum of cells. Its interval is over the data sets, or over the folds of a single one."""
        values = sum(w * self._scores[:, self._columns[dose], k] for (dose, k), w in weights.items())
        values = np.asarray(values)
        known: np.ndarray = np.logical_not(np.isnan(values))
        if not known.any():
            return None
        independent = self._by_lineage(values, known)
        if len(independent) > 1:
            return over_datasets(independent, int(known.sum()))
        folds = sum(w * self._by_fold[known, self._columns[dose], k] for (dose, k), w in weights.items())
        differences = np.mean(folds, axis=0).ravel()
        return over_folds(differences, self.batch.protocol.folds, mean=independent[0], count=int(known.sum()))

    def _by_lineage(self, values: Floats, known: np.ndarray) -> Floats:
        sizes = np.bincount(self._lineages[known])
        return np.asarray(np.bincount(self._lineages[known], values[known])[sizes > 0] / sizes[sizes > 0])

    def effect(self, dose: Dose, learner: int) -> Effect | None:
        """None where the dose applies to no data set, or the learner always failed.

        That is not an effect of zero.
        """
        change = self.contrast({(dose, learner): 1, (None, learner): -1})
        means = self.means([(dose, learner), (None, learner)])
        return Effect(dose, learner, means[0], change) if change and means else None

    def effects(self) -> Iterator[Effect]:
        for dose in self.batch.doses:
            yield from filter(None, (self.effect(dose, k) for k in range(len(self.plan.panel))))

    def difference(self, dose: Dose, learner: int, rival: int) -> Paired | None:
        """The learner's effect minus the rival's."""
        return self.contrast({(dose, learner): 1, (None, learner): -1, (dose, rival): -1, (None, rival): 1})

    def recoveries(self) -> Iterator[Recovery]:
        filtered = [k for k, card in enumerate(self.plan.panel) if card.filter]
        for dose in self.batch.doses:
            for k in filtered:
                plain = self.plan.unfiltered(k)
                gain = self.contrast({(dose, k): 1, (dose, plain): -1})
                if gain and (means := self.means([(None, plain), (dose, plain), (None, k), (dose, k)])):
                    untouched, treated, untouched_filtered, _ = means
                    yield Recovery(dose, k, untouched - treated, gain, untouched_filtered - untouched)
