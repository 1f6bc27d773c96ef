"""Carrying out a plan: measure and cross-validate whatever is not on the shelf yet."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from wekagen.dataset import Dataset
from wekagen.digests import source_digest, values_digest
from wekagen.errors import InputError
from wekagen.learners import Learner, short_name
from wekagen.progress import progress_bar
from wekagen.study._inputs import Input
from wekagen.study._metrics import METRICS, Score, score
from wekagen.study._predictions import Predictions
from wekagen.study._records import Batch, Dose, Entry, Measured, Outcome, Plan, Protocol, Results, Status
from wekagen.study._run import Done, Run, Treating
from wekagen.study.pool import Failure, Job, Pool
from wekagen.study.storage import Shelf
lazy from wekagen.measures import compute

if TYPE_CHECKING:  # a data class would load even a lazy import that a field names
    from wekagen.measures import Measure

_SCORING = 2  # raise it when a metric's definition changes; stored predictions are then scored again
_LARGE = 50_000  # cells above which a run's folds are shared out, so that no core waits long

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Work:
    """A `Batch` that is still to be done. Measures named in `own_measures` are worked out every time."""

    protocol: Protocol
    inputs: Sequence[Input]
    treatings: Sequence[Treating] = ()
    measures: Sequence[Measure] = ()
    own_measures: frozenset[str] = frozenset()

    def doses(self) -> tuple[Dose, ...]:
        first = [one.entry for one in self.inputs if one.entry.role == self.inputs[0].entry.role]
        impurity = float(np.mean([1 - np.sum(np.square(e.class_counts)) / e.rows**2 for e in first] or 0))
        doses = []
        for treating in self.treatings:
            treatment, level = treating.treatment, treating.level
            doses.append(Dose(treatment.name, level, treatment.phrase, treatment.describe(level, impurity)))
        return tuple(doses)


@dataclass(frozen=True)
class RunResult:
    """A run as it is stored. `scores` are derived from `predictions`, in the way that `scoring` names."""

    status: Status
    cause: str | None = None
    timeout: float | None = None
    seconds: float | None = None
    predictions: bytes = b""
    scoring: str = ""
    scores: dict[str, Score] | None = None
    warning: str | None = None

    def stands(self, timeout: float | None) -> bool:
        """A death or a lack of memory may not happen again, and a higher limit may be enough."""
        if self.status == "timeout":
            return bool(timeout and self.timeout and timeout <= self.timeout)
        return self.status in ("ok", "error")

    def scored(self, entry: Entry, folds: int, chosen: str | None) -> Self:
        """With today's scores for the `chosen` class. It is the same record if it has those already."""
        label, is_chosen = entry.positive(chosen), entry.has_chosen(chosen)
        scoring = values_digest(_SCORING, list(METRICS), label, is_chosen)
        if self.status != "ok" or self.scoring == scoring:
            return self
        positive = entry.classes.index(str(label))
        scores = score(Predictions.unpack(self.predictions), folds, positive, chosen=is_chosen)
        return replace(self, scoring=scoring, scores=scores)


@dataclass(frozen=True)
class _Slot:
    """A run, and its place in its batch."""

    run: Run
    key: str
    entry: int
    dose: int | None
    learner: int
    repeat: int


@dataclass(frozen=True)
class _Share:
    """The tag of a job that runs some of a slot's folds."""

    work: Work
    slot: _Slot
    index: int
    count: int


@dataclass(frozen=True)
class _Measuring:
    """The tag of a job that works out some measures."""

    work: Work
    input: Input
    names: tuple[str, ...]


def carry_out(
    plan: Plan,
    learners: Sequence[Learner],
    works: Mapping[str, Work],
    pool: Pool,
    shelf: Shelf,
    *,
    progress: bool,
) -> Results:
    """Every batch of a plan. A run that fails is an outcome like any other."""
    for learner in learners if METRICS[plan.metric].ranks else ():
        if not learner.card.ranks:
            raise InputError(
                f"{short_name(learner.card.key)} has neither predict_proba nor decision_function, "
                f"so it has no {METRICS[plan.metric].label}. Choose another metric."
            )
    slots = {name: list(_slots(work, learners)) for name, work in works.items()}
    total = sum(len(slots[name]) + len(work.inputs) * bool(work.measures) for name, work in works.items())
    with progress_bar("Evaluating", total, show=progress, unit="job") as bar:
        engine = _Engine(plan, pool, shelf, bar)
        jobs = (job for name, work in works.items() for job in engine.jobs(work, slots[name]))
        for tag, result in pool.run(jobs):
            engine.take(tag, result)
            shelf.flush()
    batches = {name: engine.batch(work, slots[name]) for name, work in works.items()}
    return Results(replace(plan, metrics=tuple(METRICS)), batches)


