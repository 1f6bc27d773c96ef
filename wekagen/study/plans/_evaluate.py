"""The plans on the user's own files, untouched: `evaluate`, and `compare`, which keeps a folder."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wekagen import io
from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.files import safe_name
from wekagen.study._engine import Work, carry_out, check_ran
from wekagen.study._inputs import Input, each_given, read_inputs
from wekagen.study._metrics import find_metric
from wekagen.study._panel import PanelOrder, with_filters
from wekagen.study._records import Plan, Protocol
from wekagen.study._stored import Stored
from wekagen.study.plans._setup import Finished, Setup, finish
from wekagen.study.pool import Pool
from wekagen.study.storage import scratch_shelf
lazy from wekagen.study.plans._command import CommandLine

_BRIEF_BYTES = 2_000_000  # over all folds


@dataclass(frozen=True)
class EvaluateOrder:
    """The options of `wekagen.evaluate` and `wekagen.compare`."""

    data: Any
    classifiers: Any
    filters: Any
    protocol: Protocol
    reading: io.Reading
    positive: str | None
    metric: str = "balanced_accuracy"

    def evaluate(self, setup: Setup) -> Stored:
        order = PanelOrder(with_filters(self.classifiers, self.filters))
        with self._pool(setup) as pool:
            works = {"main": Work(self.protocol, self._inputs())}
            panel, shelf = order.resolve(pool), scratch_shelf()
            plan = Plan("evaluate", panel.cards, positive=self.positive, versions=panel.versions)
            return Stored(carry_out(plan, panel.learners, works, pool, shelf, progress=setup.progress), shelf)

    @contextmanager
    def compare(self, setup: Setup) -> Iterator[Finished]:
        metric = find_metric(self.metric).name
        order = PanelOrder(with_filters(self.classifiers, self.filters))
        with self._pool(setup) as pool:
            inputs, panel = self._inputs(), order.resolve(pool)
            command = CommandLine("compare")
            command.data(None, self.data)
            command.panel(panel.cards)
            command.option("--repeats", self.protocol.repeats)
            command.protocol(self.protocol)
            command.reading(self.reading)
            plan = command.into(
                Plan("compare", panel.cards, 0, metric, positive=self.positive, versions=panel.versions)
            )
            identity = {"command": "compare", "--seed": self.protocol.seed, "--folds": self.protocol.folds}
            path = setup.folder(f"compare-{data_name(self.data, inputs)}")
            with setup.claim(path, identity, ("results.csv", "experiment.arff")) as folder:
                works = {"main": Work(self.protocol, inputs)}
                results = carry_out(plan, panel.learners, works, pool, folder.shelf, progress=setup.progress)
                check_ran(results)
                yield finish(results, folder)

    def _pool(self, setup: Setup) -> Pool:
        brief = _rough_bytes(self.data) * self.protocol.repeats * self.protocol.folds < _BRIEF_BYTES
        return Pool(setup.jobs, setup.scheduler, brief=brief)

    def _inputs(self) -> list[Input]:
        inputs = read_inputs(
            self.data, "real", self.reading, folds=self.protocol.folds, positive=self.positive
        )
        if not inputs:
            raise InputError("Name at least one data set.")
        return inputs


def data_name(data: Any, inputs: list[Input]) -> str:
    """A word for the user's data, to name a folder by."""
    first, source = each_given(data)[0], inputs[0].source
    is_folder = isinstance(first, str | Path) and Path(first).is_dir()
    return safe_name(Path(first).resolve().name if is_folder or not source else source.stem)


def _rough_bytes(data: Any) -> float:
    """The size of one file or Dataset, known before it is read. Anything else counts as large."""
    given = each_given(data)
    only = given[0] if len(given) == 1 else None
    if isinstance(only, Dataset):
        return 8 * len(only) * len(only.attributes)
    return Path(only).stat().st_size if isinstance(only, str | Path) and Path(only).is_file() else math.inf
