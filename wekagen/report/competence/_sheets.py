"""The survey of a competence report."""

from collections.abc import Sequence

import numpy as np

from wekagen.domains import (
    VERDICTS,
    Analysis,
    Domain,
    Held,
    Rule,
    covered,
    footprint,
    groups,
    rank_classifiers,
    verdicts,
)
from wekagen.report import _runs
from wekagen.report.competence import _sentences as sentences
from wekagen.report.competence._map import Plane
from wekagen.report.page import Row, Share, Sheet, Toned, Uncertain
from wekagen.study import METRICS, Results, Survey


def _mean(values: np.ndarray) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def rules(
    found: Sequence[tuple[Domain, Rule]], real: Survey, name: str, caption: str, *, wide: bool = False
) -> Sheet:
    """A `wide` sheet also sets each mean beside the overall one and the training score."""
    rows = []
    for domain, rule in found:
        row = {
            "Question": sentences.heading(domain),
            "Verdict": Toned(rule.verdict, rule.verdict),
            "Where": sentences.conditions(rule, domain.mapped),
            "Support": Share(rule.support),
            "Purity": Uncertain(Share(rule.purity), rule.purity_low, rule.purity_high),
            "Mean": rule.mean,
        }
        if wide:
            row["Beyond overall"] = rule.mean - float(np.nanmean(domain.question.value(domain.mapped)))
            row["Training"] = rule.training
        row["On real data"] = sentences.real_record(domain, rule, real)
        rows.append(row | {"Caution": "; ".join(sentences.cautions(rule)) or None})
    return Sheet(name, rows, caption, keys=3)


def combinations(domains: list[Domain]) -> Sheet:
    """Luengo and Herrera's unions of all good (PRD) and of all bad (NRD) interval rules."""
    rows = []
    for domain in (domain for domain in domains if domain.intervals):
        survey, question = domain.mapped, domain.question
        value = question.value(survey)
        good, bad = (
            covered(domain.intervals, verdict, survey.measures, survey.values) for verdict in VERDICTS
        )
        regions = {"PRD": good, "NRD": bad, "PRD and NRD": good & bad, "PRD and not NRD": good & ~bad}
        for name, members in (regions | {"NRD and not PRD": bad & ~good, "neither": ~good & ~bad}).items():
            inside = value[members & ~np.isnan(value)]
            rows.append(
                {"Question": sentences.heading(domain), "Region": name}
                | {"Support": Share(len(inside) / np.count_nonzero(~np.isnan(value))), "Mean": _mean(inside)}
                | {
                    v.title(): Share(question.holds(v, inside).mean()) if len(inside) else None
                    for v in VERDICTS
                }
            )
    caption = "PRD is the union of the good intervals, and NRD that of the bad ones."
    return Sheet("rule-unions", rows, caption, keys=2)


def _held_rows(domain: Domain, held: list[Held], **about: str) -> list[Row]:
    return [
        {"Question": sentences.heading(domain), **about, "Verdict": Toned(one.verdict, one.verdict)}
        | {"Given to": f"{one.count} of {one.total}", "Right": Uncertain(Share(one.purity), *one.interval)}
        | {"Base rate": Share(one.base), "Mean": one.mean}
        for one in held
        if one.purity is not None
    ]


def real_rules(analysis: Analysis) -> Sheet:
    rows = [row for domain in analysis.domains for row in _held_rows(domain, domain.check(analysis.real))]
    caption = (
        "Verdicts of the main rules on the real data sets, with 95% Wilson intervals. Mean is that of the "
        "score, or of the difference in score."
    )
    return Sheet("rules-on-real-data", rows, caption, keys=2)


def left_out(analysis: Analysis) -> Sheet:
    rows = []
    for domain in analysis.domains:
        for kinds, name in ((analysis.mapped.families, "a family"), (analysis.mapped.methods, "a generator")):
            if domain.main:
                rows += _held_rows(domain, domain.check_left_out(kinds), Without=name)
    caption = "Rules extracted without one family or generator at a time, and tested on the one left out."
    return Sheet("rules-on-a-family-left-out", rows, caption, keys=3)


