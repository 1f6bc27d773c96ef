"""How rules and predictions hold on data sets that they were not made from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._predict import Forecast
from wekagen.domains._questions import TIE, VERDICTS, Mask, Question, Verdict
from wekagen.domains._rules import extract_rules, verdicts
from wekagen.domains._statistics import wilson
from wekagen.study import METRICS, Survey

_MOST_GROUPS = 8
_RESAMPLES = 2_000


@dataclass(frozen=True)
class Held:
    """One verdict on `total` data sets: `count` were given it, and `hits` of those deserved it.

    `base` is the share of all that deserve it, and `mean` the question's quantity where it was given.
    """

    verdict: Verdict
    total: int
    count: int
    hits: int
    base: float
    mean: float | None

    @property
    def purity(self) -> float | None:
        return self.hits / self.count if self.count else None

    @property
    def interval(self) -> tuple[float, float]:
        low, high = wilson(self.hits, self.count)
        return float(low), float(high)


def check_verdicts(given: np.ndarray, survey: Survey, question: Question) -> list[Held]:
    """Each verdict's record; empty where no data set has a score."""
    value = question.value(survey)
    given, value = given[~np.isnan(value)], value[~np.isnan(value)]
    held = []
    for verdict in VERDICTS if len(value) else ():
        called, deserved = given == verdict, question.holds(verdict, value)
        mean = float(value[called].mean()) if called.any() else None
        hits = int(deserved[called].sum())
        held.append(Held(verdict, len(value), int(called.sum()), hits, float(deserved.mean()), mean))
    return held


def groups(kinds: np.ndarray) -> dict[str, Mask]:
    """The data sets by their family or method. Many small families are dealt into a few groups."""
    names, codes = np.unique(kinds, return_inverse=True)
    if len(names) <= _MOST_GROUPS:
        return {str(name): codes == code for code, name in enumerate(names)}
    return {f"group {g + 1}": codes % _MOST_GROUPS == g for g in range(_MOST_GROUPS)}


def left_out_verdicts(
    survey: Survey, question: Question, kinds: np.ndarray, *, stand_ins: bool
) -> np.ndarray:
    """Each data set's verdict by rules that were extracted without its family, or its method."""
    given = np.full(len(survey), "unknown")
    for members in groups(kinds).values():
        rules = extract_rules(survey.take(~members), question, main=True, stand_ins=stand_ins)
        given[members] = verdicts(rules, survey.measures, survey.values[members])
    return given


@dataclass(frozen=True)
class Estimate:
    """A mean over data sets, with its 95% bootstrap interval."""

    value: float
    low: float
    high: float


def bootstrap(values: Floats, over: Floats | None = None) -> Estimate:
    """The mean of `values`, or its ratio to the mean of `over`, resampling data sets."""
    over = np.ones(len(values)) if over is None else over
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(values), size=len(values)) for _ in range(_RESAMPLES))
    ratios = [values[rows].sum() / max(over[rows].sum(), 1e-12) for rows in draws]
    low, high = np.quantile(ratios, [0.025, 0.975])
    return Estimate(float(values.sum() / max(over.sum(), 1e-12)), float(low), float(high))


@dataclass(frozen=True)
class Errors:
    """One predictor's record, with a value for each data set.

    Attributes
    ----------
    error
        The mean absolute error over the panel.
    leads
        The share of the others against which the subject was rightly said to lead, to be level or to trail.
    regret
        The best score minus that of the learner picked.
    inside
        The share of scores within their intervals, if it gives any.
    """

    error: Floats
    leads: Floats
    regret: Floats
    inside: Floats | None = None


def errors(
    predicted: Floats, scores: Floats, usual: Floats, subject: int, bounds: Sequence[Floats] = ()
) -> Errors:
    """Among learners with equal predictions, the one picked is the best by `usual`, its mean on the map."""

    def leads(table: Floats) -> Floats:
        lead = (table[:, [subject]] - np.delete(table, subject, axis=1)).round(9)
        return np.sign(lead) * (np.abs(lead) > TIE)

    picked = np.where(predicted == predicted.max(axis=1, keepdims=True), usual, -np.inf).argmax(axis=1)
    return Errors(
        np.abs(predicted - scores).mean(axis=1),
        (leads(predicted) == leads(scores)).sum(axis=1) / max(scores.shape[1] - 1, 1),
        scores.max(axis=1) - scores[np.arange(len(scores)), picked],
        ((bounds[0] <= scores) & (scores <= bounds[1])).mean(axis=1) if bounds else None,
    )


def check_forecast(forecast: Forecast, real: Survey, mapped: Survey) -> dict[str, Errors]:
    """The records of the "model", its "landmarkers" alone, and the trivial "mean" and "neighbour" estimates.

    The last is the nearest neighbour's score in the study's own metric. They cover the learners that have a
    model, on the real data sets where all of those have a score.
    """
    columns = np.asarray(~np.isnan(forecast.predicted).all(axis=0))
    guesses = {"mean": np.full(len(real), np.nanmean(mapped.scores) if columns.any() else np.nan)}
    if neighbour := METRICS[real.plan.metric].neighbour:
        guesses["neighbour"] = real.column(neighbour)
    rows = ~np.isnan(np.column_stack([real.scores[:, columns], *guesses.values()])).any(axis=1)
    if not rows.any() or not columns[real.plan.subject]:
        return {}
    part = np.ix_(rows, columns)
    scores, usual = real.scores[part], np.nanmean(mapped.scores[:, columns], axis=0)
    subject = int(columns[: real.plan.subject].sum())
    bounds = forecast.low[part], forecast.high[part]
    records = {
        "model": errors(forecast.predicted[part], scores, usual, subject, bounds),
        "landmarkers": errors(forecast.first[part], scores, usual, subject),
    }
    for name, guess in guesses.items():
        records[name] = errors(np.broadcast_to(guess[rows, None], scores.shape), scores, usual, subject)
    return records
