"""`Study`: a finished map."""

from functools import partial
from typing import Any

import wekagen.report.competence as competence
from wekagen.api._kept import Explained
from wekagen.api._table import Table
from wekagen.domains import advise, check_can_advise, footprint, prepare_advice
from wekagen.errors import InputError
from wekagen.report import Figure, Report
from wekagen.report.page import Lead
from wekagen.study import RecommendOrder, Stored
lazy from wekagen.api._recommend import recommend


class Study(Explained):
    """A finished `competence` study, as that call and `open_study` return it."""

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self._material = competence.Material(stored)
        self.analysis, self.explanation = self._material.analysis, self._material.explanation

    @property
    def measures(self) -> Table:
        """One row for each data set, as in measures.csv."""
        return Table(self._stored.measure_rows())

    @property
    def rules(self) -> list[dict[str, Any]]:
        """Each question with its rules, as in rules.json."""
        return competence.rules_record(self.analysis)

    def figure(self, x: str | None = None, y: str | None = None, *, against: str | None = None) -> Figure:
        """The map on two measures, or on "PC1" and "PC2"; by default on the two that matter most.

        `against` is a rival, a filter, "absolute", or "relative" (the best rival, and the default).
        """
        domain = competence.choose_domain(self.analysis, against)
        usual = competence.default_plane(self.analysis, domain)
        axes = self.analysis.axis(x or usual.x.name), self.analysis.axis(y or usual.y.name)
        return Figure(competence.map_chart(self.analysis, domain, *axes))

    def footprint(self, x: str, y: str, *, against: str | None = None) -> Table:
        """The cells of that map: each one's bounds, count, share of good data sets, verdict and winner."""
        analysis, question = self.analysis, competence.choose_domain(self.analysis, against).question
        return Table(footprint(analysis.survey, question, analysis.axis(x), analysis.axis(y)))

    def recommend(self, data: Any, y: Any = None, **options: Any) -> dict[str, Any]:
        """What to expect of each classifier on one data set. It takes the options of `wekagen.recommend`."""
        advice = recommend(data if y is None else (data, y), self, **options)
        if len(advice) != 1:
            raise InputError("Study.recommend takes one data set. For several, use wekagen.recommend.")
        return advice[0]

    def _advise(self, order: RecommendOrder) -> Table:
        check_can_advise(self.analysis)
        probes = order.probe(self._stored.results, self._learners, partial(prepare_advice, self.analysis))
        return Table(competence.advice_record(advise(self.analysis, probe)) for probe in probes)

    def _lead(self, *, drawn: bool) -> Lead:
        return competence.competence_lead(self._material, drawn=drawn)

    def _report(self) -> Report:
        return competence.competence_report(self._material)

    def __repr__(self) -> str:
        mapped = self.analysis.mapped
        return f"Study({mapped.subject} on {len(mapped):,} data sets, in {self.folder})"
