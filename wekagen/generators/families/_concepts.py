"""The families whose concept spans any number of attributes."""

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats, Ints
from wekagen.generators.families._family import Family, Labelled, cloud, deal_labels
from wekagen.generators.families._warp import importance, standardised
lazy from wekagen.generators.families._recipe import Recipe


def _directions(rng: Generator, columns: int, classes: int, focus: float) -> Floats:
    """One weight vector for each class but the last. The first class lies towards high values."""
    weights = rng.normal(0, 1, (columns, classes - 1))
    weights[:, 0] = 0.3 + np.abs(weights[:, 0])
    return weights * importance(columns, focus)[:, None]


def _linear(rng: Generator, recipe: Recipe, counts: Ints) -> Labelled:
    points = cloud(rng, recipe, recipe.roles.informative, recipe.correlation)
    weights = _directions(rng, points.shape[1], len(counts), recipe.focus)
    weights[rng.random(len(weights)) < 0.6 * recipe.detail] *= -1  # contrasts of correlated attributes
    return Labelled(points, deal_labels(rng, points @ weights, counts, recipe.overlap))


def _latent(rng: Generator, recipe: Recipe, counts: Ints) -> Labelled:
    """Attributes are noisy readings of a few factors, and the label is a curved function of the factors."""
    columns = recipe.roles.informative
    hidden = min(columns, int(rng.integers(2, 4 + min(columns // 4, 4))))
    factors = cloud(rng, recipe, hidden, recipe.correlation / 2)
    loadings = rng.normal(0, 0.25, (hidden, columns))
    loadings[np.arange(columns) % hidden, np.arange(columns)] += 1
    error = (1 - recipe.correlation) * rng.uniform(0.2, 1.2, columns) + 0.02
    points = standardised(factors @ loadings + error * rng.standard_normal((recipe.rows, columns)))
    straight = standardised(factors @ _directions(rng, hidden, len(counts), recipe.focus))
    mixing = rng.normal(0, 1, (hidden, 6)) * importance(hidden, recipe.focus / 2)[:, None]
    a, b, c, d, e, f = standardised(factors @ mixing).T
    bends = np.column_stack([a * b, np.abs(c), np.sin(2 * d), np.maximum(e, f), factors[:, 0] ** 2])
    curved = standardised(standardised(bends) @ rng.normal(0, 1, (5, len(counts) - 1)))
    scores = (1 - recipe.detail) * straight + recipe.detail * curved
    return Labelled(points, deal_labels(rng, scores, counts, recipe.overlap))


def _rules(rng: Generator, recipe: Recipe, counts: Ints) -> Labelled:
    """A random tree of axis-parallel splits scores each leaf."""
    points = cloud(rng, recipe, recipe.roles.informative, recipe.correlation)
    (growth,) = rng.spawn(1)
    odds = np.cumsum(importance(points.shape[1], recipe.focus))
    leaf = np.zeros(recipe.rows, np.int64)
    values = [np.zeros(len(counts) - 1)]
    for new in range(1, 2 + round(22 * recipe.detail**2 + 4 * recipe.detail) + len(counts) - 2):
        old = int(np.argmax(np.bincount(leaf, minlength=new) * growth.uniform(0.3, 1, new)))
        rows = np.flatnonzero(leaf == old)
        column = points[rows, np.searchsorted(odds, growth.random() * odds[-1])]
        leaf[rows[column > np.sort(column)[int(growth.uniform(0.25, 0.75) * (len(rows) - 1))]]] = new
        step = growth.choice([-1, 1, 1], len(counts) - 1) * growth.uniform(0.5, 1.5)
        values.append(0.6 * values[old] + step)
        values[old] = 0.6 * values[old] - step
    # Where a class's count ends inside a leaf, the first attribute splits that leaf.
    scores = np.array(values)[leaf] + 1e-6 * points[:, :1]
    return Labelled(points, deal_labels(rng, scores, counts, recipe.overlap))


def _mixture(rng: Generator, recipe: Recipe, counts: Ints) -> Labelled:
    """Each class is a few clusters, each with a spread of its own."""
    columns = recipe.roles.informative
    points = cloud(rng, recipe, columns, recipe.correlation)
    labels = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    clusters = 1 + round(7 * recipe.detail)
    member = (rng.random(recipe.rows) ** 1.5 * clusters).astype(np.int64)
    centres, spreads = rng.standard_normal((2, len(counts), 8, columns))
    weights = importance(columns, recipe.focus)
    clarity = (1 - recipe.overlap) ** 2
    points *= np.exp(0.35 * (1 - recipe.overlap) * weights * spreads[labels, member])
    points += 5 * clarity * weights / np.linalg.norm(weights) * centres[labels, member]
    return Labelled(standardised(points), labels)


CONCEPTS: tuple[Family, ...] = (
    Family("latent", _latent, odds=31),
    Family("linear", _linear, odds=22),
    Family("rules", _rules, odds=22),
    Family("mixture", _mixture, odds=17),
)
