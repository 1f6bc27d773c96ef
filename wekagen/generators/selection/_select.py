"""EMOGen: NSGA-II picks the rows of a source to keep (Macià et al. 2010; Rodríguez Morales 2013)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
lazy from deap import base, tools

from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count
from wekagen.generators.families import apportion, capacity, class_shares
from wekagen.generators.search import (
    Generated,
    Judge,
    Target,
    TargetLike,
    Values,
    assess,
    check_searchable,
    class_floors,
    made_from,
    row_floor,
)

Genome = NDArray[np.bool_]

_EVALUATIONS = 4000
_GENERATIONS = 200
_POPULATIONS = (20, 400)
_CROSSOVER = 0.85
_BALANCE = 0.2  # a class's share may be off by this part of itself
_INFEASIBLE = 1e6


@dataclass(eq=False)
class Subset:
    """Bit i of `keep` keeps row i. `values` is empty if it broke a constraint before it was measured."""

    keep: Genome
    values: Values
    violation: float
    fitness: Any


class Selector:
    """The subsets of a source's distinct rows that meet constraints on size and balance.

    Parameters
    ----------
    rows, minority : optional
        Held exactly, by repairing every genome.
    min_rows : int, optional
        By default half the source, and at least 100 rows.
    """

    def __init__(
        self,
        source: Dataset,
        rows: int | None = None,
        minority: float | None = None,
        min_rows: int | None = None,
    ) -> None:
        cells = np.nan_to_num(source.values, nan=np.inf)
        self._rows_of_source = np.sort(np.unique(cells, axis=0, return_index=True)[1])
        if len(self._rows_of_source) < 4:
            raise InputError(
                f"{source.name} has under four distinct rows, so there is nothing to select from."
            )
        self._source = source
        self._distinct = source.take(self._rows_of_source)
        _, self._labels, counts = np.unique(self._distinct.y, return_inverse=True, return_counts=True)
        self._shares = class_shares(counts, minority)
        self._most = capacity(counts, self._shares)
        self._rows, self._exact = rows, rows is not None or minority is not None
        self._fewest = rows or min_rows or row_floor(self._most)
        for name, size in (("rows", rows), ("min_rows", min_rows)):
            if size is not None:
                check_count(
                    f"Of the distinct rows of {source.name} at this balance, {name}", size, 4, self._most
                )
        self._floors = class_floors(apportion(rows or self._most, self._shares))
        if not self._floors.all():
            raise InputError("That size and balance leave a class empty. Raise --rows or --minority.")

    def dataset(self, keep: Genome) -> Dataset:
        """The rows kept, with their positions in the source."""
        rows, known = self._rows_of_source[keep], self._source.provenance
        record = {key: known[key] for key in ("family", "parent", "ancestors", "roles") if key in known}
        if known.get("noisy_rows"):
            record["noisy_rows"] = np.flatnonzero(np.isin(rows, known["noisy_rows"])).tolist()
        return replace(self._distinct.take(keep), provenance=record | {"source_rows": rows.tolist()})

    def violation(self, keep: Genome) -> float:
        """The sum of the relative shortfalls."""
        counts = np.bincount(self._labels[keep], minlength=len(self._shares))
        total = max(int(counts.sum()), 1)
        off = np.abs(counts - total * self._shares) - 1  # one row is rounding
        parts = (1 - total / self._fewest, 1 - counts / self._floors, off / (total * self._shares) - _BALANCE)
        return float(sum(np.maximum(part, 0).sum() for part in parts))

    def front(
        self, rng: Generator, judge: Judge, size: int | None = None, enough: float | None = None
    ) -> list[Subset]:
        """The feasible first front once the budget is spent, or a subset is within `enough` of every goal."""

        class Fitness(base.Fitness):
            weights = (-1.0,) * max(2, len(judge.target.goals))  # DEAP's fast sort needs two objectives

        known: dict[bytes, Subset] = {}

        def scored(genomes: list[Genome]) -> list[Subset]:
            fresh = []
            for genome in genomes:
                keep = self._repaired(rng, genome)
                if known and judge.spent >= 1:
                    break
                key = np.packbits(keep).tobytes()
                values: Values = {}
                if key in known or (violation := self.violation(keep)):
                    judge.count()
                else:
                    data = self._distinct.take(keep)
                    values = judge.measure(data)
                    violation = judge.violation(data, values)
                if key not in known:
                    # Feasible beats infeasible, and a smaller violation a larger (Deb et al. 2002).
                    costs = _INFEASIBLE + violation if violation else np.abs(judge.target.residuals(values))
                    fitness = Fitness(tuple(np.resize(costs, len(Fitness.weights)).tolist()))
                    known[key] = Subset(keep, values, violation, fitness)
                    fresh.append(known[key])
            return fresh

        size = int(np.clip(judge.evaluations // _GENERATIONS, *_POPULATIONS)) if size is None else size
        check_count("population", size, 2, 100_000)
        odds = self._shares * self._most / np.bincount(self._labels)
        keeping = [1.0, *rng.uniform(self._fewest / self._most, 1, size - 1)]
        population = scored([rng.random(len(self._labels)) < p * odds[self._labels] for p in keeping])
        while True:
            population = tools.selNSGA2(population, size, nd="log")
            if judge.spent >= 1 or (
                enough is not None and any(max(s.fitness.values) <= enough for s in population)
            ):
                break
            children = []
            for _ in range(size // 2):
                children += _children(rng, population)
            population += scored(children)
        first = tools.sortLogNondominated(population, size, first_front_only=True)
        if first[0].violation:
            raise InputError("No subset met the constraints. Raise --evaluations, or add --anti-learning.")
        return first

    def _repaired(self, rng: Generator, keep: Genome) -> Genome:
        if not self._exact:
            return keep
        counts = apportion(self._rows or min(max(int(keep.sum()), self._fewest), self._most), self._shares)
        order = np.lexsort((rng.random(len(keep)), ~keep, self._labels))  # kept rows first in each class
        labels = self._labels[order]
        repaired = np.empty_like(keep)
        repaired[order] = np.arange(len(keep)) - np.searchsorted(labels, labels) < counts[labels]
        return repaired


def _children(rng: Generator, population: list[Subset]) -> list[Genome]:
    """Binary tournaments, two-point crossover and bit flips. DEAP's own would use the global random state."""
    genomes = []
    for first, second in rng.integers(len(population), size=(2, 2)):
        a, b = population[first].fitness, population[second].fitness
        wins = a.dominates(b) or (not b.dominates(a) and a.crowding_dist >= b.crowding_dist)
        genomes.append(population[first if wins else second].keep)
    n = len(genomes[0])
    swapped = np.zeros(n, bool)
    if rng.random() < _CROSSOVER:
        swapped[slice(*np.sort(rng.integers(n + 1, size=2)))] = True
    return [np.where(swapped, a, b) ^ (rng.random(n) < 1 / n) for a, b in (genomes, genomes[::-1])]


