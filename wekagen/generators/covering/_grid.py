"""`Grid`: a measurement space cut into cells."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from wekagen.dataset import Floats
from wekagen.errors import InputError, check_count
from wekagen.generators.search import Target, Values
from wekagen.measures import Measure, resolve

Cell = tuple[int, ...]
AxesLike = str | Sequence[str] | Mapping[str, tuple[float, float] | None]

_MOST_CELLS = 10_000


@dataclass(frozen=True)
class Grid:
    """Equal bins on two or three measures.

    Attributes
    ----------
    measures
    ranges
        The low and high end of each axis. An infinite end is set by `fitted`.
    bins
    """

    measures: tuple[Measure, ...]
    ranges: tuple[tuple[float, float], ...]
    bins: int

    @classmethod
    def of(cls, axes: AxesLike, bins: int | None = None) -> Self:
        """From ``"N1,N2=0.2:0.6"``, ``["N1", "N2"]`` or ``{"N1": None, "N2": (0.2, 0.6)}``."""
        pairs: list[tuple[str, Any]]
        if isinstance(axes, Mapping):
            pairs = list(axes.items())
        else:
            parts = (
                str(part).partition("=") for part in (axes.split(",") if isinstance(axes, str) else axes)
            )
            pairs = [(name, ends.split(":") if ends else None) for name, _, ends in parts if name.strip()]
        measures = resolve([name for name, _ in pairs])
        if len(measures) != len(pairs) or len(pairs) not in (2, 3):
            raise InputError(
                f"A space has two or three different measures as axes, such as N1,N2, not {axes!r}."
            )
        bins = (20 if len(pairs) == 2 else 10) if bins is None else bins
        check_count(f"With {len(pairs)} axes, bins", bins, 2, int(_MOST_CELLS ** (1 / len(pairs))))
        return cls(
            tuple(measures), tuple(map(_range, measures, (ends for _, ends in pairs), strict=True)), bins
        )

    @property
    def names(self) -> list[str]:
        return [measure.name for measure in self.measures]

    @property
    def size(self) -> int:
        return int(self.bins ** len(self.measures))

    @property
    def axes(self) -> list[str]:
        """The axes as ``--axes`` takes them."""
        axes = []
        for measure, (low, high) in zip(self.measures, self.ranges, strict=True):
            whole = (low, high) == (measure.low, measure.high)
            axes.append(measure.name if whole else f"{measure.name}={low}:{high}")
        return axes

    def fitted(self, sample: Iterable[Values]) -> Self:
        """With each infinite end at the most extreme value in `sample`."""
        ranges, sample = [], list(sample)
        for name, (low, high) in zip(self.names, self.ranges, strict=True):
            seen = [value for values in sample if (value := values[name]) is not None] or [0.0]
            low = min(seen) if math.isinf(low) else low
            high = max(seen) if math.isinf(high) else high
            ranges.append((low, high if high > low else low + max(1, abs(low))))
        return replace(self, ranges=tuple(ranges))

    def place(self, values: Values) -> Floats:
        """Where `values` lie, in cell widths; NaN for an undefined one."""
        low, high = np.array(self.ranges).T
        return (np.array([values[name] for name in self.names], float) - low) / (high - low) * self.bins

    def cell(self, values: Values) -> Cell | None:
        """None outside the grid. A value on an edge belongs to the upper cell."""
        place = self.place(values).round(9)
        if not ((place >= 0) & (place <= self.bins)).all():
            return None
        return tuple(np.minimum(place, self.bins - 1).astype(int).tolist())

    def edges(self, axis: int) -> list[float]:
        return np.linspace(*self.ranges[axis], self.bins + 1).tolist()

    def inside(self, cell: Cell) -> Target:
        """The middle of a cell, as a target that nothing in the cell misses."""
        middles = (
            round(low + (i + 0.5) / self.bins * (high - low), 12)
            for i, (low, high) in zip(cell, self.ranges, strict=True)
        )
        return Target(self.measures, dict(zip(self.names, middles, strict=True)), tolerance=math.inf)


def _range(measure: Measure, ends: Any) -> tuple[float, float]:
    if ends is None:
        return measure.low, measure.high
    try:
        low, high = map(float, ends)
    except TypeError, ValueError:
        low = high = math.nan
    if not measure.low <= low < high <= measure.high:
        raise InputError(
            f"The axis {measure.name} needs a low and a higher end within its range ({measure.range}), as in "
            f"N1=0.1:0.6, not {ends!r}."
        )
    return low, high
