"""`Stored`: a study's results with its predictions, as the rows that users get."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, Self

import numpy as np

from wekagen.errors import InputError, WekagenError
from wekagen.learners import LearnerCard
from wekagen.study._engine import RunResult
from wekagen.study._predictions import TRAINING, Predictions
from wekagen.study._records import Kind, Outcome, Results
from wekagen.study.storage import RESULTS, Shelf, open_store, read_format_1

Row = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """The `results`, and the folder or the shelf that holds their runs."""

    results: Results
    home: Path | Shelf

    @classmethod
    def open(cls, folder: Path, kind: Kind | None = None) -> Self:
        """A finished study of any released format, perhaps of one `kind`. Nothing in its folder changes."""
        with open_store(folder) as store:
            results = Shelf(store).get(RESULTS, Results) or read_format_1(store)
        if results is None:
            raise InputError(f"The study in {folder} is not finished. Repeat its command.")
        if kind not in (None, results.plan.kind):
            raise InputError(
                f"{folder} holds a {results.plan.kind} study. This needs one made by wekagen {kind}."
            )
        return cls(results, folder)

    @property
    def folder(self) -> Path:
        assert isinstance(self.home, Path)
        return self.home

    def summary_rows(self) -> Iterator[Row]:
        """One row for each data set and learner, with the means over the repeats."""
        plan, batch = self.results.plan, self.results.main
        untouched = (outcome for outcome in batch.outcomes if outcome.dose is None)
        for (i, k), group in groupby(untouched, lambda outcome: (outcome.entry, outcome.learner)):
            runs, entry, card = list(group), batch.entries[i], plan.panel[k]
            shown = next((run for run in runs if run.status != "ok"), runs[0])
            row: Row = {"file": entry.name, "class": entry.class_name}
            row |= {"classifier": card.classifier, "filter": card.filter}
            row |= {name: _mean([run.scores.get(name) for run in runs]) for name in plan.metrics}
            row |= {
                "positive": entry.positive(plan.positive),
                "seconds": _mean([run.seconds for run in runs]),
            }
            yield row | {"status": shown.status, "cause": shown.cause}

    def result_rows(self) -> Iterator[Row]:
        """One row for each run, as in results.csv."""
        plan, batch = self.results.plan, self.results.main
        for outcome in batch.outcomes:
            entry = batch.entries[outcome.entry]
            row = self._about(outcome) | {"status": outcome.status}
            row |= {name: outcome.scores.get(name) for name in plan.metrics}
            row |= {"seconds": outcome.seconds, "cause": outcome.cause, "filter": row.pop("filter")}
            row |= {"role": entry.role, "family": entry.family}
            yield row | ({"positive": entry.positive(plan.positive)} if entry.classes else {})

    def measure_rows(self) -> Iterator[Row]:
        """One row for each data set, as in measures.csv."""
        batch = self.results.main
        for entry, measured in zip(batch.entries, batch.measured, strict=False):
            row: Row = {"dataset": entry.name, "role": entry.role, "family": entry.family}
            row |= {
                "method": entry.method,
                "flags": entry.flags,
                "file": entry.file,
                "class": entry.class_name,
            }
            values = measured.values | entry.settings
            row |= {card.name: values.get(card.name) for card in self.results.plan.measures}
            reasons = "; ".join(f"{name}: {why}" for name, why in measured.undefined.items())
            yield row | {"undefined": reasons or None}

    def fold_rows(self) -> Iterator[Row]:
        """Every metric of each fold of each run."""
        for outcome, run in self.runs():
            for fold in range(self.results.main.protocol.folds):
                scores = {name: score.by_fold[fold] for name, score in (run.scores or {}).items()}
                yield self._about(outcome) | {"fold": fold} | scores

    def confusion_rows(self) -> Iterator[Row]:
        """Each cell of each run's confusion matrix. Unclassified rows, if any, are predicted as None."""
        for outcome, run in self.runs():
            entry, table = (
                self.results.main.entries[outcome.entry],
                Predictions.unpack(run.predictions).confusion(),
            )
            for i in np.flatnonzero(entry.class_counts):
                for j, label in enumerate([*entry.classes, None]):
                    if table[i, j] or (label is not None and entry.class_counts[j]):
                        cell = {"actual": entry.classes[i], "predicted": label, "weight": float(table[i, j])}
                        yield self._about(outcome) | cell

    def prediction_rows(self) -> Iterator[Row]:
        """Each row's out-of-fold prediction in each run, in the order of its file."""
        for outcome, run in self.runs():
            entry, about = self.results.main.entries[outcome.entry], self._about(outcome)
            said, numbers, labels = (
                Predictions.unpack(run.predictions),
                entry.row_numbers,
                [*entry.classes, None],
            )
            names = [f"confidence.{label}" for label in entry.classes]
            tested = np.flatnonzero(said.folds != TRAINING)
            for i in tested[np.argsort(said.rows[tested])]:
                row = about | {"row": int(numbers[said.rows[i]]), "fold": int(said.folds[i])}
                row |= {"actual": labels[said.actual[i]], "predicted": labels[said.predicted[i]]}
                confidence = [value if value == value else None for value in said.confidence[i].tolist()]
                yield row | dict(zip(names, confidence, strict=True))

    def runs(self) -> Iterator[tuple[Outcome, RunResult]]:
        """The main batch's runs that gave predictions, scored for the plan's positive class."""
        with self._shelf() as shelf:
            for outcome in self.results.main.outcomes:
                if outcome.status != "ok":
                    continue
                if not (run := shelf.get(outcome.key or "", RunResult)):
                    raise InputError("This study holds no predictions. Repeat its command to make them.")
                entry = self.results.main.entries[outcome.entry]
                yield outcome, run.scored(entry, self.results.main.protocol.folds, self.results.plan.positive)

    @contextmanager
    def _shelf(self) -> Iterator[Shelf]:
        if isinstance(self.home, Shelf):
            yield self.home
        else:
            with open_store(self.home) as store:
                yield Shelf(store)

    def _about(self, outcome: Outcome) -> Row:
        """The columns that say which run a row is of.

        A `competence` study names a learner with its filter.
        """
        plan, batch = self.results.plan, self.results.main
        name, card = batch.entries[outcome.entry].name, plan.panel[outcome.learner]
        if plan.kind == "competence":
            return {"dataset": name, "classifier": card.key, "filter": card.filter}
        row: Row = {"file" if plan.kind == "evaluate" else "dataset": name}
        row |= {"classifier": card.classifier, "filter": card.filter, "repeat": outcome.repeat}
        if batch.doses:
            dose = None if outcome.dose is None else batch.doses[outcome.dose]
            row |= {"treatment": dose and dose.treatment, "level": dose.level if dose else 0.0}
        return row


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None


def tried_before(folder: Path) -> set[LearnerCard]:
    """The learners that gave a result in the study that a folder holds, if it holds one."""
    with suppress(WekagenError), open_store(folder) as store:
        if results := Shelf(store).get(RESULTS, Results):
            return {results.plan.panel[one.learner] for one in results.main.outcomes if one.status == "ok"}
    return set()
