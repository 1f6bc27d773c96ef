"""The record of the predictions on real data sets, beside that of the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._predict import Forecast
from wekagen.domains._questions import TIE
from wekagen.study import METRICS, Survey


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
    """The records of the "model", of its parts alone, and of two trivial estimates.

    The parts are the uncorrected "landmarkers" and, if the study made short runs, those ("short") and the
    "map" without them. The trivial ones are the map's "mean", and the nearest "neighbour"'s score in the
    study's metric. All cover the learners that the map can predict, on the real data sets where each of
    those has a score and a short run.
    """
    columns = np.asarray(~np.isnan(forecast.by_map).all(axis=0))
    if not columns[real.plan.subject]:
        return {}
    guesses = {"model": forecast.predicted, "map": forecast.by_map, "short": real.short}
    if np.isnan(real.short).all():
        del guesses["map"], guesses["short"]
    guesses["landmarkers"] = forecast.landmarker
    if neighbour := METRICS[real.plan.metric].neighbour:
        guesses["neighbour"] = np.broadcast_to(real.column(neighbour)[:, None], real.scores.shape)
    guesses["mean"] = np.full(real.scores.shape, np.nanmean(mapped.scores))
    rows = ~np.isnan(np.hstack([table[:, columns] for table in (real.scores, *guesses.values())])).any(axis=1)
    if not rows.any():
        return {}
    part = np.ix_(rows, columns)
    usual, subject = np.nanmean(mapped.scores[:, columns], axis=0), int(columns[: real.plan.subject].sum())
    records = {}
    for name, guess in guesses.items():
        bounds = (forecast.low[part], forecast.high[part]) if name == "model" else ()
        records[name] = errors(guess[part], real.scores[part], usual, subject, bounds)
    return records
