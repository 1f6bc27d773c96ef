"""From a `Recipe` to its data set."""

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Attribute, Dataset, Floats, Ints
from wekagen.generators._lineage import command, named
from wekagen.generators.families._family import cloud
from wekagen.generators.families._recipe import Recipe, Roles
from wekagen.generators.families._warp import WARP_KNOBS, Warp, standardised

DECIMALS = 4
_NOMINAL, _COUNT, _TIED, _REAL = range(4)


def make(recipe: Recipe) -> Dataset:
    """The data set of a recipe: always the same one.

    Its ``provenance`` holds the ``family``, the ``method``, the ``command`` that makes it again, its
    ``settings``, each attribute's role (``roles``) and the rows with a wrong label (``noisy_rows``, from 0).
    """
    streams = np.random.default_rng(recipe.seed).spawn(6)
    for_noise, for_family, for_groups, for_extras, for_types, for_gaps = streams
    labels = np.repeat(np.arange(recipe.classes), recipe.counts)
    # The final labels are dealt first and the true ones derived, so that the counts hold after noise.
    truth = relabelled(for_noise, labels, recipe.classes, recipe.noise)
    points, drawn = recipe.concept.draw(for_family, recipe, np.bincount(truth, minlength=recipe.classes))
    y = np.empty_like(labels)
    y[np.argsort(drawn, kind="stable")] = labels[np.lexsort((for_noise.random(recipe.rows), truth))]

    warp = Warp.of(for_groups, points, drawn, recipe.classes)
    points = warp(*(getattr(recipe, knob) for knob in WARP_KNOBS))
    points = _with_extras(for_extras, recipe, points)
    order = (
        for_extras.permutation(recipe.attributes) if recipe.attributes > 2 else np.arange(recipe.attributes)
    )
    X, features = _typed(for_types, recipe, points[:, order])
    blank(for_gaps, X, recipe.missing)
    provenance = {
        "family": recipe.family,
        "method": "family",
        "command": command(recipe.options),
        "settings": recipe.settings,
        "roles": np.repeat(Roles._fields, recipe.roles)[order].tolist(),
        "noisy_rows": np.flatnonzero(y != drawn).tolist(),
    }
    target = Attribute("class", "nominal", tuple(f"c{k + 1}" for k in range(recipe.classes)))
    return named(Dataset.from_codes(X, y, features, target, provenance=provenance), recipe.seed)


def relabelled(rng: Generator, labels: Ints, classes: int, share: float) -> Ints:
    """`labels`, with exactly that share of them changed."""
    rows = rng.choice(len(labels), round(share * len(labels)), replace=False)
    changed = labels.copy()
    changed[rows] = (labels[rows] + rng.integers(1, classes, len(rows))) % classes
    return changed


def blank(rng: Generator, X: Floats, share: float) -> None:
    """Remove cells of `X` until exactly that share is missing."""
    known = np.flatnonzero(~np.isnan(X))
    X.flat[rng.choice(known, max(0, round(share * X.size) - X.size + len(known)), replace=False)] = np.nan


def _with_extras(rng: Generator, recipe: Recipe, points: Floats) -> Floats:
    informative, redundant, irrelevant = recipe.roles
    parts = [points]
    if redundant:
        first, second = rng.integers(informative, size=(2, redundant))
        mixed = standardised(points[:, first] + rng.uniform(0, 0.8, redundant) * points[:, second])
        parts.append(mixed + rng.uniform(0.02, 0.3, redundant) * rng.standard_normal(mixed.shape))
    if irrelevant:
        parts.append(cloud(rng, recipe, irrelevant, recipe.correlation / 2))
    return np.hstack(parts)


def _typed(rng: Generator, recipe: Recipe, points: Floats) -> tuple[Floats, list[Attribute]]:
    """Give each column its type, tail and unit."""
    columns = recipe.attributes
    nominal = round(recipe.nominal * columns)
    counts = round(recipe.count_valued * (columns - nominal))
    tied = min(round(recipe.tied * (columns - nominal)), columns - nominal - counts)
    kinds = rng.permutation(
        np.repeat(
            [_NOMINAL, _COUNT, _TIED, _REAL], [nominal, counts, tied, columns - nominal - counts - tied]
        )
    )
    tail, size, cut = rng.random((3, columns))
    tail = recipe.skew * (0.2 + 1.3 * tail)
    points = np.clip(points, -6, 6)
    X = np.expm1(tail * points) / tail if recipe.skew else points.copy()
    if counts:
        X = np.where(kinds == _COUNT, np.floor(np.exp(4 * size - 0.3 + (0.35 + 0.8 * tail) * points)), X)
    if tied:
        coarse = np.round(np.clip(points, -2.5, 2.5) * (0.6 + 2 * size))
        piled = np.maximum(X - np.median(X, axis=0) - (size - 0.6), 0)
        X = np.where(kinds == _TIED, np.where(cut < 0.6, coarse - coarse.min(axis=0), piled), X)
    features = [Attribute(f"x{j + 1}") for j in range(columns)]
    for j in np.flatnonzero(kinds == _NOMINAL):
        levels = recipe.levels or 2 + int(5 * size[j] ** 2)
        widths = np.ones(levels) if recipe.levels else 0.15 + rng.random(levels)
        edges = np.round(np.cumsum(widths)[:-1] / widths.sum() * recipe.rows)
        X[np.argsort(points[:, j], kind="stable"), j] = np.searchsorted(
            edges, np.arange(recipe.rows), "right"
        )
        features[j] = Attribute(f"x{j + 1}", "nominal", tuple(f"v{level + 1}" for level in range(levels)))
    return np.round(X, DECIMALS) + 0.0, features  # adding zero turns -0.0 into 0.0
