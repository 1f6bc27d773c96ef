"""Score a default J48 study on real data sets, beside the baselines, and print Markdown tables.

The real files are sorted by the length and text of their names, and every other one, from the first, is the
development half. A finished study in the output folder is reused.

    python scripts/score_competence.py REAL_FOLDER [-o STUDY] [--seed 1] [--datasets 400]
"""

import argparse
from dataclasses import replace

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from tabulate import tabulate

import wekagen
from wekagen.domains import Analysis, Errors, bootstrap, errors
from wekagen.measures import resolve
from wekagen.report import words


def shown(values: np.ndarray, over: np.ndarray | None = None, form: str = ".4f") -> str:
    estimate = bootstrap(values, over)
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def from_complexity(analysis: Analysis) -> Errors:
    """Extra trees on the 22 complexity measures, with intervals from their out-of-bag errors."""
    mapped, real = analysis.mapped, analysis.real
    X, X_real = (np.column_stack([t.column(m.name) for m in resolve("default")]) for t in (mapped, real))
    trees = ExtraTreesRegressor(300, min_samples_leaf=2, bootstrap=True, oob_score=True, random_state=0)
    predicted = trees.fit(X, mapped.scores).predict(X_real)
    half = np.quantile(np.abs(trees.oob_prediction_ - mapped.scores), 0.9, axis=0)
    return errors(predicted, real.scores, (predicted - half, predicted + half))


def without_forest(analysis: Analysis) -> Errors:
    """The closest of the five other landmarkers, uncorrected."""
    tables = analysis.tables
    kept = [j for j, name in enumerate(tables.measures) if "forest" not in name]
    fewer = replace(tables, measures=[tables.measures[j] for j in kept], values=tables.values[:, kept])
    return Analysis(fewer).records["landmarkers"]


def prediction_rows(half: str, analysis: Analysis) -> list[dict[str, str]]:
    trivial = analysis.records["N3"]
    records = {
        "wekagen": analysis.records["model"],
        "six raw landmarkers": analysis.records["landmarkers"],
        "five raw landmarkers (no forest)": without_forest(analysis),
        "complexity measures alone": from_complexity(analysis),
        "1 - N3; best single classifier": trivial,
    }
    return [
        {
            "half": half,
            "predictor": name,
            "mean absolute error": shown(record.error),
            "over 1 - N3's": shown(record.error, trivial.error, ".2f"),
            "win, tie or loss": shown(record.duels, form=".0%"),
            "regret": f"{record.regret.mean():.4f}",
            "over best single's": shown(record.regret, trivial.regret, ".2f"),
            "in 90% interval": "" if record.inside is None else shown(record.inside, form=".0%"),
        }
        for name, record in records.items()
    ]


def rule_rows(half: str, analysis: Analysis) -> list[dict[str, str]]:
    rows = []
    for finding in analysis.findings:
        held = finding.check(analysis.real)
        row = {"half": half, "rules": words.heading(finding)}
        row["with a verdict"] = f"{sum(one.count for one in held) / held[0].total:.0%}"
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
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("real")
    parser.add_argument("-o", "--output", default="wekagen-score")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--datasets", type=int)
    options = vars(parser.parse_args())
    for metric in ("accuracy", "balanced_accuracy"):
        whole = wekagen.competence("J48", metric=metric, **options).analysis
        names = sorted(whole.real.field("name"), key=lambda name: (len(name), name))
        halves = {"development": names[::2], "held out": names[1::2], "both": names}
        parts = {
            half: Analysis(whole.tables.take(whole.on_map | np.isin(whole.tables.field("name"), members)))
            for half, members in halves.items()
        }
        for rows_of in (prediction_rows, rule_rows):
            rows = [row for half, analysis in parts.items() for row in rows_of(half, analysis)]
            print(f"{metric}:\n\n{tabulate(rows, 'keys', 'github', disable_numparse=True)}\n", flush=True)


if __name__ == "__main__":
    main()
