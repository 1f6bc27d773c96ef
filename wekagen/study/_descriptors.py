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

# For each name: its meaning, a landmarker, and those whose best score is taken from it.
_CONTRASTS = {
    "locality": ("how far the nearest neighbour scores above a linear SVM", "nn", ["linear"]),
    "one_split": (
        "how far a single split scores above the better of a linear SVM and the nearest neighbour",
        "stump",
        ["linear", "nn"],
    ),
} | {
    f"lead.{learner}": (
        f"how far a quick {words} scores above the best of three other quick learners",
        learner,
        [other for other in _LEARNERS if other != learner],
    )
    for learner, words in _LEARNERS.items()
}


def _contrast(name: str, suffix: str) -> Measure:
    meaning, learner, rivals = _CONTRASTS[name]
    own, *others = resolve([f"landmark.{one}{suffix}" for one in (learner, *rivals)])
    return Measure(
        name + suffix,
        meaning,
        lambda work: own.function(work) - max(other.function(work) for other in others),
        low=-1.0,
        harder=None,
        needs=tuple(need for measure in (own, *others) for need in measure.needs),
    )


def space_measures() -> list[Measure]:
    """The measures that span a map."""
    return [*resolve("default"), *_FACTS]


def study_measures(metric: str) -> list[Measure]:
    """What every study measures: its space, the landmarkers, and contrasts between them."""
    suffix = "" if metric == "accuracy" else ".balanced"
    return [*space_measures(), *resolve("landmark"), *(_contrast(name, suffix) for name in _CONTRASTS)]
