"""The plan of `competence`: a map of measured data sets, and experiments on some of them."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wekagen import io
from wekagen.errors import InputError
from wekagen.files import safe_name
from wekagen.generators.treatments import Treatment, choose_treatments
from wekagen.learners import LearnerRequest, short_name
from wekagen.measures import check_limits
from wekagen.study._engine import Work, carry_out, check_ran
from wekagen.study._generated import for_experiments
from wekagen.study._inputs import Input, check_positive, cut_inputs, read_inputs
from wekagen.study._metrics import Metric, find_metric
from wekagen.study._panel import PanelOrder, each_classifier, try_learners
from wekagen.study._records import Plan, Protocol, Role
from wekagen.study._short import MIN_DATASETS, SHORT_SETS, short_inputs, short_protocol
from wekagen.study._stored import tried_before
from wekagen.study._supplied import built_in, check_supplied, generated, place_of, supply
from wekagen.study._twins import find_twins
from wekagen.study.plans._command import CommandLine
from wekagen.study.plans._measures import MeasureChoice
from wekagen.study.plans._setup import Finished, Setup, finish
from wekagen.study.plans._stress import EXPERIMENT_FOLDS, EXPERIMENT_ROWS, EXPERIMENT_SETS, treatings
from wekagen.study.pool import Pool
from wekagen.study.storage import Folder

DATASETS = 400

_TRAINING_ROWS = 300
_RESERVED = (
    "results.csv",
    "measures.csv",
    "instance-space.csv",
    "rules.json",
    "effects.csv",
    "findings.json",
)

log = logging.getLogger("wekagen")


def default_rivals(metric: Metric) -> list[str]:
    """Without -M, SMO's only confidences are 0 and 1."""
    return ["SMO -M" if metric.ranks else "SMO", "IBk", "RandomForest"]


