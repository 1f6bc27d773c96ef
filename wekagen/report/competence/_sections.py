"""The competence report: its lead, one function for each section, and their order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekagen.domains import Analysis, Explanation, rank_classifiers
from wekagen.report import _runs, effects
from wekagen.report._ranks import critical_difference
from wekagen.report._report import Report
from wekagen.report.competence import _sentences as sentences
from wekagen.report.competence import _sheets
from wekagen.report.competence._files import map_files
from wekagen.report.competence._importance import measures_section
from wekagen.report.competence._map import Plane, default_plane, live_map, map_picture
from wekagen.report.competence._map_layers import MOST_NAMED
from wekagen.report.competence._prediction import prediction_section
from wekagen.report.competence._wins import wins_picture, wins_sheet
from wekagen.report.page import (
    Blocks,
    Claim,
    Claims,
    FoldOut,
    Glossary,
    Lead,
    Link,
    Links,
    Page,
    Paragraph,
    Section,
)
from wekagen.study import Stored, Survey


@dataclass(frozen=True)
class Material:
    """A finished study and all that is concluded from it. Each part is worked out on first use."""

    stored: Stored

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(Survey.of(self.stored.results))

    @cached_property
    def explanation(self) -> Explanation:
        return Explanation(self.stored.results)

    @cached_property
    def planes(self) -> list[Plane]:
        """One for each question, on the user's axes if any were chosen."""
        analysis = self.analysis
        if axes := analysis.survey.plan.axes:
            return [Plane(domain, *map(analysis.axis, axes)) for domain in analysis.drawn]
        return [default_plane(analysis, domain) for domain in analysis.drawn]

    @cached_property
    def projections(self) -> list[Plane]:
        """The two widest questions, on the principal components."""
        domains = filter(None, map(self.analysis.domain, ("absolute", "relative")))
        return [Plane(domain, self.analysis.axis("PC1"), self.analysis.axis("PC2")) for domain in domains]


def competence_lead(material: Material, *, drawn: bool = True) -> Lead:
    """The findings of the experiments or, in a study without any, the first rules of the map."""
    analysis, explanation = material.analysis, material.explanation
    warnings = [_runs.failure_warning(material.stored.results), sentences.flagged(analysis.mapped)]
    warning = " ".join(filter(None, warnings)) or None
    if picture := effects.effects_picture(explanation):
        summary = f"{sentences.overview(analysis)} {effects.record_text(explanation)}"
        tolerated = effects.tolerance_claims(explanation, explanation.plan.subject)[:1]
        return Lead(summary.strip(), effects.leading_claims(explanation) + tolerated, picture, warning)
    summary = f"{sentences.overview(analysis)} {sentences.near_the_best(analysis)}"
    picture = map_picture(analysis, material.planes[0], "map") if drawn and material.planes else None
    return Lead(summary.strip(), _rule_claims(analysis)[: effects.LEADING], picture, warning)


def _rule_claims(analysis: Analysis) -> list[Claim]:
    claims = [
        sentences.rule_claim(domain, rule, analysis.real)
        for domain in analysis.explaining
        for rule in sentences.first_rules(domain.main)
    ]
    return list(filter(None, [*claims, sentences.silence(analysis)]))


def real_data(material: Material) -> Section:
    analysis = material.analysis
    checked = [(domain, domain.check(analysis.real)) for domain in analysis.explaining if domain.main]
    opening = sentences.real_opening(analysis.real)
    if outside := int(analysis.space.outside(analysis.real.values).sum()):
        opening += f" Outside the mapped region: {outside}."
    blocks: Blocks = [
        Paragraph(opening),
        Claims([Claim(sentences.held_sentence(domain, held)) for domain, held in checked if held]),
        _sheets.real_data_sets(analysis),
        _runs.credits(material.stored.results),
        FoldOut("Every verdict's record", [_sheets.real_rules(analysis), _sheets.left_out(analysis)]),
    ]
    return Section("real", "Do the rules hold on real data?", blocks, short="Real data")


