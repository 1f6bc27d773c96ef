"""What a study planned and what it found, as frozen records. A finished study stores one `Results`.

These are part of the stored format: a new field needs a default, and none may be renamed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.errors import check_count, check_number
from wekagen.learners import LearnerCard, labels_of
lazy from wekagen.generators import true_settings
lazy from wekagen.measures import Measure

Role = Literal["map", "real"]
Status = Literal["ok", "error", "timeout", "memory", "crashed"]
Kind = Literal["evaluate", "compare", "stress", "competence"]


@dataclass(frozen=True)
class Protocol:
    """How to cross-validate.

    Attributes
    ----------
    folds, seed, repeats
        The repeats take their seeds from `seed` upwards.
    timeout
        In seconds, for one learner on one data set.
    training_rows
        On how many of its own training rows the first fold's model is scored too.
    """

    folds: int = 10
    seed: int = 1
    repeats: int = 1
    timeout: float | None = None
    training_rows: int = 0

    def __post_init__(self) -> None:
        check_count("folds", self.folds, 2)
        check_count("seed", self.seed, 0, 2**31 - 1)
        check_count("repeats", self.repeats, 1, 10_000)
        if self.timeout is not None:
            check_number("timeout", self.timeout, 0.001, 4e6)
            object.__setattr__(self, "timeout", float(self.timeout))
        for name in ("folds", "seed", "repeats"):  # NumPy's integers cannot be stored
            object.__setattr__(self, name, int(getattr(self, name)))


@dataclass(frozen=True)
class Entry:
    """A data set of a study.

    Attributes
    ----------
    name
    role
        Conclusions are drawn from the "map" sets, and checked on the "real" ones.
    digest, class_name
    file
        Its place in the study's folder, if it is kept there.
    family, method, flags, settings
        What its generator says of it. Other data is a family of its own.
    ancestors
        The digests of the data sets that it was made from, and of theirs; the earliest comes last.
    origin
        A line of credit for a built-in data set.
    attributes, numeric
        How many attributes it has besides the class, and how many of those are not nominal.
    classes, class_counts, minority
    skipped
        The numbers of the file's rows that it leaves out. Rows out of the file's order go by their positions.
    supplied
        Whether it is generated or built in, and so not the user's.
    """

    name: str
    role: Role
    digest: str = ""
    class_name: str = "class"
    file: str | None = None
    family: str = ""
    method: str = "given"
    flags: str = ""
    settings: dict[str, float] = field(default_factory=dict)
    ancestors: tuple[str, ...] = ()
    origin: str | None = None
    attributes: int = 0
    numeric: int = 0
    classes: tuple[str, ...] = ()
    class_counts: tuple[int, ...] = ()
    minority: str | None = None
    skipped: tuple[int, ...] = ()
    supplied: bool = False

    @classmethod
    def of(cls, data: Dataset, name: str, role: Role) -> Self:
        flags, ancestors = data.provenance.get("flags", []), data.provenance.get("ancestors")
        settings = {}
        if data.provenance.get("method"):
            settings = {setting: float(value) for setting, value in true_settings(data).items()}
        return cls(
            name,
            role,
            data.digest,
            data.class_attribute.name,
            family=str(data.provenance.get("family", name)),
            method=str(data.provenance.get("method", "given")),
            flags=" ".join(map(str, flags)) if isinstance(flags, list) else str(flags),
            settings=settings,
            ancestors=tuple(map(str, ancestors)) if isinstance(ancestors, list) else (),
            attributes=len(data.features),
            numeric=int(np.count_nonzero(~data.nominal)),
            classes=tuple(map(str, data.classes)),
            class_counts=tuple(data.class_counts.tolist()),
            minority=str(data.classes[data.minority]),
            skipped=_gaps(data.row_numbers),
        )

    @property
    def rows(self) -> int:
        return sum(self.class_counts)

    @property
    def row_numbers(self) -> Ints:
        return np.delete(np.arange(self.rows + len(self.skipped)), np.array(self.skipped, np.int64))

    @property
    def lineage(self) -> str:
        """The same for a data set and all that were made from it. They are not independent evidence."""
        return self.ancestors[-1] if self.ancestors else self.digest or self.name

    def positive(self, chosen: str | None) -> str | None:
        """The class that recall, precision and the like are of."""
        return chosen if self.has_chosen(chosen) else self.minority

    def has_chosen(self, chosen: str | None) -> bool:
        """The user chooses a class for their own data sets only."""
        return not self.supplied and chosen in self.classes


def _gaps(numbers: Ints) -> tuple[int, ...]:
    in_order = (np.diff(numbers) > 0).all()
    return tuple(np.setdiff1d(np.arange(numbers[-1]), numbers).tolist()) if in_order else ()


@dataclass(frozen=True)
class Dose:
    """A treatment at one level.

    `phrase` names the treatment in a sentence; `meaning` says what this level does.
    """

    treatment: str
    level: float
    phrase: str
    meaning: str


@dataclass(frozen=True)
class MeasureCard:
    """What a study keeps of a `Measure`. A generator's true setting has the role "setting"."""

    name: str
    meaning: str
    role: str = "complexity"
    logarithmic: bool = False
    score_of: tuple[str, ...] = ()
    balanced: bool = False
    spans_map: bool = False

    @classmethod
    def of(cls, measure: Measure, *, spans_map: bool) -> Self:
        known = measure.role, measure.logarithmic, measure.score_of, measure.balanced
        return cls(measure.name, measure.meaning, *known, spans_map)


