"""`stress`."""

from collections.abc import Iterable, Mapping
from typing import Any

from wekagen.api._kept import Explained
from wekagen.api._table import Table
from wekagen.domains import Explanation
from wekagen.files import PathLike
from wekagen.io import Reading
from wekagen.report import Report, stress_lead, stress_report
from wekagen.report.page import Lead
from wekagen.study import EXPERIMENT_FOLDS, Protocol, Setup, Stored, StressOrder, label_of


class Stress(Explained, Table):
    """A finished `stress` study. It is also the list of its `effects`."""

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self.explanation = Explanation(stored.results)
        self.extend(self.explanation.effect_rows())

    def _lead(self, *, drawn: bool) -> Lead:
        return stress_lead(self.explanation)

    def _report(self) -> Report:
        return stress_report(self._stored, self.explanation)


def stress(
    data: Any = None,
    classifiers: Any = None,
    *,
    filters: str | Iterable[str] = (),
    treatments: str | Iterable[str] | None = None,
    levels: int = 4,
    datasets: int | None = None,
    metric: str = "balanced_accuracy",
    positive: str | None = None,
    folds: int = EXPERIMENT_FOLDS,
    repeats: int | None = None,
    seed: int = 1,
    timeout: float | None = 600,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    cache: bool = True,
    progress: bool = True,
) -> Stress:
    """Change one property of the data at a time, and find what it costs each classifier.

    It writes a study's folder with a report. Repeating the call resumes it. The options that are not listed
    here are those of `competence`.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list or dict of them, optional
        By default, generated data sets.
    classifiers : str, estimator, or a list of them
    filters : str or list of str
        Each classifier also runs behind each, after the treatment, to see what it wins back.
    treatments : str or list of str, optional
        By default the twelve built-in ones.
    levels : int
        Each treatment runs at this many even steps, up to its standard level.
    datasets : int, optional
        Without `data`, how many to generate; 40 by default.
    repeats : int, optional
        Cross-validations on each data set; by default enough to make five in all.
    """
    order = StressOrder(
        data,
        classifiers,
        filters=filters,
        treatments=treatments,
        levels=levels,
        datasets=datasets,
        repeats=repeats,
        protocol=Protocol(folds, seed, timeout=timeout),
        reading=Reading(class_name, encoding, columns),
        metric=metric,
        positive=label_of(positive),
    )
    return Stress.of(order.run(Setup(jobs, scheduler, progress, output, force, cache)))
