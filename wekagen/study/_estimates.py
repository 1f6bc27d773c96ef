"""`FoldEstimates`: what each fold says of each metric, for means and paired tests over folds.

A fold's estimate is its score, as in Weka's Experimenter. But where a class has fewer rows than there are
folds, some folds lack it, and the mean of their scores would count it too little. There a fold's estimate
is its jackknife pseudo-value, centred so that the estimates of a run average to the run's own score.
So it is for G-mean on any data, since that is 0 in every fold that misses a class.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wekagen.dataset import Floats
from wekagen.study._metrics import METRICS, Curve, Tally
from wekagen.study._predictions import Predictions
from wekagen.study._records import Entry
from wekagen.study._stored import Stored


def is_pooled(entry: Entry, folds: int, metric: str) -> bool:
    """Whether the estimates are pseudo-values."""
    lacks_a_class = any(0 < count < folds for count in entry.class_counts)
    return {"always": False, "with every class": lacks_a_class, "never": True}[METRICS[metric].by_folds]


@dataclass(frozen=True)
class FoldEstimates:
    """For each metric, an array of shape (data sets, learners, repeats, folds).

    A learner that failed in any repeat has only NaN on that data set.
    """

    by_metric: dict[str, Floats]

    @classmethod
    def of(cls, stored: Stored) -> Self:
        plan, batch = stored.results.plan, stored.results.main
        folds = batch.protocol.folds
        shape = len(batch.entries), len(plan.panel), batch.protocol.repeats, folds
        tables = {name: np.full(shape, np.nan) for name in METRICS}
        failed = {(outcome.entry, outcome.learner) for _, outcome in stored.results.failures()}
        for outcome, run in stored.runs():
            if (outcome.entry, outcome.learner) in failed:
                continue
            entry, place = batch.entries[outcome.entry], (outcome.entry, outcome.learner, outcome.repeat)
            for name, score in (run.scores or {}).items():
                tables[name][place] = score.by_fold
            if pooled := [name for name in METRICS if is_pooled(entry, folds, name)]:
                positive = entry.classes.index(str(entry.positive(plan.positive)))
                predictions = Predictions.unpack(run.predictions)
                tally = _TallyOfOthers(predictions, folds, positive, chosen=entry.has_chosen(plan.positive))
                for name in pooled:
                    if (values := _pseudo_values(tally, name)) is not None:
                        tables[name][place] = values
        return cls(tables)


def _pseudo_values(tally: _TallyOfOthers, metric: str) -> Floats | None:
    """None where the metric rests on one fold alone, whose score is then the run's."""
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = METRICS[metric].function(tally)
    without, overall = scores[:-2], scores[-1]
    if np.isnan(without).any():
        return None
    return np.asarray(overall + (len(without) - 1) * (without.mean() - without))


class _TallyOfOthers(Tally):
    """In each fold's place, all the other folds together."""

    def _sums(self, codes: np.ndarray, counted: np.ndarray | bool) -> Floats:
        sums = super()._sums(codes, counted)
        sums[:-2] = sums[-1] - sums[:-2]
        return sums

    def _curve(self, code: int) -> Curve:
        return _CurveOfOthers(**vars(super()._curve(code)))


class _CurveOfOthers(Curve):
    def mean(self, values: Floats) -> Floats:
        means = super().mean(values)
        known, own = ~np.isnan(means[:-2]), np.nan_to_num(means[:-2])
        means[:-2] = (own.sum() - own) / (known.sum() - known)
        return means
