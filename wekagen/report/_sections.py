"""The competence report: its lead, one function for each section, and their order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from wekagen.domains import Analysis
from wekagen.report import _charts, _sheets, words
from wekagen.report._duels import duels
from wekagen.report._map import Plane, default_plane, live_map, map_picture
from wekagen.report._map_layers import MOST_NAMED
from wekagen.report.page import (
    Blocks,
    Claim,
    Claims,
    Command,
    FoldOut,
    Glossary,
    Lead,
    Link,
    Links,
    Page,
    Paragraph,
    Section,
)

_LEAD_CLAIMS = 4


@dataclass(frozen=True)
class Material:
    """What the sections are made from. `axes` overrides each map's own."""

    analysis: Analysis
    axes: Sequence[str] = ()

    @cached_property
    def planes(self) -> list[Plane]:
        """One for each question."""
        analysis = self.analysis
        drawn = [finding for finding in analysis.findings if finding.question.kind != "complexity"]
        if self.axes:
            return [Plane(finding, *map(analysis.axis, self.axes)) for finding in drawn]
        return [default_plane(analysis, finding) for finding in drawn]

    @cached_property
    def projections(self) -> list[Plane]:
        """The two widest questions, on the principal components."""
        findings = filter(None, map(self.analysis.finding, ("absolute", "relative")))
        return [Plane(finding, self.analysis.axis("PC1"), self.analysis.axis("PC2")) for finding in findings]


def lead(material: Material) -> Lead:
    analysis = material.analysis
    claims, _ = words.answer(analysis)
    picture = map_picture(analysis, material.planes[0], "map") if material.planes else None
    return Lead(words.overview(analysis), claims[:_LEAD_CLAIMS], picture, words.failures(analysis.tables))


def real_data(material: Material) -> Section:
    analysis = material.analysis
    opening, *checks = words.real_check(analysis)
    if outside := int(analysis.forecast.outside.sum()):
        opening += f" Outside the mapped region: {outside}."
    blocks: Blocks = [
        Paragraph(opening),
        Claims([Claim(sentence) for sentence in checks]),
        _sheets.predictions(analysis),
        _charts.predictions(analysis),
        _sheets.real_rules(analysis),
        _sheets.left_out(analysis),
    ]
    return Section("real", "Does it hold on real data?", blocks, short="Real data")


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
        Paragraph(guide),
        live_map(analysis, planes),
        FoldOut("Fixed maps and footprints, for a paper", fixed),
    ]
    return Section("map", "The map", blocks, short="Map")


def rules(material: Material) -> Section:
    findings, real = material.analysis.findings, material.analysis.real
    claims, meanings = words.answer(material.analysis)
    main = _sheets.rules(findings, real, main=True)
    circular = (
        "A rule is circular for a classifier when its measure is itself a quick score of that kind of "
        "classifier: it predicts, but explains little."
    )
    intervals = [_sheets.rules(findings, real, main=False), _sheets.combinations(findings)]
    blocks: Blocks = [
        Claims(claims),
        Glossary(meanings),
        Paragraph(circular) if main else None,
        main,
        FoldOut("All interval rules, and their unions", intervals),
    ]
    return Section("rules", "The rules", blocks, short="Rules")


def rivals(material: Material) -> Section:
    analysis = material.analysis
    found, subject = duels(analysis), analysis.tables.labels[0]
    ranks, pairs = _sheets.rankings(analysis)
    blocks: Blocks = [
        _charts.duels(found, subject),
        _charts.critical_difference(analysis),
        _sheets.duels(found, subject),
        ranks,
        FoldOut("Pairwise tests", [pairs]),
    ]
    return Section("rivals", "Beside its rivals", blocks, short="Rivals")


def measures(material: Material) -> Section:
    analysis = material.analysis
    blocks: Blocks = [
        *(_charts.importance(plane.finding) for plane in material.projections),
        FoldOut("Every measure's importance", [_sheets.importance(analysis)]),
        FoldOut("What each measure means", [Glossary(analysis.tables.plan["measures"])]),
    ]
    return Section("measures", "Which measures matter", blocks, short="Measures")


def failed_runs(material: Material) -> Section:
    return Section("failed", "Failed runs", [_sheets.failures(material.analysis.tables)])


def methods(material: Material) -> Section:
    analysis = material.analysis
    files = [
        Link("results.csv", "each classifier's scores on each data set"),
        Link("measures.csv", "each data set's measures"),
        Link("rules.json", "every rule"),
        Link("instance-space.csv", "measures and scores, for instance-space toolkits"),
    ]
    blocks: Blocks = [
        Paragraph(words.methods(analysis)),
        _sheets.panel(analysis),
        Command(analysis.tables.plan["command"], "To repeat the study:"),
        Links(files),
    ]
    return Section("methods", "Methods", blocks)


SECTIONS: list[Callable[[Material], Section | None]] = [
    real_data,
    the_map,
    rules,
    rivals,
    measures,
    failed_runs,
    methods,
]


def competence_page(analysis: Analysis, axes: Sequence[str] = ()) -> Page:
    material = Material(analysis, axes)
    title = f"Where {analysis.tables.labels[0]} works"
    return Page(title, lead(material), [section(material) for section in SECTIONS])