def select(
    source: Dataset,
    target: TargetLike | Target,
    *,
    seed: int = 1,
    evaluations: int | None = None,
    rows: int | None = None,
    minority: float | None = None,
    min_rows: int | None = None,
    population: int | None = None,
    tolerance: float | None = None,
    anti_learning: bool = False,
    progress: bool = False,
    origin: Mapping[str, Any] | None = None,
) -> Generated:
    """The subset of a usable data set's rows that is nearest to a target. No value or label changes.

    Parameters
    ----------
    evaluations : int, optional
        4,000 by default.
    population : int, optional
        By default, what leaves 200 generations, from 20 to 400.
    rows, minority, min_rows
        See `Selector`.
    source, target, seed, tolerance, anti_learning, progress, origin
        See `shape`.
    """
    target = Target.of(target, tolerance)
    evaluations = _EVALUATIONS if evaluations is None else evaluations
    check_count("seed", seed, 0)
    check_searchable(target, source)
    selector = Selector(source, rows, minority, min_rows)
    with Judge(target, evaluations, anti_learning=anti_learning, progress=progress) as judge:
        front = selector.front(
            np.random.default_rng([seed, 5]), judge, population, enough=target.tolerance / 4
        )
    best = min(
        front, key=lambda one: (len(target.missed(one.values, int(one.keep.sum()))), target.loss(one.values))
    )
    options = {"method": "select", "target": target.goals, "rows": rows, "minority": minority}
    options |= {"min_rows": min_rows, "population": population, "seed": seed, **judge.options}
    notes = {"method": "select", **made_from(source, origin, options)}
    return assess(selector.dataset(best.keep), target, notes, seed=seed)
