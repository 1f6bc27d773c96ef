"""`competence`: the main job, from the panel to the report."""

import logging
import platform
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from wekagen.api._study import Study
from wekagen.bridge import Scheme, short_name
from wekagen.dataset import Dataset, as_dataset
from wekagen.errors import InputError, check_count, unknown
from wekagen.files import PathLike, safe_name
from wekagen.io import Reading, Source, each_dataset, several
from wekagen.measures import GROUPS, Measure, Names, check_limits, resolve, space_measures, study_measures
from wekagen.report import write_study
from wekagen.study import (
    FEWEST_ROWS,
    METRICS,
    Entry,
    Pool,
    Protocol,
    Run,
    Store,
    claim_store,
    fill,
    gather,
    generated_entries,
    generated_files,
    resolve_panel,
    try_panel,
)

RIVALS = ("SMO", "IBk", "RandomForest")
DATASETS = 400
MAX_DATASETS = 50_000

log = logging.getLogger("wekagen")


def competence(
    classifier: str,
    *,
    against: str | Iterable[str] | None = None,
    filters: str | Iterable[str] = (),
    datasets: int | None = None,
    data: Any = None,
    real: Any = None,
    metric: str = "balanced_accuracy",
    measures: Names | None = None,
    axes: str | Sequence[str] | None = None,
    folds: int = 10,
    seed: int = 1,
    timeout: float | None = 600,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    progress: bool = True,
) -> Study:
    """Map on what kind of data a Weka classifier works, and write the study's folder with its report.

    Repeating the call resumes it, and works out only what is new.

    Parameters
    ----------
    classifier : str
        As typed in Weka, such as ``"J48 -M 5"``.
    against : str or list of str, optional
        The rivals; by default SMO, IBk and RandomForest.
    filters : str or list of str
        Each adds `classifier` behind that filter to the panel.
    datasets : int, optional
        How many data sets to generate; 400 by default.
    data, real : path, Dataset, DataFrame, (X, y), or a list or dict of them, optional
        The data sets to map instead of generated ones, and those to check the map on. By default it is
        checked on the four that scikit-learn bundles; pass ``real=[]`` for none.
    metric : {"balanced_accuracy", "accuracy", "kappa", "g_mean", "auc", "f1"}
    measures : optional
        Further measures or groups, your own included, for the rules and the map.
    axes : optional
        Two measures for the figures; by default the two that matter most for each.
    timeout : float or None
        Seconds after which a classifier is stopped on one data set.
    jobs, scheduler
        How many cores to use (by default all), or the address of a Dask scheduler.
    output : path, optional
        The study's folder; by default ``wekagen-`` and the classifier's name.
    force : bool
        Replace a different study in that folder.
    """
    protocol = Protocol(folds, seed, timeout)
    metric = metric.lower().replace("-", "_")
    if metric not in METRICS:
        raise unknown("metric", metric, METRICS)
    count = _count(datasets, data, protocol)
    chosen, axis_names = _measures(metric, measures, axes)
    rivals = RIVALS if against is None else several(against)
    pairs = [
        (classifier, None),
        *((rival, None) for rival in rivals),
        *((classifier, f) for f in several(filters)),
    ]

    def sources(given: Any) -> list[Source]:
        def check(dataset: Dataset) -> None:
            protocol.check(dataset)
            check_limits(chosen, dataset)

        return [
            source for source, _ in each_dataset(given, Reading(class_name, encoding, columns), check=check)
        ]

    with Pool(jobs, scheduler) as pool:
        given, checks = sources(data), sources(real)
        schemes, weka = resolve_panel(pool, pairs)
        schemes = _distinct(schemes, tell=against is not None)
        try_panel(pool, schemes, protocol)
        if real is None:
            checks = sources([dataset for dataset in _bundled() if len(dataset) >= folds])
        folder = Path(output or f"wekagen-{safe_name(short_name(schemes[0].classifier))}")
        entries = _entries(given, checks, folder)
        standard = {measure.name for measure in study_measures(metric)}
        extra = [measure.name for measure in chosen if measure.name not in standard]
        built_in = {measure.name for measure in resolve([group for group in GROUPS if group != "all"])}
        run = Run(schemes, chosen, protocol, weka, frozenset(extra) - built_in)
        options = {"datasets": count or None, "data": data, "real": real, "metric": metric, "folds": folds}
        options |= {"measures": ",".join(extra) or None, "axes": ",".join(axis_names) or None}
        options |= {"seed": seed, "timeout": timeout, "class": class_name, "encoding": encoding}
        options["column"] = [f"{name}={kind}" for name, kind in (columns or {}).items()]
        plan = _plan(run, metric, _command(schemes, options)) | {
            "generated": bool(count),
            "bundled": real is None,
        }
        with claim_store(folder, force=force) as store:
            _settle(store, folder, plan, force=force)
            entries = generated_entries(pool, folder, count, seed, progress=progress) + entries
            if left := {d["name"] for d in store.fact("datasets") or ()} - {entry.name for entry in entries}:
                log.warning(
                    "The report now leaves out %d data set(s) of the last run; their results are kept.",
                    len(left),
                )
            store.put_facts(datasets=fill(store, pool, run, entries, folder, progress=progress), plan=plan)
            study = Study(folder, gather(store))
            written = write_study(folder, study.analysis, axis_names)
            for stale in set(store.fact("written") or ()) - set(written):
                if re.fullmatch(r"(figures|tables)/[\w.-]+", stale):
                    (folder / stale).unlink(missing_ok=True)
            store.put_facts(written=written)
    return study


