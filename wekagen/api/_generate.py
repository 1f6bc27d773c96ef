"""`generate`: one data set to order."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from wekagen import generators, io
from wekagen.dataset import Dataset
from wekagen.errors import InputError, unknown
from wekagen.files import PathLike, check_output
from wekagen.generators import FOR_REAL_DATA, KNOBS, PLANAR, Generated, Recipe, Target, TargetLike
from wekagen.io import Reading, each_dataset, several
from wekagen.measures import Names, compute

LIKE_MEASURES = ("F1", "L2", "N1", "N2", "N3")
LIKE_TOLERANCE = 0.02

_METHODS = {"shape": ("edit_share", "tune"), "select": ("min_rows", "population"), "evolve": ("setting",)}
_HELD = ("rows", "minority")
_MOVED_BY = {"minority": ("C1", "C2", "meta.SI4"), "rows": ("T2", "T3", "dcol.T2")}

log = logging.getLogger("wekagen")


def generate(
    target: TargetLike | None = None,
    *,
    like: Any = None,
    source: Any = None,
    method: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    seed: int = 1,
    measures: Names | None = None,
    evaluations: int | None = None,
    tolerance: float | None = None,
    anti_learning: bool = False,
    edit_share: float | None = None,
    tune: str | Iterable[str] | None = None,
    min_rows: int | None = None,
    population: int | None = None,
    setting: str | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
    **options: Any,
) -> Dataset:
    """Make a data set from a family or from real data, with the complexity that you ask for.

    Parameters
    ----------
    target : mapping or str, optional
        A number, "min" or "max" for each measure: ``{"N1": 0.3}`` or ``"N1=0.3,F1=max"``.
    like : path, Dataset, DataFrame or (X, y), optional
        Instead of a target: take the size, column types, class balance and `measures` of this data.
    source : path, Dataset, DataFrame or (X, y), optional
        Real data to start from (``--from``). For "evolve", a folder or a list is the first population.
    method : {"shape", "select", "evolve"}, default "shape"
        Tune the distribution and move rows; keep a subset of the rows; or breed whole data sets.
    output : path, optional
        Also write the data there, and measure it again from that file.
    measures : names, optional
        What `like` copies; by default F1, L2, N1, N2 and N3.
    evaluations : int, optional
        The most data sets that the search measures in full.
    tolerance : float, optional
        The largest miss that is a hit: 0.01, or 0.02 with `like`.
    anti_learning : bool
        Allow data on which nearest neighbours do worse than chance.
    edit_share, tune : optional
        For "shape": the largest share of rows that move singly (0.2), and the knobs that may turn (all that
        you do not set).
    min_rows, population : int, optional
        For "select": the fewest rows to keep, and the size of NSGA-II's population.
    setting : {"focused", "paper"}, optional
        For "evolve".
    **options
        The fields of `wekagen.generators.Recipe`: family, rows, attributes, classes, minority, noise,
        missing, nominal, irrelevant, distribution and others. What you set is held exactly.

    Returns
    -------
    Dataset
        Its ``provenance`` holds the ``command`` that makes it again and, after a search, ``target``,
        ``achieved``, ``drift``, ``flags`` and ``missed``. After a miss it is the closest data set found,
        and a warning says so.

    Examples
    --------
    >>> hard = wekagen.generate({"N1": 0.5}, rows=500, seed=1)
    >>> hard.provenance["achieved"]
    {'N1': 0.5}
    """
    options = recipe_options(options)
    own: dict[str, Any] = {
        "edit_share": edit_share,
        "tune": tune,
        "min_rows": min_rows,
        "population": population,
        "setting": setting,
    }
    if target is None and like is None:
        searching = {"method": method, "evaluations": evaluations, "tolerance": tolerance}
        refuse(own | searching | {"anti_learning": anti_learning or None}, "needs --target or --like")
    if like is None:
        refuse({"measures": measures}, "needs --like")
    elif target is not None:
        raise InputError("--like sets the target itself. Give either --target or --like.")
    method = method or "shape"
    own = method_options(method, _METHODS, own)
    aim = None if target is None else Target.of(target, tolerance)
    if output is not None:
        io.output_format(check_output(output, force=force))

    reading = Reading(class_name, encoding, columns)
    sources, origin = load_sources(source, reading)
    if len(sources) > 1 and method != "evolve":
        raise InputError(
            f"--from names {len(sources)} data sets, but only evolve starts from several. Name one."
        )
    if like is not None:
        aim, described = _described(like, measures, tolerance, reading)
        options = (_defaults(described, method, options) if not sources else {}) | options
    if aim is not None:
        for contradiction in aim.contradictions():
            log.warning("%s Looking for the closest data set.", contradiction)

    search: dict[str, Any] = {
        "seed": seed,
        "evaluations": evaluations,
        "anti_learning": anti_learning,
        "progress": progress,
    }
    if aim is None:
        data = as_data(start_from(sources, options, seed))
        if sources:
            command = generators.command(origin | options | {"seed": seed})
            data = replace(data, provenance={**data.provenance, "method": "derived", "command": command})
        if output is not None:
            io.write(data, output, force=force)
        return data
    if method == "shape":
        start = start_from(sources, options, seed)
        own["tune"] = free_knobs(tune, start, options, aim.goals)
        result = generators.shape(start, aim, origin=origin | options if sources else None, **own, **search)
    elif method == "select":
        start, held = selection_source(sources, options, seed)
        result = generators.select(start, aim, origin=origin | options, **held, **own, **search)
    else:
        sizes = {name: options.pop(name, None) for name in (*_HELD, "attributes")}
        if options.get("classes") == 2:
            del options["classes"]
        refuse(options, "does not apply to evolve, which makes numeric data of two classes")
        result = generators.evolve(sources or None, aim, origin=origin, **sizes, **own, **search)
    if output is not None:
        result = written(result, aim, output, force=force, seed=seed)
    for warning in result.warnings:
        if warning not in aim.contradictions():
            log.warning("%s", warning)
    return result.data


def recipe_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, in a fixed order. Each must be a field of `Recipe`."""
    known = [field.name for field in fields(Recipe)]
    for name in options:
        if name not in known:
            raise unknown("option", name, known)
    if options.get("proportions") is not None and options.get("classes") is None:
        options = {**options, "classes": np.size(options["proportions"])}
    return {name: options[name] for name in known if options.get(name) is not None}


