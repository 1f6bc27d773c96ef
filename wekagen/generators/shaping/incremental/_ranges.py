"""F3 and F4, from slots that are kept sorted.

The rows outside the overlap of two classes are the run of one class at each end of a slot, so counting them
takes a few steps and not a pass over the rows.
"""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._slots import Slots
from wekagen.measures import kernel

_GONE = -1


class Ranges(NamedTuple):
    """For each slot its ascending `values`, the `rows` that hold them, and each row's place among them."""

    values: Floats
    rows: Ints
    places: Ints


def ranges_of(matrix: Floats) -> Ranges:
    rows = matrix.argsort(axis=1, kind="stable")
    return Ranges(np.take_along_axis(matrix, rows, axis=1), rows, rows.argsort(axis=1))


@kernel
def reposition(ranges: Ranges, slots: Slots, v: int, source: Floats, i: int) -> None:
    """Give row `v` the values of point `i` of `source`."""
    values, rows, places = ranges
    for j in range(len(slots.nominal)):
        for slot in range(slots.first[j], slots.first[j + 1]):
            value, at = source[j, i], places[slot, v]
            if slots.nominal[j]:
                value = 1.0 if value == slot - slots.first[j] else 0.0
            step = 1 if value > values[slot, at] else -1
            while 0 <= at + step < rows.shape[1] and (value - values[slot, at + step]) * step > 0:
                values[slot, at], rows[slot, at] = values[slot, at + step], rows[slot, at + step]
                places[slot, rows[slot, at]] = at
                at += step
            values[slot, at], rows[slot, at], places[slot, v] = value, v, at


@kernel
def _run_at_end(values: Floats, rows: Ints, slot: int, label: Ints, step: int) -> tuple[int, int]:
    """From the low end (`step` 1) or the high one: the rows before the overlap, and where it starts."""
    at = 0 if step > 0 else len(label) - 1
    while label[rows[slot, at]] == _GONE:
        at += step
    first, passed, outside, edge = label[rows[slot, at]], 0, 0, at
    while True:
        if values[slot, at] != values[slot, edge]:
            outside, edge = passed, at
        if label[rows[slot, at]] == first:
            passed += 1
        elif label[rows[slot, at]] != _GONE:
            return outside, edge
        at += step


@kernel
def _pair_shares(ranges: Ranges, y: Ints, a: int, b: int, deep: bool) -> tuple[float, float]:
    """F3 of two classes and, if `deep`, their F4."""
    values, rows, _ = ranges
    label, used = np.empty(len(y), np.int64), np.empty(len(rows), np.bool_)
    left_a = left_b = 0
    for i in range(len(y)):
        label[i] = y[i] if y[i] == a or y[i] == b else _GONE
        left_a, left_b = left_a + (y[i] == a), left_b + (y[i] == b)
    for slot in range(len(used)):
        used[slot] = False
    total = after_one = left_a + left_b
    for turn in range(len(used) if deep else 1):
        best = most = low = high = 0
        for slot in range(len(used)):
            if not used[slot]:
                below, start = _run_at_end(values, rows, slot, label, np.int64(1))
                above, end = _run_at_end(values, rows, slot, label, np.int64(-1))
                if below + above > most:
                    best, most, low, high = slot, below + above, start, end
        if turn == 0:
            after_one = total - most
        if not most:
            break
        used[best] = True
        for at in range(len(y)):
            if not low <= at <= high:
                i = rows[best, at]
                left_a, left_b, label[i] = left_a - (label[i] == a), left_b - (label[i] == b), _GONE
        if not (left_a and left_b):
            break
    return after_one / total, (left_a + left_b) / total


@kernel
def overlap_shares(ranges: Ranges, y: Ints, classes: int, deep: bool) -> tuple[float, float]:
    """F3 and, if `deep`, F4."""
    f3 = f4 = 0.0
    for b in range(classes):
        for a in range(b):
            of_one, of_all = _pair_shares(ranges, y, np.int64(a), np.int64(b), deep)
            f3, f4 = f3 + of_one, f4 + of_all
    pairs = classes * (classes - 1) / 2
    return f3 / pairs, f4 / pairs
