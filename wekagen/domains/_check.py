"""How rules hold on data sets that they were not made from."""

from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._questions import VERDICTS, Mask, Question, Verdict
from wekagen.domains._rules import extract_rules, verdicts
from wekagen.domains._statistics import wilson
from wekagen.study import Survey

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
