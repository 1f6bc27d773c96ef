"""Data sets to order.

A `Recipe` names a family of concepts and its meta-parameters, and `make` turns it into a data set; `derive`
applies the same meta-parameters to real data. Three searches bring data to a `Target` on any measures:

- `shape` tunes the distribution and then moves single rows,
- `select` keeps a subset of a source's rows (EMOGen),
- `evolve` breeds whole data sets (Zabashta and Filchenkov 2017).

Each returns a `Generated`: the data, measured afresh and checked by the guards. `cover_by_map` and
`cover_by_emogen` fill the cells of a `Grid` instead. Budgets count evaluations, so a seed fixes the result.
"""

import lazy_loader

# Lazily, so that making a recipe's data loads neither the measures nor their compiler.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
