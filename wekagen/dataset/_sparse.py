"""`SparseRows`: a table that stores only the cells that are not zero."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
lazy from scipy import sparse

from wekagen.dataset._attribute import Floats, Ints


@dataclass(frozen=True, eq=False)
class SparseRows:
    """Compressed rows, as in SciPy's CSR. SciPy itself takes longer to import than a small file to read.

    Attributes
    ----------
    starts : ndarray of shape (rows + 1,)
        Where each row begins in `columns` and `numbers`.
    columns, numbers
        The place and the value of each cell that is not zero, a missing one included. Places rise in a row.
    width
        The number of columns.
    spelled_out : ndarray of shape (rows,)
        The rows that a mixed file gave in full. Weka seeds some classifiers from a row's text.
    """

    starts: Ints
    columns: NDArray[np.int32]
    numbers: Floats
    width: int
    spelled_out: NDArray[np.bool_]

    @classmethod
    def from_scipy(cls, matrix: Any) -> Self:
        rows = matrix.tocsr().astype(np.float64)  # a copy
        rows.sum_duplicates()
        rows.eliminate_zeros()
        starts, columns = rows.indptr.astype(np.int64), rows.indices.astype(np.int32)
        return cls(starts, columns, rows.data, rows.shape[1], np.zeros(rows.shape[0], bool))

    def to_scipy(self) -> Any:
        starts = self.starts.astype(np.int32)  # scikit-learn's trees and SVMs take no wider index
        return sparse.csr_matrix((self.numbers, self.columns, starts), (len(self), self.width), copy=True)

    def __len__(self) -> int:
        return len(self.spelled_out)

    def _row_of_each(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def _holding(self, rows: Ints, columns: NDArray[Any], numbers: Floats, width: int) -> Self:
        """A table of as many rows, with these cells."""
        order = np.argsort(rows * width + columns, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(len(self) + 1))
        return replace(
            self, starts=starts, columns=columns[order].astype(np.int32), numbers=numbers[order], width=width
        )

    def dense(self) -> Floats:
        table = np.zeros((len(self), self.width))
        table[self._row_of_each(), self.columns] = self.numbers
        return table

    def take(self, rows: NDArray[Any]) -> Self:
        """The rows picked by an index array or a mask."""
        firsts, lengths = self.starts[:-1][rows], np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        cells = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
        return type(self)(
            starts, self.columns[cells], self.numbers[cells], self.width, self.spelled_out[rows]
        )

    def select(self, columns: Sequence[int]) -> Self:
        """These different columns, in this order."""
        places = np.full(self.width, -1)
        places[list(columns)] = np.arange(len(columns))
        moved = places[self.columns]
        kept = moved >= 0
        return self._holding(self._row_of_each()[kept], moved[kept], self.numbers[kept], len(columns))

    def with_column(self, position: int, numbers: Floats) -> Self:
        """With one column replaced, or added if `position` is the width."""
        others = self.columns != position
        filled = np.flatnonzero(numbers)
        return self._holding(
            np.concatenate([self._row_of_each()[others], filled]),
            np.concatenate([self.columns[others], np.full(len(filled), position)]),
            np.concatenate([self.numbers[others], numbers[filled]]),
            max(self.width, position + 1),
        )
