"""`evaluate`."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

from wekagen.api._table import Table
from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count
from wekagen.io import Reading, each_dataset, several
from wekagen.progress import progress_bar
from wekagen.study import METRICS, Job, Pool, Protocol, collect, resolve_panel, validation_jobs

_BRIEF_BYTES = 2_000_000  # over all folds

log = logging.getLogger("wekagen")


def evaluate(
    data: Any,
    classifiers: str | Iterable[str],
    *,
    filters: str | Iterable[str] = (),
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Table:
    """Cross-validate Weka classifiers, all on the folds of Weka's own ``-x folds -s seed``.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list of them
        A folder stands for the data files in it.
    classifiers, filters : str or list of str
        As typed in Weka, such as ``"IBk -K 3"``. Each classifier runs alone and behind each filter, which
        sees the training folds only.
    repeats : int
        Scores are means over this many runs, with seeds from `seed` upwards.
    timeout : float, optional
        Seconds after which a classifier is stopped on one data set.
    jobs, scheduler
        How many cores to use (by default all), or the address of a Dask scheduler.

    Returns
    -------
    Table
        One dict for each data set, classifier and filter. Where ``status`` is not "ok", the scores are None
        and ``cause`` says why.
    """
    protocol = Protocol(folds, seed, timeout)
    check_count("repeats", repeats, 1)
    data = data if isinstance(data, Mapping) else several(data)
    pairs = list(product(several(classifiers), [None, *several(filters)]))
    if not pairs:
        raise InputError("Name at least one classifier.")
    with Pool(jobs, scheduler, brief=_rough_bytes(data) * repeats * folds < _BRIEF_BYTES) as pool:
        loaded = each_dataset(data, Reading(class_name, encoding, columns), check=protocol.check)
        sources = [source for source, _ in loaded]
        if not sources:
            raise InputError("Name at least one data set.")
        schemes = list(dict.fromkeys(resolve_panel(pool, pairs)[0]))
        parts = pool.size if len(sources) * repeats < 4 * pool.size else 1

        def all_jobs() -> Iterator[Job]:
            for i, source in enumerate(sources):
                dataset = source.load()
                for scheme in schemes:
                    for repeat in range(repeats):
                        run = replace(protocol, seed=seed + repeat)
                        yield from validation_jobs((i, scheme, repeat), dataset, scheme, run, parts)

        runs = defaultdict(list)
        with progress_bar("Evaluating", len(sources) * len(schemes) * repeats, show=progress) as bar:
            for (i, scheme, _), record in collect(pool.run(all_jobs())):
                runs[i, scheme].append(record)
                bar.update()
    return Table(
        {"file": source.label, "class": source.class_name, "classifier": scheme.classifier}
        | {"filter": scheme.filter}
        | _mean(runs[i, scheme], f"{scheme.key} failed on {source.label}")
        for i, source in enumerate(sources)
        for scheme in schemes
    )


def _rough_bytes(data: Any) -> float:
    """The size of one file or Dataset, known before it is read. Anything else counts as large."""
    only = next(iter(data)) if len(data) == 1 else None
    if isinstance(only, Dataset):
        return only.values.nbytes
    return Path(only).stat().st_size if isinstance(only, str | Path) and Path(only).is_file() else math.inf


def _mean(runs: list[dict[str, Any]], complaint: str) -> dict[str, Any]:
    numbers = [*METRICS, "seconds"]
    if failed := next((run for run in runs if run["status"] != "ok"), None):
        log.warning("%s: %s", complaint, failed["cause"])
        return dict.fromkeys(numbers) | failed
    columns = {name: [run[name] for run in runs] for name in numbers}
    means = {name: None if None in column else fmean(column) for name, column in columns.items()}
    return means | {"status": "ok", "cause": None}
