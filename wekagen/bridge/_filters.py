"""Calling the rough-set filters, which are written in Java."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from wekagen.bridge._instances import to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.dataset import Dataset, Ints

FILTERS_JAR = Path(__file__).parent / "jars" / "wekagen-filters.jar"
FILTERS_PACKAGE = "weka.filters.supervised.instance"


class Boundary(NamedTuple):
    """What a filter decided; see Boundary.java."""

    caught: Ints
    relabels: bool
    threshold: float
    minority: int
    obstacle: str


def find_boundary(name: str, data: Dataset, *, similarity: str, threshold: str, minority: str) -> Boundary:
    """The rows that the filter `name` catches, given its options as Weka spells them."""
    with java_errors(name):
        made = java(f"{FILTERS_PACKAGE}.{name}")()
        made.setSimilarity(java("wekagen.roughsets.Similarity").valueOf(similarity))
        made.setThreshold(threshold)
        made.setMinority(minority)
        found = made.boundary(to_instances(data))
        caught = np.array(found.caught, np.int64)
        return Boundary(
            caught, bool(found.relabels()), float(found.threshold), int(found.minority), str(found.obstacle)
        )
