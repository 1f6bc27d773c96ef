"""Predicting each classifier's score on a new data set from its measures.

Each classifier starts from the landmarker that follows it best on the map, and a ridge regression on
absolute errors corrects that. The model is refitted from the survey in milliseconds, so nothing is pickled.
"""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from wekagen.dataset import Floats
from wekagen.domains._questions import Mask
from wekagen.domains._space import Space
from wekagen.study import METRICS, Survey

LEVEL = 0.9
MIN_DATASETS = 10  # fewer cannot calibrate a 90% interval

_PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0)
_CENTRES = 60
_FOLDS = 5
_ROUNDS = 6
_SMALL_ERROR = 0.004
_LEAST_WIDTH = (0.0, 0.25)  # even where the map's errors were all zero, a score has sampling error
_CONTEXT = ("N1", "F1", "F1v", "L2", "minority_share", "nominal_share")


@dataclass(frozen=True)
class Forecast:
    """Predicted scores and their 90% intervals, of shape (data sets, schemes). NaN where there is no model.

    `first` is the estimate before its correction, and `outside` says which data sets lie off the map.
    """

    first: Floats
    predicted: Floats
    low: Floats
    high: Floats
    outside: Mask


class Predictor:
    """Learns from `survey`, which must hold the map's data sets only."""

    def __init__(self, survey: Survey) -> None:
        self.measures = survey.measures
        self.space = Space(survey)
        self._lowest = METRICS[survey.plan.metric].lowest
        self._balanced = survey.plan.metric != "accuracy"
        self._landmarks = [card for card in survey.plan.measures if card.role == "landmarker"]
        self._typical = np.ma.median(np.ma.masked_invalid(survey.values), axis=0).filled(0)
        self._centres = self._describe(survey.values)[1][:_CENTRES]
        with threadpool_limits(1):  # the matrices are small, and sums must not depend on the cores
            self._models = [self._fit(survey.values, scores) for scores in survey.scores.T]

    def _column(self, values: Floats, name: str) -> Floats:
        j = self.measures.index(name)
        return np.where(np.isnan(values[:, j]), self._typical[j], values[:, j])

    def _describe(self, values: Floats) -> tuple[Floats, Floats]:
        """The candidates for a first estimate, and those with the context that may correct them."""
        majority, chance = self._column(values, "majority_share"), 1 / self._column(values, "classes")
        estimates = [majority, chance]
        for card in self._landmarks:
            score = self._column(values, card.name)
            estimates.append(score)
            if card.balanced:  # beyond chance, as kappa is
                estimates.append((score - chance) / (1 - chance))
        context = [self._column(values, name) for name in _CONTEXT]
        return np.column_stack(estimates), np.column_stack([*estimates, *context])

    def _features(self, values: Floats, anchor: int) -> tuple[Floats, Floats]:
        estimates, described = self._describe(values)
        start = estimates[:, anchor]
        squared = (described**2).sum(1)[:, None] + (self._centres**2).sum(1) - 2 * described @ self._centres.T
        local = np.exp(-squared / (0.05 * described.shape[1])) / 2
        return start, np.column_stack([estimates - start[:, None], described / 4, local])

    def _noise(self, values: Floats, predicted: Floats) -> Floats:
        """A constant, and the sampling error of such a score on so many rows."""
        rows = self._column(values, "rows")
        if self._balanced:
            rows = rows * np.minimum(1, 3 * self._column(values, "minority_share"))
        share = np.clip(predicted, 0.5, 1)
        return np.column_stack([np.ones(len(rows)), np.sqrt((share * (1 - share) + 0.005) / rows)])

    def _fit(self, values: Floats, scores: Floats) -> tuple[int, Floats, Floats] | None:
        """Which first estimate to use, and the weights of its correction and of the half-width."""
        values, scores = values[~np.isnan(scores)], scores[~np.isnan(scores)]
        if len(scores) < MIN_DATASETS:
            return None
        anchor = int(np.abs(self._describe(values)[0] - scores[:, None]).mean(axis=0).argmin())
        start, X = self._features(values, anchor)
        fold = np.arange(len(scores)) % _FOLDS
        held_out = np.tile(start, (len(_PENALTIES), 1))
        for p, penalty in enumerate(_PENALTIES):
            for test in (fold == f for f in range(_FOLDS)):
                held_out[p, test] += X[test] @ _robust_ridge(X[~test], (scores - start)[~test], penalty)
        errors = np.abs(held_out.clip(self._lowest, 1) - scores)
        best = int(errors.mean(axis=1).argmin())
        noise = self._noise(values, held_out[best])
        shape = np.linalg.lstsq(noise, errors[best])[0].clip(1e-4)
        rank = int(np.ceil(LEVEL * (len(scores) + 1))) - 1  # split conformal prediction
        stretch = np.sort(errors[best] / (noise @ shape))[rank]
        return (
            anchor,
            _robust_ridge(X, scores - start, _PENALTIES[best]),
            np.maximum(stretch * shape, _LEAST_WIDTH),
        )

    def forecast(self, values: Floats) -> Forecast:
        """For rows of measures in the order of the study's."""
        first, predicted, half = np.full((3, len(values), len(self._models)), np.nan)
        for k, model in enumerate(self._models):
            if model:
                anchor, weights, width = model
                first[:, k], X = self._features(values, anchor)
                predicted[:, k] = np.clip(first[:, k] + X @ weights, self._lowest, 1)
                half[:, k] = self._noise(values, predicted[:, k]) @ width
        low, high = np.maximum(predicted - half, self._lowest), np.minimum(predicted + half, 1)
        return Forecast(first, predicted, low, high, self.space.outside(values))


def _robust_ridge(X: Floats, y: Floats, penalty: float) -> Floats:
    """Ridge regression under Huber's loss, by reweighted least squares."""
    weights = np.ones(len(y))
    for _ in range(_ROUNDS):
        weighted = X.T * weights
        coefficients = np.linalg.solve(weighted @ X + penalty * np.eye(X.shape[1]), weighted @ y)
        weights = 4 * _SMALL_ERROR / np.maximum(np.abs(y - X @ coefficients), _SMALL_ERROR)
    return np.asarray(coefficients, np.float64)
