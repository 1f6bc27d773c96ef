"""`explore` and `weka_package`: the filters inside Weka itself."""

import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wekagen import bridge, filters, io
from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.files import PathLike, check_output, safe_name, write_file
from wekagen.io import Reading

log = logging.getLogger("wekagen")


def explore(
    source: Any = None,
    *,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> None:
    """Open Weka Explorer with the rough-set filters loaded, and wait until it is closed.

    Parameters
    ----------
    source : path, Dataset or DataFrame, optional
        Any file that `read` takes. Explorer gets a temporary copy, with the class as the last attribute.
    class_name, encoding, columns
        As in `read`.
    """
    if source is None:
        bridge.run_explorer()
        return
    data = io.read_whole(source, reading=Reading(class_name, encoding, columns))
    with tempfile.TemporaryDirectory(prefix="wekagen-") as folder:
        copy = Path(folder) / f"{safe_name(data.name).encode('ascii', 'ignore').decode()}-copy.arff"
        io.write(_class_last(data), copy)
        bridge.run_explorer(copy)


def _class_last(data: Dataset) -> Dataset:
    """Every panel of Explorer takes the last attribute for the class."""
    last = len(data.features)
    if data.class_index == last:
        return data
    log.info("The class %r is shown as the last attribute.", data.class_attribute.name)
    order = [*range(data.class_index), *range(data.class_index + 1, last + 1), data.class_index]
    return data.select(order)


def weka_package(path: PathLike = "wekagen.zip", *, force: bool = False) -> Path:
    """Write the rough-set filters as a package that Weka's package manager installs offline.

    An existing file is replaced only with `force`. Returns the path.
    """
    path = check_output(path, force=force)
    if path.suffix != ".zip":
        raise InputError(f"Weka installs packages only from .zip files. End {path} in .zip.")
    write_file(path, filters.package_zip())
    return path
