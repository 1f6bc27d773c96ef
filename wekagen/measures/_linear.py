"""Measures of how well a hyperplane separates each pair of classes: L1 to L3."""

from collections.abc import Callable

import numpy as np

from wekagen.dataset import Floats
from wekagen.measures._measure import MATRIX, Measure
from wekagen.measures._prepare import centre, code, coded, coding, interpolated
from wekagen.measures._svm import decide, fit_svm
from wekagen.measures._workspace import Workspace, shared

_COST = 1.0


@shared
def _planes(work: Workspace) -> list[Floats]:
    """For each pair of classes, the SVM of its standardised rows, as a plane in the scaled, coded columns."""
    classes, is_number = coded(work, is_scaled=True), np.isnan(coding(work, False).level)

    def fit(pair: tuple[int, int]) -> Floats:
        mean, deviations = centre(np.hstack([classes[k] for k in pair]))
        spread = deviations.std(axis=1, ddof=1)
        varies = spread > 0
        unit = np.where(is_number, spread, 1.0)[varies]
        plane = fit_svm(
            deviations[varies] / unit[:, None], np.repeat([-1.0, 1.0], work.counts[list(pair)]), _COST
        )
        weights = np.zeros(len(mean))
        weights[varies] = plane[:-1] / unit
        return np.append(weights, plane[-1] - weights @ mean)

    return work.map(fit, work.pairs, cost=work.rows * len(is_number) ** 2)


@shared
def _mistakes(work: Workspace, on_interpolated: bool) -> Floats:
    """Entry [0, a, b] counts the points of class a that the plane against b misses; [1, a, b] sums |f|.

    A point on the plane counts as half a miss.
    """
    if on_interpolated:
        classes = [code(work, interpolated(work).points[rows]) for rows in work.members]
    else:
        classes = coded(work, is_scaled=True)
    totals = np.zeros((2, work.classes, work.classes))
    for (a, b), plane in zip(work.pairs, _planes(work), strict=True):
        for own, other in ((a, b), (b, a)):
            margins = decide(plane, classes[own]) * (1 if own == b else -1)
            totals[:, own, other] = (1 - np.sign(margins)).sum() / 2, -margins[margins < 0].sum()
    return totals


def _measure(
    name: str, meaning: str, totals: Callable[[Workspace], Floats], *, squash: bool = False
) -> Measure:
    def overall(work: Workspace) -> float:
        mean = (totals(work) / np.add.outer(work.counts, work.counts)).sum() / len(work.pairs)
        return mean / (1 + mean) if squash else mean

    def by_class(work: Workspace) -> Floats:
        means = totals(work).sum(axis=1) / work.counts / (work.classes - 1)
        return means / (1 + means) if squash else means

    return Measure(name, meaning, overall, by_class=by_class, limits=MATRIX, score_of=("linear",))


MEASURES = (
    _measure(
        "L1",
        "how far the errors of a linear classifier lie on the wrong side",
        lambda work: _mistakes(work, False)[1],
        squash=True,
    ),
    _measure("L2", "training error of a linear classifier", lambda work: _mistakes(work, False)[0]),
    _measure(
        "L3",
        "error of a linear classifier on points between rows of one class",
        lambda work: _mistakes(work, True)[0],
    ),
)
