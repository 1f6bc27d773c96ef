"""`Study`: a finished map, and `recommend`, which places new data on it."""

import html
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from wekagen.api._table import Table
from wekagen.bridge import short_name
from wekagen.domains import MIN_DATASETS, Analysis, Finding, footprint
from wekagen.errors import InputError, unknown
from wekagen.files import PathLike
from wekagen.io import Reading, each_dataset, several
from wekagen.measures import check_limits, compute, resolve, study_measures
from wekagen.report import Figure, map_chart, rules_record, words
from wekagen.study import Tables, read_tables


class Study:
    """A finished study, as `competence` and `open_study` return it. Printing it gives the answer in words.

    Attributes
    ----------
    folder, report : Path
    """

    def __init__(self, folder: Path, tables: Tables) -> None:
        self.folder = folder
        self.report = folder / "report.html"
        self.analysis = Analysis(tables)

    @property
    def results(self) -> Table:
        """One row for each data set and classifier, as in results.csv."""
        return Table(self.analysis.tables.result_rows())

    @property
    def measures(self) -> Table:
        """One row for each data set, as in measures.csv."""
        return Table(self.analysis.tables.measure_rows())

    @property
    def rules(self) -> list[dict[str, Any]]:
        """Each question with its rules, as in rules.json."""
        return rules_record(self.analysis)

    def figure(self, x: str | None = None, y: str | None = None, *, against: str | None = None) -> Figure:
        """The map on two measures, or on "PC1" and "PC2"; by default on the two that matter most.

        `against` is a rival, a filter, "absolute", or "relative" (the best rival, and the default).
        """
        finding = self._finding(against)
        axes = self.analysis.axis(x or finding.axes[0]), self.analysis.axis(y or finding.axes[1])
        return Figure(map_chart(self.analysis, finding, *axes))

    def footprint(self, x: str, y: str, *, against: str | None = None) -> Table:
        """The cells of that map: each one's bounds, count, share of good data sets, verdict and winner."""
        analysis = self.analysis
        return Table(
            footprint(analysis.tables, self._finding(against).question, analysis.axis(x), analysis.axis(y))
        )

    def _finding(self, against: str | None) -> Finding:
        if not self.analysis.findings:
            raise InputError(words.overview(self.analysis))
        own = f"{self.analysis.tables.labels[0]} + "
        known = {words.key(finding).removeprefix(own): finding for finding in self.analysis.findings}
        name = " ".join(several(against)) or ("relative" if "relative" in known else "absolute")
        for key, finding in known.items():
            if short_name(key).lower() == short_name(name).removeprefix(own).lower():
                return finding
        raise unknown("rival", name, known)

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

    def __str__(self) -> str:
        return words.summary(self.analysis)

    def __repr__(self) -> str:
        mapped = self.analysis.mapped
        return f"Study({mapped.labels[0]} on {len(mapped):,} data sets, in {self.folder})"

    def _repr_html_(self) -> str:
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in str(self).splitlines() if line)
        return lines + (self.figure()._repr_svg_() if self.analysis.findings else "")


def open_study(folder: PathLike) -> Study:
    """A study that `competence` has finished, from its folder's store. Nothing is run again."""
    return Study(Path(folder), read_tables(Path(folder)))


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
    analysis = (study if isinstance(study, Study) else open_study(study)).analysis
    plan = analysis.tables.plan
    if (~np.isnan(analysis.mapped.scores)).sum(axis=0).max() < MIN_DATASETS:
        raise InputError(f"Predicting needs a study with scores on at least {MIN_DATASETS} data sets.")
    known = {measure.name: measure for measure in study_measures(plan["metric"])}
    for name in plan["measures"].keys() - known.keys():
        with suppress(InputError):  # the user's own, and not registered now: its rules do not apply
            [known[name]] = resolve(name)
    measures = [known[name] for name in plan["measures"] if name in known]
    advice = Table()
    check = partial(check_limits, measures)
    with ThreadPoolExecutor(1) as background:  # learn while Java starts and reads
        background.submit(lambda: (analysis.predictor, [finding.main for finding in analysis.findings]))
        loaded = each_dataset(data, Reading(class_name, encoding, columns), check=check)
        first = list(islice(loaded, 1))
    for source, dataset in chain(first, loaded):
        found = dict(compute(dataset, measures, seed=plan["seed"]))
        said = analysis.advise(np.array([found.get(name) for name in plan["measures"]], np.float64))
        said["rules"] = list(dict.fromkeys(words.rule_sentence(*pair) for pair in said["rules"]))
        advice.append({"file": source.label, "class": source.class_name, "metric": plan["metric"]} | said)
    return advice
