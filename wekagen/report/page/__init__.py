"""The parts that every report is made of. They know nothing of studies.

A section is a function from numbers to a `Section`, and a report is a list of them under a `Lead`::

    def scores(means):
        rows = [{"Classifier": name, "Accuracy": Share(mean)} for name, mean in means.items()]
        return Section("scores", "Scores", [Sheet("scores", rows, "Means over ten folds.")])

    lead = Lead("Two classifiers on iris.", [Claim("SMO leads.", badge="confirmed", tone="good")])
    page = Page("SMO and J48", lead, [scores({"SMO": 0.96, "J48": 0.94})])
    write_page(folder, page, {"notes.txt": "..."})  # report.html, figures/, tables/ and notes.txt
    print(lead_text(page.lead))

All text is plain text, and is escaped where it is written. Whatever is None or empty is left out: a sheet
without rows, then the fold-out that held only it, then the section.
"""

from wekagen.report.page._blocks import (
    Block,
    Blocks,
    Claim,
    Claims,
    Command,
    FoldOut,
    Glossary,
    Lead,
    Link,
    Links,
    LiveChart,
    Menu,
    Page,
    Paragraph,
    Picture,
    Section,
)
from wekagen.report.page._sheet import Row, Share, Sheet, Tone, Toned, Uncertain, percentage
from wekagen.report.page._terminal import lead_text
from wekagen.report.page._write import page_files, write_page

__all__ = [
    "Block",
    "Blocks",
    "Claim",
    "Claims",
    "Command",
    "FoldOut",
    "Glossary",
    "Lead",
    "Link",
    "Links",
    "LiveChart",
    "Menu",
    "Page",
    "Paragraph",
    "Picture",
    "Row",
    "Section",
    "Share",
    "Sheet",
    "Tone",
    "Toned",
    "Uncertain",
    "lead_text",
    "page_files",
    "percentage",
    "write_page",
]
