"""Tests and intervals for comparing classifiers."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
lazy from scipy import stats
lazy from scipy.special import stdtr, stdtrit

from wekagen.dataset import Floats

ALPHA = 0.05
_Z = 1.959964
_ROUNDING = 1e-12
_MOST_ENUMERATED = 13  # data sets; SciPy takes seconds to try every sign of so many


def wilson(hits: Any, count: Any) -> tuple[Any, Any]:
    """The 95% Wilson interval of a share, for numbers or arrays."""
    centre = hits + _Z**2 / 2
    half = _Z * np.sqrt(hits * (count - hits) / np.maximum(count, 1) + _Z**2 / 4)
    return np.maximum((centre - half) / (count + _Z**2), 0), np.minimum((centre + half) / (count + _Z**2), 1)


@dataclass(frozen=True)
class Paired:
    """A mean difference, with its 95% interval and two-sided p-value. It rests on `count` data sets."""

    mean: float
    low: float
    high: float
    p: float
    count: int


def _t_test(mean: float, values: Floats, variance_factor: float, count: int) -> Paired:
    """The mean's variance is that of `values` times the factor. With fewer than two, nothing is known."""
    mean = float(mean) if abs(mean) > _ROUNDING else 0.0
    if len(values) < 2:
        return Paired(mean, -np.inf, np.inf, 1.0, count)
    error = float(np.sqrt(variance_factor * values.var(ddof=1)))
    half = float(stdtrit(len(values) - 1, 1 - ALPHA / 2)) * error
    p = 2 * float(stdtr(len(values) - 1, -abs(mean) / error)) if error > _ROUNDING else float(mean == 0)
    return Paired(mean, mean - half, mean + half, p, count)


def over_datasets(differences: Floats, count: int) -> Paired:
    """The paired t-test on independent differences."""
    return _t_test(differences.mean(), differences, 1 / len(differences), count)


def over_folds(differences: Floats, folds: int, *, mean: float | None = None, count: int = 1) -> Paired:
    """The corrected resampled t-test (Nadeau and Bengio 2003) on the folds of all repeats; NaN is left out.

    `mean` replaces the mean over the folds, where the score is one of the pooled predictions.
    """
    known = differences[~np.isnan(differences)]
    size = max(len(known), 1)
    return _t_test(known.sum() / size if mean is None else mean, known, 1 / size + 1 / (folds - 1), count)


def corrected_t_test(first: Floats, second: Floats) -> Floats:
    """Win (1), tie (0) or loss (-1) of `first` on each data set, from scores of shape (data sets, folds).

    It gives NaN without two folds.
    """
    outcomes = np.full(len(first), np.nan)
    for i, differences in enumerate(first - second):
        test = over_folds(differences, len(differences))
        if np.isfinite(test.low):
            outcomes[i] = np.sign(test.mean) * (test.p < ALPHA)
    return outcomes


def wilcoxon(differences: Floats) -> float:
    """The signed-rank test's p-value. As in Demšar (2006), the ranks of zeros are split between the signs."""
    if not differences.any():
        return 1.0
    if len(differences) > _MOST_ENUMERATED:
        untied = differences.all() and len(np.unique(np.abs(differences))) == len(differences)
        method = "auto" if untied else "asymptotic"
        return float(stats.wilcoxon(differences, zero_method="zsplit", method=method).pvalue)
    ranks = stats.rankdata(np.abs(differences))[differences != 0]
    signs = 1 - 2 * (np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1)
    return float(np.mean(np.abs(signs @ ranks) >= abs(np.sign(differences[differences != 0]) @ ranks)))


def holm(p: Floats) -> Floats:
    """Holm's adjusted p-values."""
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return adjusted


@dataclass(frozen=True)
class Ranking:
    """Classifiers compared over many data sets (Demšar 2006).

    Attributes
    ----------
    count
        The data sets on which every classifier has a score.
    ranks
        Each classifier's mean rank; 1 is best.
    friedman
        The p-value of Friedman's test, corrected for ties. None with two classifiers.
    pairs
        For each pair of classifiers, the median difference and the Holm-adjusted p-value of Wilcoxon's test.
    critical_difference
        Nemenyi's.
    """

    count: int
    ranks: list[float]
    friedman: float | None
    pairs: dict[tuple[int, int], tuple[float, float]]
    critical_difference: float

    def cliques(self) -> list[list[int]]:
        """The longest runs of classifiers, in order of rank, within which no pair differs."""
        order = [int(k) for k in np.argsort(self.ranks, kind="stable")]
        runs = [order[a:b] for a, b in combinations(range(len(order) + 1), 2) if b - a > 1]
        alike = [run for run in runs if all(self.pairs[p][1] >= ALPHA for p in combinations(sorted(run), 2))]
        return [run for run in alike if not any(set(run) < set(other) for other in alike)]


def rank_classifiers(scores: Floats) -> Ranking | None:
    """Compare the columns of `scores`. None with fewer than two complete rows or columns."""
    scores = scores[~np.isnan(scores).any(axis=1)].round(12)
    count, k = scores.shape
    if count < 2 or k < 2:
        return None
    pairs = list(combinations(range(k), 2))
    differences = [(scores[:, a] - scores[:, b]).round(12) for a, b in pairs]
    p = holm(np.array([wilcoxon(d) for d in differences]))
    friedman = None
    if k > 2:
        friedman = float(stats.friedmanchisquare(*scores.T).pvalue) if np.ptp(scores, axis=1).any() else 1.0
    return Ranking(
        count,
        stats.rankdata(-scores, axis=1).mean(axis=0).tolist(),
        friedman,
        {pair: (float(np.median(d)), float(q)) for pair, d, q in zip(pairs, differences, p, strict=True)},
        _nemenyi(k) * float(np.sqrt(k * (k + 1) / (6 * count))),
    )


def _nemenyi(k: int) -> float:
    return float(stats.studentized_range.ppf(1 - ALPHA, k, np.inf) / np.sqrt(2))
