"""The exact soft-margin linear SVM, by Mehrotra's interior-point method.

A step costs rows x columns² and a few dozen steps suffice, where libsvm's time grows with rows² or faster.
"""

import numpy as np

from wekagen.dataset import Floats
from wekagen.measures._measure import Undefined

_MAX_STEPS = 300
_GAP = 1e-9
_TO_BOUNDARY = 0.99
_ON_PLANE = 1e-4  # the error that `_GAP` leaves in a decision value where the optimum is degenerate


def fit_svm(columns: Floats, signs: Floats, cost: float) -> Floats:
    """The weights, then the unpenalised bias, that minimise ``|w|²/2 + cost * hinge loss``.

    `columns` has shape (columns, rows) and `signs` holds -1 or 1 for each row.
    """
    middle = columns.mean(axis=1)
    columns = columns - middle[:, None]
    if len(columns) > len(signs):  # the weights lie in the span of the rows
        basis, columns = np.linalg.qr(columns)
        plane = _solve(columns, signs, cost)
        weights = basis @ plane[:-1]
    else:
        plane = _solve(columns, signs, cost)
        weights = plane[:-1]
    return np.append(weights, plane[-1] - weights @ middle)


def decide(plane: Floats, columns: Floats) -> Floats:
    """The decision values: positive for the second class, and exactly 0 on the plane."""
    values = plane[:-1] @ columns + plane[-1]
    return np.where(np.abs(values) < _ON_PLANE, 0.0, values)


def _solve(columns: Floats, signs: Floats, cost: float) -> Floats:
    n = len(signs)
    signed = np.vstack([columns, np.ones(n)]) * signs
    penalty = np.diag(np.append(np.ones(len(columns)), 0.0))
    plane = np.zeros(len(signed))
    # Each row's excess over the margin and its hinge loss, and the multipliers that keep them positive.
    slack = np.repeat([[1.0], [2.0]], n, axis=1)
    dual = np.full((2, n), cost / 2)
    opposite = np.array([[1.0], [-1.0]])
    for _ in range(_MAX_STEPS):
        gap = np.vdot(slack, dual)
        pull = penalty @ plane
        residual = signed @ dual[0] - pull
        objective = plane @ pull / 2 + cost * slack[1].sum()
        if gap <= _GAP * (cost + objective):
            return plane
        ratio = slack / dual
        weight = 1 / (ratio[0] + ratio[1])
        rooted = signed * np.sqrt(weight)
        system = rooted @ rooted.T + penalty
        aim = -slack
        for is_corrector in (False, True):
            push = weight * (aim[0] - aim[1])
            try:
                move = np.linalg.solve(system, residual + signed @ push)
            except np.linalg.LinAlgError:
                raise Undefined("the linear model is too ill-conditioned to fit") from None
            dual_move = opposite * (push - weight * (move @ signed))
            slack_move = aim - ratio * dual_move
            reach = 1 / max(-(slack_move / slack).min(), -(dual_move / dual).min(), _TO_BOUNDARY)
            if not is_corrector:
                predicted = np.vdot(slack + reach * slack_move, dual + reach * dual_move)
                aim = ((predicted / gap) ** 3 * gap / (2 * n) - slack_move * dual_move) / dual - slack
        step = _TO_BOUNDARY * reach
        plane += step * move
        slack += step * slack_move
        dual += step * dual_move
    raise Undefined("the linear model does not converge")
