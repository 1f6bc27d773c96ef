"""Measuring one data set, or many files."""

import logging
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count
from wekagen.files import PathLike
from wekagen.io import Reading, find_files, load, load_each, several
from wekagen.measures import Measurements, Names, check_limits, compute, cores, resolve
from wekagen.progress import progress_bar

_ROWS_TO_RUN_ALONE = 3_000  # such a file keeps all cores busy by itself, and may need much memory

log = logging.getLogger("wekagen")


def measure(
    data: Any,
    y: Any = None,
    measures: Names | None = None,
    *,
    seed: int = 1,
    per_class: bool = False,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Measurements:
    """Measure how hard a data set is.

    Parameters
    ----------
    data : path, Dataset, DataFrame or array of shape (rows, attributes)
    y : array of shape (rows,), optional
        The labels, if `data` does not hold them.
    measures : str or sequence of str, optional
        Names, or the groups default, minority, dcol, meta, landmark and all. By default, the 22 measures of
        Lorena et al. (2019).
    seed : int
        For the measures that draw points or folds.
    per_class : bool
        Also give the neighbourhood and linear measures of each class, in ``per_class``.
    jobs : int, optional
        Cores to use; by default, all. The values do not depend on it.
    class_name, encoding, columns
        See `read`.

    Returns
    -------
    Measurements
        A mapping from name to value. An undefined value is None, and ``undefined`` holds its reason.

    Examples
    --------
    >>> wekagen.measure([[0], [1], [3], [4]], ["a", "a", "b", "b"], measures="N1,F1")
    Measurements(N1=0.5, F1=0.1)
    """
    if isinstance(y, str):
        raise InputError(f"y must hold the labels. Did you mean measures={y!r} or class_name={y!r}?")
    chosen = resolve(measures)
    if jobs is not None:
        check_count("jobs", jobs, 1)
    usable = load(data, y, Reading(class_name, encoding, columns))
    _note_weights(usable, usable.name)
    return compute(usable, chosen, seed=seed, threads=jobs, per_class=per_class)


def measure_files(
    paths: PathLike | Iterable[PathLike],
    measures: Names | None = None,
    *,
    seed: int = 1,
    per_class: bool = False,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
) -> dict[Path, Measurements]:
    """Measure files, and the data files in folders, on all cores.

    The options are those of `measure`. A file in a folder that cannot be read, or is past a size limit, is
    reported and passed over; a file named in `paths` raises `InputError`.

    Returns
    -------
    dict
        The measurements of each file, in order.
    """
    chosen = resolve(measures)
    if jobs is not None:
        check_count("jobs", jobs, 1)
    named = several(paths)
    total = len(find_files(named))
    workers = jobs or (cores() if total > 1 else 1)
    results: dict[Path, Measurements] = {}
    running: dict[Path, Future[Measurements]] = {}

    def run(data: Dataset, threads: int | None) -> Measurements:
        return compute(data, chosen, seed=seed, threads=threads, per_class=per_class)

    def collect(*, leave: int) -> None:
        while len(running) > leave:
            oldest = next(iter(running))
            results[oldest] = running.pop(oldest).result()
            bar.update()

    with (
        ThreadPoolExecutor(workers) as pool,
        progress_bar("Measuring", total, show=progress and total > 1) as bar,
    ):
        for path, data in load_each(
            named, Reading(class_name, encoding, columns), check=partial(check_limits, chosen)
        ):
            _note_weights(data, path)
            if workers == 1 or len(data) >= _ROWS_TO_RUN_ALONE:
                collect(leave=0)
                results[path] = run(data, jobs)
                bar.update()
            else:
                running[path] = pool.submit(run, data, 1)
                collect(leave=4 * workers)
        collect(leave=0)
    return results


def _note_weights(data: Dataset, source: object) -> None:
    if (data.weights != data.weights[0]).any():
        log.warning("%s: the measures count every row once, whatever its weight.", source)
