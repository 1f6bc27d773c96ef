"""scikit-learn estimators as learners."""

import json
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import partial, update_wrapper

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

import wekagen
from wekagen import InputError, bridge
from wekagen.dataset import as_dataset
from wekagen.digests import describe_object
from wekagen.learners import Answers, Learner, LearnerCard, _kinds
from wekagen.learners._encoding import encode
from wekagen.learners._estimator import _takes_missing

RAW_IBK = 'IBk -A "weka.core.neighboursearch.LinearNNSearch -A \\"weka.core.EuclideanDistance -D\\""'


@pytest.fixture(scope="module")
def numbers():
    rng = np.random.default_rng(0)
    y = rng.choice(["b", "a", "c"], 150, p=[0.5, 0.3, 0.2])
    return as_dataset(
        rng.normal(size=(150, 4)) * [1, 3, 0.5, 2] + 2 * (y[:, None] == ["a", "b", "c", "a"]), y
    )


def labels(results):
    return [row["predicted"] for row in results.predictions]


def test_the_nearest_neighbour_equals_ibk_also_behind_a_filter(numbers):
    filters = ["SpreadSubsample -M 1", "weka.filters.unsupervised.attribute.Standardize"]
    ours, wekas = (
        wekagen.evaluate(numbers, one, filters=filters) for one in (KNeighborsClassifier(1), RAW_IBK)
    )
    assert labels(ours) == labels(wekas) and len({row["accuracy"] for row in ours}) == 3
    assert ours[0]["classifier"] == "python:sklearn.neighbors.KNeighborsClassifier(n_neighbors=1)"


def test_a_pipeline_gets_wekas_folds_and_margins_rank_its_rows(numbers):
    two = numbers.take(numbers.y < 2)
    pipeline, folds = make_pipeline(StandardScaler(), SVC(C=3)), list(bridge.each_fold(two, 10, 1))
    results = wekagen.evaluate(two, pipeline)
    assert labels(results) == [
        two.classes[code] for code in cross_val_predict(pipeline, two.X, two.y, cv=folds)
    ]
    assert results[0]["auc"] == pytest.approx(
        cross_val_score(pipeline, two.X, two.y, cv=folds, scoring="roc_auc").mean()
    )


def test_a_random_estimator_repeats_and_settings_may_name_labels(numbers):
    panel = [RandomForestClassifier(3), DummyClassifier(strategy="constant", constant="c")]
    panel.append(LogisticRegression(class_weight={"a": 1, "b": 1, "c": 1e4}))
    first, second = (wekagen.evaluate(numbers, panel, jobs=jobs) for jobs in (1, 2))
    assert first.predictions == second.predictions
    assert [row["recall"] for row in first[1:]] == [1, 1] and first[0]["positive"] == "c"


def test_labels_reach_settings_inside_a_search_and_a_plain_classifier_gets_numbers(numbers):
    class Counting(ClassifierMixin, BaseEstimator):
        def __init__(self, steps=100):
            self.steps = steps

        def fit(self, X, y):
            self.commonest_ = np.bincount(y).argmax()
            return self

        def predict(self, X):
            return np.full(len(X), self.commonest_)

    y = np.where(numbers.y == numbers.minority, 1, 2)
    search = GridSearchCV(LogisticRegression(), {"class_weight": [{1: 1e4}]}, cv=2)
    assert wekagen.evaluate((numbers.X, y), search, folds=2)[0]["recall"] > 0.95
    results = wekagen.evaluate(numbers, Counting())
    assert (
        set(labels(results)) == {"b"} and results[0]["auc"] is results.predictions[0]["confidence.b"] is None
    )


def test_only_margins_by_class_give_an_auc(numbers, study):
    by_pairs = make_pipeline(StandardScaler(), SVC(decision_function_shape="ovo"))
    assert wekagen.evaluate(numbers, by_pairs, folds=2)[0]["auc"] is None
    with pytest.raises(InputError, match="neither predict_proba nor decision_function"):
        study(threshold_classifier(0), data=numbers, metric="auc")


def test_an_estimators_warning_is_passed_on(numbers, study, caplog):
    for _ in range(2):  # the second time, from the store
        assert "ConvergenceWarning" in str(study(LogisticRegression(max_iter=1), data=numbers, folds=2)[0])
    assert caplog.text.count("ConvergenceWarning") == 1


def test_an_estimator_that_needs_many_rows_is_not_refused(study):
    data = wekagen.generate(rows=400, attributes=2)
    assert study(KNeighborsClassifier(150), data=data, folds=2)[0].results[0]["status"] == "ok"


