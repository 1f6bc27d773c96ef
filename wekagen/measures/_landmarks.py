"""Landmarkers: how well quick versions of common classifiers do on rows that they have not seen.

Each learner gives, for every row, how often it got that row right. A tied vote earns its share.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._distance import as_columns, scan
from wekagen.measures._kernel import advance, below, dot, kernel
from wekagen.measures._measure import Limits, Measure
from wekagen.measures._prepare import code, coding, scale, scaled
from wekagen.measures._trees import Grower, binned
from wekagen.measures._workspace import Workspace, shared

_FOLDS = 10
_PREDICTIONS = 1_000  # cross-validation is repeated to give about this many
_MAX_REPEATS = 10
_FOREST_ROWS = 45_000  # a forest's trees see about this many in all
_FEWEST_TREES, _MOST_TREES = 50, 250
_TREES_PER_TASK = 25
_EPOCHS = 100
_TOLERANCE = 0.1
_ROUNDING = 1e-9
_LIMITS = Limits(rows=200_000, classes=200, cells=100_000_000)


def _credit(votes: Floats, y: Ints) -> Floats:
    winners = votes >= votes.max(axis=1, keepdims=True) - _ROUNDING
    return winners[np.arange(len(y)), y] / winners.sum(axis=1)


@shared
def _folds(work: Workspace) -> Ints:
    """Each row's stratified fold, of shape (repeats, rows)."""
    repeats = min(max(round(_PREDICTIONS / work.rows), 1), _MAX_REPEATS)
    order = (work.y + work.random("folds").random((repeats, work.rows))).argsort(axis=1)
    return order.argsort(axis=1) % _FOLDS


def _cross_validate_tree(work: Workspace, folds: Ints, *, prune: bool, depth: int) -> Floats:
    table = binned(work)
    votes = np.zeros((len(folds), work.rows, work.classes))

    def hold_out(fold: int) -> None:
        grower = Grower(table, work.classes, prune=prune, depth=depth, tries=len(table.bins))
        for repeat, assigned in enumerate(folds):
            grower.vote((assigned != fold).astype(np.int64), 0, votes[repeat])

    work.map(hold_out, range(min(_FOLDS, work.rows)), cost=500 * table.bins.size)
    return np.mean([_credit(some, work.y) for some in votes], axis=0)


@shared
def _stump(work: Workspace) -> Floats:
    return _cross_validate_tree(work, _folds(work), prune=False, depth=1)


@shared
def _tree(work: Workspace) -> Floats:
    return _cross_validate_tree(work, _folds(work), prune=True, depth=work.rows)


