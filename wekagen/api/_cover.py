"""`cover`: data sets for every reachable cell of a measurement space."""

import html
import logging
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wekagen import generators, report
from wekagen.api._generate import (
    free_knobs,
    load_sources,
    method_options,
    recipe_options,
    selection_source,
    start_from,
    written,
)
from wekagen.api._table import Table
from wekagen.dataset import Dataset
from wekagen.errors import InputError, WekagenError, check_count
from wekagen.files import PathLike, csv_text, write_file
from wekagen.generators import FAMILIES, AxesLike, Budget, Coverage, Grid
from wekagen.io import Reading, each_dataset
from wekagen.measures import compute

_METHODS = {"map": ("edit_share", "tune"), "emogen": ("min_rows", "population")}
_FAMILIES = FAMILIES[:4]
_ROWS = 300
_CELL_FILE = re.compile(r"cell(-\d+){2,3}\.arff")

log = logging.getLogger("wekagen")


@dataclass(frozen=True, eq=False, repr=False)
class Cover:
    """The filled cells of a space.

    Attributes
    ----------
    grid
    datasets
        One for each filled cell, by file name.
    table
        For each, its ``file``, measures, drift on halves, ``flags``, ``family`` and ``edited_rows``.
    figure
        The picture, as a Vega-Lite specification.
    """

    grid: Grid
    datasets: dict[str, Dataset]
    table: Table
    figure: dict[str, Any]

    @property
    def summary(self) -> dict[str, Any]:
        """How many cells there are, how many were filled, and how many data sets have each flag."""
        flags = Counter(flag for row in self.table for flag in row["flags"].split())
        filled = len(self.table)
        return {
            "axes": self.grid.names,
            "cells": self.grid.size,
            "filled": filled,
            "share": filled / self.grid.size,
            "unflagged": sum(not row["flags"] for row in self.table),
            "flags": dict(flags.most_common()),
        }

    def __repr__(self) -> str:
        summary = self.summary
        flags = "".join(f"; {flag}: {count:,}" for flag, count in summary["flags"].items())
        return (
            f"Filled {summary['filled']:,} of {summary['cells']:,} cells of {' x '.join(summary['axes'])} "
            f"({summary['share']:.0%}). Unflagged: {summary['unflagged']:,}{flags}."
        )

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(repr(self))}</p>{report.Figure(self.figure)._repr_svg_()}"


