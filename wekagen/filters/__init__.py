"""Rough-set filters, which repair class overlap under imbalance.

Two rows are *alike* when their similarity reaches a threshold. A class's positive region is its rows that
are alike to no row of another class; the rest are its boundary, on which the filters act.

The filters exist once, in Java, so that Weka and Python cannot disagree. This package is their Python face:
three samplers in the manner of imbalanced-learn, and `run_filter` beneath them. scikit-learn loads only with
a sampler.
"""

lazy from wekagen.filters._result import FilterResult
lazy from wekagen.filters._run import run_filter
lazy from wekagen.filters._samplers import CleanBoundaryMinority, PositiveRegion, RelabelBoundaryMinority
lazy from wekagen.filters._settings import NAMES, SCALINGS, SIMILARITIES, Settings
lazy from wekagen.filters._weka import JAR, write_package

__all__ = [
    "JAR",
    "NAMES",
    "SCALINGS",
    "SIMILARITIES",
    "CleanBoundaryMinority",
    "FilterResult",
    "PositiveRegion",
    "RelabelBoundaryMinority",
    "Settings",
    "run_filter",
    "write_package",
]
