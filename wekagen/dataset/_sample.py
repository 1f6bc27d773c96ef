"""Cutting a data set down to size."""

import numpy as np

from wekagen.dataset._dataset import Dataset

_FEWEST_IN_CLASS = 12


def sample_rows(data: Dataset, rows: int, seed: int) -> Dataset:
    """About `rows` of the rows, in their order. Classes keep their shares, but none is cut below a dozen."""
    if len(data) <= rows:
        return data
    rng = np.random.default_rng(seed)
    kept = []
    for code, count in enumerate(data.class_counts.tolist()):
        wanted = max(_FEWEST_IN_CLASS, count * rows // len(data))
        kept.append(rng.permutation(np.flatnonzero(data.y == code))[:wanted])
    return data.take(np.sort(np.concatenate(kept)))