@dataclass(frozen=True)
class CompetenceOrder:
    """The options of `wekagen.competence`."""

    classifier: Any
    against: Any
    filters: Any
    datasets: int | None
    data: Any
    real: Any
    keep_flagged: bool
    treatments: Any
    measures: Any
    axes: Any
    protocol: Protocol
    reading: io.Reading
    metric: str
    positive: str | None

    @contextmanager
    def run(self, setup: Setup) -> Iterator[Finished]:
        metric, chosen, count = find_metric(self.metric), choose_treatments(self.treatments), self._count()
        measures = MeasureChoice.of(metric.name, self.measures, self.axes)
        order = PanelOrder(self._requests(metric))
        with Pool(setup.jobs, setup.scheduler) as pool:
            given = self._unflagged(self._read(self.data, "map", measures))
            real = self._read(self.real, "real", measures)
            check_positive(self.positive, [*given, *real])
            panel = order.resolve(pool, merge=True, tell=self.against is not None)
            path = setup.folder(safe_name(short_name(panel.cards[0].classifier)))
            _check_outside([*given, *real], path)
            untried = panel.without(tried_before(path))
            try_learners(pool, untried, given, generated=bool(count), timeout=self.protocol.timeout)
            plan = Plan(
                "competence", panel.cards, 0, metric.name, positive=self.positive, versions=panel.versions
            )
            plan = replace(plan, generated=bool(count), bundled=self.real is None, axes=measures.axes)
            plan = self._command(plan, chosen, measures).into(plan)
            with setup.claim(path, self._identity(plan), _RESERVED) as folder:
                inputs = self._gather(count, given, real, folder, pool, progress=setup.progress)
                plan = replace(plan, measures=measures.cards([one.entry for one in inputs]))
                works = self._works(inputs, chosen, measures, folder)
                results = carry_out(plan, panel.learners, works, pool, folder.shelf, progress=setup.progress)
                yield replace(finish(results, folder), learners=panel.learners)
        check_ran(results, subject_only=True)

    def _count(self) -> int:
        """How many data sets to generate."""
        if self.data is None:
            count = DATASETS if self.datasets is None else self.datasets
            check_supplied(count, self.protocol.folds)
            return count
        if not io.several(self.data):
            raise InputError("data is empty. Name some data sets, or leave it out to generate them.")
        if self.datasets is not None:
            raise InputError(
                "--datasets counts generated data sets, and --data replaces them. Give one of the two."
            )
        return 0

    def _requests(self, metric: Metric) -> list[LearnerRequest]:
        rivals = default_rivals(metric) if self.against is None else each_classifier(self.against)
        requests = [LearnerRequest(one) for one in (self.classifier, *rivals)]
        return requests + [LearnerRequest(self.classifier, spec) for spec in io.several(self.filters)]

    def _read(self, given: Any, role: Role, measures: MeasureChoice) -> list[Input]:
        check = partial(check_limits, measures.measures)
        return read_inputs(
            given, role, self.reading, folds=self.protocol.folds, positive=self.positive, check=check
        )

    def _unflagged(self, given: list[Input]) -> list[Input]:
        """A flagged data set describes the search that made it more than any classifier."""
        kept = [one for one in given if self.keep_flagged or not one.entry.flags]
        if given and not kept:
            raise InputError(
                "Their generator flagged all the data sets. To map them anyway, add --keep-flagged."
            )
        if flagged := len(given) - len(kept):
            log.warning(
                "Left out %d data set(s) that their generator flagged; --keep-flagged maps them.", flagged
            )
        return kept

    def _identity(self, plan: Plan) -> dict[str, object]:
        return {
            "command": "competence",
            "--classifier": plan.panel[plan.subject].options,
            "--seed": self.protocol.seed,
            "--folds": self.protocol.folds,
            "data sets": "generated" if plan.generated else "from --data",
        }

    def _gather(
        self, count: int, given: list[Input], real: list[Input], folder: Folder, pool: Pool, *, progress: bool
    ) -> list[Input]:
        """The map's data sets and then the real ones, each with a file in the folder."""
        seed = self.protocol.seed
        folder.drop_generated(but=f"seed {seed}," if count else "none")
        wanted = generated(range(1, count + 1), seed) + (built_in(seed) if self.real is None else [])
        supplied = supply(wanted, folder, pool, progress=progress)
        mapped = supplied[:count] + given
        candidates = [one for one in supplied[count:] if one.entry.rows >= self.protocol.folds] + real
        checks = []
        for one, twin in zip(candidates, find_twins(candidates, mapped), strict=True):
            if twin:
                log.warning("%s cannot check the map: it is on the map, as %s.", one.entry.name, twin.name)
            else:
                checks.append(one)
        return _copied([*mapped, *checks], folder)

    def _works(
        self, inputs: list[Input], chosen: list[Treatment], measures: MeasureChoice, folder: Folder
    ) -> dict[str, Work]:
        seed, protocol = self.protocol.seed, replace(self.protocol, training_rows=_TRAINING_ROWS)
        works = {"main": Work(protocol, inputs, (), measures.measures, measures.own)}
        mapped = [one for one in inputs if one.entry.role == "map"]
        real = [one for one in inputs if one.entry.role == "real"]
        if chosen:
            if self.data is None:
                treated = [
                    mapped[number - 1] for number in for_experiments(seed, EXPERIMENT_SETS, len(mapped))
                ]
            else:
                treated = _evenly(mapped, EXPERIMENT_SETS)
            works["experiments"] = Work(
                replace(self.protocol, folds=min(EXPERIMENT_FOLDS, self.protocol.folds)),
                cut_inputs(treated + real, EXPERIMENT_ROWS, seed, folder.shelf),
                treatings(chosen, 1),
            )
        if len(mapped) >= MIN_DATASETS:
            some = mapped[:SHORT_SETS] if self.data is None else _evenly(mapped, SHORT_SETS)
            samples = short_inputs(some + real, seed, folder.shelf)
            works["short"] = Work(short_protocol(seed, protocol.timeout), samples, (), measures.standard)
        return works

    def _command(self, plan: Plan, chosen: Sequence[Treatment], measures: MeasureChoice) -> CommandLine:
        command = CommandLine("competence")
        command.classifier("--classifier", plan.panel[plan.subject])
        for k in plan.rivals:
            command.classifier("--against", plan.panel[k])
        command.option("--against", None if plan.rivals else "none")
        for card in plan.panel:
            command.option("--filter", card.filter)
        command.option("--datasets", self._count() or None)
        command.data("--data", self.data)
        command.switch("--keep-flagged", self.keep_flagged)
        command.data("--real", self.real)
        command.option("--real", None if self.real is None or io.several(self.real) else "none")
        command.treatments(chosen)
        if measures.own:
            command.cannot("it uses a measure that was registered in Python")
        command.option("--measures", ",".join(measures.extra))
        command.option("--axes", ",".join(measures.axes))
        command.protocol(self.protocol)
        command.reading(self.reading)
        return command


def _evenly(inputs: list[Input], count: int) -> list[Input]:
    """At most `count` from all along the list, since files are often in some order."""
    return [inputs[i] for i in np.linspace(0, len(inputs) - 1, min(count, len(inputs))).astype(int)]


def _check_outside(inputs: Sequence[Input], folder: Path) -> None:
    for source in (one.source for one in inputs):
        if source and source.path and folder.resolve() in source.path.resolve().parents:
            raise InputError(f"{source.label} lies inside the study's folder. Choose another with -o.")


def _copied(inputs: Sequence[Input], folder: Folder) -> list[Input]:
    """The user's data sets, each written to the folder under a name that is safe and its own."""
    taken = {one.entry.name.lower() for one in inputs if not one.source}
    first_with: dict[str, str] = {}
    copied = []
    for one in inputs:
        if one.source:
            entry, label = one.entry, one.source.label
            if (first := first_with.setdefault(entry.digest, label)) != label:
                log.warning("%s holds the same data as %s; both count.", label, first)
            name = stem = safe_name(one.source.stem)
            while name.lower() in taken:
                name = f"{stem}-{len(taken)}" if name == stem else f"{name}_"
            taken.add(name.lower())
            place = place_of(name, entry.role)
            made_from = f"{place}, {entry.digest}"
            kept = folder.find(made_from) or folder.keep(place, io.encode(one.load(), place), made_from)
            family = name if entry.family == label else entry.family
            one = replace(one, entry=replace(entry, name=name, family=family, file=kept.name))
        copied.append(one)
    return copied
