"""L2, as long as the planes between the classes stay where they are."""

from itertools import combinations

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._slots import Slots, slot_matrix, slot_of
from wekagen.measures import Undefined, fit_svm, kernel


def fit_planes(slots: Slots, columns: Floats, y: Ints, planes: Floats) -> None:
    """Set ``planes[a, b]`` to a weight for each slot and a bias, positive on the side of class a."""
    matrix, is_number = slot_matrix(slots, columns), np.repeat(~slots.nominal, np.diff(slots.first))
    for a, b in combinations(range(len(planes)), 2):
        rows = (y == a) | (y == b)
        spread = matrix[:, rows].std(axis=1, ddof=1)
        unit = np.where(is_number & (spread > 1e-9), spread, 1.0)
        try:
            plane = fit_svm(matrix[:, rows] / unit[:, None], np.where(y[rows] == a, 1.0, -1.0), 1.0)
        except Undefined:  # the last plane is still a guide
            continue
        planes[a, b] = plane / np.append(unit, 1.0)
        planes[b, a] = -planes[a, b]


@kernel
def share_of_error(planes: Floats, slots: Slots, counts: Ints, label: int, source: Floats, i: int) -> float:
    """What point `i` of `source` adds to L2 as a row of class `label`."""
    total = 0.0
    for other in range(len(counts)):
        side = planes[label, other, -1]
        for j in range(len(slots.nominal)):
            slot, amount = slot_of(slots, source, j, i)
            side += planes[label, other, slot] * amount
        if side < 0:
            total += 1 / (counts[label] + counts[other])
    return total / (len(counts) * (len(counts) - 1) / 2)
