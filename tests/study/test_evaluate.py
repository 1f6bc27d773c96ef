import json
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

import wekagen
from wekagen import bridge
from wekagen.generators import Recipe, make
from wekagen.study import score

PANEL = ["J48", "SMO", "IBk", "RandomForest"]


def weka_says(path, classifier, *options):
    """Accuracy and kappa from the method behind Weka's command line."""
    made = bridge.java("weka.classifiers.AbstractClassifier").forName(classifier, None)
    words = ["-t", str(path), "-x", "10", "-s", "1", "-v", "-o", *options]
    text = str(bridge.java("weka.classifiers.Evaluation").evaluateModel(made, words))
    accuracy = float(re.search(r"Correctly Classified Instances\s+\S+\s+(\S+)", text)[1]) / 100
    return accuracy, float(re.search(r"Kappa statistic\s+(\S+)", text)[1])


def agrees(result, *options):
    accuracy, kappa = weka_says(result["file"], result["classifier"], *options)
    return abs(result["accuracy"] - accuracy) < 6e-7 and abs(result["kappa"] - kappa) < 6e-5


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    data = make(
        Recipe("latent", rows=150, attributes=6, minority=0.3, nominal=0.3, missing=0.05, overlap=0.4)
    )
    path = tmp_path_factory.mktemp("data") / "mixed.arff"
    wekagen.write(replace(data, weights=np.random.default_rng(0).integers(1, 4, 150) / 2), path)
    return path


def test_scores_equal_wekas_on_real_data(shared):
    results = wekagen.evaluate(sorted((shared / "uci").glob("*.arff")), PANEL)
    assert len(results) == 60
    for result in results:
        assert agrees(result, *(["-c", "first"] if result["file"].endswith("wine.arff") else [])), result


def test_scores_equal_wekas_on_weighted_data_for_any_jobs(mixed):
    one, three = (wekagen.evaluate(mixed, PANEL, jobs=jobs) for jobs in (1, 3))
    assert [r | {"seconds": 0} for r in one] == [r | {"seconds": 0} for r in three]
    assert all(map(agrees, one))


def test_a_filter_runs_inside_the_folds(mixed):
    spec = "weka.filters.supervised.instance.SpreadSubsample -M 1"
    plain, filtered = wekagen.evaluate(mixed, "J48", filters="SpreadSubsample -M 1")
    assert (plain["filter"], filtered["filter"]) == (None, spec)
    assert agrees(
        filtered | {"classifier": "weka.classifiers.meta.FilteredClassifier"},
        "-F",
        spec,
        "-W",
        plain["classifier"],
    )
    assert plain["accuracy"] != filtered["accuracy"]


def test_repeats_average_over_seeds(mixed):
    runs = [wekagen.evaluate(mixed, "J48", seed=seed)[0]["kappa"] for seed in (4, 5)]
    assert runs[0] != runs[1]
    assert wekagen.evaluate(mixed, "J48", seed=4, repeats=2)[0]["kappa"] == pytest.approx(np.mean(runs))


@pytest.mark.parametrize("classes", [2, 4])
def test_metrics_against_scikit_learn(classes):
    rng = np.random.default_rng(classes)
    y, weights = (
        rng.choice(classes, 200, p=np.arange(1, classes + 1) / sum(range(classes + 1))),
        rng.random(200),
    )
    chances = rng.integers(1, 4, (200, classes)) + np.eye(classes)[y]
    said, by = chances.argmax(axis=1), {"sample_weight": weights}
    targets = [0] if classes == 2 else range(classes)
    recalls = metrics.recall_score(y, said, average=None, **by)
    empty_class = np.zeros(200)
    assert score(np.column_stack([y, weights, chances, empty_class])) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(y, said, **by),
            "balanced_accuracy": recalls.mean(),
            "kappa": metrics.cohen_kappa_score(y, said, **by),
            "g_mean": recalls.prod() ** (1 / classes),
            "auc": np.mean([metrics.roc_auc_score(y == c, chances[:, c], **by) for c in targets]),
            "f1": metrics.f1_score(y, said, labels=list(targets), average="macro", **by),
        }
    )


def test_an_unclassified_row_counts_as_wrong():
    assert score(np.array([[0, 1, 0, 0], [0, 1, 1, 0], [1, 1, 0, 1.0]]))["balanced_accuracy"] == 0.75


def test_arrays_and_a_failure_as_a_row():
    X, y = np.random.default_rng(0).normal(size=(40, 2)), np.arange(40) % 2
    good, bad = wekagen.evaluate((X + 9 * y[:, None], y), ["J48", "LinearRegression"])
    assert good["accuracy"] > 0.9
    assert (bad["status"], bad["accuracy"]) == ("error", None) and "Cannot handle" in bad["cause"]


def test_the_command(run, mixed):
    [result] = json.loads(run("evaluate", mixed, "--classifier", "J48", "--format", "json").stdout)
    assert (result["classifier"], result["filter"]) == ("weka.classifiers.trees.J48", None)
    assert agrees(result)


@pytest.mark.parametrize(
    ("rows", "kind", "cause"),
    [
        ("1,p\n2,n\n", "{p,n}", "fewer than 10 folds"),
        ("1,p\n" * 20, "{p,n}", "only one class"),
        ("1,2\n", "numeric", "is numeric"),
        (None, "", "No such file"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, rows, kind, cause):
    if rows:
        (tmp_path / "data.arff").write_text(
            f"@relation r\n@attribute a real\n@attribute c {kind}\n@data\n{rows}"
        )
    [line] = run("competence", "--classifier", "J48", "--data", "data.arff", status=2).stderr.splitlines()
    assert "data.arff" in line and cause in line
    assert not list(tmp_path.glob("wekagen-*"))
