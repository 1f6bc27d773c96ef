"""Measures of dimensionality and class balance: T2 to T4, C1 and C2."""

import math

import numpy as np

from wekagen.measures._measure import MATRIX, Limits, Measure, Undefined
from wekagen.measures._prepare import centre, coded, coding
from wekagen.measures._workspace import Workspace, shared

_EXPLAINED = 0.95
_LIMITS = Limits(cells=MATRIX.cells, side=MATRIX.side)


def _columns(work: Workspace) -> int:
    return len(coding(work, False).source)


@shared
def _components(work: Workspace) -> int:
    """The principal components that explain 95% of the variance."""
    columns = np.hstack(coded(work, is_scaled=False))
    _, deviations = centre(
        np.ldexp(columns, -np.frexp(np.abs(columns).max())[1])
    )  # so that nothing overflows
    if not deviations.any():
        raise Undefined("every attribute is constant")
    smaller = deviations if len(deviations) <= work.rows else deviations.T
    explained = np.linalg.eigvalsh(smaller @ smaller.T)[::-1].cumsum()
    return int((explained >= (_EXPLAINED - 1e-12) * explained[-1]).argmax()) + 1


def _c1(work: Workspace) -> float:
    # As a divergence from equal shares, it is exactly 0 for balanced classes.
    divergence = float(work.counts @ np.log(work.counts * work.classes / work.rows)) / work.rows
    return divergence / math.log(work.classes)


def _c2(work: Workspace) -> float:
    return 1 - work.classes / (work.counts * (work.classes - 1) / (work.rows - work.counts)).sum()


MEASURES = (
    Measure(
        "T2", "attributes per row", lambda work: _columns(work) / work.rows, high=math.inf, logarithmic=True
    ),
    Measure(
        "T3",
        "principal components per row",
        lambda work: _components(work) / work.rows,
        limits=_LIMITS,
        logarithmic=True,
    ),
    Measure(
        "T4",
        "principal components per attribute",
        lambda work: _components(work) / _columns(work),
        limits=_LIMITS,
    ),
    Measure("C1", "class imbalance, as one minus the normalised entropy of the classes", _c1),
    Measure("C2", "class imbalance, from the ratios of the class sizes", _c2),
)
