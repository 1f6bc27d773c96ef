"""Class probabilities for every row, from models that did not learn from that row.

All probabilities have the shape (rows, classes), with the classes numbered as in the `Workspace`.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from wekagen.dataset import Floats, Ints
from wekagen.measures import Grower, Workspace, binned

_FOREST_ROWS = 1_000_000  # the trees see about this many in all
_FEWEST_TREES, _MOST_TREES = 100, 500
_TREES_PER_TASK = 25
_FOLDS = 10
_LOGIT_VARIANCE = 10  # the prior's, however many attributes add up to it
_BLEND_STEPS = 100


def forest(work: Workspace) -> Floats:
    """The out-of-bag votes of a random forest."""
    table, rows = binned(work), work.rows
    trees = min(max(_FOREST_ROWS // rows, _FEWEST_TREES), _MOST_TREES)
    tries = math.ceil(math.sqrt(len(table.bins)))

    def grow(first: int) -> Floats:
        random, votes = work.random(f"hardness {first}"), np.zeros((rows, work.classes))
        grower = Grower(table, work.classes, prune=False, depth=rows, tries=tries)
        for _ in range(_TREES_PER_TASK):
            drawn = random.integers(rows, size=rows)
            grower.vote(np.bincount(drawn, minlength=rows), int(random.integers(2**62)), votes)
        return votes

    votes = np.sum(work.map(grow, range(0, trees, _TREES_PER_TASK), cost=300 * trees * rows), axis=0)
    return votes / votes.sum(axis=1, keepdims=True)


def linear(columns: Floats, work: Workspace) -> Floats:
    """Ridge logistic regression on centred `columns`, by stratified cross-validation."""
    design = np.column_stack([columns, np.ones(work.rows)])
    penalty = np.full((design.shape[1], 1), max(columns.var(axis=0).sum(), 1) / _LOGIT_VARIANCE)
    penalty[-1] = 1 / _LOGIT_VARIANCE
    shuffled_by_class = np.argsort(work.y + work.random("hardness folds").random(work.rows))
    folds = shuffled_by_class.argsort() % _FOLDS
    probabilities = np.empty((work.rows, work.classes))
    weights = np.zeros((design.shape[1], work.classes))
    for fold in range(min(_FOLDS, work.rows)):
        held_out = folds == fold
        weights = _fit(design[~held_out], work.y[~held_out], penalty, start=weights)
        probabilities[held_out] = softmax(design[held_out] @ weights, axis=1)
    return probabilities


def _fit(design: Floats, y: Ints, penalty: Floats, start: Floats) -> Floats:
    """The weights of least loss. Importing scikit-learn for this would take longer than all the fits."""
    own_class = np.arange(len(y)), y

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(start.shape)
        logs = log_softmax(design @ weights, axis=1)
        residuals = np.exp(logs)
        residuals[own_class] -= 1
        loss = (penalty * weights**2).sum() / 2 - logs[own_class].sum()
        return loss / len(y), (design.T @ residuals + penalty * weights).ravel() / len(y)

    options = {"gtol": 1e-4, "maxiter": 300}
    found = minimize(loss_and_gradient, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return found.x.reshape(start.shape)


def blend(models: Sequence[Floats], y: Ints) -> Floats:
    """The weights of the mixture of `models` under which the true classes are likeliest.

    A model that does not suit the data, such as a plane on a chessboard, then makes no row look hard. Each
    model starts with credit for the square root of the number of rows, which keeps the weights on small data
    near equal.
    """
    likelihoods = np.array([model[np.arange(len(y)), y] for model in models]) + 1e-3
    weights = np.full(len(models), 1 / len(models))
    for _ in range(_BLEND_STEPS):
        joint = weights[:, None] * likelihoods
        credit = (joint / joint.sum(axis=0)).sum(axis=1) + math.sqrt(len(y))
        weights = credit / credit.sum()
    return weights
