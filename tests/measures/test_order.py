"""Outside the dcol group, a measure is a function of the data set, and ties favour no class."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import wekagen
from tests.measures import plain
from tests.measures.plain import classes, dataset, sample
from wekagen.measures import compute, resolve
from wekagen.measures._canonical import canonical

ORDER_FREE = resolve("default,minority,meta,landmark")


def shuffled(data, seed, *, rename):
    """The same data with rows and labels in another order. With `rename`, the labels also swap names."""
    random = np.random.default_rng(seed)
    values, attributes = data.values[random.permutation(len(data))], list(data.attributes)
    for j, attribute in enumerate(attributes):
        if attribute.labels:
            codes, known = random.permutation(len(attribute.labels)), ~np.isnan(values[:, j])
            values[known, j] = codes[values[known, j].astype(int)]
            if not rename:
                attributes[j] = replace(attribute, labels=tuple(np.array(attribute.labels)[codes.argsort()]))
    return replace(data, values=values, attributes=tuple(attributes))


def factorial(rule, *sizes):
    X = np.array(list(itertools.product(*map(range, sizes))))
    return dataset(X, rule(*X.T) * 1, range(len(sizes)))


TIED = {
    "whole numbers": sample(0, whole=True, attributes=3),
    "nominal, three classes": sample(1, nominal=range(5), classes=3),
    "mixed, with gaps": sample(2, nominal=(1, 3), missing=0.1, whole=True),
    "piles of copies": sample(3, attributes=2, nominal=(0, 1)),
    "symmetric": factorial(lambda a, b, c, d: (a == b) | (d == 0), 3, 3, 2, 4),
}


@pytest.mark.parametrize("rename", [False, True])
@pytest.mark.parametrize("kind", TIED)
def test_no_value_depends_on_the_order_of_rows_or_labels(kind, rename):
    expected = compute(TIED[kind], ORDER_FREE, per_class=True)
    got = compute(shuffled(TIED[kind], 1, rename=rename), ORDER_FREE, per_class=True)
    assert dict(got) == dict(expected)
    assert rename or got.per_class == expected.per_class


@settings(max_examples=60)
@given(st.data())
def test_any_small_table_measures_the_same_when_shuffled(draw):
    shape = draw.draw(st.integers(2, 16)), draw.draw(st.integers(1, 3))
    X = draw.draw(arrays(float, shape, elements=st.sampled_from([0, 1, 2, np.nan]), fill=st.nothing()))
    y = draw.draw(arrays(int, len(X), elements=st.integers(0, 2), fill=st.nothing()))
    y[:2], X[0] = (0, 1), 2
    data = dataset(X, y, draw.draw(st.sampled_from([(), (0,), range(3)])))
    other = shuffled(data, draw.draw(st.integers(0, 99)), rename=draw.draw(st.booleans()))
    assert dict(compute(other, "default,minority")) == dict(compute(data, "default,minority"))


def test_the_canonical_form_holds_the_same_rows():
    def rows(data):
        return sorted(map(str, data.to_frame().to_numpy().tolist()))

    assert rows(canonical(TIED["mixed, with gaps"])) == rows(TIED["mixed, with gaps"])


def test_hundreds_of_interchangeable_labels():
    data = dataset(np.arange(400)[:, None] // 2, (np.arange(400) % 4 == 0) * 1, (0,))
    assert np.array_equal(canonical(shuffled(data, 0, rename=False)).values, canonical(data).values)


def test_n3_counts_a_tie_as_its_expected_error():
    got = compute(classes([0, 0, 0], [0, 5, 6]), "N3", per_class=True)
    assert got.per_class["N3"] == pytest.approx({"c0": 1 / 3, "c1": 1 / 3})


def test_n1_is_exact_where_only_copies_tie():
    data = classes([0, 0, 1, 7], [0, 3, 3])
    D = plain.gower(data)
    orders = map(list, itertools.permutations(range(7)))
    expected = np.mean([plain.border(D[np.ix_(order, order)], data.y[order]).mean() for order in orders])
    assert compute(data, "N1")["N1"] == pytest.approx(expected)


@pytest.mark.parametrize("kind", TIED)
def test_n1_is_near_its_mean_over_random_orders(kind):
    data = TIED[kind].take(np.arange(0, len(TIED[kind]), 2))
    assert compute(data, "N1")["N1"] == pytest.approx(plain.border_chances(data, 250).mean(), abs=0.015)


def test_n1_takes_one_tree_where_too_many_edges_tie(monkeypatch):
    monkeypatch.setattr("wekagen.measures._border._MOST_EDGES", 10)
    data = canonical(TIED["symmetric"])
    assert compute(data, "N1")["N1"] == plain.border(plain.gower(data), data.y).mean()


def test_equally_small_classes_share_the_minority_measures():
    got = compute(classes([0, 1], [1.2, 5], [5.1, 9, 10]), "N2,N2.minority", per_class=True)
    assert got["N2.minority"] == (got.per_class["N2"]["c0"] + got.per_class["N2"]["c1"]) / 2


@pytest.mark.parametrize("order", list(itertools.permutations(["oak", "elm", "ash"])))
def test_any_value_of_any_attribute_can_part_the_classes(order, tmp_path):
    rows = [f"{age},{tree},{tree == 'oak'}" for tree in (*order, "oak") for age in ("young", "old")]
    (tmp_path / "trees.csv").write_text("\n".join(["age,tree,class", *rows]))
    got = wekagen.measure(tmp_path / "trees.csv", measures="F1,F2,F3,F4")
    assert dict(got) == {"F1": 0, "F2": 0, "F3": 0, "F4": 0}
