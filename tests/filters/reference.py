"""The filters' definition in plain NumPy: explicit vectors and the whole similarity matrix."""

import numpy as np
from scipy.stats import rankdata

TOLERANCE = 1e-12


def vectors(X, nominal, scaling):
    parts = []
    for column, is_nominal in zip(X.T, nominal, strict=True):
        if is_nominal:
            column = np.nan_to_num(column, nan=-1)
            if len(values := np.unique(column)) > 1:
                parts += [column == value for value in values]
        elif len(np.unique(finite := column[np.isfinite(column)])) > 1:
            if scaling == "rank":
                column = rankdata(np.where(np.isfinite(column), column, np.nan), nan_policy="omit")
                finite = column[np.isfinite(column)]
            u = (np.where(np.isfinite(column), column, finite.mean()) - finite.min()) / np.ptp(finite)
            parts += [u, 1 - u]
    return np.array(parts, float).reshape(-1, len(X)).T


def similarities(data, similarity, scaling):
    """Between every two labelled rows."""
    V = vectors(data.X[data.y >= 0], data.nominal, scaling)
    p = V @ V.T
    a, b = np.diag(p)[:, None], np.diag(p)[None, :]
    if similarity == "cosine":
        return p / np.sqrt(a * b)
    return 2 * p / (a + b) if similarity == "dice" else p / (a + b - p)


def decide(name, data, S, threshold="auto", share=None, minority=None):
    """The threshold, which labelled rows are caught, and each one's similarities to the rows that can."""
    y = data.y[data.y >= 0]
    sizes = np.bincount(y)
    if minority is None:
        minority = min(np.flatnonzero(sizes), key=lambda c: sizes[c])
    rare = y == minority
    rivals = y[:, None] != y if name == "PositiveRegion" else ~rare[:, None] & rare
    score = (to_rivals := np.where(rivals, S, -1)).max(axis=1)
    if share is not None:
        ranked = np.sort(score[rivals.any(axis=1)])[::-1]
        k = int(round(share * len(ranked), 9))
        threshold = ranked[k] + 2 * TOLERANCE if k < len(ranked) else 0
    elif threshold == "auto":
        n, N = rare.sum(), (~rare).sum()
        friend = np.where(np.eye(n), -1, S[rare][:, rare]).max(axis=1) if n > 1 else np.ones(1)
        hard = (S[rare][:, ~rare].max(axis=1) >= friend - TOLERANCE).sum()
        spare = max(0, N - n)
        limits = [
            {
                "PositiveRegion": (rare, n // 10),
                "CleanBoundaryMinority": (~rare, min(N // 4, spare)),
                "RelabelBoundaryMinority": (~rare, min(N // 4, spare // 2, hard)),
            }[name]
        ]
        limits += [(y == c, size - min(n, (size + 1) // 2)) for c, size in enumerate(sizes) if c != minority]
        guards = [np.sort(score[rows])[::-1][k] + 2 * TOLERANCE for rows, k in limits if rows.any()]
        threshold = max(np.sort(friend)[n // 2], *guards)
    caught = score >= threshold - TOLERANCE
    return threshold, caught, to_rivals[caught]
