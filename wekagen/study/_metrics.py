"""The metrics, from predictions.

Rows count by their weights, as in Weka, and classes without rows play no part.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from wekagen.dataset import Floats
from wekagen.errors import unknown
from wekagen.study._predictions import TRAINING, Predictions


class Tally:
    """Weights by class in each group of rows: each fold, then the training rows, then all the folds together.

    Attributes
    ----------
    sizes, hits, calls, answered : ndarray of shape (groups, classes)
        Of the rows of a class; of those that were right; of all that were given it; of its classified rows.
    positive
        The code of the class that recall and precision are of.
    targets
        The classes that F1 and AUC average over.
    """

    def __init__(self, predictions: Predictions, folds: int, positive: int, *, chosen: bool) -> None:
        self._predictions, self._folds = predictions, folds
        self._group = np.where(predictions.folds == TRAINING, folds, predictions.folds)
        actual, predicted = predictions.actual, predictions.predicted
        self.sizes = self._sums(actual, True)
        self.hits = self._sums(actual, actual == predicted)
        self.calls = self._sums(np.maximum(predicted, 0), predicted >= 0)
        self.answered = self._sums(actual, predicted >= 0)
        self.positive = positive
        present = np.flatnonzero(self.sizes[-1]).tolist()
        self.targets: list[int] = [positive] if chosen or len(present) <= 2 else present
        self.curve = cache(self._curve)

    def _sums(self, codes: np.ndarray, counted: np.ndarray | bool) -> Floats:
        classes = self._predictions.confidence.shape[1]
        weights = self._predictions.weights * counted
        flat = np.bincount(self._group * classes + codes, weights, (self._folds + 1) * classes)
        sums = flat.reshape(-1, classes)
        return np.vstack([sums, sums[:-1].sum(axis=0)])

    @property
    def recalls(self) -> Floats:
        return self.hits / self.sizes

    def _curve(self, code: int) -> Curve:
        confidence = self._predictions.confidence[:, code]
        order = np.lexsort((-confidence, self._group))
        group, weights = self._group[order], self._predictions.weights[order]
        is_class = self._predictions.actual[order] == code
        first = np.r_[True, (np.diff(group) != 0) | (np.diff(confidence[order]) != 0)]
        step = np.cumsum(first) - 1
        right, wrong = np.bincount(step, weights * is_class), np.bincount(step, weights * ~is_class)
        known = np.nan if np.isnan(confidence).any() else 1.0  # a learner may give no confidences
        return Curve(group[first], self._folds + 1, right * known, wrong)


@dataclass(frozen=True)
class Curve:
    """The rows of each group from the most confident in one class down. Equal confidences are one step."""

    group: np.ndarray
    groups: int
    right: np.ndarray
    wrong: np.ndarray

    def total(self, amounts: Floats) -> Floats:
        return np.asarray(np.bincount(self.group, amounts, self.groups), np.float64)

    def so_far(self, amounts: Floats) -> Floats:
        totals = self.total(amounts)
        return np.cumsum(amounts) - (np.cumsum(totals) - totals)[self.group]

    def mean(self, values: Floats) -> Floats:
        """Of `values` over the rows of the class, in each group that also holds others; then over the folds.

        Folds are not pooled, because the confidences of different models cannot be ranked together.
        """
        means = self.total(np.where(self.right > 0, self.right * values, 0)) / self.total(self.right)
        means[self.total(self.wrong) == 0] = np.nan
        return np.append(means, _mean(means[:-1]))


def _mean(values: Floats, axis: int = -1) -> Floats:
    """Of those that are defined."""
    return np.asarray(np.nansum(values, axis) / (~np.isnan(values)).sum(axis))


def _kappa(tally: Tally) -> Floats:
    """As in Weka, unclassified rows take no part."""
    answered = tally.answered.sum(axis=1)
    luck = (tally.answered * tally.calls).sum(axis=1) / answered**2
    return np.where(luck >= 1, 1.0, (tally.hits.sum(axis=1) / answered - luck) / (1 - luck))


def _auc(tally: Tally) -> Floats:
    areas = []
    for curve in map(tally.curve, tally.targets):
        above = curve.so_far(curve.wrong) - curve.wrong / 2  # a tie counts half
        areas.append(curve.mean(1 - above / curve.total(curve.wrong)[curve.group]))
    return _mean(np.array(areas), axis=0)


def _average_precision(tally: Tally) -> Floats:
    curve = tally.curve(tally.positive)
    return curve.mean(curve.so_far(curve.right) / curve.so_far(curve.right + curve.wrong))


def _f1(tally: Tally) -> Floats:
    f1 = np.where(tally.sizes > 0, 2 * tally.hits / (tally.sizes + tally.calls), np.nan)
    return _mean(f1[:, tally.targets])


def _precision(tally: Tally) -> Floats:
    """0 where the class is there but is never predicted."""
    hits, calls, sizes = (table[:, tally.positive] for table in (tally.hits, tally.calls, tally.sizes))
    return np.where(calls > 0, hits / calls, np.where(sizes > 0, 0, np.nan))


@dataclass(frozen=True)
class Metric:
    """One way to score predictions. Higher is better.

    Attributes
    ----------
    name, label
        Its key, and its name in a sentence.
    function
        Gives a value for each group of a `Tally`; NaN where it has none.
    lowest
    ranks
        Whether it needs confidences that rank the rows, and not just predictions.
    by_folds
        When the mean of the folds' scores stands for the run's: "always", only "with every class" in each
        fold, or "never", as when one missed class makes a fold's score 0.
    by_chance
        The score of always predicting the largest class, from the number of classes and that class's share.
    neighbour
        The landmarker that is the nearest neighbour's score in this metric, if there is one.
    """

    name: str
    label: str
    function: Callable[[Tally], Floats]
    lowest: float = 0.0
    ranks: bool = False
    by_folds: Literal["always", "with every class", "never"] = "with every class"
    by_chance: Callable[[Floats, Floats], Floats] | None = None
    neighbour: str | None = None


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "accuracy",
            "accuracy",
            lambda tally: tally.hits.sum(axis=1) / tally.sizes.sum(axis=1),
            by_folds="always",
            by_chance=lambda classes, largest: largest,
            neighbour="landmark.nn",
        ),
        Metric(
            "balanced_accuracy",
            "balanced accuracy",
            lambda tally: _mean(tally.recalls),
            by_chance=lambda classes, largest: 1 / classes,
            neighbour="landmark.nn.balanced",
        ),
        Metric(
            "kappa",
            "kappa",
            _kappa,
            lowest=-1.0,
            by_folds="always",
            by_chance=lambda classes, largest: 0 * classes,
        ),
        Metric(
            "g_mean",
            "G-mean",
            lambda tally: np.exp(_mean(np.log(tally.recalls))),
            by_folds="never",
            by_chance=lambda classes, largest: 0 * classes,
        ),
        Metric("auc", "AUC", _auc, ranks=True, by_chance=lambda classes, largest: 0.5 + 0 * classes),
        Metric("f1", "F1", _f1),
        Metric("recall", "recall", lambda tally: tally.recalls[:, tally.positive]),
        Metric("precision", "precision", _precision),
        Metric("pr_auc", "PR-AUC", _average_precision, ranks=True),
    )
}


def find_metric(name: str) -> Metric:
    key = str(name).lower().replace("-", "_")
    if key not in METRICS:
        raise unknown("metric", name, METRICS)
    return METRICS[key]


@dataclass(frozen=True)
class Score:
    """One metric of one run. None where it is undefined."""

    overall: float | None
    by_fold: tuple[float | None, ...]
    training: float | None


def score(predictions: Predictions, folds: int, positive: int, *, chosen: bool = False) -> dict[str, Score]:
    """Every metric. `positive` is a class code, and `chosen` says that the user picked it."""
    tally = Tally(predictions, folds, positive, chosen=chosen)
    scores = {}
    for name, metric in METRICS.items():
        with np.errstate(divide="ignore", invalid="ignore"):
            *by_fold, training, overall = (v if v == v else None for v in metric.function(tally).tolist())
        scores[name] = Score(overall, tuple(by_fold), training)
    return scores
