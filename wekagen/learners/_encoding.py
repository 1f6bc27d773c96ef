"""A fold as the arrays that an estimator takes: numbers unchanged, and a column for each nominal label."""

from collections.abc import Sequence
from typing import Any

import numpy as np
lazy from scipy import sparse

from wekagen.dataset import Dataset, Floats, Ints, check_size


def encode(train: Dataset, test: Dataset, *, takes_missing: bool, takes_sparse: bool) -> tuple[Any, Any]:
    """Missing cells stay NaN if the estimator takes them. Otherwise the training rows give their value."""
    sizes = np.array([len(attribute.labels) for attribute in train.features])
    if train.is_sparse and takes_sparse:
        known = train.sparse_X.tocsc()
        parts = [part.sparse_X.tocoo() for part in (train, test)]
        gaps = np.unique(np.concatenate([part.col[np.isnan(part.data)] for part in parts]))
        typical = np.zeros(len(sizes))
        for j in gaps:
            typical[j] = _typical(known[:, [j]].toarray()[:, 0], train.weights, sizes[j])
        return _sparse(parts[0], sizes, typical), _sparse(parts[1], sizes, typical)
    check_size(len(train) + len(test), int(np.maximum(sizes, 1).sum()))
    blocks = [train.X, test.X]
    if not takes_missing and any(np.isnan(block).any() for block in blocks):
        typical = np.array([_typical(train.X[:, j], train.weights, size) for j, size in enumerate(sizes)])
        blocks = [np.where(np.isnan(block), typical, block) for block in blocks]
    return _dense(blocks[0], sizes), _dense(blocks[1], sizes)


def _typical(column: Floats, weights: Floats, labels: int) -> float:
    """The mean or the commonest label, as in Weka's ReplaceMissingValues."""
    known = ~np.isnan(column)
    if not weights[known].any():
        return 0.0
    if labels:
        return float(np.bincount(column[known].astype(np.int64), weights[known]).argmax())
    return float(np.average(column[known], weights=weights[known]))


def _dense(X: Floats, sizes: Sequence[int] | Ints) -> Floats:
    columns = []
    for column, size in zip(X.T[:, :, None], sizes, strict=True):
        columns.append(np.where(np.isnan(column), np.nan, column == np.arange(size)) if size else column)
    return np.hstack(columns)


def _sparse(cells: Any, sizes: Ints, typical: Floats) -> Any:
    """A nominal attribute's first label, which is the one left unwritten, gets no column."""
    widths = np.maximum(sizes - 1, 1)
    starts = np.cumsum(widths) - widths
    values = np.where(np.isnan(cells.data), typical[cells.col], cells.data)
    rows, columns, values = cells.row[values != 0], cells.col[values != 0], values[values != 0]
    nominal = sizes[columns] > 0
    places = starts[columns] + np.where(nominal, values - 1, 0).astype(np.int64)
    shape = cells.shape[0], widths.sum()
    return sparse.csr_matrix((np.where(nominal, 1.0, values), (rows, places)), shape=shape)
