"""Footprints: the cells of a plane in which a classifier is mostly good."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._questions import Question
from wekagen.domains._statistics import wilson
from wekagen.study import Survey

BINS = 8
KNOWN = 5  # a cell with fewer data sets is unknown, never bad
PURE = 0.55


@dataclass(frozen=True)
class Axis:
    """A measure or a principal component, cut into equal bins over the range of the map's data sets."""

    name: str
    title: str
    values: Floats
    low: float
    step: float

    @classmethod
    def of(cls, name: str, title: str, values: Floats, on_map: np.ndarray) -> Self:
        known = values[on_map & ~np.isnan(values)]
        low, high = (known.min(), known.max()) if len(known) else (0.0, 1.0)
        return cls(name, title, values, float(low), float(high - low) / BINS or 0.01)

    @property
    def bins(self) -> Floats:
        """Each data set's bin; NaN where the value is undefined."""
        return np.clip(np.floor((self.values - self.low) / self.step), 0, BINS - 1)


def footprint(survey: Survey, question: Question, x: Axis, y: Axis) -> list[dict[str, Any]]:
    """Each cell that holds any of the map's data sets: its bounds, its record and its verdict."""
    value, outcome = question.value(survey), question.outcome(survey)
    cell = np.where(survey.on_map & ~np.isnan(value), x.bins * BINS + y.bins, np.nan)
    cells = []
    for code in np.unique(cell[~np.isnan(cell)]):
        inside = cell == code
        i, j = divmod(int(code), BINS)
        count, good, bad = (int(np.sum(mask[inside])) for mask in (inside, outcome == 1, outcome == -1))
        low, high = wilson(good, count)
        verdict = "good" if good >= PURE * count else "bad" if bad >= PURE * count else "mixed"
        means = np.ma.masked_invalid(survey.scores[inside]).mean(axis=0)
        cells.append(
            {
                "x_from": x.low + i * x.step,
                "x_to": x.low + (i + 1) * x.step,
                "y_from": y.low + j * y.step,
                "y_to": y.low + (j + 1) * y.step,
                "count": count,
                "mean": float(value[inside].mean()),
                "good": good / count,
                "good_low": float(low),
                "good_high": float(high),
                "verdict": verdict if count >= KNOWN else "unknown",
                "winner": survey.labels[int(means.argmax())] if count >= KNOWN else None,
            }
        )
    return cells


def separation(outcome: Floats, x: Axis, y: Axis) -> float:
    """The variance of `outcome` that the known cells explain, beyond what so many cells would by chance."""
    cell = x.bins * BINS + y.bins
    known = ~np.isnan(cell + outcome)
    if not known.any():
        return -np.inf
    codes, centred = cell[known].astype(int), outcome[known] - outcome[known].mean()
    counts, sums = np.bincount(codes), np.bincount(codes, centred)
    return float(np.sum((sums**2 / np.maximum(counts, 1) - centred.var())[counts >= KNOWN]))
