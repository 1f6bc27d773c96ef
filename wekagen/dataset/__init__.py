"""Labelled tables in memory, laid out as Weka lays them out.

`build` and `as_dataset` decide what each column of a file or a frame means. A `Dataset` then holds all of
it. `Dataset.usable` applies the rules, the same for every command, that decide which rows and columns an
analysis sees.
"""

from wekagen.dataset._attribute import Attribute, Floats, Ints
from wekagen.dataset._columns import Origin, Raw
from wekagen.dataset._convert import as_dataset
from wekagen.dataset._dataset import Dataset, check_size, size_limits
from wekagen.dataset._numbers import decimal_marks, is_number, readings
from wekagen.dataset._sample import sample_rows
from wekagen.dataset._sparse import SparseRows
from wekagen.dataset._table import Kinds, build, column_names, declare, find_class
from wekagen.dataset._texts import MISSING_NUMBERS, Texts, is_gap, is_label_if_quoted, is_missing

__all__ = [
    "MISSING_NUMBERS",
    "Attribute",
    "Dataset",
    "Floats",
    "Ints",
    "Kinds",
    "Origin",
    "Raw",
    "SparseRows",
    "Texts",
    "as_dataset",
    "build",
    "check_size",
    "column_names",
    "decimal_marks",
    "declare",
    "find_class",
    "is_gap",
    "is_label_if_quoted",
    "is_missing",
    "is_number",
    "readings",
    "sample_rows",
    "size_limits",
]
