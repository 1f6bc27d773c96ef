"""Covering a measurement space with data sets."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count, check_number
from wekagen.generators._lineage import family_of
from wekagen.generators.covering._archive import Archive
from wekagen.generators.covering._grid import Cell, Grid
from wekagen.generators.families import Recipe
from wekagen.generators.search import Generated, Judge, Target, assess, check_searchable
from wekagen.generators.selection import Selector, Subset
from wekagen.generators.shaping import variants_of

_EVALUATIONS = 12_000
_EDIT_SHARE = 0.5
_POPULATION = 100  # a front holds no more subsets than this
_MAX_ARCHIVE_CELLS = 100_000_000  # grid cells times table cells


@dataclass(frozen=True)
class Coverage:
    """One data set for each cell that was reached. Its target is the middle of its cell."""

    grid: Grid
    cells: dict[Cell, Generated]


@dataclass(frozen=True)
class Budget:
    """What both methods take. Only a budget in `evaluations` repeats exactly."""

    seed: int = 1
    evaluations: int | None = None
    seconds: float | None = None
    anti_learning: bool = True
    progress: bool = False

    def judge(self, target: Target, data: Dataset, parts: int = 1) -> Judge:
        """A judge with one of `parts` equal shares of the budget."""
        check_count("seed", self.seed, 0)
        check_searchable(target, data)
        if self.evaluations is not None:
            check_count("evaluations", self.evaluations, parts)
        if self.seconds is not None:
            check_number("seconds", self.seconds, 0.001, 1e9)
        by_size = round(_EVALUATIONS * np.clip(800 / len(data), 0.25, 1))
        evaluations = self.evaluations or (10**12 if self.seconds else by_size)
        return Judge(
            target,
            evaluations // parts,
            anti_learning=self.anti_learning,
            progress=self.progress,
            seconds=self.seconds and self.seconds / parts,
        )


def cover_by_map(
    sources: Sequence[Recipe | Dataset],
    grid: Grid,
    budget: Budget,
    *,
    edit_share: float | None = None,
    tune: Iterable[str] | None = None,
) -> Coverage:
    """Fill an `Archive` from recipes or usable data sets. At most `edit_share` of a set's rows move (0.5)."""
    edit_share = _EDIT_SHARE if edit_share is None else edit_share
    check_number("edit_share", edit_share, 0, 1)
    check_count("seed", budget.seed, 0)
    variants = [variants_of(source, getattr(source, "seed", budget.seed), tune) for source in sources]
    largest = max((each.draw(each.origin) for each in variants), key=lambda data: data.values.size)
    if grid.size * largest.values.size > _MAX_ARCHIVE_CELLS:
        raise InputError(
            f"{grid.size:,} data sets of {largest.values.size:,} cells are over the limit of "
            f"{_MAX_ARCHIVE_CELLS:,} cells. Lower --bins, --rows or --attributes."
        )
    with budget.judge(Target(grid.measures, dict.fromkeys(grid.names, "max")), largest) as judge:
        archive = Archive(grid, variants, judge, edit_share)
        archive.fill(np.random.default_rng([budget.seed, 6]))
    cells = {}
    for cell, elite in sorted(archive.elites.items()):
        notes: dict[str, Any] = {"family": family_of(elite.data), "method": "map"}
        notes |= {"knobs": elite.variants.knobs(elite.position), "edited_rows": elite.edited}
        spacing = elite.variants.spacing(elite.position)
        cells[cell] = assess(elite.data, archive.grid.inside(cell), notes, seed=budget.seed, spacing=spacing)
    return Coverage(archive.grid, cells)


class _Found(NamedTuple):
    subset: Subset
    selector: Selector
    source: Dataset


def cover_by_emogen(
    sources: Sequence[Dataset],
    grid: Grid,
    budget: Budget,
    *,
    rows: int | None = None,
    minority: float | None = None,
    min_rows: int | None = None,
    population: int | None = None,
) -> Coverage:
    """Pool EMOGen's fronts of every source and min/max orientation. Each cell keeps its largest subset."""
    orientations = list(itertools.product(("min", "max"), repeat=len(grid.names)))
    selectors = [Selector(source, rows, minority, min_rows) for source in sources]
    pool: list[_Found] = []
    for source, selector in zip(sources, selectors, strict=True):
        for goals in orientations:
            target = Target(grid.measures, dict(zip(grid.names, goals, strict=True)))
            rng = np.random.default_rng([budget.seed, 7, len(pool)])
            with budget.judge(target, source, len(orientations) * len(sources)) as judge:
                front = selector.front(rng, judge, population or _POPULATION)
            pool += [_Found(subset, selector, source) for subset in front]
    grid = grid.fitted(found.subset.values for found in pool)
    largest = {}
    for found in sorted(pool, key=lambda found: found.subset.keep.sum()):
        cell = grid.cell(found.subset.values)
        if cell is not None:
            largest[cell] = found
    cells = {}
    for cell, found in sorted(largest.items()):
        notes = {"family": family_of(found.source), "method": "emogen"}
        data = found.selector.dataset(found.subset.keep)
        cells[cell] = assess(data, grid.inside(cell), notes, seed=budget.seed)
    return Coverage(grid, cells)
