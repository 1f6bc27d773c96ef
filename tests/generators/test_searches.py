"""Shaping, selection and evolution."""

import math
import random

import numpy as np
import pytest

import wekagen
from wekagen.generators import Recipe, Target, evolve, make, select, shape
from wekagen.generators.evolution._genetic import genetic_search, roulette, scored
from wekagen.generators.evolution._operators import crossed, mutated, naive, with_columns, with_rows
from wekagen.measures import Measure, compute

MIXED = Recipe("rules", rows=240, attributes=8, classes=3, nominal=0.25, count_valued=0.3, missing=0.03)
PLAIN = make(Recipe(rows=240, attributes=5))


def table(rng, first=9, second=5, columns=4):
    return rng.random((first, columns)), 1 + rng.random((second, columns))


@pytest.mark.parametrize(
    "target", [{"N1": 0.15}, {"N1": 0.6}, {"F1": 0.9, "N1": 0.2, "N3": 0.1}, {"N2": 0.3}]
)
def test_shape_hits_and_reports_what_measure_gives(target):
    result = shape(Recipe(rows=200, attributes=12), target)
    assert result.hit
    assert result.achieved == pytest.approx(target, abs=0.003)
    assert result.achieved == dict(wekagen.measure(result.data, measures=list(target)))


@pytest.mark.parametrize("source", [MIXED, make(MIXED)], ids=["recipe", "data"])
def test_shape_keeps_the_meta_parameters(source):
    start, result = make(MIXED), shape(source, "N1=0.25,N3=0.13")
    assert result.hit
    assert result.data.features == start.features
    assert result.data.class_counts.tolist() == start.class_counts.tolist()
    np.testing.assert_array_equal(np.isnan(result.data.X), np.isnan(start.X))
    whole = np.nansum(start.X % 1, axis=0) == 0
    assert whole.sum() == 4
    assert np.nansum(result.data.X[:, whole] % 1) == 0


def test_real_data_that_is_on_target_stays_as_it_is():
    data = make(MIXED)
    assert shape(data, dict(compute(data, "N1,F1"))).data.digest == data.digest


def test_quick_shaping_gives_a_plain_recipe():
    recipe = Recipe(rows=200)
    result = shape(recipe, "N1=0.1", quick=True)
    assert result.achieved["N1"] == pytest.approx(0.1, abs=0.02)
    assert make(Recipe(rows=200, **result.data.provenance["knobs"])).digest == result.data.digest
    assert "--target" not in result.data.provenance["command"]


def test_saturation_reaches_the_range_measures():
    result = shape(PLAIN, "F3=0.99,F4=0.97", tune=["saturation"], evaluations=60, edit_share=0)
    assert compute(PLAIN, "F4")["F4"] < 0.9
    assert result.hit


def test_a_number_comes_before_min_and_max():
    result = shape(Recipe(rows=200), "N1=0.3,F1=min", evaluations=80)
    assert result.hit
    assert result.achieved["F1"] < 0.5


@pytest.mark.parametrize("search", [shape, select, lambda data, *a, **k: evolve([data], *a, **k)])
def test_any_measure_is_a_target_and_seeds_repeat(search):
    def gap(work):
        return abs(np.diff(work.class_means(work.data.X[:, 0]))[0])

    own = Measure("gap", "gap between the class means of the first attribute", gap, high=math.inf)
    goal = compute(PLAIN, own)["gap"] + 0.1
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    first, again, other = (search(PLAIN, {own: goal}, evaluations=300, seed=seed) for seed in (1, 1, 2))
    assert first.hit
    assert first.data.digest == again.data.digest != other.data.digest
    assert before == (random.getstate(), np.random.get_state()[1].tolist())  # noqa: NPY002


def test_selected_rows_are_rows_of_the_source():
    source = make(MIXED)
    result = select(source, "N1=min,F1=max", evaluations=400, rows=120, minority=0.25)
    np.testing.assert_array_equal(result.data.values, source.values[result.data.provenance["source_rows"]])
    assert sorted(result.data.class_counts) == [30, 40, 50]
    assert result.achieved["N1"] < compute(source, "N1")["N1"]


