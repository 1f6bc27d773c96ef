"""`competence`: the main job, from the panel to the report."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wekagen.api._study import Study
from wekagen.files import PathLike
from wekagen.io import Reading
from wekagen.measures import Names
from wekagen.study import CompetenceOrder, Protocol, Setup, label_of


def competence(
    classifier: Any,
    *,
    against: Any = None,
    filters: str | Iterable[str] = (),
    datasets: int | None = None,
    data: Any = None,
    real: Any = None,
    keep_flagged: bool = False,
    treatments: str | Iterable[str] | None = None,
    metric: str = "balanced_accuracy",
    positive: str | None = None,
    measures: Names | None = None,
    axes: str | Sequence[str] | None = None,
    folds: int = 10,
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
) -> Study:
    """Find on what kind of data a classifier works and why, and write the study's folder with its report.

    Repeating the call resumes it, and works out only what is new.

    Parameters
    ----------
    classifier : str or estimator
        As typed in Weka, such as ``"J48 -M 5"``, or a scikit-learn estimator.
    against : the same, or a list, optional
        The rivals; by default SMO, IBk and RandomForest.
    filters : str or list of str
        Each adds `classifier` behind that filter to the panel.
    datasets : int, optional
        How many data sets to generate; 400 by default.
    data, real : path, Dataset, DataFrame, (X, y), or a list or dict of them, optional
        The data sets to map instead of generated ones, and those to check the map on. By default it is
        checked on the built-in real data sets; pass ``real=[]`` for none.
    keep_flagged : bool
        Map also those of `data` that their generator flagged.
    treatments : str or list of str, optional
        The controlled experiments to run; by default the twelve built-in ones, and ``[]`` for none.
    metric : str
        balanced_accuracy, accuracy, kappa, g_mean, auc, f1, recall, precision or pr_auc.
    positive : str, optional
        The class of your own data sets that the last five are of; by default the smallest.
    measures : optional
        Further measures or groups, your own included, for the rules and the map.
    axes : optional
        Two measures for the figures; by default the two that matter most for each.
    timeout : float or None
        Seconds after which a classifier is stopped on one data set.
    jobs, scheduler
        How many cores to use (by default all), or the address of a Dask scheduler.
    output : path, optional
        The study's folder; by default ``wekagen-`` and the classifier's name.
    force : bool
        Replace a different study in that folder.
    cache : bool
        Share results on generated and built-in data with your other studies.
    """
    order = CompetenceOrder(
        classifier,
        against=against,
        filters=filters,
        datasets=datasets,
        data=data,
        real=real,
        keep_flagged=keep_flagged,
        treatments=treatments,
        measures=measures,
        axes=axes,
        protocol=Protocol(folds, seed, timeout=timeout),
        reading=Reading(class_name, encoding, columns),
        metric=metric,
        positive=label_of(positive),
    )
    return Study.of(order.run(Setup(jobs, scheduler, progress, output, force, cache)))
