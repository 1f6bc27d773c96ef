"""`evaluate`."""

from collections.abc import Iterable, Mapping
from typing import Any

from wekagen.api._runs import Runs
from wekagen.api._table import Table
from wekagen.io import Reading
from wekagen.study import EvaluateOrder, Protocol, Setup, Stored, check_ran, label_of


class Evaluation(Table, Runs):
    """One dict for each data set, classifier and filter, with the runs behind them."""

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored.summary_rows())
        self._stored = stored

    def check(self) -> None:
        """Raise the cause if not one run gave a result."""
        check_ran(self._stored.results)


def evaluate(
    data: Any,
    classifiers: Any,
    *,
    filters: str | Iterable[str] = (),
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    positive: str | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Evaluation:
    """Cross-validate classifiers, all on the folds of Weka's own ``-x folds -s seed``.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list of them
        A folder stands for the data files in it.
    classifiers : str, estimator, or a list of them
        As typed in Weka, such as ``"IBk -K 3"``, or scikit-learn estimators.
    filters : str or list of str
        Each classifier also runs behind each of these Weka filters, which learn from the training folds only.
    repeats : int
        Scores are means over this many runs, with seeds from `seed` upwards.
    positive : str, optional
        The class that recall, precision, F1 and the areas are of; by default the smallest.
    timeout : float, optional
        Seconds after which a classifier is stopped on one data set.
    jobs, scheduler
        How many cores to use (by default all), or the address of a Dask scheduler.

    Returns
    -------
    Evaluation
        One dict for each data set, classifier and filter. Where ``status`` is not "ok", the scores are None
        and ``cause`` says why. It also has ``predictions``, ``fold_scores`` and ``confusion``.
    """
    protocol, reading = Protocol(folds, seed, repeats, timeout), Reading(class_name, encoding, columns)
    order = EvaluateOrder(data, classifiers, filters, protocol, reading, label_of(positive))
    return Evaluation(order.evaluate(Setup(jobs, scheduler, progress)))
