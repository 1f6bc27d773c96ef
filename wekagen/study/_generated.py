"""The data sets that a study generates. Each depends on the seed and its number alone."""

from itertools import count, islice

import numpy as np

from wekagen.dataset import Dataset
from wekagen.generators import FAMILIES, Recipe, make, random_recipe
lazy from wekagen.generators import shape

_AIMED_EVERY = 5
_AIMED_SIZE = 8_000  # cells; aiming a larger data set takes too long
_AIMS = {"N1": (0.02, 0.55), "F1": (0.1, 0.95)}


def _recipe(seed: int, number: int) -> tuple[Recipe, dict[str, float] | None]:
    """A recipe, and for every fifth a target, spread evenly over a range that chance fills unevenly."""
    rng = np.random.default_rng([seed, number])
    recipe = random_recipe(rng)
    if number % _AIMED_EVERY or recipe.rows * recipe.attributes > _AIMED_SIZE:
        return recipe, None
    measure = list(_AIMS)[number // _AIMED_EVERY % len(_AIMS)]
    return recipe, {measure: round(rng.uniform(*_AIMS[measure]), 2)}


def generate_one(seed: int, number: int) -> Dataset:
    recipe, target = _recipe(seed, number)
    return shape(recipe, target, quick=True).data if target else make(recipe)


def suits_experiments(seed: int, number: int) -> bool:
    """Whether a classifier has something to lose on it, every treatment applies, and its scores are steady.

    That is read off the recipe, so no classifier and no result has a say in it.
    """
    recipe, target = _recipe(seed, number)
    return (
        target is None
        and not FAMILIES[recipe.family].toy  # some learners stay at chance on those
        and recipe.overlap <= 0.35
        and recipe.nominal <= 0.4
        and recipe.attributes <= 30
        and min(recipe.counts) >= max(25, 0.1 * recipe.rows)
    )


def for_experiments(seed: int, wanted: int, among: int | None = None) -> list[int]:
    """The numbers of the first data sets that suit experiments. `among` too few, others make up the rest."""
    numbers = count(1) if among is None else range(1, among + 1)
    chosen = list(islice((number for number in numbers if suits_experiments(seed, number)), wanted))
    others = [number for number in range(1, (among or 0) + 1) if number not in chosen]
    return sorted(chosen + others[: wanted - len(chosen)])