def _distinct(schemes: list[Scheme], *, tell: bool) -> list[Scheme]:
    first: dict[str, Scheme] = {}
    for scheme in schemes:
        if (same := first.setdefault(scheme.options, scheme)) is not scheme and tell:
            log.warning("%s is left out: it is the same as %s.", short_name(scheme.key), short_name(same.key))
    return list(first.values())


def _count(datasets: int | None, data: Any, protocol: Protocol) -> int:
    """How many data sets to generate."""
    if data is not None:
        if not several(data):
            raise InputError("data is empty. Name some data sets, or leave it out to generate them.")
        if datasets is not None:
            raise InputError(
                "--datasets counts generated data sets, and --data replaces them. Give one of the two."
            )
        return 0
    count = DATASETS if datasets is None else datasets
    check_count("datasets", count, 1, MAX_DATASETS)
    if protocol.folds > FEWEST_ROWS:
        raise InputError(f"Generated data sets have as few as {FEWEST_ROWS} rows. Lower --folds.")
    return count


def _measures(
    metric: str, extra: Names | None, axes: str | Sequence[str] | None
) -> tuple[list[Measure], list[str]]:
    """All that is to be measured, and the names of the axes."""
    chosen = resolve([*study_measures(metric), *(resolve(extra) if extra else ())])
    known = {name.lower(): name for name in ("PC1", "PC2", *(measure.name for measure in chosen))}
    names = []
    for name in map(str.strip, axes.split(",") if isinstance(axes, str) else axes or ()):
        found = [] if name.lower() in known else resolve(name)
        names += [measure.name for measure in found] or [known[name.lower()]]
        chosen = resolve([*chosen, *found])
    if axes and (len(names) != 2 or names[0] == names[1]):
        raise InputError("--axes takes two different measures, as in N1,F1.")
    return chosen, names


def _bundled() -> list[Dataset]:
    from sklearn import datasets

    names = ("iris", "wine", "breast_cancer", "digits")
    return [as_dataset(*getattr(datasets, f"load_{name}")(return_X_y=True), name=name) for name in names]


