"""The treatments of training rows."""

from dataclasses import replace

import numpy as np

from wekagen.dataset import Dataset
from wekagen.generators.treatments._treatment import Draw, Treatment

_SHUFFLED = 0.4
_DROPPED = 0.75


def _label_noise(data: Dataset, draw: Draw) -> Dataset:
    """Random pairs of rows swap labels, so the class counts hold."""
    pairs = round(_SHUFFLED * draw.level * len(data) / 2)
    first, second = draw.rng.permutation(len(data))[: 2 * pairs].reshape(-1, 2).T
    values = data.values.copy()
    values[first, data.class_index], values[second, data.class_index] = data.y[second], data.y[first]
    return replace(data, values=values)


def _thinned(data: Dataset, classes: list[int], draw: Draw) -> Dataset:
    """Each of `classes` keeps at least one row, and the rows keep their order."""
    kept = np.ones(len(data), bool)
    for code in classes:
        rows = draw.rng.permutation(np.flatnonzero(data.y == code))
        kept[rows[max(1, round(len(rows) * (1 - _DROPPED * draw.level))) :]] = False
    return data.take(kept)


def _few_rows(data: Dataset, draw: Draw) -> Dataset:
    return _thinned(data, list(range(len(data.classes))), draw)


def _imbalance(data: Dataset, draw: Draw) -> Dataset:
    return _thinned(data, [draw.minority], draw)


TREATMENTS = (
    Treatment(
        "label-noise",
        "label noise",
        _label_noise,
        lambda level, impurity: f"{_SHUFFLED * level * impurity:.0%} of the training labels end up wrong",
        training_only=True,
    ),
    Treatment(
        "few-rows",
        "training on fewer rows",
        _few_rows,
        lambda level, _: f"{1 - _DROPPED * level:.0%} of each class's training rows are kept",
        training_only=True,
    ),
    Treatment(
        "imbalance",
        "class imbalance",
        _imbalance,
        lambda level, _: f"{1 - _DROPPED * level:.0%} of the smallest class's training rows are kept",
        training_only=True,
    ),
)
