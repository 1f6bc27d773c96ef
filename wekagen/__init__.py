"""Find out on what kind of data a Weka classifier works.

Each name loads on first use, so that importing wekagen starts neither a JVM nor a compiler.
"""

from wekagen import _forks
lazy from wekagen.api._compare import compare
lazy from wekagen.api._competence import competence
lazy from wekagen.api._cover import cover
lazy from wekagen.api._diagnose import diagnose
lazy from wekagen.api._evaluate import evaluate
lazy from wekagen.api._filter import apply_filter
lazy from wekagen.api._generate import generate
lazy from wekagen.api._measure import measure, measure_files
lazy from wekagen.api._open import open_study
lazy from wekagen.api._recommend import recommend
lazy from wekagen.api._stress import stress
lazy from wekagen.api._study import Study
lazy from wekagen.api._weka import explore, install_package, list_packages, weka_package
lazy from wekagen.dataset import Attribute, Dataset
lazy from wekagen.errors import InputError, WekagenError
lazy from wekagen.generators.treatments import register_treatment
lazy from wekagen.io import read, write
lazy from wekagen.measures import register_measure
lazy from wekagen.report import Diagnosis

_forks.watch()

__all__ = [
    "Attribute",
    "Dataset",
    "Diagnosis",
    "InputError",
    "Study",
    "WekagenError",
    "apply_filter",
    "compare",
    "competence",
    "cover",
    "diagnose",
    "evaluate",
    "explore",
    "generate",
    "install_package",
    "list_packages",
    "measure",
    "measure_files",
    "open_study",
    "read",
    "recommend",
    "register_measure",
    "register_treatment",
    "stress",
    "weka_package",
    "write",
]
