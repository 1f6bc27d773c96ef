"""A study's tables. Each is defined once, and shown in the report and written as CSV and LaTeX."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekagen.domains import (
    VERDICTS,
    Analysis,
    Estimate,
    Finding,
    Held,
    bootstrap,
    corrected_t_test,
    covered,
    footprint,
    groups,
    rank_classifiers,
)
from wekagen.report import words
from wekagen.study import Tables

Row = dict[str, Any]


class Share(float):
    """A share, shown as a percentage."""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    @property
    def cells(self) -> list[list[str]]:
        return [[_cell(row.get(column)) for column in self.columns] for row in self.rows]

    @property
    def plain_rows(self) -> list[Row]:
        """With every digit, and with each interval's ends in columns of their own."""
        rows: list[Row] = [{} for _ in self.rows]
        for plain, row in zip(rows, self.rows, strict=True):
            for column, value in row.items():
                if isinstance(value, Estimate):
                    plain |= {column: value.value, f"{column} low": value.low, f"{column} high": value.high}
                else:
                    plain[column] = value
        return rows

    def latex(self) -> str:
        from tabulate import tabulate

        return str(tabulate(self.cells, self.columns, "latex_booktabs", disable_numparse=True)) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, Estimate):
        return f"{_cell(value.value)} ({_cell(value.low)} to {_cell(value.high)})"
    if value is None or value != value:
        return "-"
    if isinstance(value, Share):
        return f"{value:.0%}"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.1e}"
    return str(value)


def _shares(value: float, low: float, high: float) -> Estimate:
    return Estimate(Share(value), Share(low), Share(high))


def _mean(values: np.ndarray) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def rules(findings: list[Finding], real: Tables, *, main: bool) -> Sheet:
    rows = []
    for finding in findings:
        question, value = finding.question, finding.question.value(real)
        for rule in finding.main if main else finding.intervals:
            met = value[covered([rule], rule.verdict, real.measures, real.values) & ~np.isnan(value)]
            row = {
                "Question": words.heading(finding),
                "Verdict": rule.verdict,
                "Where": words.conditions(rule, finding.mapped),
                "Support": Share(rule.support),
                "Purity": _shares(rule.purity, rule.purity_low, rule.purity_high),
                "Mean": rule.mean,
                "Beyond overall": rule.mean - float(np.nanmean(question.value(finding.mapped))),
                "Training": rule.training,
                "On real data": f"{question.holds(rule.verdict, met).sum()} of {len(met)}"
                if len(met)
                else None,
                "Caution": "; ".join(words.cautions(rule)) or None,
            }
            rows.append({k: v for k, v in row.items() if not main or k not in ("Beyond overall", "Training")})
    return Sheet("main-rules" if main else "interval-rules", rows)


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
    return Sheet("rule-unions", rows)


def _held_rows(finding: Finding, held: list[Held], **about: str) -> list[Row]:
    return [
        {"Question": words.heading(finding), **about, "Verdict": one.verdict}
        | {"Given to": f"{one.count} of {one.total}", "Right": _shares(one.purity, *one.interval)}
        | {"Base rate": Share(one.base), "Mean": one.mean}
        for one in held
        if one.purity is not None
    ]


def real_rules(analysis: Analysis) -> Sheet:
    return Sheet(
        "rules-on-real-data", [r for f in analysis.findings for r in _held_rows(f, f.check(analysis.real))]
    )


def left_out(analysis: Analysis) -> Sheet:
    rows = []
    for finding in analysis.findings:
        for field, name in (("family", "a family"), ("method", "a generator")):
            if finding.main:
                rows += _held_rows(finding, finding.check_left_out(field), Without=name)
    return Sheet("rules-on-a-family-left-out", rows)


def predictions(analysis: Analysis) -> Sheet:
    names = {
        "model": "The model",
        "landmarkers": "The closest landmarker, uncorrected",
        "N3": "1 - N3; best single classifier",
        "mean": "The map's mean; best single classifier",
    }
    rows = []
    for name, record in analysis.records.items():
        row: Row = {"Predictor": names[name], "Mean absolute error": bootstrap(record.error)}
        if len(analysis.tables.schemes) > 1:
            row["Win, tie or loss right"] = _shares(**vars(bootstrap(record.duels)))
            row["Regret"] = bootstrap(record.regret)
        if record.inside is not None:
            row["In the 90% interval"] = _shares(**vars(bootstrap(record.inside)))
        rows.append(row)
    return Sheet("predictions-on-real-data", rows)


def duels(analysis: Analysis) -> Sheet:
    """The classifier under study against each other scheme, by the corrected t-test."""
    rows = []
    for name, tables in (("map", analysis.mapped), ("real", analysis.real)):
        for k in range(1, len(tables.schemes)) if len(tables) else ():
            outcome = corrected_t_test(tables.by_fold[:, 0], tables.by_fold[:, k])
            counts = {
                word: int(np.sum(outcome == code))
                for word, code in (("Wins", 1), ("Ties", 0), ("Losses", -1))
            }
            lead = _mean(tables.scores[:, 0] - tables.scores[:, k])
            rows.append({"Data": name, "Against": tables.labels[k], **counts, "Mean difference": lead})
    return Sheet("wins-ties-losses", rows)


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
    return Sheet("ranks", ranks), Sheet("pairwise-tests", pairs)


def importance(analysis: Analysis) -> Sheet:
    return Sheet(
        "measures-that-matter",
        [
            {"Question": words.heading(finding), "Measure": name, "Importance": weight, "Spearman": rho}
            for finding in analysis.findings
            if finding.question.kind != "complexity"
            for name, weight, rho in finding.importance
        ],
    )


def footprints(analysis: Analysis, planes: list[tuple[Finding, str, str]]) -> Sheet:
    rows = []
    for finding, x, y in planes:
        cells = footprint(analysis.tables, finding.question, analysis.axis(x), analysis.axis(y))
        known = [cell for cell in cells if cell["verdict"] != "unknown"]
        good = [cell for cell in known if cell["verdict"] == "good"]
        inside = sum(cell["count"] for cell in good)
        rows.append(
            {"Question": words.heading(finding), "Plane": f"{x}, {y}", "Known cells": len(known)}
            | {"Good cells": len(good), "Bad cells": sum(cell["verdict"] == "bad" for cell in known)}
            | {"Data sets in good cells": inside}
            | {"Purity": Share(sum(cell["good"] * cell["count"] for cell in good) / inside) if good else None}
        )
    return Sheet("footprints", rows)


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
    return Sheet("classifiers", rows[:-1] if tables.plan["metric"] == "f1" else rows)


def failures(tables: Tables) -> Sheet:
    failed = (row for row in tables.result_rows() if row["status"] != "ok")
    columns = {"Data set": "dataset", "Classifier": "classifier", "Status": "status", "Cause": "cause"}
    return Sheet("failures", [{title: row[key] for title, key in columns.items()} for row in failed])
