"""Data sets to order.

- `families`: a `Recipe` names a kind of concept and its settings, and `make` turns it into a data set.
  `derive` applies the same meta-parameters to real data.
- `treatments`: controlled changes to any data set.
- `search`: what the searches share, such as the `Target`, the budget and the guards.
- `shaping`, `selection`, `evolution`: `shape` tunes the distribution and then moves single rows, `select`
  keeps a subset of a source's rows, and `evolve` breeds whole data sets. Each returns a `Generated`.
- `covering`: fills the cells of a `Grid` instead.
- `orders`: from a user's options to one of these, and on to files.

Budgets count evaluations, so a seed fixes the result.
"""

import lazy_loader

# Lazily, so that making a recipe's data loads neither the measures nor their compiler.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
