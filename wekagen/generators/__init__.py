"""Data sets to order.

- `families`: a `Recipe` names a kind of concept and its settings, and `make` turns it into a data set.
  `derive` applies the same meta-parameters to real data.
- `treatments`: controlled changes to any data set.
- `search`: what the searches share, such as the `Target`, the budget and the guards.
- `shaping`, `selection`, `evolution`: `shape` tunes the distribution and then moves single rows, `select`
  keeps a subset of a source's rows, and `evolve` breeds whole data sets. Each returns a `Generated`.
- `covering`: fills the cells of a `Grid` instead.
- `orders`: from a user's options to one of these, and on to files.

Budgets count evaluations, so a seed fixes the result. Names load on first use, so that making a recipe's data
loads neither the measures nor their compiler.
"""

lazy from wekagen.generators.covering import AxesLike, Budget, Cell, Grid
lazy from wekagen.generators.evolution import evolve
lazy from wekagen.generators.families import (
    FAMILIES,
    SETTINGS,
    Family,
    Recipe,
    TrueSetting,
    derive,
    make,
    random_recipe,
    true_settings,
)
lazy from wekagen.generators.orders import Covered, CoverOrder, GenerateOrder
lazy from wekagen.generators.search import Generated, Target, TargetLike, assess
lazy from wekagen.generators.selection import select
lazy from wekagen.generators.shaping import KNOBS, shape

__all__ = [
    "FAMILIES",
    "KNOBS",
    "SETTINGS",
    "AxesLike",
    "Budget",
    "Cell",
    "CoverOrder",
    "Covered",
    "Family",
    "GenerateOrder",
    "Generated",
    "Grid",
    "Recipe",
    "Target",
    "TargetLike",
    "TrueSetting",
    "assess",
    "derive",
    "evolve",
    "make",
    "random_recipe",
    "select",
    "shape",
    "true_settings",
]
