"""Attributes as numbers: a numeric one has one slot, and a nominal one an indicator slot for each code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Floats, Ints
from wekagen.measures import kernel

Mask = NDArray[np.bool_]


class Slots(NamedTuple):
    """Attribute j has the slots from ``first[j]`` up to ``first[j + 1]``."""

    first: Ints
    nominal: Mask


def slots_of(points: Floats, nominal: Mask) -> Slots:
    widths = np.where(nominal, points.max(axis=0) + 1, 1).astype(np.int64)
    return Slots(np.append(0, np.cumsum(widths)), nominal)


@kernel
def slot_of(slots: Slots, columns: Floats, j: int, i: int) -> tuple[int, float]:
    """The slot that attribute `j` of point `i` fills, and the amount."""
    if slots.nominal[j]:
        return slots.first[j] + int(columns[j, i]), 1.0
    return slots.first[j], columns[j, i]


def filled_slots(slots: Slots, columns: Floats) -> tuple[Ints, Floats]:
    """The same for every attribute and point."""
    values, nominal = columns[: len(slots.nominal)], slots.nominal[:, None]
    return slots.first[:-1, None] + np.where(nominal, values, 0).astype(np.int64), np.where(
        nominal, 1.0, values
    )


def slot_matrix(slots: Slots, columns: Floats) -> Floats:
    """The amounts, of shape (slots, points)."""
    matrix = np.zeros((slots.first[-1], columns.shape[1]))
    np.put_along_axis(matrix, *filled_slots(slots, columns), axis=0)
    return matrix
