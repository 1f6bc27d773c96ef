"""What users pass as data: files, folders, Datasets, DataFrames and (X, y) pairs, one or several."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.io._read import load, load_each, unpacked
from wekagen.io._reading import Reading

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


def each_dataset(
    given: Any, reading: Reading, check: Callable[[Dataset], None] | None = None
) -> Iterator[tuple[Source, Dataset]]:
    """Load and `check` each data set in turn. A mapping's keys name those that are not files."""
    named = given.items() if isinstance(given, Mapping) else ((None, item) for item in several(given))
    for name, item in named:
        if isinstance(item, str | os.PathLike):
            for path, data in load_each(item, reading, check):
                again = partial(load, path, None, reading)
                yield Source(str(path), data.class_attribute.name, data.digest, again, path, str(path)), data
        else:
            X, y = item if isinstance(item, tuple) else (item, None)
            data = load(X, y, reading)
            if check:
                check(data)
            yield (
                Source(str(name or data.name), data.class_attribute.name, data.digest, partial(load, data)),
                data,
            )
