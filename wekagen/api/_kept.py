"""What the studies that keep a folder have in common."""

import html
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from wekagen.api._runs import Runs
from wekagen.api._table import Table
from wekagen.domains import Explanation
from wekagen.files import PathLike
from wekagen.learners import Learner
from wekagen.report import Figure, Report, write_study
from wekagen.report.page import Lead, lead_text
from wekagen.study import Finished, Stored, reclaim


class Kept(Runs):
    """A finished study. Printing it gives the first screen of its report.

    Attributes
    ----------
    folder, report : Path
    """

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._learners: Sequence[Learner] = ()  # known only to the process that ran it
        self.folder = stored.folder
        self.report = self.folder / "report.html"

    def _lead(self, *, drawn: bool) -> Lead:
        raise NotImplementedError

    def _report(self) -> Report:
        raise NotImplementedError

    def write_report(self, folder: PathLike | None = None) -> Path:
        """Write the report and its files again from the store, in the study's folder or in a new one."""
        path = self.folder if folder is None else Path(folder)
        if path.resolve() == self.folder.resolve():
            with reclaim(self._stored) as finished:
                write_study(finished, self._report)
        else:
            self._report().write_elsewhere(path)
        return path / "report.html"

    @classmethod
    def of(cls, running: AbstractContextManager[Finished]) -> Self:
        """Run a study to its end, and write its report."""
        with running as finished:
            study = cls(finished.stored)
            study._learners = finished.learners
            write_study(finished, study._report)
        return study

    def __str__(self) -> str:
        return lead_text(self._lead(drawn=False))

    def _repr_html_(self) -> str:
        lead = self._lead(drawn=True)
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in lead_text(lead).splitlines() if line)
        return lines + (Figure(lead.picture.spec)._repr_svg_() if lead.picture else "")


class Explained(Kept):
    """A study with controlled experiments."""

    explanation: Explanation

    @property
    def effects(self) -> Table:
        """Each classifier's effect under each level of each treatment, as in effects.csv."""
        return Table(self.explanation.effect_rows())

    @property
    def findings(self) -> Table:
        """The differences between effects that stand out, as in findings.json."""
        return Table(self.explanation.finding_rows())

    @property
    def won_back(self) -> Table:
        """For each filter and treatment: the ``loss`` without it, its ``gain``, and their ``share``."""
        return Table(self.explanation.recovery_rows())