def cover(
    axes: AxesLike,
    *,
    source: Any = None,
    method: str = "map",
    bins: int | None = None,
    real: Any = None,
    output: PathLike | None = None,
    force: bool = False,
    seed: int = 1,
    evaluations: int | None = None,
    seconds: float | None = None,
    anti_learning: bool = True,
    edit_share: float | None = None,
    tune: str | Iterable[str] | None = None,
    min_rows: int | None = None,
    population: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
    **options: Any,
) -> Cover:
    """Generate a data set for every cell that can be reached in a space of two or three measures.

    Parameters
    ----------
    axes : str, sequence or mapping
        ``"N1,N2"``; ``"N1=0:0.6,N2"`` limits an axis. An unbounded axis spans what the search first finds.
    source : path, Dataset, DataFrame, (X, y), or a list of them, optional
        Real data to start from (``--from``). By default four families, with 300 rows.
    method : {"map", "emogen"}
        A quality-diversity archive filled by shaping, or EMOGen's fronts of all orientations.
    bins : int, optional
        On each axis: 20 for two axes, 10 for three.
    real : like `source`, optional
        Data sets to mark in the picture, besides `source`.
    output : path, optional
        A folder for the ARFF files, measures.csv, space.png and space.svg. With `force`, an earlier
        cover's files in it are replaced.
    evaluations, seconds : optional
        The budget; 12,000 evaluations by default. A limit in seconds makes the result depend on the machine.
    anti_learning : bool
        Keep, flagged, the data sets on which nearest neighbours do worse than chance.
    edit_share, tune, min_rows, population, **options
        See `generate`. Here `edit_share` is 0.5 by default.
    """
    options = recipe_options(options)
    own = method_options(
        method,
        _METHODS,
        {"edit_share": edit_share, "tune": tune, "min_rows": min_rows, "population": population},
    )
    grid = Grid.of(axes, bins)
    check_count("seed", seed, 0)
    folder = None if output is None else _check_folder(Path(output), force)
    reading = Reading(class_name, encoding, columns)
    sources, origin = load_sources(source, reading)
    marked = [(data.name, data) for data in sources]
    if real is not None:
        found = each_dataset(real, reading)
        marked += [(Path(named.label).stem, data) for named, data in found]
    points = [(name, dict(compute(data, grid.measures))) for name, data in marked]

    beginnings = [([data], options, seed) for data in sources] or [
        ([], {"family": family, "rows": _ROWS} | options, seed + k)
        for k, family in enumerate(_FAMILIES if method == "map" else _FAMILIES[:1])
    ]
    budget = Budget(seed, evaluations, seconds, anti_learning, progress)
    if method == "map":
        starts = [start_from(*beginning) for beginning in beginnings]
        own["tune"] = free_knobs(tune, starts[0], options, grid.names)
        coverage = generators.cover_by_map(starts, grid, budget, **own)
    else:
        pools, held = zip(*(selection_source(*beginning) for beginning in beginnings), strict=True)
        coverage = generators.cover_by_emogen(
            pools, grid, budget, minority=held[0]["minority"], rows=options.get("rows"), **own
        )
    if not coverage.cells:
        raise WekagenError("No data set fell inside the grid. Widen the axes, or raise --evaluations.")

    ends = zip(grid.names, grid.ranges, grid.measures, strict=True)
    spelled = [name if span == (m.low, m.high) else f"{name}={span[0]}:{span[1]}" for name, span, m in ends]
    settings = {"axes": spelled, "bins": grid.bins, "method": method, **origin, **options, **own}
    settings |= {
        "seed": seed,
        "evaluations": evaluations,
        "seconds": seconds,
        "no_anti_learning": not anti_learning,
    }
    return _finished(
        coverage, points, generators.command(settings, name="cover", output="again"), folder, seed
    )


def _check_folder(folder: Path, force: bool) -> Path:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to write.")
    if folder.is_dir() and any(folder.iterdir()) and not force:
        raise InputError(
            f"{folder} is not empty. Choose another folder, or write into it with --force (force=True)."
        )
    return folder


def _finished(
    coverage: Coverage, points: list[tuple[str, dict[str, Any]]], command: str, folder: Path | None, seed: int
) -> Cover:
    """Name the data sets, draw the picture and write the folder."""
    grid, datasets, table = coverage.grid, {}, Table()
    for cell, result in coverage.cells.items():
        name = "cell-" + "-".join(f"{index:02d}" for index in cell)
        data = replace(result.data, name=name, provenance={**result.data.provenance, "command": command})
        result = replace(result, data=data)
        if folder is not None:
            result = written(result, grid.inside(cell), folder / f"{name}.arff", force=True, seed=seed)
        datasets[f"{name}.arff"] = data
        table.append(
            {"file": f"{name}.arff", **result.achieved}
            | {f"{measure}_drift": drift for measure, drift in result.drift.items()}
            | {"flags": " ".join(result.flags), "rows": len(data), "family": data.provenance["family"]}
            | {"edited_rows": data.provenance.get("edited_rows", 0)}
        )
    if outside := [name for name, values in points if grid.cell(values) is None]:
        log.warning("Outside the grid, so not in the picture: %s.", ", ".join(outside))
    flags = {cell: list(result.flags) for cell, result in coverage.cells.items()}
    figure = report.cover_figure(grid, flags, [point for point in points if grid.cell(point[1]) is not None])
    if folder is not None:
        write_file(folder / "measures.csv", csv_text(table))
        report.save_figure(figure, folder / "space", ("svg", "png"))
        for path in folder.glob("cell-*.arff"):
            if _CELL_FILE.fullmatch(path.name) and path.name not in datasets:
                path.unlink()  # left by an earlier cover, whose table is gone
    return Cover(grid, datasets, table, figure)
