"""`Survey`: a `competence` study's measured and scored data sets, as arrays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekagen.dataset import Floats
from wekagen.study._records import Entry, MeasureCard, Plan, Protocol, Results


@dataclass(frozen=True)
class Survey:
    """One row for each data set. NaN is an undefined measure or a failed run.

    Attributes
    ----------
    plan, protocol, entries
    values : ndarray of shape (data sets, measures)
        In the order of the plan's measures.
    scores, training : ndarray of shape (data sets, learners)
        The plan's metric on the test folds and on training rows.
    by_fold : ndarray of shape (data sets, learners, folds)
    """

    plan: Plan
    protocol: Protocol
    entries: list[Entry]
    values: Floats
    scores: Floats
    training: Floats
    by_fold: Floats

    @classmethod
    def of(cls, results: Results) -> Self:
        plan, batch = results.plan, results.main
        values = np.full((len(batch.entries), len(plan.measures)), np.nan)
        for row, entry, measured in zip(values, batch.entries, batch.measured, strict=True):
            known = measured.values | entry.settings
            row[:] = [known.get(card.name) for card in plan.measures]
        scores, by_fold = results.scores(batch)[:, 0, :, 0], results.by_fold(batch)[:, 0, :, 0]
        training = np.full(scores.shape, np.nan)
        for outcome in batch.outcomes:
            training[outcome.entry, outcome.learner] = outcome.training
        return cls(plan, batch.protocol, list(batch.entries), values, scores, training, by_fold)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def labels(self) -> list[str]:
        return self.plan.labels

    @property
    def subject(self) -> str:
        """The label of the learner that the study is about."""
        return self.labels[self.plan.subject]

    @property
    def measures(self) -> list[str]:
        return [card.name for card in self.plan.measures]

    @property
    def on_map(self) -> NDArray[np.bool_]:
        return np.array([entry.role == "map" for entry in self.entries], dtype=bool)

    @property
    def families(self) -> NDArray[np.str_]:
        return np.array([entry.family for entry in self.entries], dtype=str)

    @property
    def methods(self) -> NDArray[np.str_]:
        return np.array([entry.method for entry in self.entries], dtype=str)

    def card(self, measure: str) -> MeasureCard:
        return self.plan.measures[self.measures.index(measure)]

    def column(self, measure: str) -> Floats:
        return self.values[:, self.measures.index(measure)]

    def take(self, mask: ArrayLike) -> Self:
        rows = np.flatnonzero(mask)
        return replace(
            self,
            entries=[self.entries[i] for i in rows],
            values=self.values[rows],
            scores=self.scores[rows],
            training=self.training[rows],
            by_fold=self.by_fold[rows],
        )

    def shared_means(self) -> tuple[int, Floats]:
        """How many data sets were scored by every learner that scored any, and each one's mean on those."""
        ran = ~np.isnan(self.scores).all(axis=0)
        rows = self.scores[~np.isnan(self.scores[:, ran]).any(axis=1)]
        return len(rows), rows.mean(axis=0) if len(rows) else np.full(len(self.plan.panel), np.nan)
