"""What the map says of a learner's score: the closest landmarker's, corrected by a robust regression.

It is fitted from the survey whenever it is needed, so nothing is pickled.
"""

from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._check import groups
from wekagen.domains._questions import Mask
from wekagen.study import METRICS, Survey

_PENALTIES = (0.3, 3.0, 30.0)
_CENTRES = 60
_LOCALITY = 0.05  # the squared width of the bump around a centre, for each column
_FOLDS = 5  # where there is only one family
_ROUNDS = 4
_SMALL_ERROR = 0.004
_CONTEXT = ("N1", "F1", "F1v", "L2", "minority_share", "nominal_share")


@dataclass(frozen=True)
class Features:
    """Data sets as the regression sees them, a row for each.

    Attributes
    ----------
    estimates
        The candidates for a first estimate: the trivial scores, and the landmarkers'.
    context
        Those and a few measures, and the nearness to each of some data sets of the map.
    """

    estimates: Floats
    context: Floats

    def take(self, rows: Mask) -> Features:
        return Features(self.estimates[rows], self.context[rows])

    def around(self, anchor: int) -> Floats:
        """The inputs of a regression that corrects one of the estimates."""
        return np.column_stack([self.estimates - self.estimates[:, [anchor]], self.context])


class Describer:
    """Reads rows of a study's measures. An undefined one counts as the map's median."""

    def __init__(self, mapped: Survey) -> None:
        self._measures = mapped.measures
        self._landmarkers = [card for card in mapped.plan.measures if card.role == "landmarker"]
        self._typical = np.ma.median(np.ma.masked_invalid(mapped.values), axis=0).filled(0)
        self._centres = self._place(mapped.values[:_CENTRES])

    def column(self, values: Floats, name: str) -> Floats:
        j = self._measures.index(name)
        return np.where(np.isnan(values[:, j]), self._typical[j], values[:, j])

    def features(self, values: Floats) -> Features:
        place = self._place(values)
        squared = (
            (place**2).sum(axis=1)[:, None] + (self._centres**2).sum(axis=1) - 2 * place @ self._centres.T
        )
        nearness = np.exp(-squared / (_LOCALITY * place.shape[1]))
        return Features(self._estimates(values), np.column_stack([place / 4, nearness / 2]))

    def _estimates(self, values: Floats) -> Floats:
        chance = 1 / self.column(values, "classes")
        estimates = [self.column(values, "majority_share"), chance]
        for card in self._landmarkers:
            score = self.column(values, card.name)
            estimates.append(score)
            if card.balanced:  # beyond chance, as kappa is
                estimates.append((score - chance) / (1 - chance))
        return np.column_stack(estimates)

    def _place(self, values: Floats) -> Floats:
        return np.column_stack([self._estimates(values), *(self.column(values, name) for name in _CONTEXT)])


@dataclass(frozen=True)
class StandIn:
    """For one learner: which estimate is the `anchor`, and the `weights` of its correction."""

    anchor: int
    weights: Floats
    lowest: float

    def uncorrected(self, features: Features) -> Floats:
        return features.estimates[:, self.anchor]

    def predict(self, features: Features) -> Floats:
        corrected = self.uncorrected(features) + features.around(self.anchor) @ self.weights
        return np.clip(corrected, self.lowest, 1)


@dataclass(frozen=True)
class Trained:
    """A stand-in, and what stand-ins that never saw a data set's family predict for it."""

    stand_in: StandIn
    held_out: Floats


def train(mapped: Survey, features: Features, learner: int) -> Trained:
    """On data sets that all have the learner's score. The penalty is the one that does best held out."""
    scores, lowest = mapped.scores[:, learner], METRICS[mapped.plan.metric].lowest
    families = mapped.families if len(set(mapped.families)) > 1 else np.arange(len(mapped)) % _FOLDS
    held_out = np.empty((len(_PENALTIES), len(scores)))
    for members in groups(families).values():
        for p, penalty in enumerate(_PENALTIES):
            stand_in = _fit(features.take(~members), scores[~members], penalty, lowest)
            held_out[p, members] = stand_in.predict(features.take(members))
    best = int(np.abs(held_out - scores).mean(axis=1).argmin())
    return Trained(_fit(features, scores, _PENALTIES[best], lowest), held_out[best])


def _fit(features: Features, scores: Floats, penalty: float, lowest: float) -> StandIn:
    anchor = int(np.abs(features.estimates - scores[:, None]).mean(axis=0).argmin())
    missed = scores - features.estimates[:, anchor]
    return StandIn(anchor, _robust_ridge(features.around(anchor), missed, penalty), lowest)


def _robust_ridge(X: Floats, y: Floats, penalty: float) -> Floats:
    """Ridge regression under Huber's loss, by reweighted least squares."""
    weights = np.ones(len(y))
    for _ in range(_ROUNDS):
        weighted = X.T * weights
        coefficients = np.linalg.solve(weighted @ X + penalty * np.eye(X.shape[1]), weighted @ y)
        weights = 4 * _SMALL_ERROR / np.maximum(np.abs(y - X @ coefficients), _SMALL_ERROR)
    return np.asarray(coefficients, np.float64)
