"""Intervals of one measure in which a classifier does well, after Luengo and Herrera (2015)."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._questions import Mask

JOIN = 5


def find_intervals(
    measure: Floats, gain: Floats, elements: Mask, guards: list[np.ndarray]
) -> Iterator[tuple[float, float]]:
    """The intervals of `measure` over which `gain` and each of `guards` have a mean of at least zero.

    An interval starts at one of `elements`, grows by whichever neighbour has the higher mean `gain`, and is
    trimmed so that it ends on elements. Equal values of the measure are never split.
    """
    known = ~np.isnan(measure)
    levels, block = np.unique(measure[known], return_inverse=True)

    def running(amounts: np.ndarray) -> list[float]:
        return list(accumulate(np.bincount(block, amounts[known], len(levels)).tolist(), initial=0.0))

    sizes = running(np.ones(len(measure)))
    gains, *others = (running(amounts) for amounts in (gain, *guards))
    is_element = (np.diff(running(elements)) * 2 >= np.diff(sizes)).tolist()

    def mean(start: int, stop: int) -> float:
        """The mean gain of the blocks in range(start, stop); -1 where they are no interval."""
        if start < 0 or stop > len(levels) or any(total[stop] - total[start] < -1e-9 for total in others):
            return -1
        return (gains[stop] - gains[start]) / (sizes[stop] - sizes[start]) + 1e-12

    found: list[tuple[int, int]] = []
    for first in np.flatnonzero(is_element).tolist():
        start, stop = first, first + 1
        if (found and first < found[-1][1]) or mean(start, stop) < 0:
            continue
        while max(left := mean(start - 1, stop), right := mean(start, stop + 1)) >= 0:
            start, stop = (start - 1, stop) if left > right else (start, stop + 1)
        while start < first and not is_element[start]:
            start += 1
        while stop > first + 1 and not is_element[stop - 1]:
            stop -= 1
        while (
            found and sizes[start] - sizes[found[-1][1]] <= JOIN and mean(min(start, found[-1][0]), stop) >= 0
        ):
            start = min(start, found.pop()[0])
        found.append((start, stop))
    # Of intervals that overlap but cannot merge, the largest stands.
    kept: list[tuple[int, int]] = []
    for start, stop in sorted(found, key=lambda span: sizes[span[0]] - sizes[span[1]]):
        if mean(start, stop) >= 0 and all(stop <= a or b <= start for a, b in kept):
            kept.append((start, stop))
            yield float(levels[start]), float(levels[stop - 1])
