"""Genetic search over whole data sets. It is told the misses, and need not know what a measure is."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats
from wekagen.generators.evolution._operators import ClassBlocks, crossed, mutated, nudged

BREEDING_SETTINGS = ("focused", "paper")

# misses(blocks, bound) gives the miss on each measure; the error is their Euclidean norm. It gives None for a
# set that cannot be used, and may do so once the error is known to be above `bound`: it would not survive.
Misses = Callable[[ClassBlocks, float], Floats | None]

_FINAL_POPULATION = 8
_SPECIALISTS = 8
_OTHER_MEASURES = 0.03  # their weight, for a specialist in one measure
_SHRINKING = 0.3  # the share of the budget over which the population shrinks
_BROOD = 16


class Scored(NamedTuple):
    error: float
    misses: Floats
    blocks: ClassBlocks


def scored(candidates: Iterable[ClassBlocks], misses: Iterable[Floats | None]) -> list[Scored]:
    """The tables that can be used, with their errors."""
    usable = []
    for blocks, miss in zip(candidates, misses, strict=True):
        if miss is not None and np.isfinite(miss).all():
            usable.append(Scored(float(np.linalg.norm(miss)), miss, blocks))
    return usable


def genetic_search(
    rng: Generator,
    population: Sequence[Scored],
    misses: Misses,
    evaluations: int,
    *,
    setting: str = "focused",
    enough: float = 0.0,
    repair: Callable[[ClassBlocks], ClassBlocks] = lambda blocks: blocks,
) -> Scored:
    """The best table after `evaluations` new ones, or the first whose error is at most `enough`.

    "paper" follows Zabashta and Filchenkov (2017). "focused" keeps their operators, but shrinks the
    population as the budget runs down, breeds in small generations, takes mutation steps of every size, adds
    `nudged` to the mutations, and also keeps the tables that are best on each single measure.
    """
    size, used = len(population), 0
    population, bound = _fittest(population, size)
    while used < evaluations and population[0].error > enough:
        children = (
            _paper_brood(rng, population, size) if setting == "paper" else _focused_brood(rng, population)
        )
        children = [repair(child) for child in children[: evaluations - used]]
        used += len(children)
        pool = [*population, *scored(children, (misses(child, bound) for child in children))]
        if setting == "paper":
            population, bound = _fittest(pool, size)
        else:
            shrunk = min(1.0, used / (_SHRINKING * evaluations))
            population, bound = _with_specialists(
                pool, round(size ** (1 - shrunk) * _FINAL_POPULATION**shrunk)
            )
    return population[0]


def _fittest(pool: Iterable[Scored], count: int) -> tuple[list[Scored], float]:
    """The best `count`, and the error above which a newcomer could not join them."""
    kept = sorted(pool, key=lambda one: one.error)[:count]
    return kept, kept[-1].error if len(kept) == count else math.inf


def _with_specialists(pool: list[Scored], count: int) -> tuple[list[Scored], float]:
    """The fittest, and a few more for each measure, judged almost by that measure alone.

    A measure that moves in steps, as those of a tree do, seldom improves without a loss on the others. The
    specialists hold on to such a step until small mutations have made good the loss.
    """
    rest, _ = _fittest({one.error: one for one in pool}.values(), len(pool))  # of equals, the youngest stays
    kept, bound = _fittest(rest, count)
    rest, measures = rest[count:], len(kept[0].misses)
    places = max(1, _SPECIALISTS // measures)
    for weights in np.maximum(np.eye(measures), _OTHER_MEASURES):
        scores = np.array([np.linalg.norm(weights * one.misses) for one in rest])
        order = scores.argsort(kind="stable")
        bound = max(bound, scores[order[places - 1]] / weights.min() if len(rest) >= places else math.inf)
        kept, rest = kept + [rest[i] for i in order[:places]], [rest[i] for i in order[places:]]
    return kept, bound


def roulette(rng: Generator, population: Sequence[Scored], count: int) -> list[ClassBlocks]:
    """Draw tables with odds in proportion to how much better they are than the worst."""
    errors = np.array([one.error for one in population])
    weights = errors.max() - errors
    odds = weights / weights.sum() if weights.sum() else None
    return [population[i].blocks for i in rng.choice(len(population), count, p=odds)]


def _crossbred(rng: Generator, parents: list[ClassBlocks]) -> list[ClassBlocks]:
    return [child for pair in zip(parents[::2], parents[1::2], strict=True) for child in crossed(rng, *pair)]


def _paper_brood(rng: Generator, population: Sequence[Scored], size: int) -> list[ClassBlocks]:
    mutants = [mutated(rng, blocks) for blocks in roulette(rng, population, max(1, size // 2))]
    return _crossbred(rng, roulette(rng, population, 2 * max(1, size // 4))) + mutants


def _focused_brood(rng: Generator, population: Sequence[Scored]) -> list[ClassBlocks]:
    """Parents are drawn uniformly, since roulette would pass over the specialists."""
    parents = [population[i].blocks for i in rng.integers(len(population), size=_BROOD)]
    return _crossbred(rng, parents[:4]) + [
        nudged(rng, blocks) if rng.random() < 0.5 else mutated(rng, blocks, reach=10 ** rng.uniform(-1.5, 0))
        for blocks in parents[4:]
    ]
