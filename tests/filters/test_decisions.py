"""Which rows the filters catch: the worked example, the properties, and the brute-force reference."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekagen.io
from tests.filters.samples import (
    CLEAN,
    EXAMPLE,
    POSITIVE,
    RELABEL,
    assert_agrees,
    caught,
    mixed,
    nominal,
    with_column,
)
from wekagen import Attribute, Dataset
from wekagen.filters import NAMES, SIMILARITIES, run_filter

random_data = st.builds(
    mixed,
    st.integers(0, 10**6),
    rows=st.integers(12, 120),
    numeric=st.integers(1, 6),
    levels=st.lists(st.integers(1, 12), max_size=3),
    shares=st.sampled_from([(0.9, 0.1), (0.5, 0.5), (0.6, 0.25, 0.15), (0.3, 0.02, 0.3, 0.08, 0.3)]),
    missing=st.sampled_from([0, 0.1]),
    grid=st.sampled_from([None, 1, 4]),
)


def line(values, labels):
    return Dataset.from_codes(np.c_[values], labels, [Attribute("x")], nominal("class", 3))


@pytest.mark.parametrize(
    ("name", "at_98", "threshold", "automatic"),
    [
        (POSITIVE, [0, 1, 2, 3, 4, 8, 9, 11], 0.994764, []),
        (CLEAN, [3, 4, 11], 0.986047, [3, 11]),
        (RELABEL, [3, 4, 11], 0.986047, [3, 11]),
    ],
)
def test_worked_example(name, at_98, threshold, automatic):
    assert caught(name, EXAMPLE, threshold=0.98) == at_98
    assert caught(name, EXAMPLE) == automatic
    assert run_filter(name, EXAMPLE).threshold == pytest.approx(threshold, abs=5e-7)


@pytest.mark.parametrize(
    ("similarity", "value"), [("dice", 0.994764), ("cosine", 0.995871), ("jaccard", 0.989583)]
)
def test_worked_example_similarity_of_rows_0_and_3(similarity, value):
    assert 0 in caught(POSITIVE, EXAMPLE, similarity=similarity, threshold=value - 1e-6)
    assert 0 not in caught(POSITIVE, EXAMPLE, similarity=similarity, threshold=value + 1e-6)


@given(random_data, st.floats(0.5, 1), st.sampled_from([None, 0]))
def test_agrees_with_reference_on_mixed_data(data, threshold, minority):
    assert assert_agrees(data, thresholds=("auto", 0, threshold, 1), minority=minority)


@pytest.mark.parametrize(
    "shape",
    [
        {"numeric": 2, "levels": ()},  # most tiles are skipped whole
        {"numeric": 1, "levels": (15, 2), "grid": 2},  # ties, duplicates, and labels that share an axis
        {"numeric": 500, "levels": (), "shares": (0.55, 0.45)},  # enough work for several threads
    ],
)
def test_agrees_with_reference_across_tiles(shape):
    data = mixed(1, **{"rows": 3000, "shares": (0.4, 0.6), "missing": 0.01} | shape)
    assert assert_agrees(data, similarities=("cosine", "jaccard"), thresholds=("auto", 0.97))


@pytest.mark.parametrize("outlier", [1e2, 1e4])
def test_agrees_with_reference_where_single_precision_cannot_tell_rows_apart(outlier):
    data = mixed(2, rows=1500, levels=(), missing=0)
    data.values[::2, :3] += outlier
    assert assert_agrees(data)


def test_agrees_with_reference_on_real_data_and_empties_no_class(shared):
    for _, data in wekagen.io.load_each(shared / "imbalanced"):
        assert_agrees(data)
        for name in NAMES:
            assert run_filter(name, data).data.class_counts[data.class_counts > 0].all()


@given(random_data, st.sampled_from(NAMES), st.sampled_from(SIMILARITIES))
def test_row_order_unit_and_direction_do_not_matter(data, name, similarity):
    rows = caught(name, data, similarity=similarity)
    order = np.random.default_rng(0).permutation(len(data))
    assert sorted(order[caught(name, data.take(order), similarity=similarity)]) == rows
    assert caught(name, with_column(data, 0, 7 - 3 * data.values[:, 0]), similarity=similarity) == rows


@given(random_data, st.sampled_from(NAMES))
def test_dice_and_jaccard_agree_under_auto(data, name):
    assert caught(name, data, similarity="dice") == caught(name, data, similarity="jaccard")


@given(random_data, st.floats(0.8, 1))
def test_the_three_filters_nest_at_a_fixed_threshold(data, threshold):
    positive, clean, relabel = (run_filter(name, data, threshold=threshold) for name in NAMES)
    assert list(clean.removed) == list(relabel.relabelled)
    assert set(clean.removed) <= set(positive.removed)
    assert len(relabel.removed) == len(clean.relabelled) == len(positive.relabelled) == 0


@given(random_data, st.sampled_from(NAMES))
def test_auto_limits_the_damage_and_can_be_replayed(data, name):
    result = run_filter(name, data)
    after = result.data.class_counts
    assert list(after) == [count["after"] for count in result.counts.values()]
    assert (after >= np.minimum(data.class_counts.min(), (data.class_counts + 1) // 2)).all()
    if result.threshold <= 1:
        assert caught(name, data, threshold=repr(result.threshold)) == caught(name, data)


def test_conflicting_duplicates_push_the_threshold_past_one(caplog):
    caplog.set_level("INFO", "wekagen")
    result = run_filter(CLEAN, line([0, 1] * 10, [1] * 4 + [0] * 16))
    assert result.threshold > 1
    assert len(result.data) == 20
    assert "changed nothing" in caplog.text


def test_a_threshold_that_empties_a_class_is_obeyed_with_a_warning(caplog):
    assert list(run_filter(CLEAN, EXAMPLE, threshold=0).data.class_counts) == [0, 0, 3]
    assert "emptied the class 'a'" in caplog.text


@pytest.mark.parametrize(
    ("data", "minority", "why"),
    [(line([1, 1, np.nan], [0, 0, 1]), None, "varies"), (line([1, 2, 3], [0, 0, 1]), "v2", "has no rows")],
)
def test_nothing_to_compare_changes_nothing(data, minority, why, caplog):
    assert caught(POSITIVE, data, threshold=0, minority=minority) == []
    assert run_filter(POSITIVE, data, minority=minority).threshold is None
    assert why in caplog.text


def test_a_range_that_overflows_is_scaled_like_any_other():
    assert caught(CLEAN, line([-1.7e308, -1.69e308, 0, 1.7e308], [1, 0, 0, 0]), threshold=0.99) == [1]
