"""`recommend`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wekagen.api._study import Study
from wekagen.api._table import Table
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io import Reading
from wekagen.study import RecommendOrder, Stored


def recommend(
    data: Any,
    study: Study | PathLike,
    *,
    estimators: Any = None,
    short_runs: bool = True,
    timeout: float | None = 60,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Table:
    """Predict the scores of a study's classifiers on new data sets, from its map and a short run of each.

    Parameters
    ----------
    data : path, Dataset, DataFrame, (X, y), or a list of them
    study : Study or its folder
    estimators : estimator or list of them, optional
        Those of the study's classifiers that no SPEC can name, such as a Pipeline. The `Study` that
        `competence` returned still holds its own.
    short_runs : bool
        Check the map by three folds on at most 1,000 rows. Without them no classifier is loaded or run.
    timeout : float or None
        Seconds after which a short run is stopped.
    jobs : int, optional
        How many cores the short runs use; by default up to three, with one left for measuring.

    Returns
    -------
    Table
        One dict for each data set. ``classifiers`` gives each one's ``predicted`` score, its 90% interval
        (``low``, ``high``), its ``verdict``, and whether a short run ``checked`` it; a ``note`` says why not,
        or why there is no prediction. ``recommended`` has the best prediction, and ``too_close_to_call``
        lists it with all that it does not lead clearly, if there are any. ``outside_map`` says whether the
        map holds no such data, and ``rules`` lists the main rules that apply.
    """
    if not isinstance(study, Study | str | os.PathLike):
        raise InputError("recommend takes the data first, and then a Study or its folder.")
    opened = study if isinstance(study, Study) else Study(Stored.open(Path(study), "competence"))
    reading = Reading(class_name, encoding, columns)
    return opened._advise(RecommendOrder(data, reading, estimators, short_runs, timeout, jobs))
