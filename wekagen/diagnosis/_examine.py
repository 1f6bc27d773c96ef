"""`Examination`: all the numbers of a diagnosis."""

import logging
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from wekagen.dataset import Dataset, Ints
from wekagen.diagnosis._attributes import AttributeSignal, Interaction, attribute_signals, best_interaction
from wekagen.diagnosis._columns import clipped_scores
from wekagen.diagnosis._neighbours import KINDS, Kind
from wekagen.diagnosis._plane import Projection, project
from wekagen.diagnosis._rows import Rows, judge_rows
from wekagen.diagnosis._standing import (
    RELATIVE_ERROR,
    Similar,
    TakenMeasures,
    most_similar,
    percentile,
    take_measures,
)
from wekagen.errors import InputError
from wekagen.measures import Workspace

MAX_ROWS = 200_000
MAX_CLASSES = 200
MAX_CELLS = 20_000_000

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class ClassSummary:
    """The rows of one class.

    Attributes
    ----------
    label, rows
    hardness
        Their mean.
    error
        The share of them that the models put in another class.
    mistaken_for
        The class that gets most of those, if there are any.
    kinds
        How many are of each kind.
    """

    label: str
    rows: int
    hardness: float
    error: float
    mistaken_for: str | None
    kinds: dict[Kind, int]


@dataclass(frozen=True, eq=False)
class Examination:
    """Why a data set is hard, and which of its rows are.

    Attributes
    ----------
    data
        The usable data.
    measured, rows, plane
    attributes
        The strongest first.
    interaction
        A pair of attributes that say much more together than apart, if there is one.
    """

    data: Dataset
    measured: TakenMeasures
    rows: Rows
    attributes: list[AttributeSignal]
    interaction: Interaction | None
    plane: Projection

    @property
    def error(self) -> float:
        """The share of the rows that the models put in another class."""
        return float(np.mean(self.rows.predicted != self.data.y))

    @property
    def guessing_error(self) -> float:
        """The error of always naming the largest class."""
        return float(1 - self.data.class_counts.max() / len(self.data))

    @property
    def relative_error(self) -> float:
        return self.error / self.guessing_error

    @property
    def error_percentile(self) -> float | None:
        """The place of `relative_error` among the built-in sets."""
        return percentile(RELATIVE_ERROR, self.relative_error)

    @cached_property
    def percentiles(self) -> dict[str, float | None]:
        """Each measure's place among the built-in sets, from 0 (the easiest) to 100."""
        return {name: percentile(name, value) for name, value in self.measured.values.items()}

    @cached_property
    def similar(self) -> list[Similar]:
        return most_similar(self.percentiles)

    @cached_property
    def hardest_first(self) -> Ints:
        """The positions of the rows, by falling hardness."""
        return np.argsort(-self.rows.hardness, kind="stable")

    @cached_property
    def contradicted(self) -> int:
        """How many rows equal a row of another class in every attribute."""
        cells = np.where(np.isnan(self.data.X), np.inf, self.data.X)
        group = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
        classes_in_group = np.bincount(np.unique(np.column_stack([group, self.data.y]), axis=0)[:, 0])
        return int(np.count_nonzero(classes_in_group[group] > 1))

    @cached_property
    def classes(self) -> list[ClassSummary]:
        """The classes that have rows, in their declared order."""
        summaries = []
        for code in np.flatnonzero(self.data.class_counts):
            members = self.data.y == code
            wrong = self.rows.predicted[members & (self.rows.predicted != code)]
            summary = ClassSummary(
                label=self.data.classes[code],
                rows=int(members.sum()),
                hardness=float(self.rows.hardness[members].mean()),
                error=len(wrong) / int(members.sum()),
                mistaken_for=self.data.classes[np.bincount(wrong).argmax()] if len(wrong) else None,
                kinds={kind: int(np.sum(self.rows.kind[members] == kind)) for kind in KINDS},
            )
            summaries.append(summary)
        return summaries


def examine(
    data: Dataset, *, seed: int = 1, threads: int | None = None, progress: bool = False
) -> Examination:
    """Diagnose `data`, which must be as `Dataset.usable` leaves it. No number depends on `threads`."""
    _check_size(data)
    if np.any(data.weights != data.weights[0]):
        log.warning("%s: the diagnosis counts every row once, whatever its weight.", data.name)
    measured = take_measures(data, seed=seed, threads=threads)
    work = Workspace(data, (), seed, threads)
    signals = attribute_signals(data, work.y)
    interaction = best_interaction(data, work.y, signals)
    with threadpool_limits(1, "blas"):  # its sums would differ with the number of threads
        rows = judge_rows(work, progress=progress)
        plane = project(clipped_scores(data), signals, interaction)
    strongest_first = sorted(signals, key=lambda attribute: -attribute.signal)
    return Examination(data, measured, rows, strongest_first, interaction, plane)


def _check_size(data: Dataset) -> None:
    for count, limit, what, fix in (
        (np.count_nonzero(data.class_counts), MAX_CLASSES, "classes", "Merge some, or check --class"),
        (len(data), MAX_ROWS, "rows", "Diagnose a sample of the rows"),
        (len(data) * len(data.features), MAX_CELLS, "cells", "Use fewer rows or attributes"),
    ):
        if count > limit:
            raise InputError(f"The data has {count:,} {what}, over diagnose's limit of {limit:,}. {fix}.")
