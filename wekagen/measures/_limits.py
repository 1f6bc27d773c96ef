"""Refusing data that is too large for a measure, before memory is spent on it."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.measures._measure import Measure
from wekagen.measures._registry import Names, resolve

_FEW_VALUES = 100


class _Size(NamedTuple):
    """One size of a data set, how to find a measure's `limit` for it, and how a user can lower it."""

    amount: int
    unit: str
    limit: Callable[[Measure], float]
    remedy: str

    def exceeds(self, measure: Measure) -> bool:
        return self.amount > self.limit(measure)


def check_limits(measures: Names | None, data: Dataset) -> None:
    """Raise `InputError` at once if `data` is past a size limit of any of `measures`."""
    chosen = resolve(measures)
    data.check_dense()
    sizes = _sizes(data)
    refused = [measure for measure in chosen if any(size.exceeds(measure) for size in sizes)]
    if not refused:
        return
    size = next(size for size in sizes if size.exceeds(refused[0]))
    limits = ", ".join(f"{m.name} ({size.limit(m):,})" for m in refused if size.exceeds(m))
    allowed = ",".join(measure.name for measure in chosen if measure not in refused)
    instead = f"Ask for the others with --measures {allowed}" if allowed else "Choose other measures"
    raise InputError(
        f"The data has {size.amount:,} {size.unit}, over the limit of {limits}. {instead}, or {size.remedy}."
    )


def _sizes(data: Dataset) -> list[_Size]:
    rows, columns = len(data), _coded_columns(data)
    return [
        _Size(rows, "rows", attrgetter("limits.rows"), "measure a sample of the rows that you draw yourself"),
        _Size(
            int(np.count_nonzero(data.class_counts)), "classes", attrgetter("limits.classes"), "merge classes"
        ),
        _Size(
            rows * columns,
            "cells (with a column for each nominal value)",
            attrgetter("limits.cells"),
            "drop rows or attributes with many values",
        ),
        _Size(
            min(rows, columns),
            "rows or columns, whichever are fewer",
            attrgetter("limits.side"),
            "drop rows or attributes",
        ),
    ]


def _coded_columns(data: Dataset) -> int:
    """The columns, with one for each nominal value. Only the cells of long lists of values are read."""
    columns = 0
    for j, attribute in enumerate(data.attributes):
        if j != data.class_index:
            declared = max(len(attribute.labels), 1)
            columns += declared if declared <= _FEW_VALUES else len(np.unique(data.columns([j])))
    return columns
