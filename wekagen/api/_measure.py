"""Measuring one data set, or many files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io import Reading, load
from wekagen.measures import Measurements, MeasureRequest, Names, resolve


def measure(
    data: Any,
    y: Any = None,
    measures: Names | None = None,
    *,
    seed: int = 1,
    per_class: bool = False,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Measurements:
    """Measure how hard a data set is.

    Parameters
    ----------
    data : path, Dataset, DataFrame or array of shape (rows, attributes)
    y : array of shape (rows,), optional
        The labels, if `data` does not hold them.
    measures : str or sequence of str, optional
        Names, or the groups default, minority, dcol, meta, landmark and all. By default, the 22 measures of
        Lorena et al. (2019).
    seed : int
        For the measures that draw points or folds.
    per_class : bool
        Also give the neighbourhood and linear measures of each class, in ``per_class``.
    jobs : int, optional
        Cores to use; by default, all. The values do not depend on it.
    class_name, encoding, columns
        See `read`.

    Returns
    -------
    Measurements
        A mapping from name to value. An undefined value is None, and ``undefined`` holds its reason.

    Examples
    --------
    >>> wekagen.measure([[0], [1], [3], [4]], ["a", "a", "b", "b"], measures="N1,F1")
    Measurements(N1=0.5, F1=0.1)
    """
    if isinstance(y, str):
        raise InputError(f"y must hold the labels. Did you mean measures={y!r} or class_name={y!r}?")
    request = MeasureRequest(resolve(measures), seed, per_class, jobs)
    return request.on_data(load(data, y, Reading(class_name, encoding, columns)))


def measure_files(
    paths: PathLike | Iterable[PathLike],
    measures: Names | None = None,
    *,
    seed: int = 1,
    per_class: bool = False,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
) -> dict[Path, Measurements]:
    """Measure files, and the data files in folders, on all cores.

    The options are those of `measure`. A file in a folder that cannot be read, or is past a size limit, is
    reported and passed over; a file named in `paths` raises `InputError`.

    Returns
    -------
    dict
        The measurements of each file, in order.
    """
    request = MeasureRequest(resolve(measures), seed, per_class, jobs)
    return request.on_files(paths, Reading(class_name, encoding, columns), progress=progress)
