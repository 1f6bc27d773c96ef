"""`Survey`: a `competence` study's measured and scored data sets, as arrays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekagen.dataset import Floats
from wekagen.study._records import Batch, Entry, MeasureCard, Plan, Protocol, Results


@dataclass(frozen=True)
class Clues:
    """What can be known of data sets without their full cross-validation. NaN is what is not known.

    Attributes
    ----------
    values, sample_values : ndarray of shape (data sets, measures)
        The measures of each data set, and of the sample that its short runs had.
    short : ndarray of shape (data sets, learners)
        The plan's metric in the short runs.
    """

    values: Floats
    sample_values: Floats
    short: Floats

    def take(self, rows: NDArray[np.bool_]) -> Self:
        return type(self)(self.values[rows], self.sample_values[rows], self.short[rows])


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
    sample_values, short
        As in `Clues`.
    """

    plan: Plan
    protocol: Protocol
    entries: list[Entry]
    values: Floats
    scores: Floats
    training: Floats
    by_fold: Floats
    sample_values: Floats
    short: Floats

    @classmethod
    def of(cls, results: Results) -> Self:
        plan, batch = results.plan, results.main
        values = _values(plan, batch)
        scores, by_fold = results.scores(batch)[:, 0, :, 0], results.by_fold(batch)[:, 0, :, 0]
        training = np.full(scores.shape, np.nan)
        for outcome in batch.outcomes:
            training[outcome.entry, outcome.learner] = outcome.training
        sample_values, short = values.copy(), np.full(scores.shape, np.nan)
        if samples := results.batches.get("short"):
            row_of = {entry.name: i for i, entry in enumerate(batch.entries)}
            rows = [row_of[entry.name] for entry in samples.entries]
            sample_values[rows], short[rows] = _values(plan, samples), results.scores(samples)[:, 0, :, 0]
        entries = list(batch.entries)
        return cls(plan, batch.protocol, entries, values, scores, training, by_fold, sample_values, short)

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

    @property
    def clues(self) -> Clues:
        return Clues(self.values, self.sample_values, self.short)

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
            sample_values=self.sample_values[rows],
            short=self.short[rows],
        )

    def shared_means(self) -> tuple[int, Floats]:
        """How many data sets were scored by every learner that scored any, and each one's mean on those."""
        ran = ~np.isnan(self.scores).all(axis=0)
        rows = self.scores[~np.isnan(self.scores[:, ran]).any(axis=1)]
        return len(rows), rows.mean(axis=0) if len(rows) else np.full(len(self.plan.panel), np.nan)


def _values(plan: Plan, batch: Batch) -> Floats:
    values = np.full((len(batch.entries), len(plan.measures)), np.nan)
    for row, entry, measured in zip(values, batch.entries, batch.measured, strict=True):
        known = measured.values | entry.settings
        row[:] = [known.get(card.name) for card in plan.measures]
    return values
