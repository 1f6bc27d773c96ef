"""`compare`."""

from collections.abc import Iterable, Mapping
from typing import Any

from wekagen.api._kept import Kept
from wekagen.api._table import Table
from wekagen.domains import Scoreboard
from wekagen.files import PathLike
from wekagen.io import Reading
from wekagen.report import Report
from wekagen.report.comparison import comparison_lead, comparison_report, comparison_text
from wekagen.report.page import Lead
from wekagen.study import EvaluateOrder, FoldEstimates, Protocol, Setup, Stored, label_of


class Comparison(Kept, Table):
    """A finished `compare` study. It is also a list, of one dict for each data set, classifier and filter.

    Printing it gives the table of results, and the findings.
    """

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self._board = Scoreboard(stored.results, FoldEstimates.of(stored))
        self.extend(self._board.rows())

    @property
    def wins(self) -> Table:
        """On how many data sets each learner ``wins``, ``ties`` and has ``losses`` against each ``rival``."""
        return Table(self._board.win_rows())

    @property
    def ranks(self) -> Table:
        """Each learner's mean ``rank``, where 1 is best. Empty without two data sets and two learners."""
        return Table(self._board.rank_rows())

    def _lead(self, *, drawn: bool) -> Lead:
        return comparison_lead(self._board)

    def _report(self) -> Report:
        return comparison_report(self._stored, self._board)

    def __str__(self) -> str:
        return comparison_text(self._board)

    def _repr_html_(self) -> str:
        return Kept._repr_html_(self) + Table._repr_html_(self)


def compare(
    data: Any,
    classifiers: Any,
    *,
    filters: str | Iterable[str] = (),
    metric: str = "balanced_accuracy",
    positive: str | None = None,
    folds: int = 10,
    repeats: int = 10,
    seed: int = 1,
    timeout: float | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    progress: bool = True,
) -> Comparison:
    """Compare classifiers on the folds of Weka's Experimenter, with its corrected t-test.

    It writes a study's folder with a report, tables and ``experiment.arff``. Repeating the call resumes it.
    The options that are not listed here are those of `evaluate`.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list or dict of them
    classifiers : str, estimator, or a list of them
        ``difference``, ``p`` and ``mark`` are each one's against the first.
    filters : str or list of str
        Each classifier also runs behind each. ``gain``, ``gain_low``, ``gain_high``, ``gain_p`` and
        ``gain_mark`` are against the same classifier without a filter.
    metric : str
        What is compared. ``experiment.arff`` holds every metric.
    output : path, optional
        The study's folder; by default ``wekagen-compare-NAME``, after the first data set.
    force : bool
        Use a folder that holds another study, or files of the same names.
    """
    protocol, reading = Protocol(folds, seed, repeats, timeout), Reading(class_name, encoding, columns)
    order = EvaluateOrder(data, classifiers, filters, protocol, reading, label_of(positive), metric)
    return Comparison.of(order.compare(Setup(jobs, scheduler, progress, output, force)))
