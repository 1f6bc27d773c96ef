"""The families: each draws the informative attributes, of about unit variance, and their true labels.

A family takes the same number of random draws whatever `overlap`, `focus` and `correlation` are, so that
the data changes smoothly while a search turns those knobs.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from wekagen.dataset import Floats, Ints
from wekagen.generators._recipe import PLANAR, Recipe
from wekagen.generators._warp import importance, standardised

Sample = tuple[Floats, Ints]


def cloud(rng: Generator, recipe: Recipe, columns: int, correlation: float) -> Floats:
    """Unlabelled rows from the recipe's distribution."""
    factors = int(rng.integers(1, 2 + min(columns // 3, 4)))
    loadings = rng.normal(0, 0.35, (factors, columns))
    loadings[rng.integers(factors, size=columns), np.arange(columns)] += 1
    loadings /= np.linalg.norm(loadings, axis=0)
    common = correlation ** rng.uniform(0.5, 1.5, columns)
    points = np.sqrt(common) * (rng.standard_normal((recipe.rows, factors)) @ loadings)
    points += np.sqrt(1 - 0.999 * common) * rng.standard_normal((recipe.rows, columns))
    distribution = recipe.distribution or ("uniform" if recipe.family in PLANAR else "gaussian")
    if distribution == "uniform":
        return np.sqrt(12) * (ndtr(points) - 0.5)
    if distribution == "mixture":
        centres = rng.normal(0, 1.3, (rng.integers(2, 7), columns))
        return standardised(points + centres[rng.integers(len(centres), size=recipe.rows)])
    return points


def _label(rng: Generator, scores: Floats, counts: Ints, overlap: float) -> Ints:
    """Each class in turn takes the free rows that score highest in its column; the last takes the rest."""
    blurred = (1 - overlap) * standardised(scores) + overlap * rng.standard_normal(scores.shape)
    labels = np.full(len(scores), len(counts) - 1)
    for k, count in enumerate(counts[:-1]):
        free = np.flatnonzero(labels > k)
        labels[free[np.argsort(-blurred[free, k], kind="stable")[:count]]] = k
    return labels


def _directions(rng: Generator, columns: int, classes: int, focus: float) -> Floats:
    """One weight vector for each class but the last. The first class lies towards high values."""
    weights = rng.normal(0, 1, (columns, classes - 1))
    weights[:, 0] = 0.3 + np.abs(weights[:, 0])
    return weights * importance(columns, focus)[:, None]


def _linear(rng: Generator, recipe: Recipe, counts: Ints) -> Sample:
    points = cloud(rng, recipe, recipe.roles[0], recipe.correlation)
    weights = _directions(rng, points.shape[1], len(counts), recipe.focus)
    weights[rng.random(len(weights)) < 0.6 * recipe.detail] *= -1  # contrasts of correlated attributes
    return points, _label(rng, points @ weights, counts, recipe.overlap)


def _latent(rng: Generator, recipe: Recipe, counts: Ints) -> Sample:
    """Attributes are noisy readings of a few factors, and the label is a curved function of the factors."""
    columns = recipe.roles[0]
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
    return points, _label(rng, scores, counts, recipe.overlap)


def _rules(rng: Generator, recipe: Recipe, counts: Ints) -> Sample:
    """A random tree of axis-parallel splits scores each leaf."""
    points = cloud(rng, recipe, recipe.roles[0], recipe.correlation)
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
    return points, _label(rng, scores, counts, recipe.overlap)


def _mixture(rng: Generator, recipe: Recipe, counts: Ints) -> Sample:
    """Each class is a few clusters, each with a spread of its own."""
    columns = recipe.roles[0]
    points = cloud(rng, recipe, columns, recipe.correlation)
    labels = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    clusters = 1 + round(7 * recipe.detail)
    member = (rng.random(recipe.rows) ** 1.5 * clusters).astype(np.int64)
    centres, spreads = rng.standard_normal((2, len(counts), 8, columns))
    weights = importance(columns, recipe.focus)
    clarity = (1 - recipe.overlap) ** 2
    points *= np.exp(0.35 * (1 - recipe.overlap) * weights * spreads[labels, member])
    points += 5 * clarity * weights / np.linalg.norm(weights) * centres[labels, member]
    return standardised(points), labels


def _checkerboard(u: Floats, v: Floats, classes: int, detail: float) -> Floats:
    cells = max(2 + round(6 * detail), (classes + 2) // 2)
    (across, x), (up, y) = np.divmod((u + 1) / 2 * cells, 1), np.divmod((v + 1) / 2 * cells, 1)
    depth = np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))[:, None]
    return np.where((across + up)[:, None] % classes == np.arange(classes - 1), depth, -depth)


def _spiral(u: Floats, v: Floats, classes: int, detail: float) -> Floats:
    phase = np.arctan2(v, u) - 2 * np.pi * (0.3 + 2.5 * detail) * np.hypot(u, v)
    return np.cos(phase[:, None] - 2 * np.pi * np.arange(classes - 1) / classes)


def _wave(u: Floats, v: Floats, classes: int, detail: float) -> Floats:
    return np.tile((v - 0.5 * np.sin(np.pi * (1 + 6 * detail) * u))[:, None], classes - 1)


def _yinyang(u: Floats, v: Floats, classes: int, detail: float) -> Floats:
    upper, lower = np.hypot(u, v - 0.5), np.hypot(u, v + 0.5)
    eye = 0.1 + 0.2 * detail
    side = np.maximum(np.minimum(u, lower - 0.5), 0.5 - upper)  # the right half, plus and minus a disc
    return np.tile(np.maximum(np.minimum(side, upper - eye), eye - lower)[:, None], classes - 1)


def _planar(
    pattern: Callable[[Floats, Floats, int, float], Floats], rng: Generator, recipe: Recipe, counts: Ints
) -> Sample:
    """A pattern in the first two attributes. Further informative ones view that plane from other angles."""
    plane = cloud(rng, recipe, 2, 0.0)
    scores = pattern(plane[:, 0] / np.sqrt(3), plane[:, 1] / np.sqrt(3), len(counts), recipe.detail)
    angles = rng.uniform(0, np.pi, recipe.roles[0] - 2)
    views = plane @ np.array([np.cos(angles), np.sin(angles)])
    views += 0.5 * (1 - recipe.correlation) * rng.standard_normal(views.shape)
    return np.column_stack([plane, views]), _label(rng, scores, counts, recipe.overlap)


DRAW: dict[str, Callable[[Generator, Recipe, Ints], Sample]] = {
    "latent": _latent,
    "linear": _linear,
    "rules": _rules,
    "mixture": _mixture,
    "checkerboard": partial(_planar, _checkerboard),
    "spiral": partial(_planar, _spiral),
    "wave": partial(_planar, _wave),
    "yinyang": partial(_planar, _yinyang),
}
