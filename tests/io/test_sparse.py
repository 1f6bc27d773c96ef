import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import wekagen
from wekagen import InputError, bridge, io
from wekagen.dataset import as_dataset

MIXED = (
    "@relation r\n@attribute a numeric\n@attribute class {p,n}\n@attribute b {u,v}\n@data\n"
    "{0 0.30000000000000004,1 n}\n1.5,p,u\n{}\n{0 ?,1 ?}\n{0 Infinity,2 v},{2}\n"
)
CELLS = st.sampled_from([0, 0, 0, 1, -2.5, np.nan])


@pytest.fixture
def mixed(tmp_path):
    (tmp_path / "mixed.arff").write_text(MIXED)
    return wekagen.read(tmp_path / "mixed.arff")


def test_weka_gets_each_row_as_the_file_had_it(mixed):
    own = bridge.java("weka.core.Instances")(bridge.java("java.io.StringReader")(MIXED))
    order = [4, 1, 0, 0]
    assert list(map(str, bridge.to_instances(mixed.take(order)))) == [str(own.get(i)) for i in order]


def test_writing_keeps_the_rows_sparse(mixed, tmp_path):
    wekagen.write(mixed, tmp_path / "out.arff")
    assert (tmp_path / "out.arff").read_text().partition("@data")[2] == MIXED.partition("@data")[2]


def test_the_usable_part_is_sparse_and_knows_its_rows(mixed):
    data = mixed.usable()
    assert data.is_sparse
    np.testing.assert_array_equal(data.X, [[0.1 + 0.2, 0], [1.5, 0], [0, 0], [np.nan, 1]])
    assert data.row_numbers.tolist() == [0, 1, 2, 4]
    assert data.take([3, 0]).usable().row_numbers.tolist() == [4, 0]


def test_only_new_values_make_it_dense(mixed):
    assert replace(mixed, name="other").digest == mixed.digest
    dense = replace(mixed, values=mixed.values.copy())
    assert not dense.is_sparse and dense.digest != mixed.digest
    assert replace(dense, values=dense.values[:2], weights=np.ones(2)).row_numbers.tolist() == [0, 1]
    with pytest.raises(ValueError, match="read-only"):
        mixed.values[0, 0] = 1


@given(arrays(float, (6, 4), elements=CELLS), arrays(float, 6, elements=CELLS), st.permutations(range(5)))
def test_sparse_steps_match_dense_ones(X, column, order):
    y = np.arange(6) % 2
    rows = [5, 0, 0, 3]
    thin, full = (
        data.with_column(2, column).select(order).take(rows)
        for data in (as_dataset(sparse.coo_array(X), y), as_dataset(X, y))
    )
    np.testing.assert_array_equal(thin.values, full.values)
    np.testing.assert_array_equal(thin.sparse_X.toarray(), full.X)
    assert bridge.from_instances(bridge.to_instances(thin)).digest == thin.digest


def test_memory_goes_with_the_cells_that_are_not_zero(tmp_path):
    rows, width = 30_000, 4_000
    X = sparse.csr_array((np.ones(rows), (np.arange(rows), np.arange(rows) % width)))
    wekagen.write(as_dataset(X, np.arange(rows) % 2), tmp_path / "wide.arff")
    tracemalloc.start()
    data = io.load(tmp_path / "wide.arff").take(np.arange(1, rows))
    again = pickle.loads(pickle.dumps(data))
    assert (again.digest, again.sparse_X.nnz, again.class_counts.sum()) == (data.digest, rows - 1, rows - 1)
    with pytest.raises(InputError, match="limit of 100,000,000"):
        _ = data.X
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    with pytest.raises(InputError, match="cells of the sparse table"):
        wekagen.measure(data, measures="C1")


def test_a_forest_scores_as_in_weka_itself(tmp_path):
    X = sparse.csr_array(np.random.default_rng(0).normal(size=(40, 5)).clip(0))
    wekagen.write(as_dataset(X, np.arange(40) % 2), tmp_path / "t.arff")
    own = bridge.java("weka.core.Instances")(
        bridge.java("java.io.StringReader")((tmp_path / "t.arff").read_text())
    )
    own.setClassIndex(5)
    chances = []
    for instances in (own, bridge.to_instances(io.load(tmp_path / "t.arff"))):
        forest = bridge.java("weka.classifiers.trees.RandomForest")()
        forest.buildClassifier(instances)
        chances.append([list(forest.distributionForInstance(row)) for row in instances])
    assert chances[0] == chances[1]
