"""Where a data set's measures stand among those of the built-in real data sets."""

import csv
import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wekagen.dataset import Dataset, sample_rows
from wekagen.errors import InputError
from wekagen.measures import Measure, check_limits, compute, resolve

TABLE = Path(__file__).with_name("built_in.csv")  # written by scripts/write_built_in_table.py
RELATIVE_ERROR = "relative_error"
SAMPLE_ROWS = 10_000

_SIZES = ("rows", "attributes", "classes")
_SIMILAR = 3
_TIED = 1e-5  # the table has six digits


@dataclass(frozen=True)
class TakenMeasures:
    """The default measures of a data set.

    Attributes
    ----------
    values
        None where a measure is undefined, or past its size limit.
    undefined
        The reason for each None.
    sampled, sample_rows
        The measures that were taken on a sample, and its size; else empty and 0.
    """

    values: dict[str, float | None]
    undefined: dict[str, str]
    sampled: tuple[str, ...]
    sample_rows: int


@dataclass(frozen=True)
class Known:
    """A built-in data set's line in `TABLE`. `values` holds its measures and its `RELATIVE_ERROR`."""

    name: str
    rows: int
    attributes: int
    classes: int
    values: dict[str, float | None]


@dataclass(frozen=True)
class Similar:
    """A built-in data set, and the mean `gap` between its percentiles and those of the diagnosed one."""

    known: Known
    gap: float


@functools.cache
def known_sets() -> tuple[Known, ...]:
    found = []
    for line in csv.DictReader(TABLE.read_text("utf-8").splitlines()):
        name = line.pop("name")
        rows, attributes, classes = (int(line.pop(size)) for size in _SIZES)
        values = {key: float(value) if value else None for key, value in line.items()}
        found.append(Known(name, rows, attributes, classes, values))
    return tuple(found)


def take_measures(data: Dataset, *, seed: int, threads: int | None) -> TakenMeasures:
    """Past `SAMPLE_ROWS`, the measures that compare all pairs of rows are taken on a sample."""
    measures = resolve()
    sample = sample_rows(data, SAMPLE_ROWS, seed % 2**64)
    pairwise = [m for m in measures if sample is not data and np.isfinite(m.limits.rows)]
    values: dict[str, float | None] = dict.fromkeys(m.name for m in measures)
    undefined: dict[str, str] = {}
    for part, chosen in ((sample, pairwise), (data, [m for m in measures if m not in pairwise])):
        allowed = [m for m in chosen if _within_limits(m, part)]
        undefined |= {m.name: "the data is over its size limit" for m in chosen if m not in allowed}
        if allowed:
            found = compute(part, allowed, seed=seed, threads=threads)
            values |= found
            undefined |= found.undefined
    return TakenMeasures(values, undefined, tuple(m.name for m in pairwise), len(sample) if pairwise else 0)


def _within_limits(measure: Measure, data: Dataset) -> bool:
    try:
        check_limits(measure, data)
    except InputError:
        return False
    return True


def percentile(name: str, value: float | None) -> float | None:
    """The percentage of the built-in sets with a lower value, ties counted as half."""
    if value is None:
        return None
    theirs = np.array([known.values[name] for known in known_sets() if known.values[name] is not None])
    tied = np.isclose(theirs, value, rtol=_TIED, atol=0)
    return float(100 * np.where(tied, 0.5, theirs < value).mean())


def most_similar(percentiles: Mapping[str, float | None]) -> list[Similar]:
    """The built-in sets whose measures have the nearest percentiles, the nearest first."""
    found = []
    for known in known_sets():
        pairs = [(ours, percentile(name, known.values[name])) for name, ours in percentiles.items()]
        gaps = [abs(ours - theirs) for ours, theirs in pairs if ours is not None and theirs is not None]
        found.append(Similar(known, float(np.mean(gaps))))
    return sorted(found, key=lambda similar: similar.gap)[:_SIMILAR]
