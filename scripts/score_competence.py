"""Score a finished study on its real data sets, beside the baselines, and print Markdown tables.

The real data sets are sorted by the length and text of their names, and every other one, from the first, is
the development half. The other half is held out: nothing in wekagen is to be tuned on it. Predictions are
scored for the study's first four classifiers, which by default each resemble a landmarker, and for the rest.

    wekagen competence --classifier J48 --real FOLDER -o STUDY
    python scripts/score_competence.py STUDY [--only predictions] [--half development] [--metric accuracy]
"""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import timing
from sklearn.ensemble import ExtraTreesRegressor

from wekagen.domains import Analysis, Errors, bootstrap, errors
from wekagen.measures import resolve
from wekagen.report.competence._sentences import heading
from wekagen.study import METRICS, Stored, Survey

HALVES = {"development": slice(0, None, 2), "held out": slice(1, None, 2)}
DEFAULT_PANEL = 4
PREDICTORS = {
    "model": "`recommend`",
    "map": "the map alone",
    "short": "the short run alone",
    "landmarkers": "the closest landmarker, uncorrected",
    "complexity": "extra trees on the 22 measures",
    "neighbour": "the nearest neighbour; the map's best",
}


def shown(values: np.ndarray, form: str = ".4f") -> str:
    estimate = bootstrap(values)
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def with_half(survey: Survey, half: str) -> Survey:
    """The map, and one half of the real data sets."""
    real = [entry.name for entry in survey.entries if entry.role == "real"]
    members = sorted(real, key=lambda name: (len(name), name))[HALVES[half]]
    return survey.take([entry.role == "map" or entry.name in members for entry in survey.entries])


def with_learners(survey: Survey, part: slice) -> Survey:
    arrays = {name: getattr(survey, name)[:, part] for name in ("scores", "training", "by_fold", "short")}
    return replace(survey, plan=replace(survey.plan, panel=survey.plan.panel[part], subject=0), **arrays)


def from_complexity(analysis: Analysis) -> Errors:
    """Extra trees on the 22 complexity measures, where no run failed."""
    mapped, real = (
        part.take(~np.isnan(part.scores).any(axis=1)) for part in (analysis.mapped, analysis.real)
    )
    X, X_real = (
        np.column_stack([part.column(m.name) for m in resolve("default")]) for part in (mapped, real)
    )
    trees = ExtraTreesRegressor(300, min_samples_leaf=2, random_state=0).fit(X, mapped.scores.squeeze())
    predicted = trees.predict(X_real).reshape(real.scores.shape)
    return errors(predicted, real.scores, mapped.scores.mean(axis=0), mapped.plan.subject)


def prediction_rows(analysis: Analysis) -> list[dict[str, str]]:
    records, rows = analysis.records | {"complexity": from_complexity(analysis)}, []
    for name, words in PREDICTORS.items():
        if record := records.get(name):
            row = {"predictor": words, "mean absolute error": shown(record.error)}
            row["win, tie or loss right"] = f"{record.leads.mean():.0%}"
            row["regret"] = f"{record.regret.mean():.4f}"
            row["in the 90% interval"] = "" if record.inside is None else shown(record.inside, ".0%")
            rows.append(row)
    return rows


def lead_rows(analysis: Analysis) -> list[dict[str, int]]:
    """Over every pair of classifiers on every real data set."""
    forecast, scores = analysis.forecast, analysis.real.scores
    counts = {"pairs": 0, "clear leads": 0, "where the other scored more": 0}
    for pair in combinations(range(scores.shape[1]), 2):
        counts["pairs"] += len(scores)
        for leader, other in (pair, pair[::-1]):
            clear = forecast.leads_clearly(leader, other)
            counts["clear leads"] += int(clear.sum())
            counts["where the other scored more"] += int(
                np.sum(clear & (scores[:, other] > scores[:, leader]))
            )
    return [counts]


def rule_rows(analysis: Analysis) -> list[dict[str, str]]:
    rows = []
    for domain in analysis.domains:
        held = domain.check(analysis.real)
        row = {
            "rules": heading(domain),
            "with a verdict": f"{sum(one.count for one in held) / held[0].total:.0%}",
        }
        for one in held:
            low, high = one.interval
            text = (
                one.count
                and f"{one.purity:.0%} of {one.count} ({low:.0%} to {high:.0%}); base {one.base:.0%}"
            )
            row[f"truly {one.verdict}"] = text or "-"
        rows.append(row)
    return rows


def main() -> None:
    parser = timing.options_parser(__doc__, ["predictions", "rules"])
    parser.add_argument("study", type=Path)
    parser.add_argument("--half", nargs="+", choices=HALVES, default=list(HALVES))
    parser.add_argument("--metric", choices=METRICS, help="for the predictions; by default the study's")
    options = parser.parse_args()
    results = Stored.open(options.study, "competence").results
    rescored = replace(results, plan=replace(results.plan, metric=options.metric or results.plan.metric))
    for half in options.half:
        if "predictions" in options.only:
            survey = with_half(Survey.of(rescored), half)
            for part in (slice(DEFAULT_PANEL), slice(DEFAULT_PANEL, None)):
                if labels := ", ".join(survey.labels[part]):
                    analysis = Analysis(with_learners(survey, part))
                    title = f"{labels}; {survey.plan.metric}; {half}, {len(analysis.real)} data sets:"
                    timing.print_table(prediction_rows(analysis), title)
            timing.print_table(lead_rows(Analysis(survey)), f"Clear leads, {half}:")
        if "rules" in options.only:
            analysis = Analysis(with_half(Survey.of(results), half))
            timing.print_table(rule_rows(analysis), f"Rules; {results.plan.metric}; {half}:")


if __name__ == "__main__":
    main()
