"""The definitions, written as plainly as possible with full matrices, to check the fast code against.

Distances are rounded to 11 places, so that those equal on paper tie.
"""

from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from wekagen import Attribute, Dataset


def dataset(X, y, nominal=()):
    X, y = np.asarray(X, float), np.asarray(y)
    features = [
        Attribute(f"x{j}", "nominal", tuple(f"v{v}" for v in range(int(np.nanmax(X[:, j])) + 1)))
        if j in nominal
        else Attribute(f"x{j}")
        for j in range(X.shape[1])
    ]
    return Dataset.from_codes(
        X, y, features, Attribute("class", "nominal", tuple(f"c{k}" for k in range(y.max() + 1)))
    )


def classes(*groups, nominal=()):
    """A data set from the rows of each class."""
    X = np.array([row for group in groups for row in group], float)
    return dataset(X.reshape(len(X), -1), np.repeat(range(len(groups)), list(map(len, groups))), nominal)


def sample(seed, rows=90, attributes=5, classes=2, nominal=(), missing=0.0, whole=False):
    """Overlapping, unequal classes. `whole` gives numbers from 0 to 10, with many tied distances."""
    random = np.random.default_rng(seed)
    y = random.permutation(np.append(np.arange(rows * 2 // 3) % classes, np.zeros(rows - rows * 2 // 3, int)))
    X = random.normal(size=(rows, attributes)) + random.normal(size=(classes, attributes))[y] * 0.7
    if whole:
        X = np.clip(np.round(X * 2 + 5), 0, 10)
        X[0], X[1] = 0, 10
    for j in nominal:
        X[:, j] = np.digitize(X[:, j], np.quantile(X[:, j], [0.3, 0.6]))
    X[random.random(X.shape) < missing] = np.nan
    return dataset(X, y, nominal)


def filled(data):
    X = data.X.copy()
    for column, is_nominal in zip(X.T, data.nominal, strict=True):
        known = column[~np.isnan(column)]
        column[np.isnan(column)] = np.bincount(known.astype(int)).argmax() if is_nominal else known.mean()
    return X


def gower(data, power=1):
    X = filled(data)
    gaps = np.abs(X[:, None] - X[None])
    terms = np.where(data.nominal, gaps > 0, gaps / np.ptp(X, axis=0))
    return np.round((terms**power).sum(axis=2), 11) ** (1 / power)


def border(D, y):
    inside, marked = [0], set()
    while len(inside) < len(y):
        outside = [j for j in range(len(y)) if j not in inside]
        part = D[np.ix_(inside, outside)]
        at = part.min(axis=0).argmin()
        new, parent = outside[at], inside[part[:, at].argmin()]
        inside.append(new)
        if y[new] != y[parent]:
            marked |= {new, parent}
    return np.isin(np.arange(len(y)), list(marked))


def border_chances(data, orders):
    """The mean of `border` over random orders of the rows."""
    D, random, total = gower(data), np.random.default_rng(0), np.zeros(len(data))
    for _ in range(orders):
        order = random.permutation(len(data))
        total[order] += border(D[np.ix_(order, order)], data.y[order])
    return total / orders


def neighbourhood(data):
    D, y, n = gower(data), data.y, len(data)
    same, others = y[:, None] == y, D + np.diag(np.full(n, np.inf))
    to_enemies = np.where(same, np.inf, D)
    a, e, enemy = (
        np.where(same, others, np.inf).min(axis=1),
        to_enemies.min(axis=1),
        to_enemies.argmin(axis=1),
    )

    def radius(i):
        return e[i] / 2 if enemy[enemy[i]] == i else e[i] - radius(enemy[i])

    covers = np.round([radius(i) for i in range(n)], 9)[:, None] > np.round(D, 9)
    left, spheres = np.ones(n, bool), 0
    while left.any():
        best = np.where(left, (covers & left).sum(axis=1), -1).argmax()
        left &= ~covers[best]
        left[best] = False
        spheres += 1

    A = np.zeros((n, n), bool)
    np.put_along_axis(A, others.argsort(axis=1, kind="stable")[:, : n * 15 // 100], True, axis=1)
    A = ((A | A.T) & same & (D > 0)).astype(float)
    degrees, hub = A.sum(axis=1), np.abs(np.linalg.eigh(A * D)[1][:, -1])
    return {
        "N2": a.sum() / (a.sum() + e.sum()),
        "N3": (~same).mean(axis=1, where=others == others.min(axis=1, keepdims=True)).mean(),
        "T1": spheres / n,
        "LSC": 1 - (e[:, None] > D).sum() / n**2,
        "Density": 1 - A.sum() / (n * (n - 1)),
        "ClsCoef": 1 - np.trace(A @ A @ A) / (degrees * (degrees - 1)).sum(),
        "Hubs": 1 - (hub / hub.max()).mean(),
    }


def mean_neighbourhood(data, orders):
    runs = [neighbourhood(data.take(order)) for order in orders]
    return {name: np.mean([run[name] for run in runs]) for name in runs[0]}


def coded(data, drop=1):
    """The coded matrix, and which of its columns are numbers."""
    parts, seen = [], 0
    for column, is_nominal in zip(filled(data).T, data.nominal, strict=True):
        if is_nominal:
            parts += [(column == level, False) for level in np.unique(column)[seen:]]
            seen = drop
        else:
            parts.append((column, True))
    columns, is_number = zip(*parts, strict=True)
    return np.column_stack(columns).astype(float), np.array(is_number)


def in_overlap(X, y):
    groups = [X[y == k] for k in np.unique(y)]
    low, high = np.max([g.min(axis=0) for g in groups], 0), np.min([g.max(axis=0) for g in groups], 0)
    return (low <= X) & (high >= X), high - low


def by_pairs(data):
    (full, is_number), every = coded(data), coded(data, drop=0)[0]
    values = []
    for a, b in combinations(np.unique(data.y), 2):
        rows = (data.y == a) | (data.y == b)
        X, y = full[rows], data.y[rows] == b
        unit, varies = X / np.ptp(full, axis=0), np.ptp(X, axis=0) > 0
        gap = unit[y].mean(axis=0) - unit[~y].mean(axis=0)
        W = y.mean() * np.cov(unit[y].T) + (1 - y.mean()) * np.cov(unit[~y].T)
        inside, lengths = in_overlap(every[rows], y)
        rest, labels, spans = every[rows], y, np.ptp(every[rows], axis=0)
        while rest.shape[1] and len(set(labels)) == 2:
            marks = in_overlap(rest, labels)[0]
            j = marks.sum(axis=0).argmin()
            rest, labels = np.delete(rest[marks[:, j]], j, axis=1), labels[marks[:, j]]
        Z = X[:, varies] / np.where(is_number, X.std(axis=0, ddof=1), 1)[varies]
        f = SVC(kernel="linear", tol=1e-7).fit(Z - Z.mean(axis=0), y).decision_function(Z - Z.mean(axis=0))
        wrong = np.where(np.abs(f) < 1e-4, 0.5, (f > 0) != y)
        values.append(
            [
                gap @ np.linalg.pinv(W, 1e-12) @ gap,
                (lengths.clip(0)[spans > 0] / spans[spans > 0]).prod(),
                inside.mean(axis=0).min(),
                len(labels) / len(y),
                np.abs(f) @ wrong / len(y),
                wrong.mean(),
            ]
        )
    ratio, f2, f3, f4, s, l2 = np.mean(values, axis=0)
    return {"F1v": 1 / (1 + ratio), "F2": f2, "F3": f3, "F4": f4, "L1": s / (1 + s), "L2": l2}


def classic(data):
    D, y, n = gower(data, 2), data.y, len(data)
    same, others = y[:, None] == y, D + np.diag(np.full(n, np.inf))
    e = np.where(same, np.inf, D).min(axis=1)
    step = 0.55 * e[e > 0].min()
    order = np.where(e > 0, np.floor(e / step) - 1, 0)
    return {
        "dcol.N1": border(D, y).mean(),
        "dcol.N2": np.where(same, others, np.inf).min(axis=1).sum() / e.sum(),
        "dcol.N3": (y[others.argmin(axis=1)] != y).mean(),
        "dcol.T1": 1 - (same & ((order[:, None] - order) * step > D)).any(axis=0).mean(),
    }


def nearest_error(points, y, queries):
    return (y[cdist(queries, points, "cityblock").argmin(axis=1)] != y).mean()