@dataclass(frozen=True)
class Measured:
    """One data set's measures, and the reason for each that has no value."""

    values: dict[str, float | None] = field(default_factory=dict)
    undefined: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """One run: one cross-validation of one learner on one data set, perhaps treated.

    Attributes
    ----------
    entry, dose, learner, repeat
        Positions in the batch and in the panel. The untouched data has no dose.
    key
        Where its predictions are stored, if they are.
    status, cause, seconds
    scores
        Every metric. Empty if the run failed.
    by_fold, training
        The plan's metric on each fold, and on training rows.
    warning
        The first that the learner gave.
    """

    entry: int
    dose: int | None
    learner: int
    repeat: int
    key: str | None
    status: Status
    cause: str | None = None
    seconds: float | None = None
    scores: dict[str, float | None] = field(default_factory=dict)
    by_fold: tuple[float | None, ...] = ()
    training: float | None = None
    warning: str | None = None


@dataclass(frozen=True)
class Batch:
    """The whole panel on some data sets, untouched and under each dose that applies, by one protocol."""

    protocol: Protocol
    entries: tuple[Entry, ...]
    doses: tuple[Dose, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    measured: tuple[Measured, ...] = ()


@dataclass(frozen=True)
class Plan:
    """What was asked.

    Attributes
    ----------
    kind, panel
    subject
        The position of the learner that the study is about, or that the others are compared with.
    metric, metrics
        The metric of the analysis, and all that were scored.
    positive
        The class that the user chose to score, if any.
    measures, axes
        What is measured, and the two that the user chose for the maps.
    generated, bundled
        Whether wekagen made the map's data sets, and supplied the real ones.
    versions
    command, no_command
        The command that makes the same study in an empty folder, or why there is none.
    """

    kind: Kind
    panel: tuple[LearnerCard, ...]
    subject: int = 0
    metric: str = "balanced_accuracy"
    metrics: tuple[str, ...] = ()
    positive: str | None = None
    measures: tuple[MeasureCard, ...] = ()
    axes: tuple[str, ...] = ()
    generated: bool = False
    bundled: bool = False
    versions: dict[str, str] = field(default_factory=dict)
    command: str | None = None
    no_command: str | None = None

    @property
    def labels(self) -> list[str]:
        return labels_of(self.panel)

    @property
    def rivals(self) -> list[int]:
        """The positions of the other learners that have no filter."""
        return [k for k, card in enumerate(self.panel) if k != self.subject and not card.filter]

    def unfiltered(self, learner: int) -> int:
        """The position of the same classifier without a filter."""
        wanted = self.panel[learner].classifier
        return next(k for k, card in enumerate(self.panel) if card.classifier == wanted and not card.filter)


@dataclass(frozen=True)
class Results:
    """A plan and its batches by name. Every plan has a "main" one.

    `competence` adds its "experiments", and the "short" runs that `recommend` is weighed by.
    """

    plan: Plan
    batches: dict[str, Batch]

    @property
    def main(self) -> Batch:
        return self.batches["main"]

    def failures(self) -> Iterator[tuple[Batch, Outcome]]:
        for batch in self.batches.values():
            yield from ((batch, outcome) for outcome in batch.outcomes if outcome.status != "ok")

    def scores(self, batch: Batch) -> Floats:
        """The plan's metric, of shape (entries, 1 + doses, learners, repeats).

        The untouched data comes first. NaN is a run that failed or a dose that does not apply.
        """
        table = np.full(self._shape(batch), np.nan)
        for outcome in batch.outcomes:
            table[_place(outcome)] = outcome.scores.get(self.plan.metric)
        return table

    def by_fold(self, batch: Batch) -> Floats:
        """The same with a last axis for the folds."""
        table = np.full((*self._shape(batch), batch.protocol.folds), np.nan)
        for outcome in batch.outcomes:
            if outcome.by_fold:
                table[_place(outcome)] = outcome.by_fold
        return table

    def _shape(self, batch: Batch) -> tuple[int, ...]:
        return len(batch.entries), 1 + len(batch.doses), len(self.plan.panel), batch.protocol.repeats


def _place(outcome: Outcome) -> tuple[int, ...]:
    return outcome.entry, 0 if outcome.dose is None else 1 + outcome.dose, outcome.learner, outcome.repeat
