"""The plan of `stress`: a panel under each level of each treatment."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from wekagen import io
from wekagen.digests import describe_object, source_digest, values_digest
from wekagen.errors import InputError, check_count
from wekagen.files import safe_name
from wekagen.generators.treatments import Treatment, choose_treatments
from wekagen.study._engine import Work, carry_out, check_ran
from wekagen.study._generated import for_experiments
from wekagen.study._inputs import check_positive, cut_inputs, read_inputs
from wekagen.study._metrics import find_metric
from wekagen.study._panel import PanelOrder, try_learners, with_filters
from wekagen.study._records import Plan, Protocol
from wekagen.study._run import Treating
from wekagen.study._stored import tried_before
from wekagen.study._supplied import check_supplied, generated, supply
from wekagen.study.plans._command import CommandLine
from wekagen.study.plans._evaluate import data_name
from wekagen.study.plans._setup import Finished, Setup, finish
from wekagen.study.pool import Pool

# An experiment's power comes from its data sets. Every row is tested once for any number of folds.
EXPERIMENT_SETS = 40
EXPERIMENT_ROWS = 250
EXPERIMENT_FOLDS = 3

_RUNS = 5  # a few files are repeated until there are this many cross-validations
_MOST_LEVELS = 20


def treatings(treatments: Sequence[Treatment], levels: int) -> list[Treating]:
    """Evenly spaced levels of each treatment, up to its standard one."""
    standard, built_in = choose_treatments(), source_digest("generators/treatments")
    found = []
    for treatment in treatments:
        own = None if treatment in standard else describe_object(treatment.function).digest
        code = values_digest(built_in, own, treatment.training_only)
        found += [Treating(treatment, step / levels, code) for step in range(1, levels + 1)]
    return found


@dataclass(frozen=True)
class StressOrder:
    """The options of `wekagen.stress`.

    Without `repeats`, those of `protocol` follow from the number of files.
    """

    data: Any
    classifiers: Any
    filters: Any
    treatments: Any
    levels: int
    datasets: int | None
    repeats: int | None
    protocol: Protocol
    reading: io.Reading
    metric: str
    positive: str | None

    @contextmanager
    def run(self, setup: Setup) -> Iterator[Finished]:
        metric, chosen, count = (
            find_metric(self.metric).name,
            choose_treatments(self.treatments),
            self._count(),
        )
        if not chosen:
            raise InputError("Name at least one treatment.")
        check_count("levels", self.levels, 1, _MOST_LEVELS)
        order = PanelOrder(with_filters(self.classifiers, self.filters))
        with Pool(setup.jobs, setup.scheduler) as pool:
            inputs = read_inputs(
                self.data, "real", self.reading, folds=self.protocol.folds, positive=self.positive
            )
            if not (inputs or count):
                raise InputError("data is empty. Name some data sets, or leave it out to generate them.")
            if inputs and not any(
                t.applies(i.entry.numeric, i.entry.attributes) for t in chosen for i in inputs
            ):
                raise InputError(
                    "These treatments need at least two numeric attributes, and at least half of all."
                )
            repeats = math.ceil(_RUNS / (count or len(inputs))) if self.repeats is None else self.repeats
            protocol = replace(self.protocol, repeats=repeats)
            check_positive(self.positive, inputs)
            panel = order.resolve(pool)
            plan = Plan("stress", panel.cards, 0, metric, positive=self.positive, generated=bool(count))
            plan = self._command(plan, chosen, protocol).into(replace(plan, versions=panel.versions))
            path = setup.folder(
                f"stress-{safe_name(plan.labels[0]) if count else data_name(self.data, inputs)}"
            )
            untried = panel.without(tried_before(path))
            try_learners(pool, untried, inputs, generated=bool(count), timeout=protocol.timeout)
            identity = {"command": "stress", "--seed": protocol.seed, "--folds": protocol.folds}
            with setup.claim(path, identity, ("results.csv", "effects.csv", "findings.json")) as folder:
                if count:
                    wanted = generated(for_experiments(protocol.seed, count), protocol.seed)
                    whole = supply(wanted, folder, pool, progress=setup.progress)
                    inputs = cut_inputs(whole, EXPERIMENT_ROWS, protocol.seed, folder.shelf)
                works = {"main": Work(protocol, inputs, treatings(chosen, self.levels))}
                results = carry_out(plan, panel.learners, works, pool, folder.shelf, progress=setup.progress)
                check_ran(results)
                yield finish(results, folder)

    def _count(self) -> int:
        """How many data sets to generate."""
        if self.data is not None:
            if self.datasets is not None:
                raise InputError(
                    "--datasets counts generated data sets, and files replace them. Give one of the two."
                )
            return 0
        count = EXPERIMENT_SETS if self.datasets is None else self.datasets
        check_supplied(count, self.protocol.folds)
        return count

    def _command(self, plan: Plan, chosen: Sequence[Treatment], protocol: Protocol) -> CommandLine:
        command = CommandLine("stress")
        command.data(None, self.data)
        command.panel(plan.panel)
        command.treatments(chosen)
        command.option("--levels", self.levels)
        command.option("--datasets", self._count() or None)
        command.option("--repeats", protocol.repeats)
        command.protocol(protocol)
        command.reading(self.reading)
        return command
