"""`Predictions`: the result of a run. Every score is derived from it."""

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from wekagen.dataset import Floats, Ints

TRAINING = -1  # in place of a fold, for a row on which the model was trained


@dataclass(frozen=True)
class Predictions:
    """What a learner said of each row, fold by fold.

    Attributes
    ----------
    rows, folds
        Each row's position in the data set, and its test fold or `TRAINING`.
    actual, predicted
        Class codes. An unclassified row is predicted as -1.
    weights
    confidence : ndarray of shape (rows, classes)
    """

    rows: Ints
    folds: Ints
    actual: Ints
    predicted: Ints
    weights: Floats
    confidence: Floats

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def pack(self) -> bytes:
        """One compressed array in NumPy's own format."""
        table = np.vstack(
            [self.rows, self.folds, self.actual, self.predicted, self.weights, self.confidence.T]
        )
        stream = io.BytesIO()
        np.save(stream, table, allow_pickle=False)
        return zlib.compress(stream.getvalue(), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        table = np.load(io.BytesIO(zlib.decompress(packed)), allow_pickle=False)
        rows, folds, actual, predicted = table[:4].astype(np.int64)
        return cls(rows, folds, actual, predicted, table[4], table[5:].T)

    def confusion(self) -> Floats:
        """The weight of the test rows of each class by their prediction.

        The last column is the unclassified.
        """
        classes, tested = self.confidence.shape[1], self.folds != TRAINING
        table = np.zeros((classes, classes + 1))
        np.add.at(table, (self.actual[tested], self.predicted[tested]), self.weights[tested])
        return table
