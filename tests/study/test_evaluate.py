import json
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

import wekagen
from wekagen import bridge
from wekagen.generators import Recipe, make
from wekagen.study import METRICS, Metric, Predictions, score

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


@pytest.mark.parametrize("classifier", ["weka.classifiers.trees.J48", "weka.classifiers.rules.OneR"])
def test_a_filter_runs_inside_the_folds(mixed, classifier):
    spec = "weka.filters.supervised.attribute.Discretize -D"
    plain, filtered = wekagen.evaluate(mixed, classifier, filters="supervised.attribute.Discretize -D")
    assert (plain["filter"], filtered["filter"]) == (None, spec)
    wrapper = {"classifier": "weka.classifiers.meta.FilteredClassifier"}
    assert agrees(filtered | wrapper, "-F", spec, "-W", classifier)
    assert plain["accuracy"] != filtered["accuracy"]


def test_repeats_average_over_seeds(mixed):
    runs = [wekagen.evaluate(mixed, "J48", seed=seed)[0]["kappa"] for seed in (4, 5)]
    assert runs[0] != runs[1]
    assert wekagen.evaluate(mixed, "J48", seed=4, repeats=2)[0]["kappa"] == pytest.approx(np.mean(runs))


def predictions(actual, confidence, weights=None, folds=None):
    confidence = np.asarray(confidence, float)
    predicted = np.where(confidence.max(axis=1) > 0, confidence.argmax(axis=1), -1)
    rows = np.arange(len(actual))
    weights = np.ones(len(rows)) if weights is None else weights
    return Predictions(
        rows, 0 * rows if folds is None else folds, np.array(actual), predicted, weights, confidence
    )


@pytest.mark.parametrize("classes", [2, 4])
def test_metrics_against_scikit_learn(classes):
    rng = np.random.default_rng(classes)
    y = rng.choice(classes, 300, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    weights, folds = rng.random(300), np.arange(300) % 3
    chances = rng.integers(1, 4, (300, classes)) + np.eye(classes)[y]
    said, by = chances.argmax(axis=1), {"sample_weight": weights}
    targets = [0] if classes == 2 else range(classes)
    recalls = metrics.recall_score(y, said, average=None, **by)

    def by_fold(area, code):
        return [
            area((y == code)[rows], chances[rows, code], sample_weight=weights[rows])
            for rows in folds == np.c_[:3]
        ]

    with_empty_class = np.column_stack([chances, np.zeros(300)])
    found = score(predictions(y, with_empty_class, weights, folds), 3, 0)
    assert {name: one.overall for name, one in found.items()} == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(y, said, **by),
            "balanced_accuracy": recalls.mean(),
            "kappa": metrics.cohen_kappa_score(y, said, **by),
            "g_mean": recalls.prod() ** (1 / classes),
            "auc": np.mean([by_fold(metrics.roc_auc_score, code) for code in targets]),
            "f1": metrics.f1_score(y, said, labels=list(targets), average="macro", **by),
            "recall": recalls[0],
            "precision": metrics.precision_score(y, said, average=None, **by)[0],
            "pr_auc": np.mean(by_fold(metrics.average_precision_score, 0)),
        }
    )
    assert found["pr_auc"].by_fold == pytest.approx(by_fold(metrics.average_precision_score, 0))
    assert found["kappa"].by_fold[1] == pytest.approx(
        metrics.cohen_kappa_score(y[1::3], said[1::3], sample_weight=weights[1::3])
    )


def test_an_unclassified_row_counts_as_wrong():
    assert score(predictions([0, 0, 1], [[0, 0], [1, 0], [0, 1]]), 1, 1)["balanced_accuracy"].overall == 0.75


@pytest.mark.parametrize("rare", [4, 13])
def test_a_guess_has_an_auc_of_a_half(rare):
    X, y = np.random.default_rng(0).normal(size=(90, 2)), np.arange(90) < rare
    assert wekagen.evaluate((X, y), "ZeroR")[0]["auc"] == 0.5


def test_a_new_metric_is_one_definition(mixed, monkeypatch):
    monkeypatch.setitem(
        METRICS, "worst", Metric("worst", "worst recall", lambda tally: tally.recalls.min(axis=1))
    )
    [result] = wekagen.evaluate(mixed, "J48")
    assert result["worst"] == min(result["recall"], 2 * result["balanced_accuracy"] - result["recall"])


def test_the_scored_class_does_not_depend_on_the_first_row():
    y = np.array(["no", "yes"] * 30)
    X = np.random.default_rng(0).normal(size=(60, 1)) * np.where(y == "yes", 3, 1)[:, None]
    first, second = wekagen.evaluate([(X, y), (X[::-1], y[::-1])], "NaiveBayes")
    assert first["positive"] == second["positive"] == "yes"
    [other] = wekagen.evaluate((X, y), "NaiveBayes", positive="no")
    assert other["positive"] == "no" and other["recall"] != first["recall"]
    assert other["recall"] + first["recall"] == pytest.approx(2 * first["balanced_accuracy"])
    with pytest.raises(wekagen.InputError, match="Did you mean yes"):
        wekagen.evaluate((X, y), "NaiveBayes", positive="Yes")


