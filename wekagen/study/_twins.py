"""The guard against leaks: data that is on the map, in any disguise, cannot check the map."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wekagen.dataset import Dataset
from wekagen.study._inputs import Input
from wekagen.study._records import Entry

_SHARED = 0.25  # of the smaller set's different rows
_BEYOND_CHANCE = 4
_NEARLY_ALL = 0.98
_VARIED = 10  # different values in a column that tells data sets apart


class _Sketch(NamedTuple):
    """Hashes of a data set's rows and of its numeric columns. No name takes part."""

    rows: list[set[int]]  # with the columns in their order, and in any order
    by_chance: list[set[int]]  # the same after each column is shuffled
    labelled: Counter[tuple[int, str]]
    columns: set[bytes]


def find_twins(candidates: Sequence[Input], mapped: Sequence[Input]) -> list[Entry | None]:
    """For each candidate, a data set of the map that holds the same data or has the same source."""
    sketch = lru_cache(maxsize=512)(lambda load: _sketch(load()))
    twins = []
    for one in candidates:
        twin = next((other.entry for other in mapped if _related(one.entry, other.entry)), None)
        for other in mapped if twin is None else ():
            comparable = one.entry.attributes == other.entry.attributes or one.entry.rows == other.entry.rows
            if (
                comparable
                and not (one.public and other.public)
                and _alike(sketch(one.load), sketch(other.load))
            ):
                twin = other.entry
                break
        twins.append(twin)
    return twins


def _related(one: Entry, other: Entry) -> bool:
    return bool({one.digest, *one.ancestors} & {other.digest, *other.ancestors})


def _alike(one: _Sketch, other: _Sketch) -> bool:
    if one.columns and 2 * len(one.columns & other.columns) >= max(len(one.columns), len(other.columns), 3):
        return True
    for ours, theirs, shuffled in zip(one.rows, other.rows, one.by_chance, strict=True):
        shared = len(ours & theirs) / min(len(ours), len(theirs))
        chance = (len(shuffled & theirs) + 1) / min(len(shuffled), len(theirs))
        if shared >= max(_SHARED, _BEYOND_CHANCE * chance):
            return True
    # With few possible rows, unrelated sets share them all. Only a copy also shares their counts and labels.
    return (one.labelled & other.labelled).total() >= _NEARLY_ALL * max(
        one.labelled.total(), other.labelled.total()
    )


def _sketch(data: Dataset) -> _Sketch:
    numbers = np.where(np.isnan(data.X), np.inf, data.X + 0.0)
    for j in np.flatnonzero(data.nominal):
        labels = np.array([*map(_label_value, data.features[j].labels), np.inf])
        numbers[:, j] = labels[np.nan_to_num(data.X[:, j], nan=-1).astype(np.int64)]
    with np.errstate(over="ignore"):
        cells = numbers.astype(np.float32)  # as another program may have rounded them
    columns = set()
    for column in cells.T[~data.nominal]:
        if len(np.unique(column)) >= _VARIED:
            columns.add(np.sort(column).tobytes())
    in_order = _row_hashes(cells)
    shuffled = np.random.default_rng(0).permuted(cells, axis=0)
    return _Sketch(
        [set(in_order), set(_row_hashes(np.sort(cells, axis=1)))],
        [set(_row_hashes(shuffled)), set(_row_hashes(np.sort(shuffled, axis=1)))],
        Counter(zip(in_order, (data.classes[code] for code in data.y), strict=True)),
        columns,
    )


def _label_value(label: str) -> float:
    """A label that is a number equals that number, since a file may hold it as either."""
    try:
        return float(label)
    except ValueError:
        return 0.5 + hash(label.lower()) % 2**22


def _row_hashes(cells: np.ndarray) -> list[int]:
    return [hash(row.tobytes()) for row in cells]
