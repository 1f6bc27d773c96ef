"""The measures of a study: complexity, the plain facts of a table, landmarkers and contrasts between them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekagen.measures._landmarks import FOREST, LINEAR, NEAREST, STUMP, TREE, Landmarker
from wekagen.measures._measure import Measure
from wekagen.measures._registry import resolve
from wekagen.measures._workspace import Workspace

_FACTS = (
    Measure(
        "rows",
        "number of rows",
        lambda work: work.rows,
        high=math.inf,
        harder=None,
        role="fact",
        logarithmic=True,
    ),
    Measure(
        "attributes",
        "number of attributes",
        lambda work: len(work.data.features),
        high=math.inf,
        harder=None,
        role="fact",
        logarithmic=True,
    ),
    Measure(
        "classes", "number of classes", lambda work: work.classes, high=math.inf, harder=None, role="fact"
    ),
    Measure(
        "minority_share",
        "share of rows in the smallest class",
        lambda work: work.counts.min() / work.rows,
        harder="low",
        role="fact",
    ),
    Measure(
        "majority_share",
        "share of rows in the largest class",
        lambda work: work.counts.max() / work.rows,
        harder=None,
        role="fact",
    ),
    Measure(
        "nominal_share",
        "share of attributes that are nominal",
        lambda work: work.data.nominal.mean(),
        harder=None,
        role="fact",
    ),
    Measure(
        "missing_share",
        "share of cells that are missing",
        lambda work: np.isnan(work.data.X).mean(),
        role="fact",
    ),
)

_LEADERS = ((TREE, "pruned tree"), (LINEAR, "linear SVM"), (NEAREST, "nearest neighbour"), (FOREST, "forest"))


def _contrast(
    name: str, meaning: str, own: Landmarker, rivals: Sequence[Landmarker], balanced: bool
) -> Measure:
    """The score of `own` minus the best score of `rivals`."""

    def gap(work: Workspace) -> float:
        return own.score(work, balanced) - max(rival.score(work, balanced) for rival in rivals)

    return Measure(
        f"{name}.balanced" if balanced else name,
        meaning,
        gap,
        low=-1.0,
        harder=None,
        role="contrast",
        score_of=tuple(landmarker.kind for landmarker in (own, *rivals)),
        balanced=balanced,
    )


def _contrasts(balanced: bool) -> list[Measure]:
    contrasts = [
        _contrast(
            "locality", "how far the nearest neighbour scores above a linear SVM", NEAREST, [LINEAR], balanced
        ),
        _contrast(
            "one_split",
            "how far a single split scores above the better of a linear SVM and the nearest neighbour",
            STUMP,
            [LINEAR, NEAREST],
            balanced,
        ),
    ]
    for own, words in _LEADERS:
        meaning = f"how far a quick {words} scores above the best of three other quick learners"
        rivals = [other for other, _ in _LEADERS if other is not own]
        lead = _contrast(f"lead.{own.name}", meaning, own, rivals, balanced)
        contrasts.append(replace(lead, score_of=(own.kind,)))  # the best rival differs from set to set
    return contrasts


def space_measures() -> list[Measure]:
    """The measures that span a map."""
    return [*resolve("default"), *_FACTS]


def study_measures(metric: str) -> list[Measure]:
    """What every study measures: its space, the landmarkers, and contrasts between them."""
    return [*space_measures(), *resolve("landmark"), *_contrasts(balanced=metric != "accuracy")]
