"""`compare` against Weka's own Experimenter and tester, and its report."""

import csv
import json
import subprocess

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_iris, load_wine, make_classification
from sklearn.naive_bayes import GaussianNB

import wekagen
from scripts.benchmark_compare import PANEL, analyse, check_agreement, save_experiment
from tests.report.browser import SCREENS, check_report
from tests.report.pdflatex import check_tables
from wekagen.dataset import as_dataset

QUIET = {"jobs": 1, "progress": False}
BALANCER = "SpreadSubsample -M 1"
AWKWARD = "Zoë's <b>50%, {決定}"


def imbalanced():
    return make_classification(300, 5, weights=[0.88], class_sep=0.8, random_state=0)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Filters, an estimator, awkward names, and a classifier that takes two classes only."""
    data = {AWKWARD: imbalanced(), "iris": load_iris(return_X_y=True), "wine": load_wine(return_X_y=True)}
    panel = ["J48 -M 3", GaussianNB(), "VotedPerceptron"]
    output = tmp_path_factory.mktemp("mixed")
    return wekagen.compare(data, panel, filters=BALANCER, folds=5, repeats=2, output=output, **QUIET)


def test_it_agrees_with_the_experimenter(tmp_path):
    files = [tmp_path / "iris.arff", tmp_path / "wine.arff"]
    for file, load in zip(files, [load_iris, load_wine], strict=True):
        wekagen.write(as_dataset(*load(return_X_y=True), name=file.stem), file)
    subprocess.run(save_experiment(files, PANEL, tmp_path, repeats=2), check=True, capture_output=True)
    for metric, column, scale in [("accuracy", "Percent_correct", 100), ("kappa", "Kappa_statistic", 1)]:
        study = wekagen.compare(files, PANEL, metric=metric, repeats=2, output=tmp_path / "study", **QUIET)
        check_agreement(study, list(analyse(tmp_path / "weka.arff", column)), scale)
        check_agreement(study, list(analyse(study.folder / "experiment.arff", column)), scale)
        assert {"tie", "worse"} <= {row["mark"] for row in study}


def test_wekas_tester_takes_estimators_filters_and_failures(mixed):
    cells = list(analyse(mixed.folder / "experiment.arff", "Balanced_accuracy"))
    ran = [(row, cell) for row, cell in zip(mixed, cells, strict=True) if row["status"] == "ok"]
    assert len(ran) == 14
    check_agreement(*zip(*ran, strict=True), scale=1)


def test_a_failure_has_no_score_and_takes_part_in_nothing(mixed):
    failed = [row for row in mixed if row["status"] != "ok"]
    assert {row["file"] for row in failed} == {"iris", "wine"}
    assert all(row["cause"] and row["mean"] is row["mark"] is row["gain"] is None for row in failed)
    for row in mixed.wins:
        sets = 1 if "VotedPerceptron" in row["classifier"] + row["rival"] else 3
        assert row["wins"] + row["ties"] + row["losses"] == sets
    assert "8 of 36 runs failed" in str(mixed)


def test_a_filter_is_judged_against_its_own_classifier(run, tmp_path):
    wekagen.write(as_dataset(*imbalanced()), tmp_path / "rare.arff")
    command = ["compare", "rare.arff", "--classifier=NaiveBayes", "--classifier=SMO", "--filter", BALANCER]
    rows = json.loads(run(*command, "--repeats=2", "--jobs=1", "--format=json").stdout)
    study = wekagen.open_study(tmp_path / "wekagen-compare-rare")
    assert rows == study
    first, _, plain, filtered = np.reshape([row["balanced_accuracy"] for row in study.fold_scores], (4, 20))
    gains = filtered - plain
    spread = stats.t(19, gains.mean(), np.sqrt((1 / 20 + 1 / 9) * gains.var(ddof=1)))
    expected = [gains.mean(), *spread.interval(0.95), 2 * spread.cdf(0), (filtered - first).mean()]
    row = rows[3]
    assert [row[key] for key in ("gain", "gain_low", "gain_high", "gain_p", "difference")] == pytest.approx(
        expected
    )
    assert (row["gain_mark"], rows[2]["mark"], rows[2]["gain"]) == ("better", "worse", None)
    assert f"{BALANCER} helps SMO. [significant]\n  Gain {gains.mean():+.3f}, 95% interval +" in str(study)
    assert f"{plain.mean():.3f}±{plain.std(ddof=1):.3f}•" in str(study)


def test_g_mean_is_evaluates_where_folds_miss_a_class(tmp_path):
    X, y = np.random.default_rng(0).normal(size=(150, 2)), (np.arange(150) < 15).astype(int)
    [row] = study = wekagen.compare(
        (X + y[:, None], y), "IBk", metric="g_mean", repeats=1, output=tmp_path, **QUIET
    )
    assert row["mean"] == pytest.approx(study.results[0]["g_mean"])
    assert row["mean"] > np.mean([fold["g_mean"] for fold in study.fold_scores]) + 0.05


@pytest.mark.parametrize("metric", ["balanced_accuracy", "g_mean", "auc"])
def test_folds_that_lack_a_class_do_not_bias_the_mean(metric, tmp_path_factory):
    X, y = load_iris(return_X_y=True)
    rows = [*range(100), 100, 101, 102, 106, 119, 133]
    folder = tmp_path_factory.getbasetemp() / "scarce"
    [row] = study = wekagen.compare(
        (X[rows], y[rows]), "IBk", metric=metric, repeats=1, output=folder, **QUIET
    )
    assert row["pooled"] and "each repeat is scored as a whole" in str(study)
    assert row["mean"] == pytest.approx(study.results[0][metric], abs=1e-12)
    if metric == "balanced_accuracy":
        assert np.mean([fold[metric] for fold in study.fold_scores]) > row["mean"] + 0.02
        said = study.predictions.to_frame().eval("hit = actual == predicted")
        without = [said[said.fold != fold].groupby("actual").hit.mean().mean() for fold in range(10)]
        assert row["sd"] == pytest.approx(9 * np.std(without, ddof=1))


def test_one_row_proves_nothing_however_often_it_is_repeated(tmp_path):
    data = np.random.default_rng(0).normal(size=(30, 2)), [0] * 29 + [1]
    _, row = wekagen.compare(data, ["NaiveBayes", "IBk"], metric="auc", output=tmp_path, **QUIET)
    assert row["difference"] > 0.1 and (row["mark"], row["p"], row["low"]) == ("tie", 1, None)


def test_ranks_and_wins_follow_the_rows(tmp_path):
    data = [make_classification(60, 4, class_sep=2, random_state=seed) for seed in range(7)]
    data.append(data[0])  # a copy counts once
    study = wekagen.compare(data, ["ZeroR", "NaiveBayes"], folds=5, repeats=1, output=tmp_path, **QUIET)
    assert [row["rank"] for row in study.ranks] == [2, 1]
    assert [(row["wins"], row["losses"]) for row in study.wins] == [(0, 7), (7, 0)]
    assert "NaiveBayes ranks first, and over all the data sets it is clearly ahead of ZeroR." in str(study)
    assert (tmp_path / "figures" / "critical-difference.pdf").is_file()
    assert (tmp_path / "tables" / "scores.tex").read_text().partition("toprule")[2].count(r"$\circ$") == 8
    with (tmp_path / "comparison.csv").open() as table:
        assert [float(row["mean"]) for row in csv.DictReader(table)] == [row["mean"] for row in study]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_report_works_in_a_browser(mixed, screen):
    check_report(mixed.report, screen)


def test_the_tables_compile_and_fit(mixed, tmp_path):
    check_tables(mixed.folder, tmp_path)
