"""What users pass as data: files, folders, Datasets, DataFrames and (X, y) pairs, one or several."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io._folders import as_paths, check_is_not_results, find_files
from wekagen.io._openml import is_openml
from wekagen.io._read import is_path, naming, read_one_of_many, usable
from wekagen.io._reading import AS_FOUND, Reading
from wekagen.io._text import unpacked

log = logging.getLogger("wekagen")


def several(value: Any) -> list[Any]:
    """One thing or many, as a list."""
    if value is None:
        return []
    if (
        isinstance(value, tuple)
        and len(value) == 2
        and not isinstance(value[1], tuple)
        and np.ndim(value[1]) == 1
    ):  # X and y
        return [value]
    is_one = isinstance(value, str) or hasattr(value, "shape") or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


@dataclass(frozen=True)
class Source:
    """A data set that has been checked. A file's values are not kept, so memory stays flat."""

    label: str
    class_name: str
    digest: str
    _again: Callable[[], Dataset]
    path: Path | None = None
    argument: str | None = None  # names it on a command line; None for data from Python

    @property
    def stem(self) -> str:
        return unpacked(self.path).stem if self.path else self.label

    def load(self) -> Dataset:
        log.disabled = True  # the user has been told what is set aside
        try:
            data = self._again()
        finally:
            log.disabled = False
        if data.digest != self.digest:
            raise InputError(f"{self.label} changed while it was in use. Repeat the command.")
        return data


class _Item(NamedTuple):
    """One data set to load. One that was only found `in_folder` may be passed over."""

    source: Any
    y: Any = None
    name: object = None
    in_folder: bool = False


def each_dataset(
    given: Any, reading: Reading, check: Callable[[Dataset], None] | None = None
) -> Iterator[tuple[Source, Dataset]]:
    """Load and `check` each data set in turn. A mapping's keys name those that are not files."""
    items = []
    for name, one in given.items() if isinstance(given, Mapping) else ((None, one) for one in several(given)):
        if is_path(one):
            items += _files([Path(one)])
        else:
            X, y = one if isinstance(one, tuple) else (one, None)
            items.append(_Item(X, y, name))
    for item, data in _load_all(items, reading, check):
        if is_path(item.source):
            label, path = str(item.source), None if is_openml(item.source) else item.source
            again = partial(_load_again, item.source, reading)
            yield Source(label, data.class_attribute.name, data.digest, again, path, label), data
        else:
            label = str(item.name or data.name)
            yield Source(label, data.class_attribute.name, data.digest, partial(copy, data)), data


def load_each(
    paths: PathLike | Iterable[PathLike],
    reading: Reading = AS_FOUND,
    check: Callable[[Dataset], None] | None = None,
) -> Iterator[tuple[Path, Dataset]]:
    """Load and `check` files in turn. One in a folder that cannot be used is reported and passed over."""
    for item, data in _load_all(_files(as_paths(paths)), reading, check):
        yield item.source, data


def _files(named: list[Path]) -> list[_Item]:
    return [_Item(path, in_folder=path not in named) for path in find_files(named)]


def _load_again(path: Path, reading: Reading) -> Dataset:
    return usable(read_one_of_many(path, None, reading), path)


def _load_all(
    items: list[_Item], reading: Reading, check: Callable[[Dataset], None] | None
) -> Iterator[tuple[_Item, Dataset]]:
    """A column that `reading` names need only be in one of the data sets."""
    names: set[str] = set()
    loaded = 0
    for item in items:
        try:
            whole = read_one_of_many(item.source, item.y, reading)
            names.update(attribute.name for attribute in whole.attributes if reading.columns)
            with naming(item.source):
                if item.in_folder:
                    check_is_not_results(item.source, whole)
                elif len(items) == 1:
                    reading.check_columns(names)
            data = usable(whole, item.source)
            with naming(item.source):
                if check:
                    check(data)
        except InputError as error:
            if not item.in_folder:
                raise
            log.warning("Skipped %s", error)
        else:
            loaded += 1
            yield item, data
    if loaded:
        reading.check_columns(names)
    elif items:
        folders = dict.fromkeys(str(item.source.parent) for item in items)
        raise InputError(f"No file in {', '.join(folders)} can be used.")
