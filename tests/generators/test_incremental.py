"""Incremental values against full recomputation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree

from wekagen.dataset import as_dataset
from wekagen.generators import Recipe, Target, make
from wekagen.generators.shaping._incremental import TRACKED, lift, settle, track, try_at
from wekagen.generators.shaping._moves import Mover
from wekagen.generators.shaping._polish import aim_at, anneal
from wekagen.measures import compute, gower_matrix


def values_of(state):
    """The tracked values, by trying a row where it is."""
    v = next(v for v in range(len(state.y)) if lift(state, v))
    state.point[:, 0] = state.columns[:, v]
    try_at(state, v)
    return dict(zip(TRACKED, state.values, strict=True))


@given(
    seed=st.integers(0, 10**6), rows=st.integers(6, 60), columns=st.integers(1, 6), classes=st.integers(2, 4)
)
def test_every_try_equals_a_full_recomputation(seed, rows, columns, classes):
    rng = np.random.default_rng(seed)
    X = np.vstack([np.zeros(columns), np.ones(columns), rng.random((rows - 2, columns))])  # a fixed range
    y = rng.permutation(np.r_[np.arange(classes), rng.integers(classes, size=rows - classes)])
    state = track(as_dataset(X, y))
    for v in rng.integers(2, rows, size=6):
        assert lift(state, v)
        for _ in range(2):
            tried = X.copy()
            tried[v] = state.point[:columns, 0] = rng.random(columns)
            nearest = try_at(state, v)
            assert nearest == pytest.approx(np.sort(np.abs(tried - tried[v]).sum(axis=1))[1])
            assert state.values == pytest.approx(
                list(compute(as_dataset(tried, y), TRACKED).values()), abs=1e-9
            )
            if rng.random() < 0.6:
                settle(state, v)
                X = tried


@given(seed=st.integers(0, 10**6), nominal=st.sampled_from([0, 0.4, 1]), classes=st.integers(2, 4))
def test_annealing_stays_exact_on_mixed_and_tied_data(seed, nominal, classes):
    data = make(Recipe(seed=seed, rows=80, attributes=5, classes=classes, nominal=nominal, tied=0.5))
    mover = Mover(data, gap=0.0, edit_share=1)
    mover.anneal(np.random.default_rng(seed), aim_at(Target.of("N2=max"), 80, 1.0), 400, heat=1.0, toll=0.0)
    moved, tracked = mover.dataset(), values_of(mover.state)
    assert moved.digest != data.digest
    for name, value in compute(moved, "F1,N2,N3").items():
        assert tracked[name] == pytest.approx(value, abs=1e-9)
    # With ties there are several spanning trees, all of one length.
    points = gower_matrix(moved)
    distances = np.minimum(np.abs(points[:, None] - points), 1).sum(axis=2)
    assert mover.state.tree.lengths.sum() == pytest.approx(minimum_spanning_tree(distances + 1).sum() - 79)


def test_the_search_cannot_exploit_ties():
    data = make(Recipe(rows=150, attributes=12, nominal=1))
    mover, goal = Mover(data, gap=0.0, edit_share=0.5), compute(data, "N1")["N1"] - 0.12
    anneal(np.random.default_rng(1), mover, aim_at(Target.of({"N1": goal}), 150, 1.0), 20_000)
    assert compute(mover.dataset(), "N1")["N1"] == pytest.approx(goal, abs=0.004)


def test_a_pile_of_duplicates_is_left_alone():
    state = track(as_dataset(np.r_[np.zeros(100), 1, 2][:, None], np.arange(102) % 2))
    assert not lift(state, 0)
    assert lift(state, 1)
