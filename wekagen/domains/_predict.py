"""Predicting each learner's score on new data, from the map and from a short run of its own."""

from dataclasses import dataclass, replace
from itertools import combinations
from statistics import NormalDist

import numpy as np
from threadpoolctl import threadpool_limits

from wekagen.dataset import Floats
from wekagen.domains._questions import TIE, Mask
from wekagen.domains._stand_ins import Describer, StandIn, train
from wekagen.domains._weigh import Guess, Spread, weigh
from wekagen.study import METRICS, MIN_DATASETS, Clues, Survey

LEVEL = 0.9

# What holds for common classifiers on generated data. It stands in for a record that a study lacks.
_USUAL_MAP = Spread(0.015, 0.4)
_USUAL_RUN = Spread(0.01, 0.55)
_USUAL_GROWTH = 0.1
_USUAL_STRETCH = 2.0
_PRIOR_HEADROOM = 1.0  # the usual growth counts as much as about ten short runs

# A learner's gain from more rows differs from its stand-in's by a share of that. The share is this many times
# their usual difference on the map, where a score's sampling error is typical.
_CURVE_DOUBT, _TYPICAL_NOISE = 10, 0.03
_LEAST_WIDTH = 0.25  # even where the map's errors were all zero, a score has some of its sampling error


@dataclass(frozen=True)
class Forecast:
    """Predicted scores and their 90% intervals, of shape (data sets, learners). NaN is no prediction.

    Attributes
    ----------
    predicted, low, high
    landmarker, by_map
        The closest landmarker's own score, and the prediction without a short run.
    margins : ndarray of shape (data sets, learners, learners)
        The half-width of the 90% interval of the difference between two learners.
    """

    predicted: Floats
    low: Floats
    high: Floats
    landmarker: Floats
    by_map: Floats
    margins: Floats

    def leads_clearly(self, leader: int, other: int) -> Mask:
        """Where the lead is more than a tie, and its interval leaves out zero."""
        lead = self.predicted[:, leader] - self.predicted[:, other]
        return np.asarray(lead > np.maximum(self.margins[:, leader, other], TIE))


@dataclass(frozen=True)
class _Model:
    """All that the map has taught about one learner.

    Attributes
    ----------
    stand_in
        None if the learner has too few scores on the map.
    map_spread, run_spread
        How far off the stand-in and the short run were.
    growth
        The share of its headroom that it gains from a short run's folds to the study's.
    stretch, unchecked_stretch
        How many deviations hold 90% of the errors, with a short run and without.
    """

    stand_in: StandIn | None = None
    map_spread: Spread = _USUAL_MAP
    run_spread: Spread = _USUAL_RUN
    growth: float = _USUAL_GROWTH
    stretch: float = _USUAL_STRETCH
    unchecked_stretch: float = _USUAL_STRETCH

    @property
    def curve_doubt(self) -> float:
        return _CURVE_DOUBT * (self.map_spread.constant + self.map_spread.multiple * _TYPICAL_NOISE)


@dataclass(frozen=True)
class _Evidence:
    """For one learner: the `clues`, its `short` runs, and its stand-in's score on each whole and sample."""

    clues: Clues
    short: Floats
    on_whole: Floats
    on_sample: Floats

    @property
    def gain(self) -> Floats:
        """What the rows outside the sample add to the stand-in."""
        return np.nan_to_num(self.on_whole - self.on_sample)


