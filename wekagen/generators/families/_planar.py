"""The families that are a pattern in a plane. A pattern scores each point for each class but the last."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats, Ints
from wekagen.generators.families._family import Family, Labelled, cloud, deal_labels
lazy from wekagen.generators.families._recipe import Recipe

Pattern = Callable[[Floats, Floats, int, float], Floats]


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


def _draw(pattern: Pattern, rng: Generator, recipe: Recipe, counts: Ints) -> Labelled:
    """A pattern in the first two attributes. Further informative ones view that plane from other angles."""
    plane = cloud(rng, recipe, 2, 0.0)
    scores = pattern(plane[:, 0] / np.sqrt(3), plane[:, 1] / np.sqrt(3), len(counts), recipe.detail)
    angles = rng.uniform(0, np.pi, recipe.roles.informative - 2)
    views = plane @ np.array([np.cos(angles), np.sin(angles)])
    views += 0.5 * (1 - recipe.correlation) * rng.standard_normal(views.shape)
    return Labelled(np.column_stack([plane, views]), deal_labels(rng, scores, counts, recipe.overlap))


def _family(name: str, pattern: Pattern) -> Family:
    return Family(
        name,
        partial(_draw, pattern),
        odds=2,
        distribution="uniform",
        attributes=2,
        fewest_informative=2,
        toy=True,
    )


PATTERNS: tuple[Family, ...] = (
    _family("checkerboard", _checkerboard),
    _family("spiral", _spiral),
    _family("wave", _wave),
    _family("yinyang", _yinyang),
)