def the_map(material: Material) -> Section | None:
    analysis, planes, projections = material.analysis, material.planes, material.projections
    if not planes:
        return None
    guide = (
        "Each point is a data set: click it for its ARFF file, or tap it or pick it below for its values. A "
        "cell is shaded by the balance of good and bad data sets in it, not counting the real ones. A main "
        "rule is drawn as a dashed box when all its measures are on the axes."
    )
    if len(analysis.real) > MOST_NAMED:
        guide += f" Of the real data sets, the {MOST_NAMED} with the most unusual results are named."
    fixed: Blocks = [
        *(map_picture(analysis, plane, "map") for plane in planes),
        *(map_picture(analysis, plane, "projection") for plane in projections),
        _sheets.footprints(analysis, [*planes, *projections]),
    ]
    blocks: Blocks = [
        Paragraph(f"{sentences.near_the_best(analysis)} {guide}".strip()),
        live_map(analysis, planes),
        FoldOut("Fixed maps and footprints, for a paper", fixed),
    ]
    return Section("map", "The map", blocks, short="Map")


def rules(material: Material) -> Section:
    analysis, real = material.analysis, material.analysis.real
    main = [(domain, rule) for domain in analysis.explaining for rule in domain.main]
    intervals = [(domain, rule) for domain in analysis.explaining for rule in domain.intervals]
    caption = (
        "The main rules, which give the verdicts. Support is the share of the map's data sets that a rule "
        "covers; purity is the share of those that deserve its verdict, with a 95% Wilson interval. A rule "
        "is circular for a classifier when its measure is a score of that kind of classifier. Outside the "
        "rules, nothing is claimed."
    )
    about = "Intervals of one measure, after Luengo and Herrera."
    folded = [
        _sheets.rules(intervals, real, "interval-rules", about, wide=True),
        _sheets.combinations(analysis.explaining),
    ]
    blocks: Blocks = [
        Claims(_rule_claims(analysis)),
        Glossary(sentences.glossary([rule for _, rule in main], analysis.survey)),
        _sheets.rules(main, real, "main-rules", caption),
        FoldOut("All interval rules, and their unions", folded),
    ]
    return Section("rules", "Rules on complexity measures", blocks, short="Rules")


def rivals(material: Material) -> Section:
    analysis = material.analysis
    mapped, counts = analysis.mapped, analysis.win_counts
    ran = np.flatnonzero(~np.isnan(mapped.scores).all(axis=0))
    ranking = rank_classifiers(mapped.scores[:, ran])
    ranks, pairs = _sheets.rankings(analysis)
    blocks: Blocks = [
        wins_picture(counts, mapped.subject),
        critical_difference(ranking, [mapped.labels[k] for k in ran]) if ranking else None,
        wins_sheet(counts, mapped.subject),
        ranks,
        FoldOut("Pairwise tests", [pairs]),
    ]
    return Section("rivals", "Beside its rivals", blocks, short="Rivals")


def methods(material: Material) -> Section:
    analysis, results = material.analysis, material.stored.results
    text = [
        sentences.map_text(analysis.mapped),
        _runs.scoring_text(results.plan, results.main.protocol),
        effects.experiments_text(material.explanation),
        sentences.tests_text(analysis.mapped),
        _runs.software_text(results.plan),
    ]
    files = [
        Link("findings.json", "every finding"),
        Link("effects.csv", "each treatment's effect on each classifier"),
        Link("results.csv", "each classifier's scores on each data set"),
        Link("measures.csv", "each data set's measures"),
        Link("rules.json", "every rule"),
        Link("instance-space.csv", "measures and scores, for instance-space toolkits"),
    ]
    blocks: Blocks = [
        Paragraph(" ".join(filter(None, text))),
        _sheets.panel(analysis, results),
        _runs.repeat_command(results.plan),
        Links(files),
    ]
    return Section("methods", "Methods", blocks)


SECTIONS: list[Callable[[Material], Section | None]] = [
    lambda material: effects.findings_section(material.explanation),
    lambda material: effects.effects_section(material.explanation),
    lambda material: effects.filters_section(material.explanation),
    the_map,
    rules,
    real_data,
    rivals,
    lambda material: measures_section(material.analysis),
    lambda material: prediction_section(material.analysis),
    lambda material: _runs.failed_runs(material.stored.results),
    methods,
]


def competence_report(material: Material) -> Report:
    title = f"Where {material.analysis.survey.subject} works, and why"
    page = Page(title, competence_lead(material), [section(material) for section in SECTIONS])
    return Report(
        page, map_files(material.stored, material.analysis) | effects.effect_files(material.explanation)
    )
