"""Recipes drawn at random, to resemble the tables that classifiers are benchmarked on."""

from typing import Any

import numpy as np
from numpy.random import Generator

from wekagen.generators._recipe import FAMILIES, PLANAR, Recipe

_FAMILY_ODDS = (0.31, 0.22, 0.22, 0.17, 0.02, 0.02, 0.02, 0.02)


def random_recipe(rng: Generator, **fixed: Any) -> Recipe:
    """A varied, realistic recipe, with the fields named in `fixed` as given.

    Tables have 100 to 800 rows and up to 50 attributes. Their columns follow one of four styles:
    measurements, mixed records, software metrics (skewed, correlated counts) and questionnaires (all
    nominal). Every class gets at least ten rows where the size allows, so that ten folds can be stratified.
    """

    def between(low: float, high: float, chance: float = 1.0) -> float:
        return round(rng.uniform(low, high), 2) if rng.random() < chance else 0.0

    def log_between(low: int, high: int) -> int:
        return round(np.exp(rng.uniform(np.log(low), np.log(high))))

    family = fixed.get("family", str(rng.choice(FAMILIES, p=_FAMILY_ODDS)))
    planar = family in PLANAR
    rows = fixed.get("rows", log_between(100, 800))
    attributes = fixed.get("attributes", log_between(2, 6) if planar else log_between(3, 50))
    classes = int(rng.choice([2, 3, 4, 5, 6], p=[0.82, 0.09, 0.04, 0.03, 0.02]))
    if fixed.get("minority"):
        classes = min(classes, int(1 / fixed["minority"]))
    classes = fixed.get("classes", max(2, min(classes, rows // 25)))
    drawn: dict[str, Any] = {
        "seed": int(rng.integers(1, 2**31)),
        "distribution": None
        if planar
        else str(rng.choice(["gaussian", "mixture", "uniform"], p=[0.6, 0.25, 0.15])),
        "correlation": between(0, 0.9),
        "missing": between(0.01, 0.1, 0.12),
        "overlap": between(0, 0.35) if planar else round(0.85 * rng.beta(0.9, 1.7), 2),
        "focus": between(0, 0.6),
        "detail": round(rng.beta(1.2, 2.2), 2),
        "separation": 0.0 if planar else round(between(0.3, 2.1, 0.22) ** 2, 2),
        "clumping": 0.0 if planar else between(0.2, 0.75, 0.13),
    }
    imbalanced = rng.random() < 0.7
    style = (
        "plain"
        if planar
        else rng.choice(["measured", "mixed", "metrics", "nominal"], p=[0.42, 0.3, 0.16, 0.12])
    )
    if style == "measured":
        drawn |= {"skew": between(0.05, 0.8, 0.65), "tied": between(0.1, 1, 0.4)}
    elif style == "mixed":
        drawn |= {"nominal": between(0.1, 0.8), "skew": between(0.05, 0.8, 0.8)}
        drawn |= {"count_valued": between(0, 0.5), "tied": between(0, 0.4)}
    elif style == "metrics":
        drawn |= {"correlation": between(0.5, 0.95), "skew": between(0.5, 1), "overlap": between(0.35, 0.7)}
        drawn |= {"count_valued": between(0.4, 0.9), "tied": between(0, 0.3), "separation": 0.0}
        imbalanced = True
    elif style == "nominal":
        drawn |= {"nominal": 1.0, "correlation": between(0, 0.6)}
    smallest = 1 / classes
    if imbalanced:
        floor = max(11 / rows, 0.06 / classes)
        smallest = min(smallest, round(floor + (smallest - floor) * rng.random() ** 1.3, 3))
        drawn["minority"] = smallest
    drawn["noise"] = between(0, 0.25 * smallest, 0.25)
    spare = attributes - (2 if planar else min(attributes, 2))
    spare -= sum(round(fixed.get(role, 0) * attributes) for role in ("irrelevant", "redundant"))
    for role, most, chance in (("irrelevant", 0.8, 0.55), ("redundant", 0.7, 0.45)):
        if role not in fixed and attributes > 0:
            count = round(max(spare, 0) * between(0, most, chance))
            spare -= count
            drawn[role] = round(count / attributes, 2 if attributes < 100 else 6)
    sizes = {"family": family, "rows": rows, "attributes": attributes, "classes": classes}
    return Recipe(**(drawn | sizes | fixed))
