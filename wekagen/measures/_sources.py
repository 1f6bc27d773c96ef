"""Measuring what users hand in: one table, or many files on all cores."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wekagen.dataset import Dataset
from wekagen.errors import check_count
from wekagen.files import PathLike
from wekagen.io import Reading, find_files, load_each, several
from wekagen.measures._compute import Measurements, compute
from wekagen.measures._limits import check_limits
from wekagen.measures._measure import Measure
from wekagen.measures._workspace import cores
from wekagen.progress import progress_bar

_ROWS_TO_RUN_ALONE = 3_000  # such a file keeps all cores busy by itself, and may need much memory
_WAITING_PER_THREAD = 4

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class MeasureRequest:
    """The measures and options of one call. See `wekagen.measure`."""

    measures: list[Measure]
    seed: int
    per_class: bool
    jobs: int | None

    def __post_init__(self) -> None:
        if self.jobs is not None:
            check_count("jobs", self.jobs, 1)

    def on_data(self, data: Dataset, source: Path | None = None) -> Measurements:
        _note_weights(data, source or data.name)
        return self._compute(data, self.jobs)

    def on_files(
        self, paths: PathLike | Iterable[PathLike], reading: Reading, *, progress: bool
    ) -> dict[Path, Measurements]:
        """Files are read in turn. Small ones are measured side by side, each on one thread."""
        named = several(paths)
        total = len(find_files(named))
        files = load_each(named, reading, check=partial(check_limits, self.measures))
        if total == 1:
            return {path: self.on_data(data, path) for path, data in files}
        workers = self.jobs or cores()
        results: dict[Path, Measurements] = {}
        running: dict[Path, Future[Measurements]] = {}

        def collect(*, leave: int) -> None:
            while len(running) > leave:
                oldest = next(iter(running))
                results[oldest] = running.pop(oldest).result()
                bar.update()

        with (
            ThreadPoolExecutor(workers) as pool,
            progress_bar("Measuring", total, show=progress) as bar,
        ):
            for path, data in files:
                _note_weights(data, path)
                if workers == 1 or len(data) >= _ROWS_TO_RUN_ALONE:
                    collect(leave=0)
                    results[path] = self._compute(data, self.jobs)
                    bar.update()
                else:
                    running[path] = pool.submit(self._compute, data, 1)
                    collect(leave=_WAITING_PER_THREAD * workers)
            collect(leave=0)
        return results

    def _compute(self, data: Dataset, threads: int | None) -> Measurements:
        return compute(data, self.measures, seed=self.seed, threads=threads, per_class=self.per_class)


def _note_weights(data: Dataset, source: object) -> None:
    if (data.weights != data.weights[0]).any():
        log.warning("%s: the measures count every row once, whatever its weight.", source)
