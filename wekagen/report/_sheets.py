"""The tables of a competence report."""

from collections.abc import Sequence

import numpy as np

from wekagen.domains import (
    TIE,
    VERDICTS,
    Analysis,
    Finding,
    Held,
    bootstrap,
    covered,
    footprint,
    groups,
    rank_classifiers,
)
from wekagen.domains._statistics import wilson
from wekagen.report import words
from wekagen.report._duels import Duel
from wekagen.report._map import Plane
from wekagen.report.page import Row, Share, Sheet, Toned, Uncertain
from wekagen.study import Tables

_FEW_TO_RESAMPLE = 10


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


def _mean(values: np.ndarray) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def rules(findings: list[Finding], real: Tables, *, main: bool) -> Sheet:
    rows = []
    for finding in findings:
        question = finding.question
        for rule in finding.main if main else finding.intervals:
            row = {
                "Question": words.heading(finding),
                "Verdict": Toned(rule.verdict, rule.verdict),
                "Where": words.conditions(rule, finding.mapped),
                "Support": Share(rule.support),
                "Purity": Uncertain(Share(rule.purity), rule.purity_low, rule.purity_high),
                "Mean": rule.mean,
                "Beyond overall": rule.mean - float(np.nanmean(question.value(finding.mapped))),
                "Training": rule.training,
                "On real data": words.real_record(finding, rule, real),
                "Caution": "; ".join(words.cautions(rule)) or None,
            }
            rows.append({k: v for k, v in row.items() if not main or k not in ("Beyond overall", "Training")})
    if not main:
        return Sheet("interval-rules", rows, "Intervals of one measure, after Luengo and Herrera.", keys=3)
    caption = (
        "The main rules, which give the verdicts. Support is the share of the map's data sets that a rule "
        "covers; purity is the share of those that deserve its verdict, with a 95% Wilson interval. Outside "
        "the rules, nothing is claimed."
    )
    return Sheet("main-rules", rows, caption, keys=3)


def combinations(findings: list[Finding]) -> Sheet:
    """Luengo and Herrera's unions of all good (PRD) and of all bad (NRD) interval rules."""
    rows = []
    for finding in (finding for finding in findings if finding.intervals):
        tables, question = finding.mapped, finding.question
        value = question.value(tables)
        good, bad = (
            covered(finding.intervals, verdict, tables.measures, tables.values) for verdict in VERDICTS
        )
        regions = {"PRD": good, "NRD": bad, "PRD and NRD": good & bad, "PRD and not NRD": good & ~bad}
        for name, members in (regions | {"NRD and not PRD": bad & ~good, "neither": ~good & ~bad}).items():
            inside = value[members & ~np.isnan(value)]
            rows.append(
                {"Question": words.heading(finding), "Region": name}
                | {"Support": Share(len(inside) / np.count_nonzero(~np.isnan(value))), "Mean": _mean(inside)}
                | {
                    v.title(): Share(question.holds(v, inside).mean()) if len(inside) else None
                    for v in VERDICTS
                }
            )
    caption = "PRD is the union of the good intervals, and NRD that of the bad ones."
    return Sheet("rule-unions", rows, caption, keys=2)


def _held_rows(finding: Finding, held: list[Held], **about: str) -> list[Row]:
    return [
        {"Question": words.heading(finding), **about, "Verdict": Toned(one.verdict, one.verdict)}
        | {"Given to": f"{one.count} of {one.total}", "Right": Uncertain(Share(one.purity), *one.interval)}
        | {"Base rate": Share(one.base), "Mean": one.mean}
        for one in held
        if one.purity is not None
    ]


def real_rules(analysis: Analysis) -> Sheet:
    rows = [row for finding in analysis.findings for row in _held_rows(finding, finding.check(analysis.real))]
    caption = (
        "Verdicts of the main rules on the real data sets, with 95% Wilson intervals. Mean is that of the "
        "score, or of the difference in score."
    )
    return Sheet("rules-on-real-data", rows, caption, keys=2)


def left_out(analysis: Analysis) -> Sheet:
    rows = []
    for finding in analysis.findings:
        for field, name in (("family", "a family"), ("method", "a generator")):
            if finding.main:
                rows += _held_rows(finding, finding.check_left_out(field), Without=name)
    caption = "Rules extracted without one family or generator at a time, and tested on the one left out."
    return Sheet("rules-on-a-family-left-out", rows, caption, keys=3)


def predictions(analysis: Analysis) -> Sheet:
    names = {
        "model": "The model",
        "landmarkers": "The closest landmarker, uncorrected",
        "N3": "1 - N3; best single classifier",
        "mean": "The map's mean; best single classifier",
    }
    rows = []
    for name, record in analysis.records.items():
        row: Row = {"Predictor": names[name], "Mean absolute error": _resampled_mean(record.error)}
        if len(analysis.tables.schemes) > 1:
            row["Win, tie or loss right"] = _mean_share(record.duels)
            row["Regret"] = _resampled_mean(record.regret)
        if record.inside is not None:
            row["In the 90% interval"] = _mean_share(record.inside)
        rows.append(row)
    caption = (
        "Predictions beside the baselines, with 95% intervals: Wilson's for shares, and otherwise by "
        f"bootstrap, given {_FEW_TO_RESAMPLE} data sets. A tie is within {TIE}. Regret is the best score "
        "minus that of the classifier picked; the best single classifier is chosen in hindsight."
    )
    return Sheet("predictions-on-real-data", rows, caption)


