"""Data without a search.

A `Recipe` names one of `FAMILIES` and its settings, and `make` turns it into a data set. `derive` applies
the same meta-parameters to real data. A new `Family` needs only its entry in `CONCEPTS` or `PATTERNS`.
"""

from wekagen.generators.families._derive import FOR_REAL_DATA, capacity, class_shares, derive, options_like
from wekagen.generators.families._family import Family
from wekagen.generators.families._make import make
from wekagen.generators.families._random import random_recipe
from wekagen.generators.families._recipe import FAMILIES, Recipe, apportion, class_counts
from wekagen.generators.families._settings import MAX_SEPARATION, SETTINGS, TrueSetting, true_settings
from wekagen.generators.families._warp import WARP_KNOBS, Warp, class_means, standardised

__all__ = [
    "FAMILIES",
    "FOR_REAL_DATA",
    "MAX_SEPARATION",
    "SETTINGS",
    "WARP_KNOBS",
    "Family",
    "Recipe",
    "TrueSetting",
    "Warp",
    "apportion",
    "capacity",
    "class_counts",
    "class_means",
    "class_shares",
    "derive",
    "make",
    "options_like",
    "random_recipe",
    "standardised",
    "true_settings",
]
