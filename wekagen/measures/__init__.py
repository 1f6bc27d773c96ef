"""How hard a data set is, in numbers.

Every `Measure` is in one registry, with its meaning, range, direction and size limits. `resolve` turns
names into measures and `compute` works them out on a usable data set. Measures draw on a `Workspace`, which
does each shared step once, and only if a measure asks for it.

A search that updates neighbours itself gets the same distances and ties from `gower_matrix`, `distance`
and `distances_to`, and compiles its loops with `kernel`.
"""

from wekagen.measures._compute import Measurements, compute
from wekagen.measures._descriptors import space_measures, study_measures
from wekagen.measures._distance import as_columns, distance, distances_to, snap
from wekagen.measures._kernel import kernel
from wekagen.measures._limits import check_limits
from wekagen.measures._measure import Limits, Measure, Undefined
from wekagen.measures._prepare import gower_matrix
from wekagen.measures._registry import GROUPS, Names, register_measure, resolve
from wekagen.measures._sources import MeasureRequest
from wekagen.measures._svm import fit_svm
from wekagen.measures._trees import Grower, binned
from wekagen.measures._workspace import Workspace, cores

__all__ = [
    "GROUPS",
    "Grower",
    "Limits",
    "Measure",
    "MeasureRequest",
    "Measurements",
    "Names",
    "Undefined",
    "Workspace",
    "as_columns",
    "binned",
    "check_limits",
    "compute",
    "cores",
    "distance",
    "distances_to",
    "fit_svm",
    "gower_matrix",
    "kernel",
    "register_measure",
    "resolve",
    "snap",
    "space_measures",
    "study_measures",
]
