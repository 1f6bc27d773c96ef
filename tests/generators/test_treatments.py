from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import rankdata

import wekagen
from wekagen import InputError
from wekagen.generators.treatments import choose_treatments, treat

ALL = choose_treatments()
EVERY = pytest.mark.parametrize("treatment", ALL, ids=lambda treatment: treatment.name)


@pytest.fixture(scope="module")
def mixed():
    data = wekagen.generate(rows=400, attributes=10, classes=4, nominal=0.3, missing=0.05, overlap=0.3)
    values = data.values.copy()
    constant, empty = np.flatnonzero(~data.nominal)[:2]
    values[:, constant], values[:, empty] = 0.1, np.nan
    return replace(data, values=values, weights=np.arange(400) % 3 + 1.0)


@pytest.fixture(scope="module")
def numeric():
    return wekagen.generate(rows=2000, attributes=10, minority=0.3)


def test_there_are_twelve():
    assert len(ALL) == 12


@EVERY
@pytest.mark.parametrize("level", [0.25, 1])
def test_no_test_label_changes_and_no_test_row_is_dropped(treatment, level, mixed, tmp_path):
    before = mixed.values.copy()
    rows = np.random.default_rng(0).permutation(400)
    train, test = treatment.fold(mixed, rows[:300], rows[300:], treatment.draw(mixed, level, 1))
    np.testing.assert_array_equal(test.y, mixed.y[rows[300:]])
    np.testing.assert_array_equal(test.weights, mixed.weights[rows[300:]])
    np.testing.assert_array_equal(mixed.values, before)
    assert train.attributes == test.attributes and train.digest != mixed.take(rows[:300]).digest
    if treatment.training_only:
        assert test.digest == mixed.take(rows[300:]).digest
    wekagen.write(train, tmp_path / "treated.arff")
    np.testing.assert_array_equal(wekagen.read(tmp_path / "treated.arff").values, train.values)


@EVERY
def test_level_zero_is_untouched_and_a_seed_repeats(treatment, mixed):
    assert treat(mixed, f"{treatment.name}=0").digest == mixed.digest
    assert treat(mixed, treatment.name, 3).digest == treat(mixed, treatment.name, 3).digest


@pytest.mark.parametrize("name", ["label-noise", "missing", "outliers", "interaction", "coarse"])
def test_a_higher_level_contains_a_lower_one(name, numeric):
    def cells(level):
        data = treat(numeric, f"{name}={level}")
        return np.column_stack([data.X[:, :10], data.y])

    plain, low, high = cells(0), cells(0.5), cells(1)
    changed = low != plain
    np.testing.assert_array_equal(high[changed], low[changed])
    assert 0 < changed.sum() < (high != plain).sum()


def test_added_columns_and_dropped_rows_nest(numeric):
    for name, width in (("irrelevant", 30), ("redundant", 30)):
        low, high = treat(numeric, f"{name}=0.5"), treat(numeric, name)
        assert high.X.shape[1] == width
        np.testing.assert_array_equal(low.X, high.X[:, :20])
    for name in ("few-rows", "imbalance"):
        assert set(treat(numeric, name).row_numbers) < set(treat(numeric, f"{name}=0.5").row_numbers)


def test_the_standard_levels(numeric):
    counts = numeric.class_counts
    noisy = treat(numeric, "label-noise")
    np.testing.assert_array_equal(noisy.class_counts, counts)
    assert np.mean(noisy.y != numeric.y) == pytest.approx(0.4 * 2 * 0.3 * 0.7, abs=0.02)
    np.testing.assert_array_equal(treat(numeric, "few-rows").class_counts, counts / 4)
    assert sorted(treat(numeric, "imbalance").class_counts) == [150, 1400]
    assert np.isnan(treat(numeric, "missing").X).mean() == pytest.approx(0.3, abs=0.02)
    spread = numeric.X.std(axis=0)
    jumps = np.abs(treat(numeric, "outliers").X - numeric.X) / spread
    assert (
        np.mean(jumps > 0) == pytest.approx(0.01, abs=0.003)
        and 10 <= jumps[jumps > 0].min() < jumps.max() <= 100
    )
    assert ((treat(numeric, "attribute-noise").X - numeric.X) / spread).std() == pytest.approx(0.7, abs=0.02)
    np.testing.assert_array_equal(rankdata(treat(numeric, "skew").X, axis=0), rankdata(numeric.X, axis=0))
    coarse = treat(numeric, "coarse")
    assert coarse.nominal.all() and np.ptp(np.bincount(coarse.X[:, 0].astype(int))) <= 1


@pytest.mark.parametrize("level", [0.3, 1])
def test_a_rotation_keeps_standardised_distances(numeric, level):
    standard = (numeric.X - numeric.X.mean(axis=0)) / numeric.X.std(axis=0)
    turned = treat(numeric, f"rotation={level}").X
    np.testing.assert_allclose(pdist(turned[:50]), pdist(standard[:50]))
    assert not np.allclose(turned, standard, atol=0.1)


def test_numbers_are_needed_and_bad_names_are_refused():
    nominal = wekagen.generate(rows=100, attributes=5, nominal=0.8)
    for text, cause in (
        ("skew", "numeric attributes"),
        ("skwe", "Did you mean skew"),
        ("missing=2", "0 to 1"),
    ):
        with pytest.raises(InputError, match=cause):
            treat(nominal, text)


def test_a_users_treatment_cannot_touch_test_labels(numeric):
    def flip(data, level, rng):
        data.values[:, data.class_index] = 1 - data.values[:, data.class_index]
        return data

    wekagen.register_treatment("flip", flip)
    [treatment] = choose_treatments("flip")
    before = numeric.values.copy()
    with pytest.raises(InputError, match="training_only=True"):
        treatment.fold(numeric, np.arange(50), np.arange(50, 99), treatment.draw(numeric, 1, 1))
    np.testing.assert_array_equal(numeric.values, before)
