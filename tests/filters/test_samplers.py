"""`fit_resample`, and the samplers' place in scikit-learn and imbalanced-learn."""

import doctest

import numpy as np
import pandas as pd
import pytest
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.pipeline import Pipeline
from imblearn.utils import estimator_checks
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from tests.filters.samples import EXAMPLE, mixed
from wekagen import InputError, apply_filter, filters
from wekagen.filters import CleanBoundaryMinority, RelabelBoundaryMinority

X = np.array([[0], [1], [50], [99]], np.float32)


@pytest.mark.parametrize("name", filters.NAMES)
def test_imbalanced_learns_own_checks(name):
    """All that it yields for a sampler. Its separate check_param_validation cannot apply: that demands
    scikit-learn's wording, where ours is an InputError that offers the nearest name."""
    checks = list(estimator_checks.estimator_checks_generator(getattr(filters, name)()))
    assert len(checks) >= 17
    for sampler, check in checks:
        check(sampler)


def test_column_names_pass_through_a_pipeline_and_do_not_outlive_a_fit():
    clean = CleanBoundaryMinority()
    estimator_checks.check_dataframe_column_names_consistency("CleanBoundaryMinority", clean)
    pipeline = Pipeline([("filter", clean), ("scale", StandardScaler())])
    assert list(pipeline.fit(pd.DataFrame({"size": X[:, 0]}), [1, 0, 0, 0]).get_feature_names_out()) == [
        "size"
    ]
    assert list(clean.fit(X, [1, 0, 0, 0]).get_feature_names_out()) == ["x0"]


def test_balanced_bagging_filters_each_sample():
    data = mixed(1, rows=200, levels=(), missing=0, shares=(0.8, 0.2))
    bagging = BalancedBaggingClassifier(
        sampler=CleanBoundaryMinority(share=0.2), n_estimators=3, random_state=0
    )
    assert bagging.fit(data.X, data.y).score(data.X, data.y) > 0.8
    assert all(20 < len(member["sampler"].caught_indices_) < 40 for member in bagging.estimators_)


@pytest.mark.parametrize("name", filters.NAMES)
def test_docstring_example(name):
    sampler = getattr(filters, name)
    examples = doctest.DocTestParser().get_doctest(sampler.__doc__, {name: sampler}, name, None, 0)
    assert tuple(doctest.DocTestRunner().run(examples)) == (0, 1)


@pytest.mark.parametrize(
    ("rare", "common"),
    [(1, 0), (-1, 10), (0.5, 2.0), (True, False), ("auto", "x"), ("01", "1"), (b"a", b"b")],
)
@pytest.mark.parametrize("container", [np.array, list, pd.Series, pd.Categorical, pd.DataFrame])
def test_labels_keep_their_type_and_can_name_the_minority(rare, common, container):
    y = container([rare, common, common, common])
    for minority in (None, rare):
        rows, labels = RelabelBoundaryMinority(share=0.4, minority=minority).fit_resample(X, y)
        assert type(labels) is type(y)
        np.testing.assert_array_equal(labels, container([rare, rare, common, common]), strict=True)
        np.testing.assert_array_equal(rows, X, strict=True)
    assert np.ravel(y)[1] == common


def test_a_class_called_auto_is_not_the_default_minority():
    assert CleanBoundaryMinority().fit(X, ["auto", "auto", "auto", "bus"]).minority_ == "bus"


def test_a_tie_for_the_minority_does_not_depend_on_row_order():
    assert {CleanBoundaryMinority().fit(X, list(y)).minority_ for y in ("aabb", "bbaa")} == {"a"}


def test_frames_keep_categories_and_index():
    frame = EXAMPLE.to_frame().set_axis(list("aabbccddeeffgg"))
    before = frame.copy()
    features, y = frame.drop(columns="class"), frame["class"]
    clean = CleanBoundaryMinority(scaling="range")
    rows, labels = clean.fit_resample(features, y)
    assert list(clean.sample_indices_) == [i for i in range(14) if i not in (3, 11)]
    pd.testing.assert_frame_equal(rows, features.iloc[clean.sample_indices_])
    pd.testing.assert_series_equal(labels, y.iloc[clean.sample_indices_])
    assert (list(clean.caught_indices_), list(clean.caught_by_)) == ([3, 11], [0, 2])
    assert clean.scores_ == pytest.approx([0.994764, 0.993865], abs=1e-6)
    assert clean.counts_["b"] == {"before": 4, "removed": 1, "relabelled": 0, "after": 3}

    expected = frame.copy()
    expected.iloc[[3, 11], 2] = "rare"
    relabel = RelabelBoundaryMinority(scaling="range")
    pd.testing.assert_series_equal(relabel.fit_resample(features, y)[1], expected["class"])
    pd.testing.assert_frame_equal(relabel.fit_resample(frame), expected)
    assert list(relabel.relabelled_indices_) == [3, 11]
    pd.testing.assert_frame_equal(frame, before)


def test_a_dataset_gives_a_dataset():
    output = RelabelBoundaryMinority(scaling="range").fit_resample(EXAMPLE)
    assert list(np.flatnonzero(output.y != EXAMPLE.y)) == [3, 11]
    assert output.attributes == EXAMPLE.attributes


def test_sparse_matrices_stay_sparse():
    rows, _ = CleanBoundaryMinority(share=0.4).fit_resample(sparse.coo_array(X), [1, 0, 0, 0])
    np.testing.assert_array_equal(rows.toarray(), X[[0, 2, 3]])


@pytest.mark.parametrize(
    ("options", "y", "message"),
    [
        ({"similarity": "cosin"}, [1, 0, 0, 0], "Did you mean cosine"),
        ({"threshold": 1.5}, [1, 0, 0, 0], "from 0 to 1"),
        ({"threshold": np.nan}, [1, 0, 0, 0], "from 0 to 1"),
        ({"threshold": None}, [1, 0, 0, 0], "from 0 to 1"),
        ({"minority": 7}, [1, 0, 0, 0], "Choose from: 0, 1"),
        ({}, [0, 0, 0, 0], "only one class"),
        ({}, [0.1, 0.2, 0.3, 0.4], "needs a nominal one"),
        ({}, ["a", "b"], "one label for each row"),
    ],
)
def test_bad_input_is_explained(options, y, message):
    with pytest.raises(InputError, match=message):
        CleanBoundaryMinority(**options).fit_resample(X, y)


def test_grid_search_in_two_processes_matches_one():
    data = mixed(1, rows=200, levels=(), missing=0, shares=(0.8, 0.2))
    steps = [("filter", CleanBoundaryMinority()), ("tree", DecisionTreeClassifier(random_state=0))]
    grid = {"filter__threshold": ["auto", 0.995, 1]}
    search = GridSearchCV(Pipeline(steps), grid, cv=3, scoring="balanced_accuracy", error_score="raise")
    serial, parallel = (
        clone(search).set_params(n_jobs=jobs).fit(data.X, data.y).cv_results_["mean_test_score"]
        for jobs in (1, 2)
    )
    assert list(serial) == list(parallel)
    assert len(set(serial)) == 3


def test_notebook_display_escapes_labels():
    frame = pd.DataFrame({"x": X[:, 0], "<i>": ["<b>", "a", "a", "a"]})
    html = apply_filter("CleanBoundaryMinority", frame)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert "<i>" not in html
