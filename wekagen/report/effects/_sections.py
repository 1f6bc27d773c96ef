"""The sections on controlled experiments, and their files."""

import math

from wekagen.domains import FINDING_ALPHA, WORTH, Duel, Experiment, Explanation, Paired
from wekagen.files import csv_text
from wekagen.report._report import json_text
from wekagen.report._words import count
from wekagen.report.effects import _claims
from wekagen.report.effects._charts import curves_picture
from wekagen.report.page import (
    Blocks,
    Claims,
    FoldOut,
    Paragraph,
    Row,
    Section,
    Share,
    Sheet,
    Toned,
    Uncertain,
)


def effect_files(explanation: Explanation) -> dict[str, str]:
    return {
        "effects.csv": csv_text(explanation.effect_rows()),
        "findings.json": json_text(explanation.finding_rows()),
    }


def _uncertain(test: Paired | None) -> Uncertain | float | None:
    if test and math.isfinite(test.low):
        return Uncertain(test.mean, test.low, test.high)
    return test.mean if test else None


def findings_section(explanation: Explanation) -> Section:
    plan = explanation.plan
    own = [plan.subject] if plan.kind == "competence" else explanation.plain
    tolerated = [claim for k in own for claim in _claims.tolerance_claims(explanation, k)]
    standings = _claims.standing_claims(explanation, plan.subject) if plan.kind == "competence" else []
    about = (
        f"A finding is a difference of at least {WORTH} between two classifiers' effects that is "
        f"significant at the {FINDING_ALPHA:.0%} level after Holm's correction for all "
        f"{len(explanation.duels)} that were tried."
    )
    if explanation.check:
        about += (
            " It is confirmed if the real data sets show a significant difference of the same sign, "
            "contradicted if they show the other sign, and otherwise unconfirmed."
        )
    tests = Sheet(
        "paired-tests",
        [_duel_row(duel, explanation) for duel in explanation.duels],
        "The first classifier's effect minus the second's at each standard level, with 95% intervals.",
        keys=3,
    )
    blocks: Blocks = [
        Paragraph(about) if explanation.duels else None,
        Claims(_claims.finding_claims(explanation) + tolerated + standings),
        FoldOut("Every paired test", [tests]),
    ]
    return Section("findings", "All the findings", blocks, short="Findings")


def _duel_row(duel: Duel, explanation: Explanation) -> Row:
    labels = explanation.plan.labels
    row: Row = {"Treatment": duel.dose.treatment, "First": labels[duel.learner], "Second": labels[duel.rival]}
    row |= {"Difference": _uncertain(duel.difference), "Holm p": duel.adjusted_p}
    if explanation.check:
        row |= {"On real data": _uncertain(duel.real), "Real p": duel.real and duel.real.p}
    status = duel.status if explanation.check else "yes"
    return row | {
        "Finding": Toned(status, "bad" if status == "contradicted" else "good") if duel.is_finding else None
    }


def effects_section(explanation: Explanation) -> Section:
    source, check = explanation.source, explanation.check
    agreement = None
    if check and explanation.agreement is not None:
        agreement = Paragraph(
            f"The effects on the {source.name} and on the real data sets correlate at "
            f"{explanation.agreement:.2f}."
        )
    treatments = Sheet(
        "treatments",
        [
            {"Treatment": dose.treatment, "At its standard level": dose.meaning}
            for dose in source.standard_doses
        ],
        "What each treatment does. Test labels never change, and no test row is dropped.",
    )
    blocks: Blocks = [
        treatments,
        agreement,
        _effects_sheet(source, "effects"),
        _effects_sheet(check, "effects-on-real-data") if check else None,
        FoldOut(
            "The scores behind the effects, and how the ranking changes",
            [
                _scores_sheet(explanation, source, "scores"),
                _scores_sheet(explanation, check, "scores-on-real-data"),
            ],
        ),
        FoldOut("Each file on its own", [_files_sheet(explanation)]),
    ]
    return Section(
        "effects", "What each treatment costs", blocks if source.batch.doses else [], short="Effects"
    )


def _effect_rows(experiment: Experiment) -> list[Row]:
    rows = []
    for dose in experiment.standard_doses:
        effects = [experiment.effect(dose, k) for k in range(len(experiment.plan.panel))]
        row: Row = {"Treatment": dose.treatment}
        if experiment.pools_sets:
            row["Data sets"] = max((effect.change.count for effect in effects if effect), default=0)
        for label, effect in zip(experiment.plan.labels, effects, strict=True):
            row[label] = _uncertain(effect.change if effect else None)
        rows.append(row)
    return rows


