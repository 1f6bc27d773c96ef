"""What users pass as data: files, folders, Datasets, DataFrames and (X, y) pairs, one or several."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from wekagen import io
from wekagen.dataset import Dataset
from wekagen.errors import InputError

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
    sketch: tuple[object, frozenset[int]]
    _again: Callable[[], Dataset]
    path: Path | None = None

    @property
    def stem(self) -> str:
        return io.unpacked(self.path).stem if self.path else self.label

    @classmethod
    def of(cls, label: str, data: Dataset, again: Callable[[], Dataset], path: Path | None = None) -> Self:
        def tally(codes: np.ndarray) -> bytes:
            return np.sort(np.unique(codes, return_counts=True)[1]).tobytes()

        columns = zip(data.X.T, data.nominal, strict=True)
        hashes = frozenset(
            hash(tally(v) if nominal else np.sort(v[v == v]).round(9).tobytes()) for v, nominal in columns
        )
        return cls(label, data.class_attribute.name, data.digest, (tally(data.y), hashes), again, path)

    def resembles(self, other: Self) -> bool:
        """Whether the class sizes and half the columns agree, whatever the names and the order."""
        (sizes, ours), (other_sizes, theirs) = self.sketch, other.sketch
        return sizes == other_sizes and 2 * len(ours & theirs) >= max(len(ours), len(theirs))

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
    given: Any,
    *,
    class_name: str | None,
    encoding: str,
    check: Callable[[Dataset], None] | None = None,
) -> Iterator[tuple[Source, Dataset]]:
    """Load and `check` each data set in turn. A mapping's keys name those that are not files."""
    named = given.items() if isinstance(given, Mapping) else ((None, item) for item in several(given))
    for name, item in named:
        if isinstance(item, str | os.PathLike):
            for path, data in io.load_each(item, class_name=class_name, encoding=encoding, check=check):
                again = partial(io.load, path, class_name=class_name, encoding=encoding)
                yield Source.of(str(path), data, again, path), data
        else:
            data = io.load(*item) if isinstance(item, tuple) else io.load(item, class_name=class_name)
            if check:
                check(data)
            yield Source.of(str(name or data.name), data, partial(io.load, data)), data
