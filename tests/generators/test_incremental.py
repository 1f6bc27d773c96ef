"""Incremental values against full recomputation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree

import wekagen
from wekagen.dataset import as_dataset
from wekagen.generators import Recipe, Target, make, shape
from wekagen.generators.shaping._moves import Mover
from wekagen.generators.shaping.incremental import (
    ESTIMATED,
    TRACKED,
    calibrate,
    lift,
    settle,
    track,
    trackable,
    try_at,
)
from wekagen.measures import compute, gower_matrix

EXACT = [name for name in TRACKED if name not in ("L2", *ESTIMATED)]


def tracked(tracker, names):
    return {name: tracker.values[TRACKED.index(name)] for name in names}


@given(
    seed=st.integers(0, 10**6), rows=st.integers(6, 60), columns=st.integers(1, 6), classes=st.integers(2, 4)
)
def test_every_try_equals_a_full_recomputation(seed, rows, columns, classes):
    rng = np.random.default_rng(seed)
    X = np.vstack([np.zeros(columns), np.ones(columns), rng.random((rows - 2, columns))])  # a fixed range
    y = rng.permutation(np.r_[np.arange(classes), rng.integers(classes, size=rows - classes)])
    tracker = track(as_dataset(X, y), EXACT)
    for v in rng.integers(2, rows, size=6):
        assert lift(tracker, v)
        for _ in range(2):
            tried = X.copy()
            tried[v] = tracker.point[:columns, 0] = rng.random(columns)
            nearest = try_at(tracker, v)
            assert nearest == pytest.approx(np.sort(np.abs(tried - tried[v]).sum(axis=1))[1])
            expected = dict(compute(as_dataset(tried, y), EXACT))
            assert tracked(tracker, EXACT) == pytest.approx(expected, abs=1e-9)
            if rng.random() < 0.6:
                settle(tracker, v)
                X = tried


@given(seed=st.integers(0, 10**6), nominal=st.sampled_from([0, 0.4, 1]), classes=st.integers(2, 4))
def test_moves_stay_exact_on_mixed_and_tied_data(seed, nominal, classes):
    options = {"classes": classes, "nominal": nominal, "tied": 0.5, "separation": seed % 3}
    data = make(Recipe(seed=seed, rows=80, attributes=5, **options))
    mover = Mover(data, compute(data, EXACT), gap=0.0, edit_share=1)
    mover.tracker.corrections[:] = 0
    aim = mover.aim_at(Target.of("N2=max"), ceiling=1.0, close=0.0)
    mover.anneal(np.random.default_rng(seed), aim, 400, heat=1.0, toll=0.0)
    moved, names = mover.dataset(), ["F1", "F3", "N2", "N3"] + ["F4"] * (not nominal)
    assert moved.digest != data.digest
    assert not calibrate(mover.tracker, compute(moved, names))
    # With ties there are several spanning trees, all of one length.
    points = gower_matrix(moved)
    distances = np.minimum(np.abs(points[:, None] - points), 1).sum(axis=2)
    assert mover.tracker.tree.lengths.sum() == pytest.approx(minimum_spanning_tree(distances + 1).sum() - 79)


def by_moves_alone(data, name, change):
    """The miss that is left of a `change` in one measure, with no knob turned."""
    goal = compute(data, name)[name] + change
    return abs(shape(data, {name: goal}, tune=[], edit_share=0.5, evaluations=60).achieved[name] - goal)


@pytest.mark.parametrize(("name", "change"), [("L2", -0.05), ("L2", 0.05), ("F3", -0.1), ("F4", -0.1)])
@pytest.mark.parametrize("classes", [2, 3])
def test_moves_alone_reach_the_measures_of_pairs_of_classes(name, change, classes):
    data = make(Recipe(rows=120, attributes=5, classes=classes, nominal=0.2, overlap=0.5))
    assert by_moves_alone(data, name, change) < 0.005


@pytest.mark.parametrize("name", ESTIMATED)
@pytest.mark.parametrize("change", [-0.05, 0.05])
def test_moves_alone_reach_the_estimated_measures(name, change):
    data = make(Recipe(rows=150, attributes=6, classes=3, nominal=0.2, missing=0.02, overlap=0.4))
    assert by_moves_alone(data, name, change) < 0.007


def test_the_search_cannot_exploit_ties():
    assert by_moves_alone(make(Recipe(rows=150, attributes=12, nominal=1)), "N1", -0.12) < 0.004


@pytest.mark.parametrize(
    ("options", "target"),
    [
        ({"attributes": 10}, {"N1": 0.4, "N3": 0.25}),
        ({"attributes": 6, "levels": 3, "missing": 0.05}, {"N1": 0.3, "N3": 0.2}),  # with many duplicates
    ],
)
def test_targets_on_nominal_data_are_hit_in_any_row_order(options, target):
    result = shape(Recipe(rows=200, nominal=1, **options), target, evaluations=60)
    shuffled = result.data.take(np.random.default_rng(0).permutation(200))
    assert dict(wekagen.measure(shuffled, measures=list(target))) == pytest.approx(target, abs=0.004)


def test_a_pile_of_duplicates_is_left_alone():
    tracker = track(as_dataset(np.r_[np.zeros(100), 1, 2][:, None], np.arange(102) % 2), ["N1"])
    assert not lift(tracker, 0)
    assert lift(tracker, 1)


def test_pairs_of_many_classes_are_left_to_full_evaluations():
    data = make(Recipe(rows=220, attributes=4, classes=11))
    assert trackable(data, ["F3", "L2", "N3", "LSC"]) == ["N3"]
    assert shape(data, {"F3": compute(data, "F3")["F3"] + 0.02}, evaluations=30).hit