def _effects_sheet(experiment: Experiment, name: str) -> Sheet:
    caption = (
        f"The treated score minus the untouched one on {_claims.where(experiment, len(experiment))}, with "
        "95% intervals. A dash is a treatment that does not apply, or a classifier that failed, and not an "
        "effect of zero."
    )
    return Sheet(name, _effect_rows(experiment), caption)


def _files_sheet(explanation: Explanation) -> Sheet:
    rows = [{"File": one.name} | row for one in explanation.files for row in _effect_rows(one)]
    return Sheet("effects-by-file", rows, "Effects with 95% intervals from the corrected t-test.", keys=2)


def _scores_sheet(explanation: Explanation, experiment: Experiment | None, name: str) -> Sheet | None:
    if not experiment:
        return None
    labels = explanation.plan.labels
    standings = {standing.dose: standing for standing in explanation.standings(experiment)}
    rows = []
    for dose in experiment.standard_doses:
        row: Row = {"Treatment": dose.treatment}
        for k, label in enumerate(labels):
            effect = experiment.effect(dose, k)
            row[label] = f"{effect.untouched:.3f} to {effect.score:.3f}" if effect else None
        if standing := standings.get(dose):
            row["Best first"] = ", ".join(labels[k] for k in standing.order)
            row["Ranking changes"] = "yes" if standing.order != standing.untouched_order else "no"
        rows.append(row)
    caption = (
        f"Mean scores on {_claims.where(experiment, len(experiment))}, untouched and then treated. A "
        "classifier near chance has little to lose."
    )
    return Sheet(name, rows, caption)


def curves_section(explanation: Explanation) -> Section:
    source = explanation.source
    levels = Sheet(
        "levels",
        [
            {"Treatment": dose.treatment, "Level": f"{dose.level:g}", "Meaning": dose.meaning}
            for dose in source.batch.doses
        ],
        "A higher level contains the lower ones.",
        keys=2,
    )
    blocks: Blocks = [
        Paragraph("The bands are 95% intervals."),
        curves_picture(source, of_scores=False),
        FoldOut("The scores themselves", [curves_picture(source, of_scores=True)]),
        FoldOut("What each level means", [levels]),
    ]
    return Section("curves", "Level by level", blocks, short="Curves")


def filters_section(explanation: Explanation) -> Section:
    rows = []
    for experiment in filter(None, (explanation.source, explanation.check)):
        for recovery in experiment.recoveries():
            if recovery.dose.level == 1:
                row: Row = {"Data": experiment.name, "Treatment": recovery.dose.treatment}
                row |= {
                    "Classifier": explanation.plan.labels[recovery.learner],
                    "Loss without it": recovery.loss,
                }
                row |= {"The filter's gain": _uncertain(recovery.gain)}
                row |= {"Won back": None if recovery.share is None else Share(recovery.share)}
                rows.append(row | {"Gain when untouched": recovery.untouched_gain})
    caption = (
        "What the filter adds under each treatment, with 95% intervals, as a share of what the treatment "
        "costs the same classifier without it. The filter runs after the treatment."
    )
    blocks: Blocks = [Claims(_claims.recovery_claims(explanation)), Sheet("won-back", rows, caption, keys=3)]
    return Section("filters", "What a filter wins back", blocks, short="Filters")


def experiments_text(explanation: Explanation) -> str:
    """For the methods."""
    batch, source = explanation.batch, explanation.source
    if not batch.doses:
        return ""
    data = _claims.where(source, len(source))
    if explanation.check:
        data += f" and {count(len(explanation.check), 'real')}"
    if explanation.plan.generated or explanation.plan.kind == "competence":
        data += f", of at most {max(entry.rows for entry in batch.entries):,} rows each"
    intervals = "the paired t-test over data sets, of which those made from one source count as one"
    if len(source) == 1:
        intervals = "the corrected resampled t-test (Nadeau and Bengio 2003) over the folds of all repeats"
    return (
        f"The experiments ran on {data}, with {batch.protocol.folds} folds. Treated and untouched runs "
        "share their rows, folds and classifiers' seeds, and each fold draws its treatment anew. Label "
        "noise and the dropping of rows reach the training rows only. Intervals and p-values come from "
        f"{intervals}."
    )