def test_a_digest_sees_bound_arguments_and_late_imports(tmp_path):
    def first(X, count):
        return X[:, :count]

    one, four = (update_wrapper(partial(first, count=count), first) for count in (1, 4))
    assert describe_object(one) != describe_object(four)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "__init__.py").write_text("def size():\n    from .settings import K\n    return K\n")
    program = "import mine, wekagen.digests as d; print(d.describe_object(mine.size))"
    digests = set()
    for value in (1, 44):
        (tmp_path / "mine" / "settings.py").write_text(f"K = {value}")
        digests.add(subprocess.check_output([sys.executable, "-B", "-c", program], cwd=tmp_path))
    assert len(digests) == 2


def test_advice_is_refused_for_code_that_has_changed(study, numbers):
    found, _ = study(threshold_classifier(0), datasets=10, folds=2, against=[])
    assert wekagen.recommend(numbers, found.folder, estimators=threshold_classifier(0))[0]["recommended"]
    with pytest.raises(InputError, match="has changed since the study"):
        wekagen.recommend(numbers, found.folder, estimators=threshold_classifier(1))


def test_a_script_named_as_a_module_starts_no_workers_without_end(numbers, run, tmp_path):
    wekagen.write(numbers, tmp_path / "data.arff")
    script = (
        "import wekagen\nfrom sklearn.svm import SVC\nclass Mine(SVC): pass\nwekagen.evaluate('data.arff', "
        "Mine(), jobs=1)"
    )
    (tmp_path / "paper.py").write_text(script)
    assert "__main__" in run("evaluate", "data.arff", "--classifier=python:paper.Mine", status=2).stderr


def test_weights_reach_an_estimator(numbers):
    heavy = replace(numbers, weights=np.where(numbers.y == numbers.minority, 50.0, 1))
    assert set(labels(wekagen.evaluate(heavy, make_pipeline(StandardScaler(), DummyClassifier())))) == {"c"}
    for estimator in (LogisticRegression(C=0.01), KNeighborsClassifier(60)):
        plain, balanced = wekagen.evaluate(numbers, estimator, filters="ClassBalancer")
        assert balanced["recall"] > plain["recall"] + 0.2


def test_what_an_estimator_is_given():
    frame = pd.DataFrame(
        {"size": [1.5, np.nan, 4.5, 1e9, np.nan], "hue": ["r", "g", "g", "r", None], "class": list("pqpqp")}
    )
    data = as_dataset(frame.astype({"hue": "category"}))
    train, test = data.take([0, 1, 2]), data.take([3, 4])
    filled = encode(train, test, takes_missing=False, takes_sparse=False)
    np.testing.assert_array_equal(
        np.vstack(filled), [[1.5, 0, 1], [3, 1, 0], [4.5, 1, 0], [1e9, 0, 1], [3, 1, 0]]
    )
    _, kept = encode(train, test, takes_missing=True, takes_sparse=False)
    np.testing.assert_array_equal(kept, [[1e9, 0, 1], [np.nan] * 3])
    thin = as_dataset(sparse.csr_matrix([[0, 2], [4, 0], [np.nan, 0]]), [0, 1, 0])
    X, X_test = encode(thin.take([0, 1]), thin.take([2]), takes_missing=False, takes_sparse=True)
    np.testing.assert_array_equal(sparse.vstack([X, X_test]).toarray(), [[0, 2], [4, 0], [2, 0]])


def test_cells_are_filled_only_where_the_estimator_cannot_take_gaps():
    imputing = make_column_transformer((SimpleImputer(), [0]))
    takers = [HistGradientBoostingClassifier(), make_pipeline(StandardScaler(), SimpleImputer(), SVC())]
    takers += [
        GridSearchCV(make_pipeline(imputing, SVC()), {}),
        make_pipeline(StandardScaler(), RandomForestClassifier()),
    ]
    assert all(map(_takes_missing, takers))
    assert not any(map(_takes_missing, [SVC(), make_pipeline(StandardScaler(), SVC())]))


