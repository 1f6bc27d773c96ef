"""The report of `stress`."""

from collections.abc import Callable

from wekagen.domains import Explanation
from wekagen.files import csv_text
from wekagen.report import _runs, effects
from wekagen.report._report import Report
from wekagen.report._words import count, listing
from wekagen.report.page import Blocks, Lead, Link, Links, Page, Paragraph, Section, Sheet
from wekagen.study import METRICS, Stored


def stress_lead(explanation: Explanation) -> Lead:
    plan, source = explanation.plan, explanation.source
    means = {
        label: source.means([(None, k)]) for k, label in enumerate(plan.labels) if k in explanation.plain
    }
    scores = listing([f"{label} {mean[0]:.3f}" for label, mean in means.items() if mean])
    summary = f"Untouched, {METRICS[plan.metric].label} on {effects.where(source, len(source))} is {scores}."
    warning = _runs.failure_warning(explanation.results)
    return Lead(summary, effects.leading_claims(explanation), effects.effects_picture(explanation), warning)


def failed_runs(explanation: Explanation) -> Section:
    return _runs.failed_runs(explanation.results)


def methods(explanation: Explanation) -> Section:
    plan = explanation.plan
    text = [_runs.scoring_text(plan, explanation.batch.protocol), effects.experiments_text(explanation)]
    files = [
        Link("effects.csv", "each classifier's effect at each level"),
        Link("findings.json", "the differences between classifiers that stand out"),
        Link("results.csv", "every run's scores"),
    ]
    blocks: Blocks = [
        Paragraph(" ".join([*text, _runs.software_text(plan)])),
        Sheet("classifiers", _runs.panel_rows(explanation.results), "The panel."),
        _runs.repeat_command(plan),
        Links(files),
    ]
    return Section("methods", "Methods", blocks)


SECTIONS: list[Callable[[Explanation], Section | None]] = [
    effects.curves_section,
    effects.findings_section,
    effects.filters_section,
    effects.effects_section,
    failed_runs,
    methods,
]


def stress_report(stored: Stored, explanation: Explanation) -> Report:
    names = [explanation.plan.labels[k] for k in explanation.plain]
    title = f"What hurts {listing(names) if len(names) <= 4 else count(len(names), noun='classifier')}"
    page = Page(title, stress_lead(explanation), [section(explanation) for section in SECTIONS])
    return Report(page, {"results.csv": csv_text(stored.result_rows()), **effects.effect_files(explanation)})
