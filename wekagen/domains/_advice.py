"""Which of a study's learners to use on a new data set, and how sure that is."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wekagen.domains._analysis import Analysis, Domain
from wekagen.domains._predict import Forecast
from wekagen.domains._questions import TIE
from wekagen.domains._rules import Rule, meet
from wekagen.errors import InputError
from wekagen.study import MIN_DATASETS, Probe

_NEIGHBOURS = 5


@dataclass(frozen=True)
class Prospect:
    """What to expect of one learner.

    Attributes
    ----------
    predicted, low, high
        Its score and the 90% interval, if there is a prediction.
    verdict
        "good" is level with the best prediction, and "bad" is clearly behind it.
    note
        Why there is no prediction, or why it is unchecked.
    checked, short_run
        Whether the prediction rests on a short run too, and that run's score.
    """

    predicted: float | None = None
    low: float | None = None
    high: float | None = None
    verdict: Literal["good", "bad", "unknown"] = "unknown"
    note: str | None = None
    checked: bool = False
    short_run: float | None = None


@dataclass(frozen=True)
class Advice:
    """For one data set. Learners are named by their keys.

    `too_close_to_call` is the `recommended` one and all that it does not lead clearly, or else empty.
    """

    name: str
    class_name: str
    metric: str
    prospects: dict[str, Prospect]
    recommended: str | None
    too_close_to_call: list[str]
    outside_because: str | None
    rules: list[tuple[Domain, Rule]]


def check_can_advise(analysis: Analysis) -> None:
    if (~np.isnan(analysis.mapped.scores)).sum(axis=0).max() < MIN_DATASETS:
        raise InputError(f"Predicting needs a study with scores on at least {MIN_DATASETS} data sets.")


def prepare_advice(analysis: Analysis) -> object:
    """Work out now all that `advise` needs of the study, so that it does not have to later."""
    return analysis.predictor, [domain.main for domain in analysis.domains]


def advise(analysis: Analysis, probe: Probe) -> Advice:
    plan, forecast = analysis.survey.plan, analysis.predictor.forecast(probe.clues)
    predicted, outside_because = forecast.predicted[0], analysis.space.why_outside(probe.values)
    obstacles = _obstacles(analysis, probe, forecast)
    ranked = [k for k in np.argsort(-predicted, kind="stable").tolist() if not obstacles[k]]
    close = [k for k in ranked if not forecast.leads_clearly(ranked[0], k)[0]]
    prospects = {}
    for k, (card, run) in enumerate(zip(plan.panel, probe.runs, strict=True)):
        if obstacles[k]:
            prospects[card.key] = Prospect(note=obstacles[k], short_run=run.score)
            continue
        is_level = predicted[k] >= predicted[ranked[0]] - TIE
        is_open = outside_because or (k in close and not is_level)
        prospects[card.key] = Prospect(
            float(predicted[k]),
            float(forecast.low[0, k]),
            float(forecast.high[0, k]),
            verdict="unknown" if is_open else "good" if is_level else "bad",
            note=run.unchecked and f"unchecked: {run.unchecked}",
            checked=run.score is not None,
            short_run=run.score,
        )
    return Advice(
        probe.name,
        probe.class_name,
        plan.metric,
        prospects,
        recommended=plan.panel[ranked[0]].key if ranked else None,
        too_close_to_call=[plan.panel[k].key for k in close] if len(close) > 1 else [],
        outside_because=outside_because,
        rules=_rules_that_apply(analysis, probe),
    )


def _rules_that_apply(analysis: Analysis, probe: Probe) -> list[tuple[Domain, Rule]]:
    found = []
    for domain in analysis.domains:
        for rule in domain.main:
            if meet(rule.conditions, analysis.survey.measures, probe.values[None, :])[0]:
                found.append((domain, rule))
    return found


def _obstacles(analysis: Analysis, probe: Probe, forecast: Forecast) -> list[str | None]:
    """Why each learner gets no prediction, if it does not."""
    needs = _needs(dict(zip(analysis.survey.measures, probe.values, strict=True)))
    similar = analysis.mapped.scores[analysis.space.neighbours(probe.values, _NEIGHBOURS)]
    obstacles: list[str | None] = []
    for k, (card, run) in enumerate(zip(analysis.survey.plan.panel, probe.runs, strict=True)):
        if lacks := [words for capability, words in needs.items() if capability not in card.handles]:
            obstacles.append(f"cannot handle {lacks[0]}")
        elif run.failed:
            obstacles.append(f"failed in its short run: {run.failed}")
        elif np.isnan(forecast.predicted[0, k]):
            obstacles.append("has too few scores on the map")
        elif run.score is None and np.isnan(similar[:, k]).mean() > 0.5:
            obstacles.append("failed on most of the similar data sets")
        else:
            obstacles.append(None)
    return obstacles


def _needs(measures: dict[str, float]) -> dict[str, str]:
    """The Weka capabilities that a data set calls for, each with the words for it."""
    needs = {}
    if measures["classes"] > 2:
        needs["NOMINAL_CLASS"] = "more than two classes"
    if measures["nominal_share"] < 1:
        needs["NUMERIC_ATTRIBUTES"] = "numeric attributes"
    if measures["nominal_share"] > 0:
        needs["BINARY_ATTRIBUTES"] = "nominal attributes"
    if measures["missing_share"] > 0:
        needs["MISSING_VALUES"] = "missing values"
    return needs