@shared
def _forest(work: Workspace) -> Floats:
    table, n = binned(work), work.rows
    trees = min(max(_FOREST_ROWS // n, _FEWEST_TREES), _MOST_TREES)

    def grow(first: int) -> Floats:
        random, votes = work.random(f"forest {first}"), np.zeros((n, work.classes))
        grower = Grower(table, work.classes, prune=False, depth=n, tries=int(math.log2(len(table.bins))) + 1)
        for drawn in random.integers(n, size=(_TREES_PER_TASK, n)):
            grower.vote(np.bincount(drawn, minlength=n), int(random.integers(2**62)), votes)
        return votes

    starts = range(0, trees - _TREES_PER_TASK + 1, _TREES_PER_TASK)
    return _credit(np.sum(work.map(grow, starts, cost=300 * trees * n), axis=0), work.y)


@shared
def _linear(work: Workspace) -> Floats:
    """A vote of one SVM for each pair of classes, on the columns that Weka's SMO would make."""
    folds = _folds(work)
    points = np.ones((work.rows, len(coding(work, True).source) + 1))  # the last column carries the bias
    points[:, :-1] = code(work, scaled(work), one_hot=True).T
    members, seed = work.members, int(work.random("linear").integers(2**62))

    def fit(pair: tuple[int, int]) -> Floats:
        rows = np.concatenate([members[k] for k in pair])
        signed = points[rows]
        middle = signed[:, :-1].mean(axis=0)
        signed[:, :-1] -= middle  # so that the penalty on the bias hardly matters
        signed[: work.counts[pair[0]]] *= -1
        planes = np.zeros((len(folds) * _FOLDS, points.shape[1]))
        scratch = np.empty(len(rows)), np.empty(len(rows), np.int64)
        _fit_folds(signed, (signed**2).sum(axis=1), folds.take(rows, axis=1), seed, planes, *scratch)
        planes[:, -1] -= planes[:, :-1] @ middle
        return planes

    runs = folds + _FOLDS * np.arange(len(folds))[:, None]
    votes = np.zeros((work.classes, *folds.shape))
    for (a, b), planes in zip(work.pairs, work.map(fit, work.pairs, cost=500 * points.size), strict=True):
        second = np.take_along_axis(planes @ points.T, runs, axis=0) > 0
        votes[a] += ~second
        votes[b] += second
    return np.mean([_credit(some, work.y) for some in votes.transpose(1, 2, 0)], axis=0)


@kernel
def _fit_folds(
    signed: Floats, norms: Floats, folds: Ints, state: int, planes: Floats, alpha: Floats, active: Ints
) -> None:
    """For each repeat and fold, the SVM (C = 1) of the other folds. `signed` holds rows times their sign.

    Dual coordinate descent with shrinking (Hsieh et al. 2008).
    """
    for run in range(len(planes)):
        repeat, fold, plane = run // _FOLDS, run % _FOLDS, planes[run]
        size = 0
        for i in range(len(signed)):
            alpha[i], active[size] = 0.0, i
            size += folds[repeat, i] != fold
        live, budget, ceiling, floor = size, _EPOCHS * size, np.inf, -np.inf
        while budget > 0:
            highest, lowest, done = 0.0, 0.0, 0
            budget -= live + 1
            while done < live:
                state = advance(state)
                pick = done + below(state, live - done)
                i, active[pick] = active[pick], active[done]
                slope = dot(plane, signed, i, len(plane)) - 1
                if (alpha[i] == 0 and slope > ceiling) or (alpha[i] == 1 and slope < floor):
                    live -= 1
                    active[done], active[live] = active[live], i
                    continue
                active[done] = i
                done += 1
                new = min(max(alpha[i] - slope / norms[i], 0.0), 1.0)
                if new != alpha[i]:
                    highest, lowest = max(highest, slope), min(lowest, slope)
                    change, alpha[i] = new - alpha[i], new
                    for j in range(len(plane)):
                        plane[j] += change * signed[i, j]
            if highest - lowest > _TOLERANCE:
                ceiling, floor = highest if highest else np.inf, lowest if lowest else -np.inf
            elif live < size:
                live, ceiling, floor = size, np.inf, -np.inf
            else:
                break


@shared
def _nearest(work: Workspace) -> Floats:
    """Leave-one-out 1-NN as in Weka's IBk: a missing cell is as far as can be, and tied rows vote."""
    X, nominal = scale(work.data.X, work.data.nominal), work.data.nominal
    missing = np.isnan(X)
    gaps = missing.any(axis=0) & ~nominal
    # From a number v to a missing cell is 0.5 + |v - 0.5|. Put 0.5 there, and add the rest of the square.
    rest = np.where(missing[:, gaps], 0.5, np.abs(X[:, gaps] - 0.5) + 0.25)
    left, right = np.hstack([missing[:, gaps], rest]), np.hstack([rest, missing[:, gaps]]).T
    columns = as_columns(np.where(missing, np.where(nominal, -1.0 - np.arange(work.rows)[:, None], 0.5), X))
    ballots = np.eye(work.classes)[work.y]

    def visit(rows: slice, block: Floats) -> Floats:
        if len(right):
            block += left[rows] @ right
        np.fill_diagonal(block[:, rows], np.inf)
        nearest = block.argmin(axis=1)
        ties = block <= np.take_along_axis(block, nearest[:, None], axis=1) * (1 + _ROUNDING)
        return ties @ ballots if np.count_nonzero(ties) > len(block) else ballots[nearest]

    return _credit(np.vstack(scan(work, columns, columns, True, visit)), work.y)


@shared
def _bayes(work: Workspace) -> Floats:
    """Leave-one-out naive Bayes: normal densities, Laplace-smoothed counts, and missing cells skipped."""
    nominal, y = work.data.nominal, work.y
    scores = np.tile(np.log(work.counts + 1.0), (work.rows, 1))
    for column in work.data.X.T[nominal]:
        rows = np.flatnonzero(~np.isnan(column))
        levels, codes = np.unique(column[rows], return_inverse=True)
        flat = np.bincount(codes * work.classes + y[rows], minlength=len(levels) * work.classes)
        table, own = flat.reshape(-1, work.classes), y[rows, None] == np.arange(work.classes)
        scores[rows] += np.log((table[codes] - own + 1) / (table.sum(axis=0) - own + len(levels)))

    X = scale(work.data.X, nominal)[:, ~nominal]
    steps = (np.diff(np.sort(X, axis=0), axis=0) > 0).sum(axis=0)
    X, floor = X[:, steps > 0], 1 / (6 * steps[steps > 0]) ** 2  # as in Weka, no sharper than the data's grid
    known = ~np.isnan(X)
    X = np.where(known, X, 0.0)
    for k, rows in enumerate(work.members):
        count = known[rows].sum(axis=0)
        mean = X[rows].sum(axis=0) / np.maximum(count, 1)
        squares = (X - mean) ** 2 * known
        total = squares[rows].sum(axis=0)
        variance = np.maximum(total / np.maximum(count, 1), floor)
        terms = squares @ (1 / variance) + known @ np.log(variance)
        stretch = count / np.maximum(count - 1, 1)  # leaving a row out moves the mean away from it
        variance = np.maximum((total - stretch * squares[rows]) / np.maximum(count - 1, 1), floor)
        terms[rows] = (stretch**2 * squares[rows] / variance + known[rows] * np.log(variance)).sum(axis=1)
        scores[:, k] -= terms / 2
    scores[work.counts[y] == 1, y[work.counts[y] == 1]] = -np.inf  # without its only row a class is unknown
    return _credit(scores, y)


@dataclass(frozen=True)
class Landmarker:
    """A quick learner of some `kind` (see `Measure.score_of`), and how often it gets each row `right`."""

    name: str
    kind: str
    description: str
    right: Callable[[Workspace], Floats]

    def score(self, work: Workspace, balanced: bool) -> float:
        right = self.right(work)
        return float(work.class_means(right).mean() if balanced else right.mean())

    def measure(self, balanced: bool) -> Measure:
        return Measure(
            f"landmark.{self.name}.balanced" if balanced else f"landmark.{self.name}",
            f"{'balanced accuracy' if balanced else 'accuracy'} of {self.description}",
            lambda work: self.score(work, balanced),
            harder="low",
            limits=_LIMITS,
            role="landmarker",
            score_of=(self.kind,),
            balanced=balanced,
        )


STUMP = Landmarker("stump", "stump", "a tree with one split (10 folds)", _stump)
TREE = Landmarker("tree", "tree", "a pruned tree like J48 (10 folds)", _tree)
LINEAR = Landmarker("linear", "linear", "a linear SVM like SMO (10 folds)", _linear)
BAYES = Landmarker("bayes", "bayes", "naive Bayes (leave-one-out)", _bayes)
NEAREST = Landmarker("nn", "neighbour", "the nearest neighbour, like IBk (leave-one-out)", _nearest)
FOREST = Landmarker("forest", "forest", "a random forest (out of bag)", _forest)

MEASURES = tuple(
    landmarker.measure(balanced)
    for landmarker in (STUMP, TREE, LINEAR, BAYES, NEAREST, FOREST)
    for balanced in (False, True)
)