def test_a_filter_replaces_no_seed(mixed):
    filters = ["weka.filters.AllFilter", "SpreadSubsample -M 1 -S 7", "SpreadSubsample -M 1 -S 8"]
    results = wekagen.evaluate(mixed, ["RandomTree", "Bagging -I 3 -S 5"], filters=filters)
    for plain, unchanged, seven, eight in (results[:4], results[4:]):
        assert [plain[name] for name in METRICS] == [unchanged[name] for name in METRICS]
        assert seven["auc"] != eight["auc"]


def test_a_threshold_that_wrecks_the_data_is_told_of(mixed, caplog):
    wekagen.evaluate(mixed, "J48", filters=["CleanBoundaryMinority", "CleanBoundaryMinority -threshold 0.5"])
    [message] = caplog.messages
    assert "-threshold 0.5 on a fold of" in message and "Leave the threshold at auto" in message


def test_weights_from_a_filter_reach_a_classifier_that_takes_none():
    X, y = np.random.default_rng(0).normal(size=(200, 1)), np.arange(200) < 20
    plain, balanced = wekagen.evaluate((X + y[:, None] / 2, y), "OneR -B 60", filters="ClassBalancer")
    assert balanced["recall"] > plain["recall"] + 0.1


def test_sparse_files_score_as_in_weka(tmp_path):
    rng = np.random.default_rng(3)
    lines = [
        "@relation s",
        *(f"@attribute w{j} numeric" for j in range(12)),
        "@attribute class {u,v}",
        "@data",
    ]
    for i in range(60):
        cells = [
            f"{j} {rng.integers(1, 5)}" for j in range(12) if rng.random() < 0.2 + 0.2 * (j < 3) * (i % 2)
        ]
        lines.append("{" + ",".join(cells + ["12 v"] * (i % 2)) + "}")
    (tmp_path / "words.arff").write_text("\n".join(lines))
    assert all(map(agrees, wekagen.evaluate(tmp_path / "words.arff", [*PANEL, "NaiveBayesMultinomial"])))


def test_an_exact_name_wins_inside_options(mixed):
    short = wekagen.evaluate(mixed, ['SMO -K "PolyKernel -E 2"', "Bagging -I 2 -W Logistic"])
    full = [
        'SMO -K "weka.classifiers.functions.supportVector.PolyKernel -E 2"',
        "Bagging -I 2 -W weka.classifiers.functions.Logistic",
    ]
    assert [r["auc"] for r in short] == [r["auc"] for r in wekagen.evaluate(mixed, full)]


def test_predictions_folds_and_confusion_agree_with_the_scores(tmp_path, run):
    rows = [f"{i % 7},{'?' if i in (0, 5) else 'pq'[i % 7 > 4 or i % 11 == 0]}" for i in range(62)]
    (tmp_path / "gaps.csv").write_text("\n".join(["x,class", *rows]))
    results = wekagen.evaluate(tmp_path / "gaps.csv", "J48", folds=4)
    said = results.predictions
    assert [row["row"] for row in said] == [i for i in range(62) if i not in (0, 5)]
    assert all(rows[row["row"]].endswith(row["actual"]) for row in said)
    assert all(row["confidence.p"] + row["confidence.q"] == pytest.approx(1) for row in said)
    for fold in results.fold_scores:
        hits = [row["actual"] == row["predicted"] for row in said if row["fold"] == fold["fold"]]
        assert fold["accuracy"] == np.mean(hits) and len(hits) == 15
    cells = {(cell["actual"], cell["predicted"]): cell["weight"] for cell in results.confusion}
    assert cells == {pair: sum((r["actual"], r["predicted"]) == pair for r in said) for pair in cells}
    assert len(cells) == 4 and cells["q", "q"] / (cells["q", "q"] + cells["q", "p"]) == results[0]["recall"]
    printed = run(
        "evaluate",
        tmp_path / "gaps.csv",
        "--classifier=J48",
        "--folds=4",
        "--show=predictions",
        "--format=json",
    )
    assert json.loads(printed.stdout) == said


def test_predictions_of_reordered_rows_go_by_position(mixed):
    shuffled = wekagen.read(mixed).take(np.random.default_rng(0).permutation(150)[:60])
    said = wekagen.evaluate(shuffled, "ZeroR", folds=2).predictions
    assert [(row["row"], row["actual"]) for row in said] == list(
        enumerate(np.array(shuffled.classes)[shuffled.y])
    )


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
