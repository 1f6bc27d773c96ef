"""`Study`: a finished map, and `recommend`, which places new data on it."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

import wekagen.report.competence as competence
from wekagen.api._kept import Explained
from wekagen.api._table import Table
from wekagen.domains import MIN_DATASETS, footprint
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io import Reading, each_dataset
from wekagen.measures import check_limits, compute, resolve, study_measures
from wekagen.report import Figure, Report
from wekagen.report.page import Lead
from wekagen.study import Stored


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

    def recommend(
        self,
        data: Any,
        y: Any = None,
        *,
        class_name: str | None = None,
        encoding: str = "utf-8",
        columns: Mapping[str, str] | None = None,
    ) -> dict[str, Any]:
        """What to expect of each classifier on one data set; see `wekagen.recommend`."""
        advice = recommend(
            data if y is None else (data, y), self, class_name=class_name, encoding=encoding, columns=columns
        )
        if len(advice) != 1:
            raise InputError("Study.recommend takes one data set. For several, use wekagen.recommend.")
        return advice[0]

    def _lead(self, *, drawn: bool) -> Lead:
        return competence.competence_lead(self._material, drawn=drawn)

    def _report(self) -> Report:
        return competence.competence_report(self._material)

    def __repr__(self) -> str:
        mapped = self.analysis.mapped
        return f"Study({mapped.subject} on {len(mapped):,} data sets, in {self.folder})"


def recommend(
    data: Any,
    study: Study | PathLike,
    *,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Table:
    """Place data sets on a study's map, without running its classifiers on them.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list of them
    study : Study or its folder

    Returns
    -------
    Table
        One dict for each data set. ``classifiers`` gives each one's ``predicted`` score, its 90% interval
        (``low``, ``high``) and a ``verdict``: "good" within 0.02 of the best prediction, else "bad", and
        "unknown" if the data lies ``outside_map`` or a ``note`` says why there is no prediction.
        ``recommended`` has the best prediction;
        ``too_close_to_call`` lists it with the other good ones, if there are any. ``rules`` lists
        the main rules that apply.
    """
    if not isinstance(study, Study | str | os.PathLike):
        raise InputError("recommend takes the data first, and then a Study or its folder.")
    analysis = (study if isinstance(study, Study) else Study(Stored.open(Path(study), "competence"))).analysis
    plan, names = analysis.survey.plan, analysis.survey.measures
    if (~np.isnan(analysis.mapped.scores)).sum(axis=0).max() < MIN_DATASETS:
        raise InputError(f"Predicting needs a study with scores on at least {MIN_DATASETS} data sets.")
    known = {measure.name: measure for measure in study_measures(plan.metric)}
    for name in set(names) - known.keys():
        with suppress(InputError):  # the user's own, and not registered now: its rules do not apply
            [known[name]] = resolve(name)
    measures = [known[name] for name in names if name in known]
    advice = Table()
    check = partial(check_limits, measures)
    with ThreadPoolExecutor(1) as background:  # learn while Java starts and reads
        background.submit(lambda: (analysis.predictor, [domain.main for domain in analysis.domains]))
        loaded = each_dataset(data, Reading(class_name, encoding, columns), check=check)
        first = list(islice(loaded, 1))
    for source, dataset in chain(first, loaded):
        found = dict(compute(dataset, measures, seed=analysis.survey.protocol.seed))
        said = analysis.advise(np.array([found.get(name) for name in names], np.float64))
        said["rules"] = list(dict.fromkeys(competence.rule_sentence(*pair) for pair in said["rules"]))
        advice.append({"file": source.label, "class": source.class_name, "metric": plan.metric} | said)
    return advice
