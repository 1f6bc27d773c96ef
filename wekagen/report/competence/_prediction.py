"""The section on prediction: its record, and the rules that rest on stand-in learners."""

import numpy as np

from wekagen.domains import TIE, Analysis, bootstrap, wilson
from wekagen.report._style import NEUTRAL, category, chart, quantity
from wekagen.report.competence import _sentences as sentences
from wekagen.report.competence import _sheets
from wekagen.report.page import (
    Blocks,
    Claim,
    Claims,
    Glossary,
    Paragraph,
    Picture,
    Row,
    Section,
    Share,
    Sheet,
    Uncertain,
)
from wekagen.study import METRICS, SHORT_FOLDS, SHORT_ROWS

_FEW_TO_RESAMPLE = 10
_PREDICTORS = {
    "model": "The model",
    "map": "The model without short runs",
    "short": "The short run alone",
    "landmarkers": "The closest landmarker, uncorrected",
    "neighbour": "The nearest neighbour's score",
    "mean": "The map's mean score",
}


def prediction_section(analysis: Analysis) -> Section:
    found = [(domain, rule) for domain in analysis.domains for rule in domain.stand_in_rules]
    about = (
        "These rules rest on the scores of quick stand-in learners. They help to foretell who leads, but "
        "they do not say why: a tree leads where a quick tree leads."
    )
    blocks: Blocks = [
        Paragraph(_method_text(analysis)),
        Claims([Claim(text) for text in record_sentences(analysis)]),
        predictions_sheet(analysis),
        _picture(analysis),
        Paragraph(about) if found else None,
        _sheets.rules(
            found, analysis.real, "stand-in-rules", "Support and purity are as for the main rules."
        ),
        Glossary(sentences.glossary([rule for _, rule in found], analysis.survey)),
    ]
    return Section("prediction", "Predicting scores on new data", blocks, short="Prediction")


def _method_text(analysis: Analysis) -> str:
    run = f"a short run of the classifier itself: {SHORT_FOLDS} folds on at most {SHORT_ROWS:,} rows"
    method = f"The command recommend predicts a score from the map, and weighs that against {run}."
    if not analysis.records:
        return method
    if "short" in analysis.records:
        return f"{method} Here the same model predicts the real data sets, from which it has learnt nothing."
    return f"{method} This study holds no short runs, so the record here is that of the map alone."


def record_sentences(analysis: Analysis) -> list[str]:
    """The model on the real data sets, beside the strongest baseline."""
    if not (records := analysis.records):
        return []
    model, baselines = records["model"], [name for name in records if name not in ("model", "map")]
    closest = min(baselines, key=lambda name: records[name].error.mean())
    lines = [
        f"On real data, predicted scores are off by {model.error.mean():.3f} on average. The best baseline "
        f"({_PREDICTORS[closest].lower()}) is off by {records[closest].error.mean():.3f}: "
        f"{_judgement(model.error, records[closest].error)}."
    ]
    if len(analysis.survey.labels) > 1:
        lines.append(
            f"The recommended classifier trails the best by {model.regret.mean():.3f}, against "
            f"{records['mean'].regret.mean():.3f} for always using the map's best: "
            f"{_judgement(model.regret, records['mean'].regret)}."
        )
    return lines


def _judgement(ours: np.ndarray, baseline: np.ndarray) -> str:
    gain = bootstrap(baseline - ours)
    if gain.value <= 0:
        return "the model is no better than that baseline"
    if len(ours) < sentences.FEW_REAL:
        return "the model is ahead, but on too few data sets to be sure"
    return "the model is better" if gain.low > 0 else "the model is ahead, but it could be chance"


def _mean_share(shares: np.ndarray) -> Uncertain:
    """The mean of one share for each data set. Unlike a bootstrap's, Wilson's interval is wide for a few."""
    low, high = wilson(shares.sum(), len(shares))
    return Uncertain(Share(shares.mean()), float(low), float(high))


def _resampled_mean(values: np.ndarray) -> Uncertain | float:
    """Without an interval where a bootstrap would feign certainty: for a few values, or equal ones."""
    if len(values) < _FEW_TO_RESAMPLE or np.ptp(values) == 0:
        return float(values.mean())
    estimate = bootstrap(values)
    return Uncertain(estimate.value, estimate.low, estimate.high)


def predictions_sheet(analysis: Analysis) -> Sheet:
    rows = []
    for name, record in analysis.records.items():
        row: Row = {"Predictor": _PREDICTORS[name], "Mean absolute error": _resampled_mean(record.error)}
        if len(analysis.survey.labels) > 1:
            row["Right about who leads"] = _mean_share(record.leads)
            row["Regret"] = _resampled_mean(record.regret)
        if record.inside is not None:
            row["In the 90% interval"] = _mean_share(record.inside)
        rows.append(row)
    caption = (
        "Predictions beside the baselines, with 95% intervals: Wilson's for shares, and otherwise by "
        f"bootstrap, given {_FEW_TO_RESAMPLE} data sets. To lead is to be over {TIE} ahead. Regret is the "
        "best score minus that of the classifier picked; among equal predictions, the best on the map is "
        "picked."
    )
    return Sheet("predictions-on-real-data", rows, caption)


def _picture(analysis: Analysis) -> Picture | None:
    """Predicted against measured scores on the real data sets."""
    real, predicted = analysis.real, analysis.forecast.predicted
    rows = [
        {
            "classifier": real.labels[k],
            "predicted": float(predicted[i, k]),
            "measured": float(real.scores[i, k]),
        }
        for i, k in np.argwhere(~np.isnan(predicted + real.scores))
    ]
    if not rows:
        return None
    lowest = np.floor(20 * min(min(row["predicted"], row["measured"]) for row in rows) - 0.01) / 20
    metric, scale = METRICS[real.plan.metric].label, {"domain": [float(lowest), 1], "nice": False}
    spec = chart(
        title="Predictions on real data",
        width=340,
        height=300,
        encoding={
            "x": quantity("predicted", f"Predicted {metric}", scale=scale),
            "y": quantity("measured", f"Measured {metric}", scale=scale),
        },
        layer=[
            {
                "data": {"values": [{"predicted": end, "measured": end} for end in (float(lowest), 1)]},
                "mark": {"type": "line", "color": NEUTRAL, "strokeWidth": 1},
            },
            {
                "data": {"values": rows},
                "mark": {"type": "point", "size": 22, "strokeWidth": 1.2},
                "encoding": {
                    "color": category("classifier", legend={"columns": 4}),
                    "shape": category("classifier"),
                },
            },
        ],
    )
    alt = (
        f"Scatter plot of predicted against measured {metric}, with a point for each classifier on each real "
        "data set. A point on the diagonal is predicted exactly."
    )
    return Picture("predictions", spec, alt)
