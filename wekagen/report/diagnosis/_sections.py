"""The sections of a diagnosis's page."""

from wekagen.diagnosis import Examination
from wekagen.io import BUILT_IN
from wekagen.measures import resolve
from wekagen.report.diagnosis import _charts as charts
from wekagen.report.diagnosis import _sentences as words
from wekagen.report.page import (
    Blocks,
    Claims,
    Command,
    FoldOut,
    Glossary,
    Link,
    Links,
    Paragraph,
    Section,
    Share,
    Sheet,
)

ROWS_FILE, DATA_FILE = "rows.csv", "hardness.arff"


def sections(found: Examination, hardest: Sheet) -> list[Section]:
    return [
        _row_section(found, hardest),
        _attribute_section(found),
        _measure_section(found),
        _file_section(found),
    ]


def _row_section(found: Examination, hardest: Sheet) -> Section:
    lines = [
        {
            "Class": summary.label,
            "Rows": summary.rows,
            "Mean hardness": summary.hardness,
            "Mistaken": Share(summary.error),
            "Most often for": summary.mistaken_for,
        }
        | {kind.capitalize(): Share(count / summary.rows) for kind, count in summary.kinds.items()}
        for summary in found.classes
    ]
    blocks: Blocks = [
        Paragraph(
            "A hardness near 1 means that the other rows speak against this row's class. Check its label "
            "first, and compare it with its nearest row of another class. Rows of a very small class are "
            "hard even when their labels are right."
        ),
        hardest,
        Claims(words.about_rows(found)),
        charts.kinds(found),
        Sheet("classes", lines, "Each class, and the kinds of its rows."),
    ]
    return Section("rows", "Which rows are hard", blocks, "Rows")


def _attribute_section(found: Examination) -> Section:
    lines = [
        {
            "Attribute": attribute.name,
            "Signal": Share(attribute.signal),
            "Beyond chance": "yes" if attribute.significant else "no",
            "Overlap": Share(attribute.overlap),
            "Missing": Share(attribute.missing),
        }
        for attribute in found.attributes
    ]
    caption = (
        "Signal is the share of the class that an attribute explains alone. Overlap is the area that a "
        "class's histogram shares with that of the other rows."
    )
    blocks: Blocks = [
        Claims(words.about_attributes(found)),
        charts.signals(found),
        FoldOut("All attributes", [Sheet("attributes", lines, caption)]),
    ]
    return Section("attributes", "Which attributes carry the signal", blocks, "Attributes")


def _measure_section(found: Examination) -> Section:
    measured, lines = found.measured, []
    for measure in resolve(list(measured.values)):
        place = found.percentiles[measure.name]
        note = measured.undefined.get(measure.name) or "on a sample" * (measure.name in measured.sampled)
        lines.append(
            {
                "Measure": measure.name,
                "Value": measured.values[measure.name],
                "Harder than": None if place is None else Share(place / 100),
                "Meaning": f"{measure.meaning} ({note})" if note else measure.meaning,
            }
        )
    origins = {source.name: source.origin for source in BUILT_IN}
    similar = [
        {
            "Data set": one.known.name,
            "Rows": one.known.rows,
            "Attributes": one.known.attributes,
            "Classes": one.known.classes,
            "Gap": Share(one.gap / 100),
            "Origin": origins[one.known.name],
        }
        for one in found.similar
    ]
    blocks: Blocks = [
        Claims(words.traits(found)),
        charts.percentiles(found),
        FoldOut("All measures", [Sheet("measures", lines, "High is hard for every measure.")]),
        Sheet("similar", similar, "The most similar real data sets, by the mean gap between percentiles."),
        FoldOut("The real data sets and their origins", [Glossary(origins)]),
    ]
    return Section("measures", "Among real data sets", blocks, "Measures")


def _file_section(found: Examination) -> Section:
    links = [
        Link(ROWS_FILE, "every row's hardness, kind and nearest row of another class"),
        Link(DATA_FILE, "the data with hardness and kind; remove both before training a classifier"),
    ]
    explore = Command(f"wekagen explore {DATA_FILE}", "In this folder, to plot the rows by hardness:")
    return Section(
        "methods", "Methods and files", [Paragraph(words.methods(found)), Links(links), explore], "Methods"
    )
