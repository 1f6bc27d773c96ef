"""`cover`: data sets for every reachable cell of a measurement space."""

import html
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wekagen import report
from wekagen.api._table import Table
from wekagen.dataset import Dataset
from wekagen.files import PathLike
from wekagen.generators import AxesLike, Budget, CoverOrder, Grid
from wekagen.io import Reading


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
    order = CoverOrder(
        grid=Grid.of(axes, bins),
        source=source,
        real=real,
        reading=Reading(class_name, encoding, columns),
        method=method,
        budget=Budget(seed, evaluations, seconds, anti_learning, progress),
        edit_share=edit_share,
        tune=tune,
        min_rows=min_rows,
        population=population,
        options=options,
        folder=None if output is None else Path(output),
        force=force,
    )
    covered = order.carry_out()
    figure = report.cover_figure(covered)
    if order.folder is not None:
        report.save_figure(figure, order.folder / "space", ("svg", "png"))
    return Cover(covered.grid, covered.datasets, Table(covered.records), figure)
