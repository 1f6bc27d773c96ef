"""Labelled tables in memory, laid out as Weka lays them out.

A `Dataset` holds a file exactly as it was read. `Dataset.usable` applies the rules, the same for every
command, that decide which rows and columns an analysis sees.
"""

from wekagen.dataset._attribute import Attribute, Floats, Ints
from wekagen.dataset._convert import Column, as_dataset, check_names, date_column, find_class, number_column
from wekagen.dataset._dataset import Dataset, check_size, size_limits
from wekagen.dataset._sparse import SparseRows

__all__ = [
    "Attribute",
    "Column",
    "Dataset",
    "Floats",
    "Ints",
    "SparseRows",
    "as_dataset",
    "check_names",
    "check_size",
    "date_column",
    "find_class",
    "number_column",
    "size_limits",
]
