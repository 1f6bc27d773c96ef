"""The measures of a study: complexity, landmarkers, and the plain facts of a table."""

import math

import numpy as np

from wekagen.measures import Measure, resolve

_FACTS = (
    Measure("rows", "number of rows", lambda work: work.rows, high=math.inf, harder=None),
    Measure("attributes", "number of attributes", lambda w: len(w.data.features), high=math.inf, harder=None),
    Measure("classes", "number of classes", lambda work: work.classes, high=math.inf, harder=None),
    Measure(
        "minority_share",
        "share of rows in the smallest class",
        lambda w: w.counts.min() / w.rows,
        harder="low",
    ),
    Measure(
        "majority_share", "share of rows in the largest class", lambda w: w.counts.max() / w.rows, harder=None
    ),
    Measure(
        "nominal_share", "share of attributes that are nominal", lambda w: w.data.nominal.mean(), harder=None
    ),
    Measure("missing_share", "share of cells that are missing", lambda work: np.isnan(work.data.X).mean()),
)


_LEARNERS = {"tree": "pruned tree", "linear": "linear SVM", "nn": "nearest neighbour", "forest": "forest"}


def _lead(learner: str, suffix: str) -> Measure:
    """How far one landmarker is ahead of the best other."""
    own, *others = resolve([f"landmark.{name}{suffix}" for name in (learner, *_LEARNERS)])
    return Measure(
        f"lead.{learner}{suffix}",
        f"how far a quick {_LEARNERS[learner]} scores above the best of three other quick learners",
        lambda work: own.function(work) - max(other.function(work) for other in others),
        low=-1.0,
        harder=None,
        needs=tuple(need for measure in (own, *others) for need in measure.needs),
    )


def space_measures() -> list[Measure]:
    """The measures that span a map."""
    return [*resolve("default"), *_FACTS]


def study_measures(metric: str) -> list[Measure]:
    """What every study measures: its space, the landmarkers, and their leads."""
    suffix = "" if metric == "accuracy" else ".balanced"
    return [*space_measures(), *resolve("landmark"), *(_lead(learner, suffix) for learner in _LEARNERS)]