def threshold_classifier(cut):
    """A class as a notebook defines it: it cannot be imported, and it uses a helper."""

    def helper(X):
        return X[:, 0] > cut

    class Threshold(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            return self

        def predict(self, X):
            return helper(X).astype(int)

    return Threshold()


def test_a_class_from_a_notebook_is_rerun_only_when_its_code_changes(study):
    X = np.arange(40.0)[:, None] % 20
    data = (X, (X[:, 0] > 9).astype(int))
    first, _ = study(threshold_classifier(9), data=data)
    assert (
        first.results[0]["accuracy"] == 1 and "only Python can make" in first.analysis.survey.plan.no_command
    )
    assert study(threshold_classifier(9), data=data)[1] == []
    changed, jobs = study(threshold_classifier(14), data=data)
    assert changed.results[0]["accuracy"] == 0.75 and len(jobs) == 1
    assert b"cloudpickle" not in (first.folder / "study.sqlite").read_bytes()


def test_a_digest_is_the_same_in_another_process_and_ignores_repr():
    program = """
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from wekagen.digests import describe_object
class Mine(SVC):
    def fit(self, X, y):
        return super().fit(X[:, [len({"a", "b", "c"})]], y)
print(describe_object(make_pipeline(FunctionTransformer(lambda X: X), Mine())))
"""
    assert len({subprocess.check_output([sys.executable, "-c", program]) for _ in range(2)}) == 1
    long, other = np.zeros(5000), np.zeros(5000)
    other[2500] = 1
    assert repr(long) == repr(other) and describe_object(SVC(class_weight=long)) != describe_object(
        SVC(class_weight=other)
    )


def test_a_script_with_lazy_imports_and_annotations_runs_and_keeps_its_digest(numbers, tmp_path):
    program = """
import wekagen
from sklearn.base import BaseEstimator, ClassifierMixin
from wekagen.digests import describe_object
lazy import numpy as np
lazy from sklearn.svm import SVC
class Mine(ClassifierMixin, BaseEstimator):
    strength: float = {}
    def fit(self, X: np.ndarray, y: np.ndarray) -> Mine:
        self.model_ = SVC(C=self.strength).fit(np.asarray(X), y)
        return self
    def predict(self, X):
        return self.model_.predict(X)
rows = wekagen.evaluate("data.arff", [Mine(), "python:sklearn.svm.SVC(C=2.0)"], folds=2, jobs=1)
assert rows[0]["kappa"] == rows[1]["kappa"] > 0
"""
    wekagen.write(numbers, tmp_path / "data.arff")
    subprocess.run([sys.executable, "-c", program.format(2.0)], cwd=tmp_path, check=True)
    described = program.partition("rows =")[0] + "print(describe_object(Mine()))"
    first, again, changed = (
        subprocess.check_output([sys.executable, "-c", described.format(strength)]) for strength in (2, 2, 3)
    )
    assert first == again != changed


def test_two_estimators_that_are_spelled_alike_both_count(numbers):
    panel = [make_pipeline(FunctionTransformer(lambda X, j=j: X[:, [j]]), SVC()) for j in (0, 2)]
    first, second = wekagen.evaluate(numbers, panel)
    assert second["classifier"] == first["classifier"] + " #2" and first["kappa"] != second["kappa"]


def test_a_module_in_the_working_folder_on_the_command_line(numbers, run, tmp_path):
    wekagen.write(numbers, tmp_path / "data.arff")
    (tmp_path / "mine.py").write_text(
        "from sklearn.svm import SVC\nclass Slow(SVC):\n    def fit(self, X, y):\n        while self.C > "
        "1: pass\n        return super().fit(X, y)\n"
    )
    panel = ["--classifier=python:mine.Slow(C=1)", "--classifier=python:mine.Slow(C=2)"]
    done = run("evaluate", "data.arff", *panel, "--timeout=6", "--folds=2", "--jobs=1", "--format=json")
    assert [row["status"] for row in json.loads(done.stdout)] == ["ok", "timeout"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("python:sklearn.svm.SVC(C=__import__('os').getpid())", "literal values only"),
        ("python:SVC", "module.Class"),
        ("python:os.system('true')", "no class system"),
        ("python:sklearn.svn.SVC", "Cannot import sklearn.svn"),
        ("python:sklearn.svm.SVC(c=1)", "unexpected keyword argument 'c'"),
        (LinearRegression(), "is not a classifier"),
        (SVC, r"as in SVC\(\)"),
        ("sklearn.svm.SVC", "python:sklearn.svm.SVC"),
        (3, "or a scikit-learn estimator"),
    ],
)
def test_what_is_no_classifier_is_refused(numbers, given, cause):
    with pytest.raises(InputError, match=cause):
        wekagen.evaluate(numbers, given)


def test_competence_maps_an_estimator_against_weka(study):
    found, _ = study(HistGradientBoostingClassifier(max_iter=5), against="J48", folds=3, treatments="missing")
    assert {row["status"] for row in found.results} == {"ok"} and len(found.effects) == 2
    assert (
        "'python:sklearn.ensemble.HistGradientBoostingClassifier(max_iter=5)'"
        in found.analysis.survey.plan.command
    )


def test_a_new_kind_of_learner_is_one_definition(numbers, monkeypatch):
    @dataclass(frozen=True)
    class Always(Learner):
        code: int

        @staticmethod
        def accepts(given):
            return isinstance(given, int)

        @classmethod
        def resolve(cls, given):
            return cls(LearnerCard(f"always {given}", digest=f"always {given}"), None, given)

        def answer(self, train, test):
            return Answers(np.full(len(test), self.code), np.eye(3)[np.full(len(test), self.code)])

    monkeypatch.setattr(_kinds, "KINDS", [Always, *_kinds.KINDS])
    assert [row["accuracy"] for row in wekagen.evaluate(numbers, [0, 2])] == list(
        numbers.class_counts[::2] / 150
    )
