"""Genetic search over whole data sets. It is told each table's error, and need not know what a measure is."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from wekagen.generators._operators import Table, crossed, mutated, nudged

SETTINGS = ("focused", "paper")

# error(table, bound) is infinite for a table that cannot be used. It may also be as soon as the error is
# known to be above `bound`, because such a table would not survive.
Error = Callable[[Table, float], float]

_FINAL_POPULATION = 16
_SHRINKING = 0.5  # the share of the budget over which the population shrinks
_BROOD = 16


class Scored(NamedTuple):
    error: float
    table: Table


def genetic_search(
    rng: Generator,
    population: Sequence[Scored],
    error: Error,
    evaluations: int,
    *,
    setting: str = "focused",
    enough: float = 0.0,
    repair: Callable[[Table], Table] = lambda table: table,
) -> Scored:
    """The best table after `evaluations` new ones, or the first whose error is at most `enough`.

    "paper" follows Zabashta and Filchenkov (2017). "focused" keeps their operators and their roulette, but
    shrinks the population as the budget runs down, breeds in small generations, takes mutation steps of
    every size, adds `nudged` to the mutations, and keeps only one of tables with the same error.
    """
    population = sorted(population, key=lambda scored: scored.error)
    size, used = len(population), 0
    while used < evaluations and population[0].error > enough:
        if setting == "paper":
            kept, children = size, _paper_brood(rng, population, size)
        else:
            shrunk = min(1.0, used / (_SHRINKING * evaluations))
            kept = round(size ** (1 - shrunk) * _FINAL_POPULATION**shrunk)
            children = _focused_brood(rng, population)
        bound = population[kept - 1].error if len(population) >= kept else math.inf
        children = [repair(child) for child in children[: evaluations - used]]
        used += len(children)
        pool = [*population, *(Scored(error(child, bound), child) for child in children)]
        if setting != "paper":
            pool = list({scored.error: scored for scored in pool}.values())  # the youngest stays
        pool.sort(key=lambda scored: scored.error)
        population = [pool[0], *(scored for scored in pool[1:kept] if math.isfinite(scored.error))]
    return population[0]


def roulette(rng: Generator, population: Sequence[Scored], count: int) -> list[Table]:
    """Draw tables with odds in proportion to how much better they are than the worst."""
    errors = np.array([scored.error for scored in population])
    usable = np.isfinite(errors)
    weights = np.where(usable, errors.max(where=usable, initial=0) - np.where(usable, errors, 0), 0)
    odds = weights / weights.sum() if weights.sum() else None
    return [population[i].table for i in rng.choice(len(population), count, p=odds)]


def _crossbred(rng: Generator, population: Sequence[Scored], pairs: int) -> list[Table]:
    parents = roulette(rng, population, 2 * pairs)
    return [child for pair in zip(parents[::2], parents[1::2], strict=True) for child in crossed(rng, *pair)]


def _paper_brood(rng: Generator, population: Sequence[Scored], size: int) -> list[Table]:
    mutants = [mutated(rng, table) for table in roulette(rng, population, max(1, size // 2))]
    return _crossbred(rng, population, max(1, size // 4)) + mutants


def _focused_brood(rng: Generator, population: Sequence[Scored]) -> list[Table]:
    return _crossbred(rng, population, 2) + [
        nudged(rng, table) if rng.random() < 0.5 else mutated(rng, table, reach=10 ** rng.uniform(-2, 0))
        for table in roulette(rng, population, _BROOD - 4)
    ]
