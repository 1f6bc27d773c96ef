"""How rules and predictions hold on data sets that they were not made from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._predict import Forecast
from wekagen.domains._questions import TIE, VERDICTS, Mask, Question, Verdict
from wekagen.domains._rules import extract_rules, verdicts
from wekagen.domains._statistics import wilson
from wekagen.study import Tables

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


def check_verdicts(given: np.ndarray, tables: Tables, question: Question) -> list[Held]:
    """Each verdict's record; empty where no data set has a score."""
    value = question.value(tables)
    given, value = given[~np.isnan(value)], value[~np.isnan(value)]
    held = []
    for verdict in VERDICTS if len(value) else ():
        called, deserved = given == verdict, question.holds(verdict, value)
        mean = float(value[called].mean()) if called.any() else None
        hits = int(deserved[called].sum())
        held.append(Held(verdict, len(value), int(called.sum()), hits, float(deserved.mean()), mean))
    return held


def groups(tables: Tables, field: str) -> dict[str, Mask]:
    """The data sets by family or by method. Many small families are dealt into a few groups."""
    names, codes = np.unique(tables.field(field), return_inverse=True)
    if len(names) <= _MOST_GROUPS:
        return {str(name): codes == code for code, name in enumerate(names)}
    return {f"group {g + 1}": codes % _MOST_GROUPS == g for g in range(_MOST_GROUPS)}


def left_out_verdicts(tables: Tables, question: Question, field: str) -> np.ndarray:
    """Each data set's verdict by rules that were extracted without its family, or its method."""
    given = np.full(len(tables), "unknown")
    for members in groups(tables, field).values():
        rules = extract_rules(tables.take(~members), question, main=True)
        given[members] = verdicts(rules, tables.measures, tables.values[members])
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
    duels
        The share of the others against which the first scheme's win, tie or loss was called right.
    regret
        The best score minus that of the scheme picked.
    inside
        The share of scores within their intervals, if it gives any.
    """

    error: Floats
    duels: Floats
    regret: Floats
    inside: Floats | None = None


def errors(predicted: Floats, scores: Floats, bounds: Sequence[Floats] = ()) -> Errors:
    """Where `predicted` cannot tell the schemes apart, it picks the one that is best on average."""

    def duels(table: Floats) -> Floats:
        lead = (table[:, :1] - table[:, 1:]).round(9)
        return np.sign(lead) * (np.abs(lead) > TIE)

    same = np.ptp(predicted, axis=1) == 0
    picked = np.where(same, scores.mean(axis=0).argmax(), predicted.argmax(axis=1))
    return Errors(
        np.abs(predicted - scores).mean(axis=1),
        (duels(predicted) == duels(scores)).sum(axis=1) / max(scores.shape[1] - 1, 1),
        scores.max(axis=1) - scores[np.arange(len(scores)), picked],
        ((bounds[0] <= scores) & (scores <= bounds[1])).mean(axis=1) if bounds else None,
    )


def check_forecast(forecast: Forecast, real: Tables, mapped: Tables) -> dict[str, Errors]:
    """The records of the "model", its "landmarkers" alone, and the trivial "mean" and "N3" estimates.

    They cover the schemes that have a model, on the real data sets where all of those have a score.
    """
    columns = np.asarray(~np.isnan(forecast.predicted).all(axis=0))
    rows = ~np.isnan(real.scores[:, columns]).any(axis=1) & ~np.isnan(real.column("N3"))
    if not rows.any() or not columns[0]:
        return {}
    part = np.ix_(rows, columns)
    scores = real.scores[part]
    guesses = {"mean": np.full(len(scores), np.nanmean(mapped.scores))}
    if real.plan["metric"].endswith("accuracy"):
        guesses["N3"] = 1 - real.column("N3")[rows]
    return {
        "model": errors(forecast.predicted[part], scores, (forecast.low[part], forecast.high[part])),
        "landmarkers": errors(forecast.first[part], scores),
    } | {name: errors(np.broadcast_to(g[:, None], scores.shape), scores) for name, g in guesses.items()}
