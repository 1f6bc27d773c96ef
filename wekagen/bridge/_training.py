"""Weka's folds, and filtering, training and testing on one of them."""

import logging
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
lazy import jpype

from wekagen.bridge._instances import from_instances, to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.bridge._schemes import Scheme, template
from wekagen.dataset import Dataset, Floats, Ints

log = logging.getLogger("wekagen")


class Fold(NamedTuple):
    """Positions of rows, in the order that Weka sees them."""

    train: Ints
    test: Ints


class Filtered(NamedTuple):
    """A fold behind a filter. `test` has no labels, and holds the test rows at the positions `kept`."""

    train: Dataset
    test: Dataset
    kept: Ints


def each_fold(data: Dataset, folds: int, seed: int) -> Iterator[Fold]:
    """The folds of Weka's ``-x folds -s seed``."""
    with java_errors():
        make = java("wekagen.Folds")
        split = make(jpype.JArray(jpype.JInt)(data.y.astype(np.int32)), len(data.classes), folds, seed)
        for fold in range(folds):
            train, test = np.array(split.train(fold)), np.array(split.test(fold))
            yield Fold(train.astype(np.int64), test.astype(np.int64))


def _training(train: Dataset, test: Dataset, filter: Scheme | None) -> Any:
    return _filtered(java("wekagen.Training")(to_instances(train), to_instances(test)), filter)


def _filtered(training: Any, filter: Scheme | None) -> Any:
    if filter:
        training.filter(template("filter", filter.spec, filter.digest))
        if warning := hasattr(training.taught, "lastWarning") and str(training.taught.lastWarning()):
            log.warning("%s", warning)
    return training


def filter_fold(train: Dataset, test: Dataset, filter: Scheme) -> Filtered:
    """Teach a Weka filter on `train` and apply it to both, for a learner outside Weka."""
    with java_errors():
        training = _training(train, test, filter)
        kept = np.array(training.kept, np.int64)
        return Filtered(from_instances(training.train), from_instances(training.test), kept)


def classify(train: Dataset, test: Dataset, scheme: Scheme, filter: Scheme | None = None) -> Floats:
    """Each test row's probability of each class. A row left unclassified has zeros."""
    with java_errors():
        return _chances(_training(train, test, filter), scheme, len(test), len(train.classes))


def classify_within(data: Dataset, scheme: Scheme, filter: Scheme | None) -> Callable[[Fold], Floats]:
    """`classify` for any fold of `data`, which crosses to Java only once."""
    with java_errors():
        instances = to_instances(data)

    def classify_fold(fold: Fold) -> Floats:
        with java_errors():
            train, test = (jpype.JArray(jpype.JInt)(rows.astype(np.int32)) for rows in fold)
            training = _filtered(java("wekagen.Training")(instances, train, test), filter)
            return _chances(training, scheme, len(fold.test), len(data.classes))

    return classify_fold


def _chances(training: Any, scheme: Scheme, rows: int, classes: int) -> Floats:
    table = np.array(training.classify(template("classifier", scheme.spec, scheme.digest)), np.float64)
    chances = table.reshape(-1, classes)
    if len(chances) < rows:
        chances = np.zeros((rows, classes))
        chances[np.array(training.kept, np.int64)] = table.reshape(-1, classes)
    return np.where(np.isnan(chances), 0, chances)
