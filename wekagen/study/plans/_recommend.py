"""The plan of `recommend`: measure each of the user's data sets, while a study's learners make short runs.

Nothing is kept: not in the study, and not in the cache. The measures are imported late, so that the workers
start first.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
lazy from joblib import cpu_count

from wekagen import io
from wekagen.dataset import Dataset, Floats
from wekagen.errors import InputError
from wekagen.learners import Learner, LearnerCard
from wekagen.study._at_hand import AtHand
from wekagen.study._engine import Work, carry_out
from wekagen.study._inputs import Input
from wekagen.study._records import Entry, Outcome, Plan, Protocol, Results
from wekagen.study._short import SHORT_FOLDS, short_inputs, short_protocol
from wekagen.study._survey import Clues
from wekagen.study.pool import Pool
from wekagen.study.storage import scratch_shelf
lazy from wekagen.measures import check_limits, compute, resolve, study_measures


@dataclass(frozen=True)
class ShortRun:
    """A learner's `score` in its short run, or else why it `failed` on the data or went `unchecked`."""

    score: float | None = None
    failed: str | None = None
    unchecked: str | None = None


_NOT_ASKED = ShortRun(unchecked="short runs were turned off")


@dataclass(frozen=True)
class Probe:
    """What was found out about one data set. `runs` is in the order of the study's panel.

    `values` are its measures, and `sample_values` those of the sample that the short runs had.
    """

    name: str
    class_name: str
    values: Floats
    sample_values: Floats
    runs: Sequence[ShortRun]

    @property
    def clues(self) -> Clues:
        short = np.array([[run.score for run in self.runs]], np.float64)
        return Clues(self.values[None, :], self.sample_values[None, :], short)


@dataclass(frozen=True)
class RecommendOrder:
    """The options of `wekagen.recommend`."""

    data: Any
    reading: io.Reading
    estimators: Any
    short_runs: bool
    timeout: float | None
    jobs: int | None

    def probe(self, study: Results, held: Sequence[Learner], meanwhile: Callable[[], object]) -> list[Probe]:
        """`held` are the learners that the study ran, if it was made in this process.

        `meanwhile` is called while Java starts and the first file is read.
        """
        plan, seed, probes = study.plan, study.main.protocol.seed, []
        with ThreadPoolExecutor(1) as background, self._runner(plan, seed, held) as runner:
            background.submit(meanwhile)
            gauge = _Gauge(plan, seed)
            for source, data in io.each_dataset(self.data, self.reading, gauge.check):
                whole = Input(Entry.of(data, source.label, "real"), partial(_same, data))
                [sample] = short_inputs([whole], seed, scratch_shelf())
                values = sample_values = background.submit(gauge.measure, data)
                if sample.entry.rows < len(data):
                    sample_values = background.submit(gauge.measure, sample.load())
                runs = runner.run(sample) if runner else [_NOT_ASKED] * len(plan.panel)
                probes.append(
                    Probe(source.label, source.class_name, values.result(), sample_values.result(), runs)
                )
        return probes

    @contextmanager
    def _runner(self, plan: Plan, seed: int, held: Sequence[Learner]) -> Iterator[_Runner | None]:
        """Its workers start at once, and leave a core free for reading and measuring."""
        if not self.short_runs:
            yield None
            return
        protocol, at_hand = short_protocol(seed, self.timeout), AtHand(plan.panel, held, self.estimators)
        spare = min(max(cpu_count() - 1, 1), SHORT_FOLDS)
        with Pool(spare if self.jobs is None else self.jobs, brief=True) as pool:
            yield _Runner(plan, protocol, at_hand, pool)


@dataclass(frozen=True)
class _Runner:
    """Makes the short runs of those of a study's learners that are at hand."""

    plan: Plan
    protocol: Protocol
    at_hand: AtHand
    pool: Pool

    @cached_property
    def _learners(self) -> dict[LearnerCard, Learner]:
        return self.at_hand.find(self.pool)

    def run(self, sample: Input) -> list[ShortRun]:
        if sample.entry.rows < SHORT_FOLDS:
            return [ShortRun(unchecked="the data has too few rows for a short run")] * len(self.plan.panel)
        learners, works = list(self._learners.values()), {"main": Work(self.protocol, [sample])}
        results = carry_out(self.plan, learners, works, self.pool, scratch_shelf(), progress=False)
        outcomes = dict(zip(self._learners, results.main.outcomes, strict=True))
        return [self._read(card, outcomes.get(card)) for card in self.plan.panel]

    def _read(self, card: LearnerCard, outcome: Outcome | None) -> ShortRun:
        if outcome is None and card.typeable:
            return ShortRun(unchecked="it is not installed here with the options that the study ran")
        if outcome is None:
            return ShortRun(unchecked="it was given as a Python object; pass that in `estimators`")
        if outcome.status == "error":
            return ShortRun(failed=outcome.cause)
        if (score := outcome.scores.get(self.plan.metric)) is None:
            return ShortRun(unchecked=outcome.cause or "its short run gave no score")
        return ShortRun(score)


def _same(data: Dataset) -> Dataset:
    return data


class _Gauge:
    """Takes a study's measures, save a generator's settings and the user's own that are not registered."""

    def __init__(self, plan: Plan, seed: int) -> None:
        self._plan, self._seed = plan, seed
        standard = {measure.name: measure for measure in study_measures(plan.metric)}
        self._measures = []
        for card in plan.measures:
            if card.name in standard:
                self._measures.append(standard[card.name])
            elif card.role != "setting":
                with suppress(InputError):
                    self._measures += resolve(card.name)

    def check(self, data: Dataset) -> None:
        check_limits(self._measures, data)

    def measure(self, data: Dataset) -> Floats:
        """In the order of the plan's measures."""
        found = dict(compute(data, self._measures, seed=self._seed))
        return np.array([found.get(card.name) for card in self._plan.measures], np.float64)
