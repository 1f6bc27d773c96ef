"""The exact soft-margin linear SVM, by Mehrotra's interior-point method.

A step solves one system, as large as the columns or the rows, whichever are fewer. A few dozen steps suffice,
where libsvm's time grows with rows² or faster.

Each row has two *slacks*, its excess over the margin and its hinge loss, and two *multipliers* that keep them
positive. The first multiplier is the row's weight in the plane.
"""

import numpy as np

from wekagen.dataset import Floats
from wekagen.measures._kernel import dot, kernel
from wekagen.measures._measure import Undefined

_MAX_STEPS = 300
_GAP = 1e-9
_TO_BOUNDARY = 0.99
_ON_PLANE = 1e-4  # the error that `_GAP` leaves in a decision value where the optimum is degenerate
_ROUNDING = 1e-14  # added in proportion to the diagonal, so that rounding leaves a system definite


def fit_svm(columns: Floats, signs: Floats, cost: float) -> Floats:
    """The weights, then the unpenalised bias, that minimise ``|w|²/2 + cost * hinge loss``.

    `columns` has shape (columns, rows) and `signs` holds -1 or 1 for each row.
    """
    middle = columns.mean(axis=1)
    signed = np.ones((len(columns) + 1, len(signs)))
    np.subtract(columns, middle[:, None], out=signed[:-1])
    signed *= signs
    plane = _solve(signed, cost)
    plane[-1] -= plane[:-1] @ middle
    return plane


def decide(plane: Floats, columns: Floats) -> Floats:
    """The decision values: positive for the second class, and exactly 0 on the plane."""
    values = plane[:-1] @ columns + plane[-1]
    return np.where(np.abs(values) < _ON_PLANE, 0.0, values)


def _solve(signed: Floats, cost: float) -> Floats:
    """`signed` holds the columns and a line of ones, times the sign of each row."""
    size, n = signed.shape
    plane, slack, dual = np.zeros(size), np.repeat([[1.0], [2.0]], n, axis=1), np.full((2, n), cost / 2)
    give = (slack / dual).sum(axis=0)  # how far each row's margin yields to a change of its weight
    scratch = (*np.empty((3, 2, n)), *np.empty((3, n)), *np.empty((2, size)))
    by_rows = size > n
    if by_rows:
        system = signed.T @ signed
        squares = system.diagonal() * (1 + _ROUNDING)
    else:
        system, rooted = np.empty((size, size)), np.empty_like(signed)
        penalty = np.append(np.ones(size - 1), 0.0)
    diagonal = system.reshape(-1)[:: len(system) + 1]
    for _ in range(_MAX_STEPS):
        if by_rows:
            diagonal[:] = squares + give
        else:
            np.multiply(signed, 1 / np.sqrt(give), out=rooted)
            np.matmul(rooted, rooted.T, out=system)
            diagonal += diagonal * _ROUNDING + penalty
        try:
            factor = np.linalg.cholesky(system)
        except np.linalg.LinAlgError:
            raise Undefined("the linear model is too ill-conditioned to fit") from None
        if _step(signed, factor, float(cost), plane, slack, dual, give, *scratch) <= _GAP:
            return plane
    raise Undefined("the linear model does not converge")


