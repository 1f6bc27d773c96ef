"""The section on which measures matter."""

from wekagen.domains import Analysis, Domain
from wekagen.report._style import BAD, GOOD, category, chart, quantity
from wekagen.report._words import listing
from wekagen.report.competence import _sentences as sentences
from wekagen.report.page import Blocks, FoldOut, Glossary, Picture, Section, Sheet

_SHOWN = 8


def measures_section(analysis: Analysis) -> Section:
    rows = [
        {"Question": sentences.heading(domain), "Measure": name, "Importance": weight, "Spearman": rho}
        for domain in analysis.drawn
        for name, weight, rho in domain.importance
    ]
    caption = (
        "Importance in extra trees, and Spearman's correlation with the score or the difference in score."
    )
    meanings = {card.name: card.meaning for card in analysis.survey.plan.measures}
    blocks: Blocks = [
        *(_picture(domain) for domain in map(analysis.domain, ("absolute", "relative")) if domain),
        FoldOut("Every measure's importance", [Sheet("measures-that-matter", rows, caption, keys=2)]),
        FoldOut("What each measure means", [Glossary(meanings)]),
    ]
    return Section("measures", "Which measures matter", blocks, short="Measures")


def _picture(domain: Domain) -> Picture:
    trends = ("higher is better", "higher is worse")
    rows = [
        {"measure": name, "weight": w, "trend": trends[rho < 0]}
        for name, w, rho in domain.importance[:_SHOWN]
    ]
    spec = chart(
        title=sentences.heading(domain),
        width=300,
        height={"step": 20},
        data={"values": rows},
        mark="bar",
        encoding={
            "x": quantity("weight", "Importance in extra trees"),
            "y": category("measure"),
            "color": category("trend", scale={"domain": trends, "range": [GOOD, BAD]}),
        },
    )
    first = listing([f"{row['measure']} ({row['trend']})" for row in rows[:3]])
    alt = f"Bars of the measures that matter most for {sentences.heading(domain)}. The first are {first}."
    return Picture(f"importance-{sentences.file_key(domain)}", spec, alt)