def check_ran(results: Results, *, subject_only: bool = False) -> None:
    """Raise the cause if no run of the main batch, or none of its subject's, gave a result."""
    plan = results.plan
    outcomes = [one for one in results.main.outcomes if not subject_only or one.learner == plan.subject]
    if all(outcome.status != "ok" for outcome in outcomes):
        who = (
            f"{plan.labels[plan.subject]} failed on every data set"
            if subject_only
            else "No classifier could run"
        )
        raise InputError(f"{who}: {outcomes[0].cause}")


def _slots(work: Work, learners: Sequence[Learner]) -> Iterator[_Slot]:
    protocol = work.protocol
    for i, one in enumerate(work.inputs):
        for dose, treating in [(None, None), *enumerate(work.treatings)]:
            if treating and not treating.treatment.applies(one.entry.numeric, one.entry.attributes):
                continue
            for k, learner in enumerate(learners):
                for repeat in range(protocol.repeats):
                    run = Run(
                        learner, protocol.folds, protocol.seed + repeat, treating, protocol.training_rows
                    )
                    yield _Slot(run, run.key(one.entry.digest), i, dose, k, repeat)


class _Engine:
    """Hands out the jobs that are due, and takes in their results."""

    def __init__(self, plan: Plan, pool: Pool, shelf: Shelf, bar: Any) -> None:
        self._plan, self._pool, self._shelf, self._bar = plan, pool, shelf, bar
        self._results: dict[str, RunResult] = {}  # without their predictions
        self._measured: dict[str, Measured] = {}
        self._begun: set[str] = set()
        self._shares: dict[str, dict[int, Done | Failure]] = defaultdict(dict)
        self._told: set[tuple[int, str]] = set()

    def jobs(self, work: Work, slots: Sequence[_Slot]) -> Iterator[Job]:
        """A data set is loaded only if something is due for it."""
        by_entry = defaultdict(list)
        for slot in slots:
            by_entry[slot.entry].append(slot)
        few = len(work.inputs) * work.protocol.repeats * (1 + len(work.treatings)) < 4 * self._pool.size
        for i, one in enumerate(work.inputs):
            load = cache(one.load)
            if lacking := self._lacking_measures(work, one):
                tag = _Measuring(work, one, tuple(measure.name for measure in lacking))
                yield Job(tag, partial(_measure, load(), lacking, work.protocol.seed))
            elif work.measures:
                self._bar.update()
            parts = self._pool.size if few else 1 + (one.entry.rows * one.entry.attributes > _LARGE)
            shares = np.array_split(range(work.protocol.folds), min(parts, work.protocol.folds))
            for slot in by_entry[i]:
                if not self._is_due(work, slot):
                    self._bar.update()
                    continue
                for index, folds in enumerate(shares):
                    call = partial(slot.run.carry_out, load(), set(folds.tolist()))
                    yield Job(_Share(work, slot, index, len(shares)), call, work.protocol.timeout)

    def _is_due(self, work: Work, slot: _Slot) -> bool:
        if slot.key in self._begun:
            return False
        self._begun.add(slot.key)
        timeout, one = work.protocol.timeout, work.inputs[slot.entry]

        def in_time(cached: RunResult) -> bool:
            return not timeout or (cached.seconds or 0) <= timeout

        known = self._shelf.get(slot.key, RunResult, public=one.public, fits=in_time)
        if not known or not known.stands(timeout):
            return True
        scored = known.scored(one.entry, work.protocol.folds, self._plan.positive)
        if scored is not known:
            self._shelf.put(slot.key, scored)
        self._results[slot.key] = replace(scored, predictions=b"")
        return False

    def _lacking_measures(self, work: Work, one: Input) -> list[Measure]:
        if not work.measures or (key := _measures_key(work, one.entry)) in self._measured:
            return []
        known = self._measured[key] = self._shelf.get(key, Measured, public=one.public) or Measured()
        return [measure for measure in work.measures if measure.name not in known.values]

    def take(self, tag: _Share | _Measuring, result: Any) -> None:
        if isinstance(tag, _Measuring):
            self._take_measures(tag, result)
            self._bar.update()
            return
        shares = self._shares[tag.slot.key]
        shares[tag.index] = result
        if len(shares) == tag.count:
            self._take_run(tag.work, tag.slot, [shares[index] for index in range(tag.count)])
            del self._shares[tag.slot.key]
            self._bar.update()

    def _take_run(self, work: Work, slot: _Slot, shares: list[Done | Failure]) -> None:
        one = work.inputs[slot.entry]
        done = [share for share in shares if isinstance(share, Done)]
        if failure := next((share for share in shares if isinstance(share, Failure)), None):
            result = RunResult(failure.status, failure.cause, work.protocol.timeout)
            self._tell_once(work, slot, failure.status, "failed on", f"{failure.cause} (going on)")
        else:
            if warning := next((share.warning for share in done if share.warning), None):
                self._tell_once(work, slot, "warning", "on a fold of", warning)
            predictions = Predictions.join([share.predictions for share in done])
            result = RunResult(
                "ok", seconds=sum(share.seconds for share in done), predictions=predictions.pack()
            )
            result = replace(result, warning=warning).scored(
                one.entry, work.protocol.folds, self._plan.positive
            )
        self._shelf.put(slot.key, result, public=one.public and result.status == "ok")
        self._results[slot.key] = replace(result, predictions=b"")

    def _tell_once(self, work: Work, slot: _Slot, kind: str, what: str, why: str) -> None:
        """One message of each kind for each learner."""
        if (slot.learner, kind) not in self._told:
            self._told.add((slot.learner, kind))
            self._bar.clear()
            under = f" under {slot.run.treating.treatment.name}" if slot.run.treating else ""
            learner, data = short_name(slot.run.learner.card.key), work.inputs[slot.entry].entry.name
            log.warning("%s %s %s%s: %s", learner, what, data, under, why)

    def _take_measures(self, tag: _Measuring, found: Measured | Failure) -> None:
        key = _measures_key(tag.work, tag.input.entry)
        passing = set(tag.work.own_measures)  # not to be kept
        if isinstance(found, Failure):
            log.warning("%s could not be measured: %s (going on)", tag.input.entry.name, found.cause)
            found = Measured(
                dict.fromkeys(tag.names), dict.fromkeys(tag.names, f"measuring failed: {found.cause}")
            )
            passing |= set(tag.names)
        known = self._measured[key]
        both = self._measured[key] = Measured(known.values | found.values, known.undefined | found.undefined)
        self._shelf.put(
            key, _only(both, [n for n in both.values if n not in passing]), public=tag.input.public
        )

    def batch(self, work: Work, slots: Sequence[_Slot]) -> Batch:
        outcomes = []
        for slot in slots:
            result = self._results[slot.key]
            scores = result.scores or {}
            own = scores.get(self._plan.metric, Score(None, (), None))
            outcomes.append(
                Outcome(
                    slot.entry,
                    slot.dose,
                    slot.learner,
                    slot.repeat,
                    slot.key,
                    result.status,
                    result.cause,
                    result.seconds,
                    {name: one.overall for name, one in scores.items()},
                    own.by_fold,
                    own.training,
                    result.warning,
                )
            )
        entries = tuple(one.entry for one in work.inputs)
        names = [measure.name for measure in work.measures]
        measured = [_only(self._measured[_measures_key(work, entry)], names) for entry in entries if names]
        return Batch(work.protocol, entries, work.doses(), tuple(outcomes), tuple(measured))


def _measures_key(work: Work, entry: Entry) -> str:
    return values_digest("measures", entry.digest, work.protocol.seed, source_digest("measures"))


def _only(measured: Measured, names: Sequence[str]) -> Measured:
    reasons = {name: measured.undefined[name] for name in names if name in measured.undefined}
    return Measured({name: measured.values[name] for name in names}, reasons)


def _measure(data: Dataset, measures: list[Measure], seed: int) -> Measured:
    found = compute(data, measures, seed=seed, threads=1)
    values = {name: None if value is None else float(value) for name, value in found.items()}
    return Measured(values, dict(found.undefined))
