"""The data sets that a study generates. Each depends on the seed and its number alone."""

import numpy as np

from wekagen.dataset import Dataset
from wekagen.generators import Recipe, make, random_recipe, shape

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