@kernel
def _step(
    signed: Floats,
    factor: Floats,
    cost: float,
    plane: Floats,
    slack: Floats,
    dual: Floats,
    give: Floats,
    aim: Floats,
    slack_move: Floats,
    dual_move: Floats,
    push: Floats,
    shift: Floats,
    spare: Floats,
    residual: Floats,
    move: Floats,
) -> float:
    """Predict, correct and move. Returns the duality gap as a share of the objective."""
    n, gap, step = len(give), 0.0, 0.0
    for i in range(n):
        gap += slack[0, i] * dual[0, i] + slack[1, i] * dual[1, i]
        aim[0, i], aim[1, i], spare[i] = -slack[0, i], -slack[1, i], dual[0, i]
    for j in range(len(plane)):
        residual[j] = dot(spare, signed, j, n) - (plane[j] if j < len(plane) - 1 else 0.0)
    for is_corrector in range(2):
        for i in range(n):
            push[i] = aim[0, i] - aim[1, i]
        if len(plane) > n:
            _direction_by_rows(signed, factor, residual, push, move, shift, spare)
        else:
            _direction_by_columns(signed, factor, residual, push, give, move, shift)
        fastest = _TO_BOUNDARY
        for side in range(2):
            for i in range(n):
                dual_move[side, i] = -shift[i] if side else shift[i]
                change, inverse = dual_move[side, i], 1 / dual[side, i]
                slack_move[side, i] = aim[side, i] - slack[side, i] * inverse * change
                fastest = max(fastest, max(-slack_move[side, i] / slack[side, i], -change * inverse))
        step = 1 / fastest
        if not is_corrector:
            _correct(slack, dual, slack_move, dual_move, step, gap, aim)
    step *= _TO_BOUNDARY
    objective, gap = cost, 0.0
    for j in range(len(plane)):
        plane[j] += step * move[j]
        objective += plane[j] * plane[j] / 2 if j < len(plane) - 1 else 0.0
    for i in range(n):
        for side in range(2):
            slack[side, i] += step * slack_move[side, i]
            dual[side, i] += step * dual_move[side, i]
        gap += slack[0, i] * dual[0, i] + slack[1, i] * dual[1, i]
        objective += cost * slack[1, i]
        give[i] = slack[0, i] / dual[0, i] + slack[1, i] / dual[1, i]
    return gap / objective


@kernel
def _correct(
    slack: Floats, dual: Floats, slack_move: Floats, dual_move: Floats, step: float, gap: float, aim: Floats
) -> None:
    """Set `aim` to stay as central as the predicted `step` shows to be needed."""
    predicted = 0.0
    for side in range(2):
        for i in range(slack.shape[1]):
            predicted += (slack[side, i] + step * slack_move[side, i]) * (
                dual[side, i] + step * dual_move[side, i]
            )
    share = predicted / gap
    central = share * share * share * gap / slack.size
    for side in range(2):
        for i in range(slack.shape[1]):
            aim[side, i] = (central - slack_move[side, i] * dual_move[side, i]) / dual[side, i] - slack[
                side, i
            ]


@kernel
def _direction_by_columns(
    signed: Floats, factor: Floats, residual: Floats, push: Floats, give: Floats, move: Floats, shift: Floats
) -> None:
    """Newton's direction: the plane's `move`, from which the `shift` of the rows' weights follows."""
    for i in range(len(shift)):
        shift[i] = push[i] / give[i]
    for j in range(len(move)):
        move[j] = residual[j] + dot(shift, signed, j, len(shift))
    _substitute(factor, move)
    _subtract_margins(signed, move, push)
    for i in range(len(shift)):
        shift[i] = push[i] / give[i]


@kernel
def _direction_by_rows(
    signed: Floats, factor: Floats, residual: Floats, push: Floats, move: Floats, shift: Floats, along: Floats
) -> None:
    """The same direction, solved for `shift`. The bias moves so that the two classes' weights balance."""
    n, bias = len(shift), len(move) - 1
    _subtract_margins(signed, residual, push)
    for i in range(n):
        shift[i], along[i] = push[i], signed[bias, i]
    _substitute(factor, shift)
    _substitute(factor, along)
    move[bias] = (dot(shift, signed, bias, n) + residual[bias]) / dot(along, signed, bias, n)
    for i in range(n):
        shift[i] -= move[bias] * along[i]
    for j in range(bias):
        move[j] = residual[j] + dot(shift, signed, j, n)


@kernel
def _subtract_margins(signed: Floats, plane: Floats, out: Floats) -> None:
    for j in range(len(plane)):
        weight = plane[j]
        for i in range(len(out)):
            out[i] -= weight * signed[j, i]


@kernel
def _substitute(factor: Floats, vector: Floats) -> None:
    """Solve, in place, the system whose Cholesky `factor` is given."""
    for i in range(len(vector)):
        vector[i] = (vector[i] - dot(vector, factor, i, i)) / factor[i, i]
    for i in range(len(vector) - 1, -1, -1):
        known = vector[i] = vector[i] / factor[i, i]
        for j in range(i):
            vector[j] -= known * factor[i, j]
