"""Recipes drawn at random, to resemble the tables that classifiers are benchmarked on."""

from typing import Any

import numpy as np
from numpy.random import Generator

from wekagen.errors import unknown
from wekagen.generators.families._recipe import FAMILIES, Recipe

_STYLE_ODDS = {"measured": 0.42, "mixed": 0.3, "metrics": 0.16, "nominal": 0.12}


def random_recipe(rng: Generator, **fixed: Any) -> Recipe:
    """A varied, realistic recipe, with the fields named in `fixed` as given.

    Tables have 100 to 800 rows and up to 50 attributes. Their columns follow one of four styles:
    measurements, mixed records, software metrics (skewed, correlated counts) and questionnaires (all
    nominal). Every class gets at least ten rows where the size allows, so that ten folds can be stratified.
    """
    odds = np.array([family.odds for family in FAMILIES.values()])
    name = fixed.get("family", str(rng.choice(list(FAMILIES), p=odds / odds.sum())))
    if name not in FAMILIES:
        raise unknown("family", name, FAMILIES)
    toy = FAMILIES[name].toy
    rows = fixed.get("rows", _log_between(rng, 100, 800))
    attributes = fixed.get("attributes", _log_between(rng, 2, 6) if toy else _log_between(rng, 3, 50))
    classes = int(rng.choice([2, 3, 4, 5, 6], p=[0.82, 0.09, 0.04, 0.03, 0.02]))
    if fixed.get("minority"):
        classes = min(classes, int(1 / fixed["minority"]))
    classes = fixed.get("classes", max(2, min(classes, rows // 25)))
    drawn: dict[str, Any] = {"family": name, "rows": rows, "attributes": attributes, "classes": classes}
    drawn["seed"] = int(rng.integers(1, 2**31))
    drawn |= _difficulty(rng, toy)

    imbalanced = rng.random() < 0.7
    if not toy:
        style = str(rng.choice(list(_STYLE_ODDS), p=list(_STYLE_ODDS.values())))
        drawn |= _columns(rng, style)
        imbalanced = imbalanced or style == "metrics"
    smallest = 1 / classes
    if imbalanced:
        floor = max(11 / rows, 0.06 / classes)
        smallest = min(smallest, round(floor + (smallest - floor) * rng.random() ** 1.3, 3))
        drawn["minority"] = smallest
    drawn["noise"] = _between(rng, 0, 0.25 * smallest, chance=0.25)

    spare = attributes - max(2, FAMILIES[name].fewest_informative)
    for role in ("irrelevant", "redundant"):
        spare -= round(fixed.get(role, 0) * attributes)
    for role, most, chance in (("irrelevant", 0.8, 0.55), ("redundant", 0.7, 0.45)):
        if role not in fixed and attributes > 0:
            count = round(max(spare, 0) * _between(rng, 0, most, chance))
            spare -= count
            drawn[role] = round(count / attributes, 2 if attributes < 100 else 6)
    return Recipe(**(drawn | fixed))


def _between(rng: Generator, low: float, high: float, chance: float = 1.0) -> float:
    """With that chance a number of two decimals, and otherwise 0."""
    return round(rng.uniform(low, high), 2) if rng.random() < chance else 0.0


def _log_between(rng: Generator, low: int, high: int) -> int:
    return round(np.exp(rng.uniform(np.log(low), np.log(high))))


def _difficulty(rng: Generator, toy: bool) -> dict[str, Any]:
    drawn: dict[str, Any] = {}
    if not toy:
        drawn["distribution"] = str(rng.choice(["gaussian", "mixture", "uniform"], p=[0.6, 0.25, 0.15]))
    drawn["correlation"] = _between(rng, 0, 0.9)
    drawn["missing"] = _between(rng, 0.01, 0.1, chance=0.12)
    drawn["overlap"] = _between(rng, 0, 0.35) if toy else round(0.85 * rng.beta(0.9, 1.7), 2)
    drawn["focus"] = _between(rng, 0, 0.6)
    drawn["detail"] = round(rng.beta(1.2, 2.2), 2)
    if not toy:
        drawn["separation"] = round(_between(rng, 0.3, 2.1, chance=0.22) ** 2, 2)
        drawn["clumping"] = _between(rng, 0.2, 0.75, chance=0.13)
    return drawn


def _columns(rng: Generator, style: str) -> dict[str, float]:
    if style == "measured":
        return {"skew": _between(rng, 0.05, 0.8, chance=0.65), "tied": _between(rng, 0.1, 1, chance=0.4)}
    if style == "mixed":
        return {
            "nominal": _between(rng, 0.1, 0.8),
            "skew": _between(rng, 0.05, 0.8, chance=0.8),
            "count_valued": _between(rng, 0, 0.5),
            "tied": _between(rng, 0, 0.4),
        }
    if style == "metrics":
        return {
            "correlation": _between(rng, 0.5, 0.95),
            "skew": _between(rng, 0.5, 1),
            "overlap": _between(rng, 0.35, 0.7),
            "count_valued": _between(rng, 0.4, 0.9),
            "tied": _between(rng, 0, 0.3),
            "separation": 0.0,
        }
    return {"nominal": 1.0, "correlation": _between(rng, 0, 0.6)}
