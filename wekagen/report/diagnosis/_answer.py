"""`Diagnosis`: the answer for a program, a terminal and a folder."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

lazy from tabulate import tabulate

from wekagen.dataset import Dataset
from wekagen.diagnosis import Examination, RowInFile, rows_in_file, with_hardness
from wekagen.errors import InputError
from wekagen.files import PathLike, csv_text
from wekagen.io import Numbering, encode
from wekagen.report.diagnosis import _sentences as words
from wekagen.report.diagnosis._charts import plane
from wekagen.report.diagnosis._sections import DATA_FILE, ROWS_FILE, sections
from wekagen.report.page import (
    Lead,
    Page,
    Sheet,
    lead_text,
    write_page,
)

_WRITTEN = ("report.html", ROWS_FILE, DATA_FILE, "figures", "tables")
_ROWS_IN_TERMINAL, _ROWS_IN_REPORT = 10, 20
_LONGEST_IDENTIFIER = 30


def check_diagnosis_folder(folder: PathLike, *, force: bool) -> Path:
    """Refuse, before any long work, a folder in which a diagnosis would replace something."""
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to write the diagnosis to.")
    for name in _WRITTEN:
        if (folder / name).exists() and not force:
            raise InputError(
                f"{folder / name} exists. Choose another folder, or replace it with --force (force=True)."
            )
    return folder


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """Why a data set is hard, as `wekagen.diagnose` returns it. Printing it gives the answer in words.

    Attributes
    ----------
    name
        The file's path, or the data set's name.
    found
        All the numbers.
    whole
        The data as it was read, with any rows and columns that were set aside.
    numbering
        How its user finds a row.
    """

    name: str
    found: Examination
    whole: Dataset
    numbering: Numbering

    @property
    def measures(self) -> dict[str, float | None]:
        return self.found.measured.values

    @property
    def percentiles(self) -> dict[str, float | None]:
        """Each measure's place among the built-in real data sets, from 0 (the easiest) to 100."""
        return self.found.percentiles

    @property
    def similar(self) -> list[str]:
        """The built-in data sets with the most similar measures, the nearest first."""
        return [similar.known.name for similar in self.found.similar]

    @cached_property
    def _rows(self) -> list[RowInFile]:
        return rows_in_file(self.found, self.whole, self.numbering.numbers)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The rows that have a class, in the file's order, as in rows.csv."""
        return [dict(vars(row)) for row in self._rows]

    @property
    def attributes(self) -> list[dict[str, Any]]:
        """Each attribute's signal and overlap, the strongest first."""
        return list(map(asdict, self.found.attributes))

    def record(self) -> dict[str, Any]:
        """All of it, as ``--format json`` prints it."""
        found = self.found
        return {
            "file": self.name,
            "class": found.data.class_attribute.name,
            "sentences": [self._lead.summary, *(claim.text for claim in self._lead.claims)],
            "error": found.error,
            "error_percentile": found.error_percentile,
            "measures": self.measures,
            "undefined": found.measured.undefined,
            "sampled": dict.fromkeys(found.measured.sampled, found.measured.sample_rows),
            "percentiles": self.percentiles,
            "similar": self.similar,
            "attributes": self.attributes,
            "interaction": asdict(found.interaction) if found.interaction else None,
            "classes": list(map(asdict, found.classes)),
            "rows": self.rows,
        }

    def write(self, folder: PathLike, *, force: bool = False) -> Path:
        """Write report.html, rows.csv and hardness.arff, and return the report's path."""
        folder = check_diagnosis_folder(folder, force=force)
        files: dict[str, str | bytes] = {
            ROWS_FILE: csv_text(self.rows),
            DATA_FILE: encode(with_hardness(self.found, self.whole), DATA_FILE),
        }
        lead = replace(self._lead, claims=words.headlines(self.found), picture=plane(self.found, self._rows))
        page = Page(
            f"Diagnosis of {Path(self.name).name}", lead, sections(self.found, self._hardest(_ROWS_IN_REPORT))
        )
        write_page(folder, page, files)
        return folder / "report.html"

    def __repr__(self) -> str:
        places = [f"{name} {p:.0f}" for name, p in self.percentiles.items() if p is not None]
        hardest = self._hardest(_ROWS_IN_TERMINAL)
        return "\n\n".join(
            [
                lead_text(self._lead),
                f"Percentiles among the real data sets (100 is hardest): {', '.join(places)}.",
                hardest.caption,
                tabulate(hardest.cells, hardest.columns, disable_numparse=True),
            ]
        )

    @cached_property
    def _lead(self) -> Lead:
        found = self.found
        return Lead(
            words.summary(found, Path(self.name).name), words.reasons(found), warning=words.warning(found)
        )

    def _hardest(self, count: int) -> Sheet:
        lines = []
        for row in (self._rows[i] for i in self.found.hardest_first[:count]):
            named = {} if row.identifier is None else {"Identifier": _shortened(row.identifier)}
            verdict = {
                "Class": row.label,
                "Hardness": row.hardness,
                "Kind": row.kind,
                "Looks like": row.predicted,
                "Nearest of another class": f"{row.enemy_number} ({row.enemy_label})",
            }
            lines.append({"Row": row.number} | named | verdict)
        return Sheet("hardest-rows", lines, f"The hardest rows, numbered {self.numbering.described}.")


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_IDENTIFIER else text[: _LONGEST_IDENTIFIER - 3] + "..."
