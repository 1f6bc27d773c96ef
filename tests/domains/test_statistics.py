import numpy as np
import pytest
from scipy import stats

from wekagen import bridge
from wekagen.domains import corrected_t_test, rank_classifiers
from wekagen.domains._statistics import holm, wilcoxon, wilson


def test_the_corrected_t_test_agrees_with_wekas():
    rng = np.random.default_rng(0)
    first, second = rng.normal(0.8, 0.03, (2, 60, 10))
    first += np.linspace(-0.08, 0.08, 60)[:, None]
    expected = []
    for pair in zip(first, second, strict=True):
        tester = bridge.java("weka.experiment.PairedStatsCorrected")(0.05, 1 / 9)
        for a, b in zip(*pair, strict=True):
            tester.add(float(a), float(b))
        tester.calculateDerived()
        expected.append(int(tester.differencesSignificance))
    assert set(expected) == {-1, 0, 1}
    np.testing.assert_array_equal(corrected_t_test(first, second), expected)


def test_the_t_test_without_variance_or_without_scores():
    first = np.array([[0.5] * 5, [0.6] * 5, [np.nan] * 5])
    np.testing.assert_array_equal(corrected_t_test(first, np.full((3, 5), 0.5)), [0, 1, np.nan])


def test_wilson_and_holm():
    assert wilson(7, 20) == pytest.approx(
        tuple(stats.binomtest(7, 20).proportion_ci(method="wilson")), abs=1e-6
    )
    np.testing.assert_allclose(holm(np.array([0.04, 0.01, 0.03, 0.5])), [0.09, 0.04, 0.09, 0.5])


def test_wilcoxon_splits_the_ranks_of_ties():
    assert wilcoxon(np.r_[np.full(5, 0.03), np.zeros(300)]) > 0.3
    assert wilcoxon(np.r_[np.full(4, 0.03), np.zeros(6)]) == pytest.approx(2 / 2**4)
    few = np.random.default_rng(0).normal(0.5, 1, 9)
    assert wilcoxon(few) == pytest.approx(stats.wilcoxon(few).pvalue)


def test_ranks_and_cliques():
    scores = np.random.default_rng(0).normal([0.7, 0.9, 0.7, 0.5], 0.02, (30, 4))
    scores[0, 0] = np.nan
    ranking = rank_classifiers(scores)
    assert (ranking.count, ranking.ranks[1], ranking.ranks[3]) == (29, 1, 4)
    assert ranking.friedman < 1e-6 and [sorted(clique) for clique in ranking.cliques()] == [[0, 2]]
    assert ranking.critical_difference == pytest.approx(2.569 * np.sqrt(20 / (6 * 29)), abs=1e-3)
    assert rank_classifiers(np.ones((5, 3))).friedman == 1
