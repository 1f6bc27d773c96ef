"""Checks that a hit is a property of the data, and not a trick played on the measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.generators.search._target import Values
from wekagen.measures import Measure, as_columns, compute, distances_to, gower_matrix, kernel

MIN_ROWS = 100
MIN_CLASS_ROWS = 10
MAX_DRIFT = 0.06

_GAP_SHARE = 0.25
_CROWDING_SLACK = 0.05
_SPLITS = 3
# These should hardly change with the number of rows. Others, such as T2, F4 and Hubs, do by definition.
_STEADY = ("F1", "N1", "N2", "N3", "L2", "dcol.N1", "dcol.N3")


def class_floors(counts: Ints) -> Ints:
    """The fewest rows that a search may leave in each class."""
    return np.minimum(counts, MIN_CLASS_ROWS)


def row_floor(rows: int) -> int:
    """The fewest rows that a search may keep of `rows`."""
    return min(rows, max(MIN_ROWS, rows // 2))


def chance_ceiling(counts: Ints) -> float:
    """The N3 of labels dealt at random, plus two standard errors. Above it lies anti-learning."""
    chance = 1 - ((counts / counts.sum()) ** 2).sum()
    return float(chance + 2 * np.sqrt(chance * (1 - chance) / counts.sum()))


def nearest_distances(data: Dataset) -> Floats:
    """Each row's distance to the nearest other row."""
    nearest = np.full(len(data), np.inf)
    _lower_to_nearest(as_columns(gower_matrix(data)), np.empty(len(data)), nearest)
    return nearest


@kernel
def _lower_to_nearest(columns: Floats, reach: Floats, nearest: Floats) -> None:
    for i in range(len(nearest)):
        distances_to(columns, columns, np.int64(i), np.int64(0), np.int64(i), np.bool_(False), reach)
        for j in range(i):
            nearest[i] = min(nearest[i], reach[j])
            nearest[j] = min(nearest[j], reach[j])


@dataclass(frozen=True)
class Spacing:
    """How near rows may lie, judged by the data that a search started from.

    Attributes
    ----------
    gap
        A quarter of its median distance to the nearest row.
    crowded
        The share of its own rows that have a neighbour within the gap.
    """

    gap: float
    crowded: float

    @classmethod
    def of(cls, source: Dataset) -> Self:
        nearest = nearest_distances(source)
        gap = _GAP_SHARE * float(np.median(nearest))
        return cls(gap, float(np.mean(nearest < gap)))

    def excess(self, data: Dataset) -> float:
        """The share of nearly duplicate rows in `data`, beyond the source's and beyond chance."""
        return max(0.0, float(np.mean(nearest_distances(data) < self.gap)) - self.crowded - _CROWDING_SLACK)


def on_halves(data: Dataset, measures: Sequence[Measure], seed: int) -> dict[str, float | None]:
    """Each measure's mean over stratified random halves that the search never saw."""
    rng = np.random.default_rng([seed, len(data)])
    found: dict[str, list[float]] = {measure.name: [] for measure in measures}
    for _ in range(_SPLITS):
        order = np.lexsort((rng.random(len(data)), data.y))
        for rows in (order[0::2], order[1::2]):
            half = data.take(np.sort(rows))
            if np.count_nonzero(half.class_counts) < 2:
                continue
            for name, value in compute(half, measures).items():
                if value is not None:
                    found[name].append(value)
    return {name: float(np.mean(values)) if values else None for name, values in found.items()}


def leaking_columns(data: Dataset) -> list[str]:
    """The attributes that tell all classes apart on their own."""
    names = []
    for attribute, column in zip(data.features, data.X.T, strict=True):
        known = ~np.isnan(column)
        if known.mean() < 0.5:
            continue
        order = np.argsort(column[known], kind="stable")
        values, labels = column[known][order], data.y[known][order]
        changes = np.diff(labels) != 0
        pure = not changes[np.diff(values) == 0].any()
        if pure and (attribute.kind == "nominal" or changes.sum() == np.count_nonzero(data.class_counts) - 1):
            names.append(attribute.name)
    return names


def flags(data: Dataset, achieved: Values, halves: Values, spacing: Spacing | None) -> dict[str, str]:
    """The guards that `data` trips, each with a sentence. `achieved` includes N3."""
    found = {}
    counts = data.class_counts[data.class_counts > 0]
    if len(data) < MIN_ROWS:
        found["few-rows"] = f"With {len(data)} rows, under {MIN_ROWS}, measures vary widely by chance."
    if counts.min() < MIN_CLASS_ROWS:
        found["small-class"] = f"A class has {counts.min()} row(s), under {MIN_CLASS_ROWS}."
    if (error := achieved["N3"] or 0.0) > chance_ceiling(counts):
        found["anti-learning"] = (
            f"N3 is {error:.3f}, above the {chance_ceiling(counts):.3f} that chance allows: nearest "
            "neighbours do worse than guessing."
        )
    if spacing and spacing.excess(data):
        found["near-duplicates"] = (
            "Many more rows nearly coincide than in the data that the search started from."
        )
    drifts = []
    for name, half in halves.items():
        value = achieved[name]
        if name in _STEADY and half is not None and value is not None and abs(half - value) > MAX_DRIFT:
            drifts.append(f"{name} is {value:.3f} on all rows but {half:.3f} on random halves")
    if drifts:
        found["drift"] = f"{'; '.join(drifts)}: the value rests on these very rows."
    if leaks := leaking_columns(data):
        found["leak"] = f"The attribute {leaks[0]!r} separates the classes on its own."
    return found