class Predictor:
    """Learns from `mapped`, which must hold the map's data sets only.

    Every spread and interval is taken from errors on families that the stand-in was not fitted to.
    """

    def __init__(self, mapped: Survey) -> None:
        self._metric, self._describer = METRICS[mapped.plan.metric], Describer(mapped)
        self._models = []
        errors, widths = np.full((2, *mapped.scores.shape), np.nan)
        with threadpool_limits(1):  # the matrices are small, and sums must not depend on the cores
            for k, scores in enumerate(mapped.scores.T):
                scored = ~np.isnan(scores)
                if scored.sum() < MIN_DATASETS:
                    self._models.append(_Model())
                    continue
                stand_in, evidence = self._hold_out(mapped.take(scored), k)
                model = self._calibrate(_Model(stand_in), evidence, scores[scored])
                guess = self._guess(model, evidence)
                errors[scored, k] = guess.score - scores[scored]
                widths[scored, k] = self._half_width(model, evidence, guess)
                self._models.append(model)
        self._pair_stretch = _pair_stretch(errors, widths)

    def forecast(self, clues: Clues) -> Forecast:
        whole, sample = self._describer.features(clues.values), self._describer.features(clues.sample_values)
        predicted, widths, landmarker, by_map, by_sample = np.full((5, *clues.short.shape), np.nan)
        for k, model in enumerate(self._models):
            if model.stand_in:
                landmarker[:, k] = model.stand_in.uncorrected(whole)
                by_map[:, k], by_sample[:, k] = model.stand_in.predict(whole), model.stand_in.predict(sample)
            evidence = _Evidence(clues, clues.short[:, k], by_map[:, k], by_sample[:, k])
            guess = self._guess(model, evidence)
            predicted[:, k], widths[:, k] = guess.score, self._half_width(model, evidence, guess)
        low, high = np.maximum(predicted - widths, self._metric.lowest), np.minimum(predicted + widths, 1)
        margins = self._pair_stretch * np.hypot(widths[:, :, None], widths[:, None, :])
        return Forecast(predicted, low, high, landmarker, by_map, margins)

    def _hold_out(self, mapped: Survey, learner: int) -> tuple[StandIn, _Evidence]:
        """The learner's stand-in, and the evidence on each data set as if its family were new."""
        whole, sample = (
            self._describer.features(mapped.values),
            self._describer.features(mapped.sample_values),
        )
        trained = train(mapped, whole, learner)
        gain = trained.stand_in.predict(whole) - trained.stand_in.predict(sample)
        evidence = _Evidence(
            mapped.clues, mapped.short[:, learner], trained.held_out, trained.held_out - gain
        )
        return trained.stand_in, evidence

    def _calibrate(self, model: _Model, evidence: _Evidence, scores: Floats) -> _Model:
        map_errors = evidence.on_whole - scores
        map_spread = _USUAL_MAP.learn(map_errors, self._noise(evidence.clues.values, evidence.on_whole))
        model = replace(model, map_spread=map_spread)
        model = replace(
            model, unchecked_stretch=_stretch(map_errors / self._by_map(model, evidence).deviation)
        )
        ran = ~np.isnan(evidence.short)
        if ran.sum() < MIN_DATASETS:
            return model
        gained = (scores - self._by_run(replace(model, growth=0), evidence).score)[ran].sum()
        headroom = self._headroom(evidence)[ran].sum()
        model = replace(
            model, growth=(gained + _USUAL_GROWTH * _PRIOR_HEADROOM) / (headroom + _PRIOR_HEADROOM)
        )
        run_errors = self._by_run(model, evidence).score - scores
        run_spread = _USUAL_RUN.learn(run_errors, self._noise(evidence.clues.sample_values, evidence.short))
        model = replace(model, run_spread=run_spread)
        guess = self._guess(model, evidence)
        return replace(model, stretch=_stretch(((guess.score - scores) / guess.deviation)[ran]))

    def _guess(self, model: _Model, evidence: _Evidence) -> Guess:
        """Neither source has seen this learner on many rows, so the doubt about its gain stays."""
        guess = weigh(self._by_map(model, evidence), self._by_run(model, evidence))
        return Guess(guess.score, np.hypot(guess.deviation, model.curve_doubt * evidence.gain))

    def _half_width(self, model: _Model, evidence: _Evidence, guess: Guess) -> Floats:
        stretch = np.where(np.isnan(evidence.short), model.unchecked_stretch, model.stretch)
        least = _LEAST_WIDTH * self._noise(evidence.clues.values, guess.score)
        return np.asarray(np.maximum(stretch * guess.deviation, least))

    def _by_map(self, model: _Model, evidence: _Evidence) -> Guess:
        noise = self._noise(evidence.clues.values, evidence.on_whole)
        return Guess(evidence.on_whole, model.map_spread.at(noise))

    def _by_run(self, model: _Model, evidence: _Evidence) -> Guess:
        """The short run's score, carried along the learning curve.

        More folds train on more rows. The rest of the file adds what it adds to the stand-in; but less for a
        learner that is nearer than its stand-in to chance, or to a perfect score.
        """
        clues, short, chance = evidence.clues, evidence.short, self._chance(evidence.clues.sample_values)
        skill = (short - chance + TIE).clip(0) / np.maximum(evidence.on_sample - chance + TIE, TIE)
        room = (1 - short + TIE) / (1 - evidence.on_sample + TIE)
        likeness = np.fmin(np.minimum(skill, room), 1)
        score = short + model.growth * self._headroom(evidence) + likeness * evidence.gain

        noise = self._noise(clues.sample_values, short)
        seen = self._describer.column(clues.sample_values, "rows") / self._describer.column(
            clues.values, "rows"
        )
        variance = (
            model.run_spread.at(noise) ** 2 + (model.curve_doubt * evidence.gain) ** 2 + (1 - seen) * noise**2
        )
        return Guess(np.clip(score, self._metric.lowest, 1), np.sqrt(variance))

    def _headroom(self, evidence: _Evidence) -> Floats:
        """What more rows might add to a short run: nothing at chance, and nothing at a perfect score."""
        chance = self._chance(evidence.clues.sample_values)
        return np.asarray((evidence.short - chance).clip(0) * (1 - evidence.short) / (1 - chance))

    def _chance(self, values: Floats) -> Floats:
        if not self._metric.by_chance:
            return np.full(len(values), self._metric.lowest)
        classes, largest = (self._describer.column(values, name) for name in ("classes", "majority_share"))
        return self._metric.by_chance(classes, largest)

    def _noise(self, values: Floats, scores: Floats) -> Floats:
        """The sampling error of such scores. A small class raises it, but not for accuracy."""
        rows = self._describer.column(values, "rows")
        if self._metric.name != "accuracy":
            rows = rows * np.minimum(1, 3 * self._describer.column(values, "minority_share"))
        share = np.clip(scores, 0.5, 1)
        return np.asarray(np.sqrt((share * (1 - share) + 0.005) / rows))


def _stretch(errors: Floats) -> float:
    """For errors in deviations. On a small map they can be lucky, so it is never below a normal error's."""
    return max(_conformal(errors), NormalDist().inv_cdf((1 + LEVEL) / 2))


def _conformal(errors: Floats) -> float:
    """The size that a further error stays within, with probability `LEVEL` (split conformal prediction)."""
    return float(np.sort(np.abs(errors))[int(np.ceil(LEVEL * (len(errors) + 1))) - 1])


def _pair_stretch(errors: Floats, widths: Floats) -> Floats:
    """For two learners, the width of their difference's interval over what independent errors would give."""
    stretch = np.ones((errors.shape[1],) * 2)
    for a, b in combinations(range(errors.shape[1]), 2):
        scaled = (errors[:, a] - errors[:, b]) / np.hypot(widths[:, a], widths[:, b])
        if np.count_nonzero(~np.isnan(scaled)) >= MIN_DATASETS:
            stretch[a, b] = stretch[b, a] = _conformal(scaled[~np.isnan(scaled)])
    return stretch
