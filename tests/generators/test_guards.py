"""Each guard is tripped, and holds where it is a constraint."""

from dataclasses import replace

import numpy as np
import pytest

from wekagen.dataset import as_dataset
from wekagen.generators import Recipe, Target, assess, evolve, make, select, shape
from wekagen.generators.search import Judge, nearest_distances
from wekagen.generators.search._guards import Spacing, chance_ceiling, leaking_columns
from wekagen.generators.selection._select import Selector
from wekagen.generators.shaping._polish import Polisher

RECIPE = Recipe("linear", rows=200, attributes=6, overlap=0.4)
PLAIN = make(RECIPE)


def flags_of(data, spacing=None):
    return assess(data, Target.of("N1=min"), {}, seed=1, spacing=spacing).flags


def pushed(target, gap, edit_share=1.0):
    target = Target.of(target)
    with Judge(target, 100, anti_learning=True, progress=False) as judge:
        polisher = Polisher(PLAIN, judge.measure(PLAIN), judge, gap, edit_share)
        polisher.run(np.random.default_rng(1), 12_000)
    return polisher.data


def test_ordinary_data_trips_nothing():
    assert flags_of(PLAIN, Spacing.of(PLAIN)) == {}


def test_few_rows_and_small_classes_are_flagged():
    assert "few-rows" in flags_of(make(replace(RECIPE, rows=99)))
    assert "small-class" in flags_of(make(replace(RECIPE, minority=0.045)))


def test_selection_keeps_the_floors_and_the_balance():
    source = make(replace(RECIPE, rows=300, minority=0.1))
    for target in ("T2=max", "C2=max", "C2=min"):  # fewest rows; least and most minority
        data = select(source, target, evaluations=400).data
        assert len(data) >= 150
        assert abs(data.class_counts[0] - 0.1 * len(data)) <= 1 + 0.02 * len(data)
    selector, rank = Selector(source), np.argsort(np.argsort(source.y, kind="stable"))
    assert selector.violation(rank % 2 == 0) == 0
    assert selector.violation(rank % 3 == 0) > 0
    assert Selector(source, min_rows=60).violation(rank % 4 == 0) > 0  # in balance, but 8 minority rows


def test_selection_drops_duplicates():
    doubled = PLAIN.take(np.tile(np.arange(200), 2))
    assert nearest_distances(select(doubled, "N3=min", evaluations=60).data).min() > 0


def test_evolution_keeps_the_floors():
    data = evolve([PLAIN], "T2=max,C2=max", evaluations=60).data
    assert len(data) >= 100
    assert data.class_counts.min() >= 10


def test_the_gap_stops_near_duplicates():
    spacing = Spacing.of(PLAIN)
    assert "near-duplicates" in flags_of(pushed("N2=min", gap=0.0), spacing)
    guarded = pushed("N2=min", spacing.gap)
    assert "near-duplicates" not in flags_of(guarded, spacing)
    assert np.mean(nearest_distances(guarded) < spacing.gap) <= spacing.crowded


def test_tuning_real_data_respects_the_gap():
    assert not Spacing.of(PLAIN).excess(shape(PLAIN, "N2=min,ClsCoef=min", evaluations=80, edit_share=0).data)


def test_anti_learning_is_opt_in():
    held = shape(RECIPE, "N3=0.7", evaluations=40, edit_share=0.5)
    assert held.missed == ["N3"]
    assert held.achieved["N3"] <= chance_ceiling(held.data.class_counts) == pytest.approx(0.5707, abs=1e-4)
    assert "--anti-learning" in held.reasons[0]
    allowed = shape(RECIPE, "N3=0.7", evaluations=40, edit_share=0.5, anti_learning=True)
    assert allowed.hit
    assert "anti-learning" in allowed.flags


def test_moving_rows_alone_drifts_and_shaping_does_not():
    gamed = shape(RECIPE, "N1=0.1", tune=[], edit_share=1)
    honest = shape(RECIPE, "N1=0.1")
    assert gamed.hit
    assert honest.hit
    assert "drift" in gamed.flags
    assert abs(honest.drift["N1"]) < 0.06 < gamed.drift["N1"]


def test_the_edited_share_is_capped():
    changed = (pushed("N2=max", 0.0, edit_share=0.1).X != PLAIN.X).any(axis=1)
    assert changed.sum() == 20


def test_a_column_that_copies_the_label_is_flagged():
    leaky = as_dataset(np.column_stack([PLAIN.X, 3 * PLAIN.y + np.tanh(PLAIN.X[:, 0])]), PLAIN.y)
    assert leaking_columns(leaky) == ["x7"]
    assert "leak" in flags_of(leaky)


def test_a_contradiction_is_named():
    result = shape(RECIPE, "N1=0.1,N3=0.3", evaluations=15)
    assert not result.hit
    assert "N3 cannot be above N1" in result.reasons[0]
