"""Tests and intervals for comparing classifiers."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from wekagen.dataset import Floats

ALPHA = 0.05
_Z = 1.959964


def wilson(hits: Any, count: Any) -> tuple[Any, Any]:
    """The 95% Wilson interval of a share, for numbers or arrays."""
    centre = hits + _Z**2 / 2
    half = _Z * np.sqrt(hits * (count - hits) / np.maximum(count, 1) + _Z**2 / 4)
    return np.maximum((centre - half) / (count + _Z**2), 0), np.minimum((centre + half) / (count + _Z**2), 1)


def corrected_t_test(first: Floats, second: Floats) -> Floats:
    """Win (1), tie (0) or loss (-1) of `first` on each data set, from scores of shape (data sets, folds).

    This is the corrected resampled t-test of Nadeau and Bengio (2003). It gives NaN without two folds.
    """
    from scipy import stats

    differences = np.ma.masked_invalid(first - second)
    folds = np.maximum(differences.count(axis=1), 2)
    mean = differences.mean(axis=1).filled(np.nan)
    variance = differences.var(axis=1, ddof=1).filled(np.nan)
    error = np.sqrt((1 / folds + 1 / (first.shape[1] - 1)) * variance)
    decided = np.abs(mean) > stats.t.ppf(1 - ALPHA / 2, folds - 1) * error + 1e-12
    return np.where(np.isnan(variance), np.nan, np.sign(mean) * decided)


def holm(p: Floats) -> Floats:
    """Holm's adjusted p-values."""
    order = np.argsort(p)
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
    from scipy import stats

    scores = scores[~np.isnan(scores).any(axis=1)].round(12)
    count, k = scores.shape
    if count < 2 or k < 2:
        return None
    pairs = list(combinations(range(k), 2))
    differences = [(scores[:, a] - scores[:, b]).round(12) for a, b in pairs]
    method = "auto" if count > 13 else "exact"  # "auto" would try every permutation of a few ties
    p = holm(np.array([stats.wilcoxon(d, method=method).pvalue if d.any() else 1.0 for d in differences]))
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
    from scipy import stats

    return float(stats.studentized_range.ppf(1 - ALPHA, k, np.inf) / np.sqrt(2))
