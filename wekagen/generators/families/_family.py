"""`Family`: a kind of concept, with all that is known of it; and the steps that families share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from wekagen.dataset import Floats, Ints
from wekagen.generators.families._warp import standardised
lazy from wekagen.generators.families._recipe import Recipe


class Labelled(NamedTuple):
    """The informative attributes, of about unit variance, and each row's true class."""

    points: Floats
    labels: Ints


type Draw = Callable[[Generator, Recipe, Ints], Labelled]


@dataclass(frozen=True)
class Family:
    """One kind of concept.

    Attributes
    ----------
    name
    draw
        ``draw(rng, recipe, counts)`` gives `counts[k]` rows of class k. It takes the same number of random
        draws whatever `overlap`, `focus` and `correlation` are, so that the data changes smoothly while a
        search turns those knobs.
    odds
        How often `random_recipe` picks it, against the odds of the others.
    distribution, attributes
        What ``generate`` uses unless it is told otherwise.
    fewest_informative
        The attributes that the concept needs.
    toy
        Whether it is a picture and not a model of real tables. Random recipes keep a toy small, numeric and
        clear, and ``cover`` starts from one only when asked to.
    """

    name: str
    draw: Draw
    odds: float
    distribution: str = "gaussian"
    attributes: int = 10
    fewest_informative: int = 1
    toy: bool = False


def cloud(rng: Generator, recipe: Recipe, columns: int, correlation: float) -> Floats:
    """Unlabelled rows from the recipe's distribution."""
    factors = int(rng.integers(1, 2 + min(columns // 3, 4)))
    loadings = rng.normal(0, 0.35, (factors, columns))
    loadings[rng.integers(factors, size=columns), np.arange(columns)] += 1
    loadings /= np.linalg.norm(loadings, axis=0)
    common = correlation ** rng.uniform(0.5, 1.5, columns)
    points = np.sqrt(common) * (rng.standard_normal((recipe.rows, factors)) @ loadings)
    points += np.sqrt(1 - 0.999 * common) * rng.standard_normal((recipe.rows, columns))
    distribution = recipe.distribution or recipe.concept.distribution
    if distribution == "uniform":
        return np.sqrt(12) * (ndtr(points) - 0.5)
    if distribution == "mixture":
        centres = rng.normal(0, 1.3, (rng.integers(2, 7), columns))
        return standardised(points + centres[rng.integers(len(centres), size=recipe.rows)])
    return points


def deal_labels(rng: Generator, scores: Floats, counts: Ints, overlap: float) -> Ints:
    """Each class in turn takes the free rows that score highest in its column; the last takes the rest."""
    blurred = (1 - overlap) * standardised(scores) + overlap * rng.standard_normal(scores.shape)
    labels = np.full(len(scores), len(counts) - 1)
    for k, count in enumerate(counts[:-1]):
        free = np.flatnonzero(labels > k)
        labels[free[np.argsort(-blurred[free, k], kind="stable")[:count]]] = k
    return labels
