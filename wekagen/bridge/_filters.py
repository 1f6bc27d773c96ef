"""Calling the rough-set filters, which are written in Java."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wekagen.bridge._instances import to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.dataset import Dataset, Floats, Ints

FILTERS_JAR = Path(__file__).parent / "jars" / "wekagen-filters.jar"
FILTERS_PACKAGE = "weka.filters.supervised.instance"

_ROUGH_SETS = "wekagen.roughsets"


@dataclass(frozen=True)
class Boundary:
    """What a filter decided; see Boundary.java, and Outcome.java for the `warning`."""

    caught: Ints
    scores: Floats
    caught_by: Ints
    relabels: bool
    threshold: float | None
    minority: int
    obstacle: str
    warning: str


def find_boundary(
    name: str,
    data: Dataset,
    *,
    similarity: str,
    scaling: str,
    threshold: float | None,
    share: float | None,
    minority: int | None,
) -> Boundary:
    """The rows that the filter `name` catches. It chooses for itself what is None."""
    with java_errors(name):
        settings = java(f"{_ROUGH_SETS}.Settings")(
            java(f"{_ROUGH_SETS}.Similarity").valueOf(similarity),
            java(f"{_ROUGH_SETS}.Scaling").valueOf(scaling),
            math.nan if threshold is None else threshold,
            math.nan if share is None else share,
            -1 if minority is None else minority,
        )
        instances = to_instances(data)
        rule = java(f"{FILTERS_PACKAGE}.{name}")().rule()
        found = java(f"{_ROUGH_SETS}.Boundary")(instances, rule, settings)
        return Boundary(
            caught=np.array(found.caught, np.int64),
            scores=np.array(found.scores, np.float64),
            caught_by=np.array(found.caughtBy, np.int64),
            relabels=bool(found.relabels()),
            threshold=None if math.isnan(found.threshold) else float(found.threshold),
            minority=int(found.minority),
            obstacle=str(found.obstacle),
            warning=str(java(f"{_ROUGH_SETS}.Outcome")(name, instances, found).warning()),
        )
