"""Cross-validation with Weka's own folds."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wekagen.bridge._instances import from_instances, to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.bridge._schemes import Scheme, build
from wekagen.dataset import Attribute, Dataset, Floats, Ints

TRAINING_SAMPLE = 300


@dataclass(frozen=True)
class Predictions:
    """What a classifier said. In each table a row holds a class, a weight and each class's probability.

    Attributes
    ----------
    folds
        One table for each test fold that was asked for.
    training
        The first fold's model on a sample of its own training rows; None if that fold was not run.
    seconds
        Time spent training and testing.
    """

    folds: list[Floats]
    training: Floats | None
    seconds: float


def cross_validate(
    data: Dataset, scheme: Scheme, folds: int, seed: int, only: Iterable[int] | None = None
) -> Predictions:
    """Train and test on each fold, or on `only` some, as Weka does with ``-x folds -s seed``."""
    width = len(data.classes) + 2

    def predict(model: Any, rows: Any) -> Floats:
        return np.array(java("wekagen.Folds").predict(model, rows), np.float64).reshape(-1, width)

    tables, training, seconds = [], None, 0.0
    with java_errors():
        template = build(scheme)
        split = java("wekagen.Folds")(to_instances(data), folds, seed)
        for fold in range(folds) if only is None else only:
            began = time.perf_counter()
            split.advance(fold)
            model = split.fit(template)
            tables.append(predict(model, split.test()))
            seconds += time.perf_counter() - began
            if fold == 0:  # the rows are shuffled, so the first ones are a fair sample
                train = split.train()
                sample = java("weka.core.Instances")(train, 0, min(TRAINING_SAMPLE, int(train.size())))
                training = predict(model, sample)
    return Predictions(tables, training, seconds)


def fold_rows(data: Dataset, folds: int, seed: int) -> list[tuple[Ints, Ints]]:
    """The training and test rows of each fold of `cross_validate`, in the order that Weka sees them."""
    label = replace(data.class_attribute, name="class")
    twin = Dataset.from_codes(np.arange(len(data)), data.y, [Attribute("row")], label)
    split = java("wekagen.Folds")(to_instances(twin), folds, seed)
    pairs = []
    for fold in range(folds):
        split.advance(fold)
        train, test = (
            from_instances(part).X[:, 0].astype(np.int64) for part in (split.train(), split.test())
        )
        pairs.append((train, test))
    return pairs
