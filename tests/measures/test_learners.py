"""The meta-features and landmarkers against Weka, pandas and scikit-learn."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

from tests.measures.plain import dataset, sample
from wekagen import Attribute, bridge
from wekagen.measures import compute
from wekagen.measures._canonical import canonical

WEKA = {
    "tree": "trees.J48",
    "linear": "functions.SMO",
    "bayes": "bayes.NaiveBayes",
    "forest": "trees.RandomForest",
}


def weka_scores(classifier, data, folds):
    instances = bridge.to_instances(data)
    evaluation = bridge.java("weka.classifiers.Evaluation")(instances)
    model = bridge.java(f"weka.classifiers.{classifier}")()
    evaluation.crossValidateModel(model, instances, folds, bridge.java("java.util.Random")(1))
    return evaluation.pctCorrect() / 100, np.mean([evaluation.recall(k) for k in range(len(data.classes))])


@pytest.mark.parametrize(
    "kind", [{"nominal": (0, 3), "missing": 0.02}, {"classes": 5}], ids=["mixed", "five classes"]
)
@pytest.mark.parametrize("name", WEKA)
def test_landmarkers_are_near_weka(name, kind):
    data = sample(3, rows=700, **kind)
    got = compute(data, f"landmark.{name},landmark.{name}.balanced")
    assert list(got.values()) == pytest.approx(weka_scores(WEKA[name], data, 10), abs=0.04)


def test_the_nearest_neighbour_is_ibk():
    data = sample(4, rows=150, classes=3, nominal=(1,), missing=0.1)
    X = data.X.copy()
    X[:4, [0, 2, 3, 4]] = [[-6], [-6], [6], [6]]  # so that leaving a row out changes no range
    data = dataset(X, data.y, (1,))
    got = compute(data, "landmark.nn,landmark.nn.balanced")
    assert list(got.values()) == pytest.approx(weka_scores("lazy.IBk", data, len(data)))


@pytest.mark.parametrize("classes", [2, 6])
def test_no_landmarker_learns_random_labels(classes):
    X = sample(0, rows=900, nominal=(2,)).X
    y = np.random.default_rng(1).permutation(900) % classes
    for name, value in compute(dataset(X, y, (2,)), "landmark").items():
        assert value == pytest.approx(1 / classes, abs=0.06), name


def test_landmarkers_differ_where_their_classifiers_do():
    X = np.random.default_rng(0).uniform(-1, 1, (600, 2))
    crossed = compute(dataset(X, (X[:, 0] * X[:, 1] > 0) * 1), "landmark")
    assert max(crossed[f"landmark.{name}"] for name in ("stump", "linear", "bayes")) < 0.7
    assert min(crossed["landmark.nn"], crossed["landmark.forest"]) > 0.93
    assert compute(dataset(X, (X[:, 1] > 0.3) * 1), "landmark.stump")["landmark.stump"] > 0.98


def test_trees_take_a_nominal_attribute_with_more_values_than_bins():
    codes = np.append(np.arange(400), 400 + np.arange(1200) % 30)
    assert compute(dataset(codes[:, None], codes % 2, (0,)), "landmark.tree")["landmark.tree"] > 0.85


@pytest.mark.parametrize("missing", [0, 0.1])
def test_statistics_skip_missing_cells_and_constant_columns(missing):
    data = canonical(sample(0, nominal=(1,), missing=missing))
    got = compute(dataset(np.column_stack([data.X, np.ones(len(data))]), data.y, (1,)), "meta")
    expected = {
        "correlation": pd.DataFrame(data.X).corr().to_numpy()[np.triu_indices(5, 1)].mean(),
        "skewness": stats.skew(data.X, nan_policy="omit").mean(),
        "kurtosis": stats.kurtosis(data.X, nan_policy="omit").mean(),
        "deviation": np.nanstd(data.X, axis=0).sum() / 6,
        "variance": np.nanvar(data.X, axis=0).sum() / 6,
    }
    assert {name: got[f"meta.{name}"] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("whole", [False, True])
def test_information_follows_wekas_discretisation(whole):
    data = sample(5, rows=600, classes=3, nominal=(2,), missing=0.05, whole=whole)
    instances, discretize = (
        bridge.to_instances(data),
        bridge.java("weka.filters.supervised.attribute.Discretize")(),
    )
    discretize.setUseBetterEncoding(True)
    discretize.setInputFormat(instances)
    X = bridge.from_instances(bridge.java("weka.filters.Filter").useFilter(instances, discretize)).X
    known = [(column[column >= 0].astype(int), data.y[column >= 0]) for column in X.T]
    gains = [mutual_info_score(*pair) / math.log(2) for pair in known]
    entropy = np.mean([stats.entropy(np.bincount(bins), base=2) for bins, _ in known])
    got = compute(data, "meta.SI5,meta.SI6,meta.SI7")
    assert list(got.values()) == pytest.approx([entropy, np.mean(gains), max(gains)])


def test_the_tree_shape_is_j48s_whatever_the_names():
    data = sample(6, rows=300, classes=3, nominal=(0,))
    tree = bridge.java("weka.classifiers.trees.J48")()
    tree.buildClassifier(bridge.to_instances(data))
    awkward = replace(
        data, attributes=(Attribute('"\nN0->N9', "nominal", ("N1->N2", "]", '"')), *data.attributes[1:])
    )
    shape = bridge.j48_shape(awkward)
    lines = [line for line in str(tree).splitlines() if line.lstrip("| ").startswith("x")]
    assert sorted(shape.leaf_depths) == sorted(line.count("|") + 1 for line in lines if ":" in line)
    assert len(shape.split_depths) == tree.measureTreeSize() - tree.measureNumLeaves() > 3
    assert set(shape.split_columns) == {int(line.lstrip("| ")[1]) for line in lines}


def test_the_trees_do_not_learn_the_class_from_gaps():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(400, 4)), np.arange(400) % 2
    X[random.random(400) < 0.9 * y, 0] = np.nan
    data = dataset(X, y)
    assert weka_scores("trees.J48", data, 10)[0] < 0.6
    assert max(compute(data, "landmark.tree,landmark.forest").values()) < 0.6


def test_the_tree_is_near_j48_where_its_first_split_is_often_unknown():
    X = np.random.default_rng(0).random((600, 2))
    y = X[:, 1] > np.where(X[:, 0] > 0.5, 0.1, 0.9)
    X[::3, 0] = np.nan
    data = dataset(X, y * 1)
    assert compute(data, "landmark.tree")["landmark.tree"] == pytest.approx(
        weka_scores("trees.J48", data, 10)[0], abs=0.04
    )
