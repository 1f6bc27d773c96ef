"""`recommend` with real classifiers, on data whose quirks no stand-in learner shares."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wekagen
from wekagen.generators import random_recipe
from wekagen.study import GENERATED_SIZES, Stored

J48 = "weka.classifiers.trees.J48"


def pipeline():
    return make_pipeline(StandardScaler(), GaussianNB())


def blobs(rows, apart, seed=0):
    y = np.arange(rows) % 2
    return np.random.default_rng(seed).normal(size=(rows, 5)) + apart * y[:, None], y


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Its report is left unwritten."""
    data = {f"set {i}": blobs(120 + 10 * i, 0.2 + 0.06 * i, seed=i + 1) for i in range(16)}
    real = {"small": blobs(150, 0.7, seed=20), "large": blobs(1_300, 0.7, seed=21)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wekagen.api._kept.write_study", lambda *_: None)
        folder = tmp_path_factory.mktemp("study")
        return wekagen.competence(
            "J48", against=pipeline(), data=data, real=real, treatments=[], output=folder
        )


def tree_and_pipeline(advice):
    return advice["classifiers"].values()


def test_units_too_small_for_j48(study):
    X, y = blobs(240, 1.0)
    advice = study.recommend(X * 1e-8, y)
    tree, _ = tree_and_pipeline(advice)
    assert wekagen.evaluate((X * 1e-8, y), "J48")[0]["balanced_accuracy"] == 0.5
    assert tree["predicted"] == pytest.approx(0.5, abs=0.005)
    assert advice["recommended"] != J48 and not advice["too_close_to_call"]
    trusting, _ = tree_and_pipeline(study.recommend(X * 1e-8, y, short_runs=False))
    assert trusting["predicted"] > 0.7 and not trusting["checked"]


def test_gaps_that_give_the_class_away(study):
    X, y = blobs(240, 0.3)
    X[(y == 1) & (np.arange(240) % 20 > 1), 2] = np.nan
    tree, _ = tree_and_pipeline(study.recommend(X, y))
    assert tree["low"] < wekagen.evaluate((X, y), "J48")[0]["balanced_accuracy"] < tree["high"] < 0.75


def test_the_reports_record_is_that_of_recommend(study):
    for name, expected in zip(("small", "large"), study.analysis.forecast.predicted, strict=True):
        advice = study.recommend(study.folder / "real" / f"{name}.arff")
        np.testing.assert_allclose([one["predicted"] for one in tree_and_pipeline(advice)], expected)
    assert advice["outside_map"] and "rows is 1,300" in advice["outside_because"]


def test_an_estimator_is_checked_where_it_is_at_hand(study):
    data = blobs(200, 0.8)
    held = study.recommend(data)
    assert [one["checked"] for one in tree_and_pipeline(held)] == [True, True]
    tree, absent = tree_and_pipeline(wekagen.recommend(data, study.folder)[0])
    assert tree["checked"] and not absent["checked"] and absent["note"].startswith("unchecked")
    assert wekagen.recommend(data, study.folder, estimators=pipeline()) == [held]
    with pytest.raises(wekagen.InputError, match="GaussianNB is not one of the study's classifiers"):
        wekagen.recommend(data, study.folder, estimators=GaussianNB())


def test_nothing_is_kept(study):
    def contents():
        homes = study.folder, Path(os.environ["WEKAGEN_CACHE"])
        return {path: path.stat().st_mtime_ns for home in homes for path in home.rglob("*") if path.is_file()}

    before = contents()
    study.recommend(blobs(130, 0.5, seed=30))
    assert contents() == before


def test_a_study_of_format_1_gives_checked_advice(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "stored" / "format-1", tmp_path / "study")
    X, y = blobs(240, 1.0)
    [advice] = wekagen.recommend((X * 1e-8, y), folder)
    assert all(one["checked"] for one in advice["classifiers"].values())
    assert advice["recommended"] == "weka.classifiers.lazy.IBk"
    assert advice["classifiers"][J48]["predicted"] == pytest.approx(0.5, abs=0.005)


@pytest.mark.parametrize(
    "change", [{"classifier": "weka.classifiers.trees.Gone"}, {"options": "other", "digest": ""}]
)
def test_a_classifier_that_is_gone_or_has_changed_is_unchecked(study, change):
    results = study._stored.results
    panel = (replace(results.plan.panel[0], **change), results.plan.panel[1])
    moved = wekagen.Study(Stored(replace(results, plan=replace(results.plan, panel=panel)), study.folder))
    tree, _ = tree_and_pipeline(moved.recommend(blobs(200, 0.8)))
    assert tree["predicted"] > 0.6 and not tree["checked"] and "not installed" in tree["note"]


def test_a_short_run_that_takes_too_long_leaves_the_map(study):
    tree, _ = tree_and_pipeline(study.recommend(blobs(900, 0.8), timeout=0.001))
    assert tree["predicted"] > 0.6 and tree["note"] == "unchecked: no result within 0.001 s"


def test_generated_data_has_the_stated_sizes():
    rng = np.random.default_rng(0)
    recipes = [random_recipe(rng) for _ in range(2_000)]
    for name, stated in GENERATED_SIZES.items():
        sizes = [getattr(recipe, name) for recipe in recipes]
        assert (min(sizes), max(sizes)) == pytest.approx(stated, rel=0.005)
