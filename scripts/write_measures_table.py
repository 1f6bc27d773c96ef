"""Rewrite the table of measures in docs/measures.md from the registry."""

import dataclasses
import math
import re
from pathlib import Path

from wekagen.files import write_file
from wekagen.measures import GROUPS, Measure, resolve

PAGE = Path(__file__).resolve().parents[1] / "docs" / "measures.md"
TABLE = re.compile(
    r"(?<=<!-- table: scripts/write_measures_table.py -->\n).*(?=<!-- end of table -->)", re.DOTALL
)


def row(measure: Measure, group: str) -> str:
    name = f"`{measure.name}`" + (f", `{measure.alias}`" if measure.alias else "")
    sizes = dataclasses.asdict(measure.limits)
    limits = "; ".join(f"{size:,} {kind}" for kind, size in sizes.items() if math.isfinite(size))
    return f"| {' | '.join([name, group, measure.meaning, measure.range, measure.harder or '', limits])} |\n"


def updated(page: str) -> str:
    rows = [row(measure, group) for group in GROUPS if group != "all" for measure in resolve(group)]
    head = "| Measure | Group | Meaning | Range | Harder | Size limit |\n|---|---|---|---|---|---|\n"
    before, after = TABLE.split(page)
    return f"{before}\n{head}{''.join(rows)}\n{after}"


if __name__ == "__main__":
    write_file(PAGE, updated(PAGE.read_text(encoding="utf-8")))
