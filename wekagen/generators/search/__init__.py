"""What every search shares.

A `Judge` measures candidates against a `Target` within a budget. `assess` measures the winner afresh, runs
the guards on it, and gives a `Generated`.
"""

from wekagen.generators.search._guards import (
    MIN_CLASS_ROWS,
    MIN_ROWS,
    Spacing,
    class_floors,
    nearest_distances,
    row_floor,
)
from wekagen.generators.search._judge import Judge, check_searchable
from wekagen.generators.search._result import Generated, assess, made_from
from wekagen.generators.search._target import UNDEFINED, Target, TargetLike, Values

__all__ = [
    "MIN_CLASS_ROWS",
    "MIN_ROWS",
    "UNDEFINED",
    "Generated",
    "Judge",
    "Spacing",
    "Target",
    "TargetLike",
    "Values",
    "assess",
    "check_searchable",
    "class_floors",
    "made_from",
    "nearest_distances",
    "row_floor",
]
