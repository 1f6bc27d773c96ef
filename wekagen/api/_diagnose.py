"""Why one data set is hard."""

from collections.abc import Mapping
from typing import Any

from wekagen.diagnosis import examine
from wekagen.errors import check_count
from wekagen.files import PathLike
from wekagen.io import Reading, is_path, numbering, read_whole, usable
from wekagen.report import Diagnosis, check_diagnosis_folder


def diagnose(
    data: Any,
    y: Any = None,
    *,
    output: PathLike | None = None,
    force: bool = False,
    seed: int = 1,
    jobs: int | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    progress: bool = True,
) -> Diagnosis:
    """Say why a data set is hard, and which of its rows are.

    Parameters
    ----------
    data : path, Dataset, DataFrame or array of shape (rows, attributes)
    y : array of shape (rows,), optional
        The labels, if `data` does not hold them.
    output : path, optional
        A folder for report.html, rows.csv and hardness.arff. By default nothing is written.
    force : bool
        Replace an earlier diagnosis there.
    seed : int
    jobs : int, optional
        Cores to use; by default, all. The results do not depend on it.
    class_name, encoding, columns
        See `read`.

    Returns
    -------
    Diagnosis
        With ``measures``, ``percentiles``, ``similar``, ``attributes`` and ``rows``. Print it for the words.
    """
    if jobs is not None:
        check_count("jobs", jobs, 1)
    if output is not None:
        check_diagnosis_folder(output, force=force)
    reading = Reading(class_name, encoding, columns)
    whole = read_whole(data, y, reading)
    name = str(data) if is_path(data) else whole.name
    found = examine(usable(whole, data), seed=seed, threads=jobs, progress=progress)
    diagnosis = Diagnosis(name, found, whole, numbering(data, reading, whole))
    if output is not None:
        diagnosis.write(output, force=force)
    return diagnosis