def _entries(given: list[Source], real: list[Source], folder: Path) -> list[Entry]:
    """Each data set, under a name that is safe and its own."""
    entries = []
    labels: dict[str, str] = {}
    taken: set[str] = set()
    sketches = [_sketch(source.load()) for source in given]
    for role, subfolder, sources in (("map", "datasets", given), ("real", "real", real)):
        for source in sources:
            if source.path and folder.resolve() in source.path.resolve().parents:
                raise InputError(f"{source.label} lies inside the study's folder. Choose another with -o.")
            if role == "real" and (twin := _twin(source, given, sketches)):
                log.warning("%s cannot check the map: it is on the map, as %s.", source.label, twin.label)
                continue
            if (first := labels.setdefault(source.digest, source.label)) != source.label:
                log.warning("%s holds the same data as %s; both count.", source.label, first)
            name = stem = safe_name(source.stem)
            while name.lower() in taken:
                name = f"{stem}-{len(taken)}" if name == stem else f"{name}_"
            taken.add(name.lower())
            entries.append(Entry(name, role, f"{subfolder}/{name}.arff", source.load, copy=True))
    return entries


def _sketch(data: Dataset) -> tuple[bytes, frozenset[int]]:
    def tally(codes: np.ndarray) -> bytes:
        return np.sort(np.unique(codes, return_counts=True)[1]).tobytes()

    columns = zip(data.X.T, data.nominal, strict=True)
    return tally(data.y), frozenset(
        hash(tally(v) if nominal else np.sort(v[v == v]).round(9).tobytes()) for v, nominal in columns
    )


def _twin(source: Source, given: list[Source], sketches: list[tuple[bytes, frozenset[int]]]) -> Source | None:
    """The first of `given` whose class sizes and half the columns agree, whatever the names and the order."""
    sizes, ours = _sketch(source.load())
    for other, (other_sizes, theirs) in zip(given, sketches, strict=True):
        if sizes == other_sizes and 2 * len(ours & theirs) >= max(len(ours), len(theirs)):
            return other
    return None


def _plan(run: Run, metric: str, command: str) -> dict[str, Any]:
    libraries = {name: version(name) for name in ("wekagen", "numpy", "scipy", "scikit-learn")}
    return asdict(run.protocol) | {
        "metric": metric,
        "panel": [asdict(scheme) | {"setting": run.setting(scheme)} for scheme in run.schemes],
        "measures": {measure.name: measure.meaning for measure in run.measures},
        "space": [measure.name for measure in space_measures()],
        "measure_setting": run.measure_setting,
        "versions": {"Weka": run.weka, "Python": platform.python_version(), **libraries},
        "command": command,
    }


def _command(schemes: Sequence[Scheme], options: dict[str, Any]) -> str:
    words = ["wekagen", "competence", "--classifier", schemes[0].classifier]
    for scheme in schemes[1:]:
        words += ["--filter", scheme.filter] if scheme.filter else ["--against", scheme.classifier]
    for name, value in options.items():
        for item in several(value) if (name, str(value)) != ("encoding", "utf-8") else ():
            is_plain = isinstance(item, str | int | float | Path)
            words += [f"--{name}", str(item) if is_plain else "DATA-FROM-PYTHON"]
    return shlex.join(words)


def _settle(store: Store, folder: Path, plan: dict[str, Any], *, force: bool) -> None:
    """Refuse settings that conflict with the folder's study, or with `force` replace it."""
    settings = {
        "--classifier": plan["panel"][0]["options"],
        "--seed": plan["seed"],
        "--folds": plan["folds"],
        "data sets": "generated" if plan["generated"] else "from --data",
    }
    before = store.fact("settings") or {}
    for name, value in before.items():
        if value != settings[name] and not force:
            raise InputError(
                f"{folder} holds a study with {name} {value}, not {settings[name]}. "
                "Choose another folder with -o, or replace the study with --force."
            )
    if before != settings:
        if any(before.get(name) != settings[name] for name in ("--seed", "data sets")):
            for path in generated_files(folder).values():
                path.unlink()
        store.put_facts(settings=settings, plan=None)
