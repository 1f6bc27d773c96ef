"""The complexity space of a map: where a data set lies in it, and whether the map reaches there."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.domains._questions import Mask
from wekagen.study import GENERATED_SIZES, Survey

INSIDE = 0.99

_REFERENCE = 2_000  # data sets whose nearest neighbours calibrate the edge of the map


class Space:
    """The measures other than landmarkers, standardised on the map's data sets."""

    def __init__(self, survey: Survey) -> None:
        self._measures, self._sizes = survey.measures, _sizes(survey)
        self._logarithmic = np.array([card.logarithmic for card in survey.plan.measures])
        self._used = np.array([card.spans_map for card in survey.plan.measures])
        plain = np.ma.masked_invalid(self.axes(survey.values)[:, self._used])
        self._centre, self._spread = plain.mean(axis=0).filled(0), plain.std(axis=0).filled(0).clip(0.05)
        self._defined = ~np.ma.getmaskarray(plain).any(axis=0)
        self._points = self._standardise(survey.values)

    def axes(self, values: Floats) -> Floats:
        """`values`, with the logarithmic measures as their common logarithms."""
        return np.log10(values, out=values.copy(), where=self._logarithmic & (values > 0))

    def _standardise(self, values: Floats) -> Floats:
        return np.nan_to_num((self.axes(values)[:, self._used] - self._centre) / self._spread)

    def _nearest(self, points: Floats, skip: int = 0) -> Floats:
        lengths = (self._points**2).sum(axis=1)
        return np.array([np.partition(lengths - 2 * self._points @ p + p @ p, skip)[skip] for p in points])

    @cached_property
    def _reach(self) -> float:
        if len(self._points) < 2:
            return 0.0
        return float(np.quantile(self._nearest(self._points[:_REFERENCE], skip=1), INSIDE))

    def outside(self, values: Floats) -> Mask:
        """For rows of measures."""
        return np.array([self.why_outside(row) is not None for row in values], dtype=bool)

    def why_outside(self, values: Floats) -> str | None:
        """Why the map does not reach a data set with these measures, if it does not.

        Its size may be out of range; a measure may be undefined that is defined all over the map; or it may
        be farther from the map than 99% of the map's data sets are from each other.
        """
        for name, (fewest, most) in self._sizes.items():
            size = values[self._measures.index(name)]
            if size < fewest or size > most:
                covered = f"{fewest:,.0f}" if fewest == most else f"{fewest:,.0f} to {most:,.0f}"
                return f"its number of {name} is {size:,.0f}, and the map covers {covered}"
        strange = np.isnan(values[self._used]) & self._defined
        if strange.any():
            return f"{np.array(self._measures)[self._used][strange][0]} is undefined on it"
        if self._nearest(self._standardise(values[None, :]))[0] > self._reach + 1e-9:
            return "its measures are unlike those of every data set on the map"
        return None

    def neighbours(self, values: Floats, count: int) -> Ints:
        """The map's data sets that are nearest to one with these measures."""
        distances = ((self._points - self._standardise(values[None, :])) ** 2).sum(axis=1)
        return np.argsort(distances, kind="stable")[:count]

    def project(self, values: Floats) -> Floats:
        """The first two principal components, of shape (rows, 2)."""
        directions = np.linalg.eigh(self._points.T @ self._points)[1][:, :-3:-1]
        largest = np.abs(directions).argmax(axis=0)
        return self._standardise(values) @ (directions * np.sign(directions[largest, [0, 1]]))


def _sizes(survey: Survey) -> Mapping[str, tuple[float, float]]:
    """The fewest and the most rows, attributes and classes that a map covers."""
    if survey.plan.generated:
        return GENERATED_SIZES
    columns = {name: survey.column(name) for name in GENERATED_SIZES}
    return {name: (np.fmin.reduce(sizes), np.fmax.reduce(sizes)) for name, sizes in columns.items()}
