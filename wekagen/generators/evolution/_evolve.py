"""Evolving whole two-class data sets towards a target."""

import logging
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wekagen.dataset import Attribute, Dataset, Floats
from wekagen.errors import InputError, check_count, unknown
from wekagen.generators._lineage import command, descent
from wekagen.generators.evolution._genetic import BREEDING_SETTINGS, genetic_search, scored
from wekagen.generators.evolution._operators import MAX_CLASS_ROWS, ClassBlocks, with_columns, with_rows
from wekagen.generators.families import Recipe, apportion, class_counts, make, random_recipe
from wekagen.generators.search import (
    MIN_CLASS_ROWS,
    MIN_ROWS,
    Generated,
    Judge,
    Spacing,
    Target,
    TargetLike,
    assess,
    check_searchable,
    nearest_distances,
)

_EVALUATIONS = 2000

_RANDOM_POPULATION = 40
_LARGEST_VALUE = 1e50  # so that fourth moments stay finite
_MOST_DUPLICATES = 0.05
_CLASS = Attribute("class", "nominal", ("c1", "c2"))

log = logging.getLogger("wekagen")


def as_blocks(data: Dataset) -> ClassBlocks:
    """Two-class data as real matrices: nominal values as their codes, missing cells as the column mean."""
    known = ~np.isnan(data.X)
    X = np.where(known, data.X, np.nansum(data.X, axis=0) / np.maximum(known.sum(axis=0), 1))
    first, second = np.flatnonzero(data.class_counts)
    return X[data.y == first], X[data.y == second]


def from_blocks(blocks: ClassBlocks) -> Dataset | None:
    """The data set of a table, its classes evenly interleaved; None if a formula overflowed."""
    X, sizes = np.vstack(blocks), [len(block) for block in blocks]
    if not np.abs(X).max() < _LARGEST_VALUE:
        return None
    order = np.argsort(np.concatenate([np.arange(size) / size for size in sizes]), kind="stable")
    features = [Attribute(f"x{j + 1}") for j in range(X.shape[1])]
    return Dataset.from_codes(X[order], np.repeat([0, 1], sizes)[order], features, _CLASS)


def evolve(
    population: Sequence[Dataset] | None,
    target: TargetLike | Target,
    *,
    seed: int = 1,
    evaluations: int | None = None,
    setting: str = "focused",
    rows: int | None = None,
    attributes: int | None = None,
    minority: float | None = None,
    tolerance: float | None = None,
    anti_learning: bool = False,
    progress: bool = False,
    origin: Mapping[str, Any] | None = None,
) -> Generated:
    """Breed a numeric two-class data set from a population (Zabashta and Filchenkov 2017).

    Parameters
    ----------
    population : sequence of Dataset, optional
        Usable data sets; those without exactly two classes are passed over. By default, 40 random recipes.
    evaluations : int, optional
        The number of new data sets; 2,000 by default.
    setting : {"focused", "paper"}
    rows, attributes, minority : optional
        What is given is held exactly. The rest is left to the search.
    target, seed, tolerance, anti_learning, progress, origin
        See `shape`.
    """
    target = Target.of(target, tolerance)
    evaluations = _EVALUATIONS if evaluations is None else evaluations
    if setting not in BREEDING_SETTINGS:
        raise unknown("setting", setting, BREEDING_SETTINGS)
    sizes: dict[str, Any] = {"rows": rows, "attributes": attributes, "minority": minority}
    check_count("seed", seed, 0)
    check_searchable(target, make(Recipe(**{name: size for name, size in sizes.items() if size is not None})))
    rng = np.random.default_rng([seed, 3])
    sources = {} if population is None else descent(population)
    if population is None:
        population = [make(random_recipe(rng, classes=2)) for _ in range(_RANDOM_POPULATION)]
    candidates = [as_blocks(data) for data in population if np.count_nonzero(data.class_counts) == 2]
    if not candidates:
        raise InputError("The method evolve needs data sets of two classes. Use --method shape or select.")
    if len(candidates) < len(population):
        log.warning("Passed over %d data set(s) of more than two classes.", len(population) - len(candidates))

    def repair(blocks: ClassBlocks) -> ClassBlocks:
        counts = np.minimum([len(block) for block in blocks], MAX_CLASS_ROWS)
        total = rows or max(MIN_ROWS, counts.sum())
        if minority is None:
            floor = min(MIN_CLASS_ROWS, total // 2)
            counts = apportion(total, counts).clip(floor, total - floor)
        else:
            total = rows or max(total, math.ceil(MIN_CLASS_ROWS / minority))
            counts = class_counts(total, 2, minority)[np.argsort(counts, kind="stable")]
        blocks = with_rows(rng, blocks[0], counts[0]), with_rows(rng, blocks[1], counts[1])
        return with_columns(rng, blocks, attributes) if attributes else blocks

    with Judge(target, evaluations, anti_learning=anti_learning, progress=progress) as judge:

        def misses(blocks: ClassBlocks, bound: float) -> Floats | None:
            if (data := from_blocks(blocks)) is None:
                return None
            values = judge.measure(data)
            if any(values[name] is None for name in target.goals):
                return None
            off = np.abs(target.weights * target.residuals(values))
            if np.linalg.norm(off) > bound:
                return None
            duplicates = max(0.0, float(np.mean(nearest_distances(data) == 0)) - _MOST_DUPLICATES)
            faults = judge.violation(data, values) + duplicates
            return off + (1 + faults if faults else 0)

        candidates = list(map(repair, candidates))
        start = scored(candidates, (misses(blocks, math.inf) for blocks in candidates))
        if not start:
            raise InputError(
                "No data set to start from has a value for every target, and numbers under "
                f"{_LARGEST_VALUE:g}. Start from other data."
            )
        best = genetic_search(
            rng,
            start,
            misses,
            evaluations,
            setting=setting,
            enough=target.tolerance / 5 * target.weights.min(),
            repair=repair,
        )
    data = from_blocks(best.blocks)
    assert data is not None  # it was scored
    options = {"method": "evolve", "target": target.goals, "setting": setting, **sizes, "seed": seed}
    options |= judge.options
    notes = {"family": "evolved", "method": "evolve", "command": command({**(origin or {}), **options})}
    no_twins = Spacing(gap=np.finfo(float).tiny, crowded=0.0)
    return assess(data, target, notes | sources, seed=seed, spacing=no_twins)