def test_evolution_holds_the_sizes_given():
    result = evolve(None, "N1=0.3", evaluations=200, rows=120, attributes=5, minority=0.25)
    assert result.hit
    assert result.data.X.shape == (120, 5)
    assert sorted(result.data.class_counts) == [30, 90]


def test_new_rows_are_patched_from_rows_of_their_class():
    rng = np.random.default_rng(1)
    block = np.arange(6.0)[:, None] + np.zeros(10)  # a cell names its row
    grown = with_rows(rng, block + np.arange(10) / 100, 300)
    np.testing.assert_allclose(grown % 1, np.tile(np.arange(10) / 100, (300, 1)))
    whole_copies = np.mean(np.ptp(grown[6:].astype(int), axis=1) == 0)
    assert 0.1 < whole_copies < 0.35  # one in ten takes all columns at once; others redraw the same row
    assert set(with_rows(rng, block, 3)[:, 0]) < set(block[:, 0])


def test_adding_columns_keeps_the_old_ones():
    rng = np.random.default_rng(1)
    before = table(rng)
    after = with_columns(rng, before, 3000)
    np.testing.assert_array_equal(np.vstack(after)[:, :4], np.vstack(before))
    copies_of_class = np.mean((after[0] == -1).all(axis=0) & (after[1] == 1).all(axis=0))
    assert 0.08 < copies_of_class < 0.14  # the class leaf, and copies of such columns


def test_mutation_changes_rows_or_columns_within_the_papers_bounds():
    rng = np.random.default_rng(1)
    shapes = np.array(
        [(len(a), len(b), a.shape[1]) for a, b in (mutated(rng, table(rng)) for _ in range(300))]
    )
    assert np.array_equal(shapes[:, 0] != 9, shapes[:, 2] == 4)
    assert np.mean(shapes[:, 2] == 4) == pytest.approx(0.5, abs=0.1)
    assert shapes.min(axis=0).tolist() == [4, 2, 2]


def test_crossover_deals_out_every_column_and_keeps_classes_apart():
    rng = np.random.default_rng(1)
    for _ in range(20):
        one, two = crossed(rng, table(rng), table(rng, 20, 30, 3))
        assert one[0].shape[1] + two[0].shape[1] == 7
        assert 9 <= len(one[0]) == len(two[0]) <= 30
        assert all(np.ptp(block // 1, axis=0).max() == 0 for block in (*one, *two))


def test_roulette_odds():
    rng = np.random.default_rng(1)
    drawn = roulette(rng, scored(range(5), [[1.0], [3.0], [4.0], [math.nan], None]), 4000)
    assert np.bincount(drawn, minlength=5) / 4000 == pytest.approx([0.75, 0.25, 0, 0, 0], abs=0.03)
    assert set(roulette(rng, scored(range(2), [[1.0], [1.0]]), 50)) == {0, 1}


def two_misses(candidate, bound=math.inf):
    with np.errstate(all="ignore"):
        return np.array([candidate[0].std() - 2, candidate[1].mean() + 1])


def searched(setting, misses):
    rng = np.random.default_rng(1)
    tables = [table(rng) for _ in range(40)]
    return genetic_search(rng, scored(tables, map(two_misses, tables)), misses, 601, setting=setting).error


def test_genetic_search_beats_naive():
    rng = np.random.default_rng(1)
    baseline = np.nanmin([math.hypot(*two_misses(naive(rng))) for _ in range(60)])
    assert searched("focused", two_misses) < searched("paper", two_misses) < baseline


def test_the_budget_is_exact_and_the_bound_changes_nothing():
    skipped = []

    def bounded(candidate, bound):
        skipped.append(math.hypot(*two_misses(candidate)) > bound)
        return None if skipped[-1] else two_misses(candidate)

    assert searched("paper", bounded) == searched("paper", two_misses)
    assert len(skipped) == 601
    assert any(skipped)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("N1", "must be a number, min or max"),
        ("N1=1.5", "ranges over 0 to 1"),
        ("N1=nan", "must be a number"),
        ("N11=0.2", "Did you mean N1"),
        ("N1=0.2,n1=0.3", "two targets"),
        ("default=0.2", "group"),
        ({}, "such as"),
        (0.3, "such as"),
    ],
)
def test_bad_targets(target, message):
    with pytest.raises(wekagen.InputError, match=message):
        Target.of(target)
