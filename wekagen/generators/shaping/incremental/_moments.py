"""F1, from sums that a moving row leaves and joins."""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._slots import Slots, filled_slots, slot_of
from wekagen.measures import kernel


class Moments(NamedTuple):
    """The rows of each class, the sum of each slot in each class, and each slot's sum of squares."""

    counts: Ints
    sums: Floats
    squares: Floats


def moments_of(slots: Slots, columns: Floats, y: Ints) -> Moments:
    filled, amounts = filled_slots(slots, columns)
    counts, size = np.bincount(y), slots.first[-1]
    sums = np.bincount((y * size + filled).ravel(), amounts.ravel(), len(counts) * size)
    squares = np.bincount(filled.ravel(), amounts.ravel() ** 2, size)
    return Moments(counts, sums.reshape(-1, size).astype(float), squares.astype(float))


@kernel
def count(moments: Moments, slots: Slots, label: int, source: Floats, i: int, sign: float) -> None:
    """Add point `i` of `source` to its class's sums, or take it away."""
    for j in range(len(slots.nominal)):
        slot, amount = slot_of(slots, source, j, i)
        moments.sums[label, slot] += sign * amount
        moments.squares[slot] += sign * amount * amount


@kernel
def fisher_overlap(moments: Moments, rows: int) -> float:
    """F1."""
    best = 1.0
    for slot in range(len(moments.squares)):
        total, within = 0.0, moments.squares[slot]
        for k in range(len(moments.counts)):
            total += moments.sums[k, slot]
            within -= moments.sums[k, slot] * moments.sums[k, slot] / moments.counts[k]
        spread = moments.squares[slot] - total * total / rows
        if spread > 1e-9 and within / spread < best:
            best = within / spread
    return best