def duels(found: Sequence[Duel], subject: str) -> Sheet:
    rows = [
        {"Data": duel.data, "Against": duel.against}
        | {"Wins": duel.wins, "Ties": duel.ties, "Losses": duel.losses, "Mean difference": duel.difference}
        for duel in found
    ]
    caption = f"{subject} on each data set, by the corrected t-test at the 5% level."
    return Sheet("wins-ties-losses", rows, caption, keys=2)


def rankings(analysis: Analysis) -> tuple[Sheet, Sheet]:
    """Mean ranks with Friedman's test, and the pairwise tests, for all data sets and by family."""
    mapped, labels = analysis.mapped, analysis.tables.labels
    families = mapped.field("family")
    means = [
        np.ma.masked_invalid(mapped.scores[families == f]).mean(axis=0).filled(np.nan)
        for f in sorted(set(families))
    ]
    parts = {"all of the map": mapped.scores, "real": analysis.real.scores}
    if len(means) < len(mapped):
        parts["one mean for each family"] = np.array(means)
        parts |= {f"family: {name}": mapped.scores[rows] for name, rows in groups(mapped, "family").items()}
    ran = [k for k in range(len(labels)) if not np.isnan(mapped.scores[:, k]).all()]
    ranks, pairs = [], []
    for name, scores in parts.items():
        if ranking := rank_classifiers(scores[:, ran]):
            by_label = {f"{labels[k]} rank": rank for k, rank in zip(ran, ranking.ranks, strict=True)}
            ranks.append({"Data": name, "Count": ranking.count, **by_label})
            if ranking.friedman is not None:
                ranks[-1]["Friedman p"] = ranking.friedman
            pairs += [
                {
                    "Data": name,
                    "First": labels[ran[a]],
                    "Second": labels[ran[b]],
                    "Median difference": d,
                    "Holm p": p,
                }
                for (a, b), (d, p) in ranking.pairs.items()
            ]
    about_ranks = (
        "Mean ranks (1 is best). Data sets of one family resemble each other, so a p-value over all of them "
        "overstates the evidence: see the row with one mean for each family."
    )
    about_pairs = "Wilcoxon's signed-rank test, with Holm's adjustment within each group."
    return Sheet("ranks", ranks, about_ranks), Sheet("pairwise-tests", pairs, about_pairs, keys=3)


def importance(analysis: Analysis) -> Sheet:
    return Sheet(
        "measures-that-matter",
        [
            {"Question": words.heading(finding), "Measure": name, "Importance": weight, "Spearman": rho}
            for finding in analysis.findings
            if finding.question.kind != "complexity"
            for name, weight, rho in finding.importance
        ],
        "Importance in extra trees, and Spearman's correlation with the score or the difference in score.",
        keys=2,
    )


def footprints(analysis: Analysis, planes: Sequence[Plane]) -> Sheet:
    rows = []
    for finding, x, y in planes:
        cells = footprint(analysis.tables, finding.question, x, y)
        known = [cell for cell in cells if cell["verdict"] != "unknown"]
        good = [cell for cell in known if cell["verdict"] == "good"]
        inside = sum(cell["count"] for cell in good)
        rows.append(
            {"Question": words.heading(finding), "Plane": f"{x.name}, {y.name}", "Known cells": len(known)}
            | {"Good cells": len(good), "Bad cells": sum(cell["verdict"] == "bad" for cell in known)}
            | {"Data sets in good cells": inside}
            | {"Purity": Share(sum(cell["good"] * cell["count"] for cell in good) / inside) if good else None}
        )
    caption = "A cell is good, or bad, when at least 55% of its five or more data sets are."
    return Sheet("footprints", rows, caption, keys=2)


def panel(analysis: Analysis) -> Sheet:
    """Means over the data sets on which all the classifiers ran."""
    tables = analysis.tables
    rows: list[Row] = [{"Classifier": label} for label in (*tables.labels, "Always the largest class")]
    for name, part in (("map", analysis.mapped), ("real", analysis.real)):
        shared, means = part.shared_means()
        scored = ~np.isnan(part.scores[:, ~np.isnan(means)]).any(axis=1)
        floors = {"accuracy": part.column("majority_share"), "balanced_accuracy": 1 / part.column("classes")}
        floor = floors.get(tables.plan["metric"], np.full(len(part), 0.5 * (tables.plan["metric"] == "auc")))
        for row, mean in zip(rows, [*means.tolist(), _mean(floor[scored])], strict=True) if shared else ():
            row[f"Mean, {name} (n = {shared})"] = mean
    for k, scheme in enumerate(tables.schemes):
        rows[k]["Failed"] = sum(records[k]["status"] != "ok" for records in tables.records)
        rows[k]["Weka command line"] = scheme.options
    caption = "The panel, with its means over the data sets on which all of it ran."
    return Sheet("classifiers", rows[:-1] if tables.plan["metric"] == "f1" else rows, caption)


def failures(tables: Tables) -> Sheet:
    failed = (row for row in tables.result_rows() if row["status"] != "ok")
    columns = {"Data set": "dataset", "Classifier": "classifier", "Status": "status", "Cause": "cause"}
    rows = [{title: row[key] for title, key in columns.items()} for row in failed]
    caption = "These have no score. A data set counts for a comparison only where its classifiers ran."
    return Sheet("failures", rows, caption, keys=2)
