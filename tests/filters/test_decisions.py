"""Which rows the filters catch: the worked example, the properties, and the brute-force reference."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekagen.io
from tests.filters import reference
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
from wekagen import Attribute, Dataset, apply_filter
from wekagen.filters import NAMES, SCALINGS, SIMILARITIES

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
    assert caught(name, EXAMPLE, scaling="range", threshold=0.98) == at_98
    assert caught(name, EXAMPLE, scaling="range") == automatic
    assert apply_filter(name, EXAMPLE, scaling="range").threshold == pytest.approx(threshold, abs=5e-7)


@pytest.mark.parametrize(
    ("similarity", "value"), [("dice", 0.994764), ("cosine", 0.995871), ("jaccard", 0.989583)]
)
def test_worked_example_similarity_of_rows_0_and_3(similarity, value):
    assert 0 in caught(POSITIVE, EXAMPLE, similarity=similarity, scaling="range", threshold=value - 1e-6)
    assert 0 not in caught(POSITIVE, EXAMPLE, similarity=similarity, scaling="range", threshold=value + 1e-6)


@given(random_data, st.floats(0.5, 1), st.floats(0, 1), st.sampled_from([None, 0]), st.sampled_from(SCALINGS))
def test_agrees_with_reference_on_mixed_data(data, threshold, share, minority, scaling):
    limits = [{}, {"threshold": 0}, {"threshold": threshold}, {"threshold": 1}, {"share": share}]
    assert assert_agrees(data, scalings=[scaling], limits=limits, minority=minority)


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
    assert assert_agrees(data, similarities=["cosine"], scalings=["range"], limits=[{}, {"threshold": 0.97}])
    assert assert_agrees(data, similarities=["jaccard"], scalings=["rank"], limits=[{}, {"share": 0.95}])


@pytest.mark.parametrize("outlier", [1e2, 1e4])
def test_agrees_with_reference_where_single_precision_cannot_tell_rows_apart(outlier):
    data = mixed(2, rows=1500, levels=(), missing=0)
    data.values[::2, :3] += outlier
    assert assert_agrees(data, scalings=["range"])


def test_agrees_with_reference_on_real_data_and_empties_no_class(shared):
    for _, data in wekagen.io.load_each(shared / "imbalanced"):
        assert_agrees(data, similarities=["dice", "cosine"], scalings=["rank"])
        assert_agrees(data, similarities=["jaccard"], scalings=["range"])
        for name in NAMES:
            assert apply_filter(name, data).data.class_counts[data.class_counts > 0].all()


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
    positive, clean, relabel = (apply_filter(name, data, threshold=threshold) for name in NAMES)
    assert list(clean.removed) == list(relabel.relabelled)
    assert set(clean.removed) <= set(positive.removed)
    assert len(relabel.removed) == len(clean.relabelled) == len(positive.relabelled) == 0


@given(random_data, st.sampled_from(NAMES))
def test_auto_limits_the_damage_and_can_be_replayed(data, name):
    result = apply_filter(name, data)
    after = result.data.class_counts
    assert list(after) == [count["after"] for count in result.counts.values()]
    assert (after >= np.minimum(data.class_counts.min(), (data.class_counts + 1) // 2)).all()
    if result.threshold <= 1:
        assert caught(name, data, threshold=repr(result.threshold)) == caught(name, data)


def test_under_ranks_an_outlier_or_a_skew_changes_nothing():
    data = mixed(7, rows=200, levels=(), missing=0)
    column = data.values[:, 0]
    for changed in (np.exp(9 * column), np.where(column == column.max(), 1e9, column)):
        distorted = with_column(data, 0, changed)
        assert caught(CLEAN, distorted) == caught(CLEAN, data) != []
        assert caught(CLEAN, distorted, scaling="range") != caught(CLEAN, data, scaling="range")


def test_ranks_hold_for_every_kind_of_number():
    values = [-np.inf, -1e308, -1, -5e-324, -0.0, 0.0, 5e-324, 1, 1 + 2e-16, 1e308, np.nan, np.inf, 0.0]
    assert assert_agrees(line(values, [0, 1, 0] * 4 + [0]), scalings=["rank"], limits=[{"share": 1}])


@pytest.mark.parametrize(("name", "scored"), [(CLEAN, 100), (RELABEL, 100), (POSITIVE, 120)])
@pytest.mark.parametrize("share", [0, 0.29, 1])
def test_a_share_is_of_the_scored_rows_and_can_be_replayed(name, scored, share):
    data = with_column(mixed(8, rows=120, levels=(), missing=0), 3, np.arange(120) < 20)
    result = apply_filter(name, data, share=share)
    spared_pair = name == POSITIVE  # two rows that are nearest to each other tie
    assert 0 <= int(round(share * scored, 6)) - len(result.caught) <= spared_pair
    assert caught(name, data, threshold=result.threshold) == list(result.caught)


@pytest.mark.parametrize("levels", [(3, 3), (9,) * 7], ids=["duplicates", "ties"])
@pytest.mark.parametrize("name", [POSITIVE, CLEAN])
def test_of_equally_near_rows_the_first_is_named(name, levels):
    data = mixed(9, rows=2500, numeric=0, levels=levels, missing=0)
    *_, to_rivals = reference.decide(name, data, reference.similarities(data, "dice", "rank"), threshold=0)
    assert list(apply_filter(name, data, threshold=0).caught_by) == list(to_rivals.argmax(axis=1))


@pytest.mark.parametrize(
    ("name", "limit", "words"),
    [
        (CLEAN, {"threshold": 0.9}, "removed 80 of the 100 rows of 'v0'. Leave the threshold at auto"),
        (POSITIVE, {"threshold": 0.9}, "emptied the class 'v1'"),
        (RELABEL, {"share": 0.2}, "added 20 rows to the 10 real ones of 'v1'. A smaller share"),
        (RELABEL, {"share": 0.1}, ""),
        (CLEAN, {"share": 0.5}, ""),
    ],
)
def test_great_harm_gets_a_warning(name, limit, words, caplog):
    values = [*np.linspace(0, 0.1, 80) ** 2, *[1] * 20, *-np.arange(10) / 1e3]
    apply_filter(name, line(values, [0] * 100 + [1] * 10), scaling="range", **limit)
    assert words in caplog.text and bool(words) == bool(caplog.text)


def test_duplicates_that_blind_the_automatic_threshold_get_a_warning(caplog):
    data = mixed(7, missing=0)
    assert caught(CLEAN, data.take(np.tile(np.arange(len(data)), 2))) == []
    assert "give a share" in caplog.text


def test_conflicting_duplicates_push_the_threshold_past_one(caplog):
    caplog.set_level("INFO", "wekagen")
    result = apply_filter(CLEAN, line([0, 1] * 10, [1] * 4 + [0] * 16))
    assert result.threshold > 1
    assert len(result.data) == 20
    assert "changed nothing" in caplog.text


def test_a_threshold_that_empties_a_class_is_obeyed_with_a_warning(caplog):
    assert list(apply_filter(CLEAN, EXAMPLE, threshold=0).data.class_counts) == [0, 0, 3]
    assert "emptied the class 'a'" in caplog.text


@pytest.mark.parametrize(
    ("data", "minority", "why"),
    [(line([1, 1, np.nan], [0, 0, 1]), None, "varies"), (line([1, 2, 3], [0, 0, 1]), "v2", "has no rows")],
)
def test_nothing_to_compare_changes_nothing(data, minority, why, caplog):
    assert caught(POSITIVE, data, threshold=0, minority=minority) == []
    assert apply_filter(POSITIVE, data, minority=minority).threshold is None
    assert why in caplog.text


def test_a_range_that_overflows_is_scaled_like_any_other():
    data = line([-1.7e308, -1.69e308, 0, 1.7e308], [1, 0, 0, 0])
    assert caught(CLEAN, data, scaling="range", threshold=0.99) == [1]