def refuse(options: Mapping[str, Any], why: str) -> None:
    """Refuse the first option that is set: ignoring it would mislead."""
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name.replace('_', '-')} {why}.")


def method_options(
    method: str, methods: Mapping[str, Iterable[str]], options: Mapping[str, Any]
) -> dict[str, Any]:
    """The options that are set, all of which must belong to `method`."""
    if method not in methods:
        raise unknown("method", method, methods)
    for other, names in methods.items():
        if other != method:
            refuse({name: options[name] for name in names}, f"belongs to --method {other}")
    return {name: value for name, value in options.items() if value is not None}


def load_sources(source: Any, reading: Reading) -> tuple[list[Dataset], dict[str, Any]]:
    """The usable data sets, and the options that name them in a command."""
    if source is None:
        return [], {}
    sources = [data for _, data in each_dataset(source, reading)]
    if not sources:
        raise InputError("source is empty. Give a data set, or leave it out.")
    paths = [
        os.fspath(item) if isinstance(item, str | os.PathLike) else "SOURCE.arff" for item in several(source)
    ]
    return sources, {
        "source": paths,
        "class_name": reading.class_name,
        "encoding": None if reading.encoding == "utf-8" else reading.encoding,
        "columns": dict(reading.columns) if reading.columns else None,
    }


def start_from(sources: list[Dataset], options: Mapping[str, Any], seed: int) -> Recipe | Dataset:
    """The recipe of `options`, or the first source altered to meet them."""
    if not sources:
        planar = {"attributes": 2} if options.get("family") in PLANAR else {}
        return Recipe(**{**planar, **options, "seed": seed})
    synthetic = {name: value for name, value in options.items() if name not in FOR_REAL_DATA}
    refuse(synthetic, "describes synthetic data, so it does not go with --from")
    return generators.derive(sources[0], seed=seed, **options)


def as_data(start: Recipe | Dataset) -> Dataset:
    return generators.make(start) if isinstance(start, Recipe) else start


def selection_source(
    sources: list[Dataset], options: Mapping[str, Any], seed: int
) -> tuple[Dataset, dict[str, Any]]:
    """The data to select from, and the size and balance to hold. A family supplies twice the rows."""
    held = {name: options.get(name) for name in _HELD}
    rest = {name: value for name, value in options.items() if name not in _HELD}
    if not sources:
        rest = {**options, "rows": 2 * Recipe(**options).rows}
    return as_data(start_from(sources, rest, seed)), held


def free_knobs(
    tune: str | Iterable[str] | None, start: Recipe | Dataset, fixed: Iterable[str], measures: Iterable[str]
) -> list[str] | None:
    """The knobs named, or else those that the user has not set. Size and balance turn only if they must."""
    if tune is not None:
        names = [name.strip() for name in tune.split(",")] if isinstance(tune, str) else list(tune)
        return [name for name in names if name != "none"]
    if not isinstance(start, Recipe):
        return None
    needed = [knob for knob, moved in _MOVED_BY.items() if set(moved) & set(measures)]
    fixed = {*fixed, *(["minority"] if start.proportions else [])}
    return [knob for knob in (*KNOBS, *needed) if knob not in fixed]


def written(result: Generated, target: Target, path: PathLike, *, force: bool, seed: int) -> Generated:
    """Write the data and read it back. If the format changed anything, measure what the file holds."""
    data = result.data
    io.write(data, path, force=force)
    again = io.load(path, reading=Reading(data.class_attribute.name))
    if again.digest == data.digest:
        return result
    return generators.assess(again, target, data.provenance, seed=seed)


def _described(
    like: Any, measures: Names | None, tolerance: float | None, reading: Reading
) -> tuple[Target, dict[str, Any]]:
    """The target and the shape of the data to imitate."""
    models, _ = load_sources(like, reading)
    if len(models) > 1:
        raise InputError(f"--like takes one data set, not {len(models)}.")
    values = compute(models[0], LIKE_MEASURES if measures is None else measures)
    for name, reason in values.undefined.items():
        raise InputError(f"{models[0].name} has no {name}: {reason}. Choose other --measures.")
    goals = {name: float(f"{value:.5g}") for name, value in values.items()}
    return Target.of(goals, LIKE_TOLERANCE if tolerance is None else tolerance), generators.options_like(
        models[0]
    )


def _defaults(described: dict[str, Any], method: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a model's shape that the method can use and the user has not overruled."""
    if method == "evolve":
        minority = described["proportions"][0] / described["rows"]
        return {name: described[name] for name in ("rows", "attributes", "classes")} | {"minority": minority}
    overruled = {"proportions"} if given.keys() & {"classes", "minority"} else set()
    return {name: value for name, value in described.items() if name not in overruled}