def real_data_sets(analysis: Analysis) -> Sheet:
    """Each real data set by name: what the rules say of it, and how it turned out."""
    real = analysis.real
    rows: list[Row] = [{"Data set": entry.name} for entry in real.entries]
    for i, row in enumerate(rows):
        row |= {name.title(): f"{real.column(name)[i]:,.0f}" for name in ("rows", "attributes", "classes")}
        row |= dict(zip(real.labels, real.scores[i].tolist(), strict=True))
    results = {1: "good", 0: "neither", -1: "bad"}
    for kind, name in (("absolute", "On its own"), ("complexity", "Beside the best")):
        if domain := analysis.domain(kind):
            given, outcomes = verdicts(domain.main, real.measures, real.values), domain.question.outcome(real)
            for row, verdict, outcome in zip(rows, given.tolist(), outcomes.tolist(), strict=True):
                row[f"{name}: verdict"], row[f"{name}: result"] = (
                    _toned(verdict),
                    _toned(results.get(outcome)),
                )
    caption = (
        f"Each real data set, with its scores, the verdict of the rules on {real.subject}, and the result."
    )
    return Sheet("real-data-sets", rows, caption)


def _toned(word: str | None) -> Toned:
    return Toned(word, "good" if word == "good" else "bad" if word == "bad" else "neutral")


def rankings(analysis: Analysis) -> tuple[Sheet, Sheet]:
    """Mean ranks with Friedman's test, and the pairwise tests, for all data sets and by family."""
    mapped, labels = analysis.mapped, analysis.survey.labels
    families = mapped.families
    means = [
        np.ma.masked_invalid(mapped.scores[families == f]).mean(axis=0).filled(np.nan)
        for f in sorted(set(families))
    ]
    parts = {"all of the map": mapped.scores, "real": analysis.real.scores}
    if len(means) < len(mapped):
        parts["one mean for each family"] = np.array(means)
        parts |= {f"family: {name}": mapped.scores[rows] for name, rows in groups(families).items()}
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


def footprints(analysis: Analysis, planes: Sequence[Plane]) -> Sheet:
    rows = []
    for domain, x, y in planes:
        cells = footprint(analysis.survey, domain.question, x, y)
        known = [cell for cell in cells if cell["verdict"] != "unknown"]
        good = [cell for cell in known if cell["verdict"] == "good"]
        inside = sum(cell["count"] for cell in good)
        rows.append(
            {"Question": sentences.heading(domain), "Plane": f"{x.name}, {y.name}", "Known cells": len(known)}
            | {"Good cells": len(good), "Bad cells": sum(cell["verdict"] == "bad" for cell in known)}
            | {"Data sets in good cells": inside}
            | {"Purity": Share(sum(cell["good"] * cell["count"] for cell in good) / inside) if good else None}
        )
    caption = "A cell is good, or bad, when at least 55% of its five or more data sets are."
    return Sheet("footprints", rows, caption, keys=2)


def panel(analysis: Analysis, results: Results) -> Sheet:
    """Means over the data sets on which all the classifiers ran, above the score of guessing."""
    by_chance = METRICS[results.plan.metric].by_chance
    rows: list[Row] = [{"Classifier": label} for label in results.plan.labels]
    floor: Row = {"Classifier": "Always the largest class"}
    for name, part in (("map", analysis.mapped), ("real", analysis.real)):
        shared, means = part.shared_means()
        column = f"Mean, {name} (n = {shared})"
        for row, mean in zip(rows, means.tolist(), strict=True) if shared else ():
            row[column] = mean
        if shared and by_chance:
            scored = ~np.isnan(part.scores[:, ~np.isnan(means)]).any(axis=1)
            floor[column] = _mean(by_chance(part.column("classes"), part.column("majority_share"))[scored])
    rows = [row | more for row, more in zip(rows, _runs.panel_rows(results), strict=True)]
    caption = "The panel, with its means over the data sets on which all of it ran."
    return Sheet("classifiers", [*rows, floor] if by_chance else rows, caption)
