"""Why one data set is hard, and which of its rows are.

`examine` returns an `Examination`: the measures and their place among the built-in real data sets, each
attribute's signal, each row's hardness and kind, and a plane to draw the rows on. It holds numbers only.
`rows_in_file` and `with_hardness` tie them back to the file as it was read.
"""

from wekagen.diagnosis._attributes import AttributeSignal, Interaction
from wekagen.diagnosis._examine import ClassSummary, Examination, examine
from wekagen.diagnosis._in_file import RowInFile, rows_in_file, with_hardness
from wekagen.diagnosis._neighbours import KINDS
from wekagen.diagnosis._standing import RELATIVE_ERROR, TABLE, known_sets, percentile

__all__ = [
    "KINDS",
    "RELATIVE_ERROR",
    "TABLE",
    "AttributeSignal",
    "ClassSummary",
    "Examination",
    "Interaction",
    "RowInFile",
    "examine",
    "known_sets",
    "percentile",
    "rows_in_file",
    "with_hardness",
]
