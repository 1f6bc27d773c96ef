"""What a study keeps, what it works out again, and what it refuses."""

import json
import shlex
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekagen
from wekagen import InputError
from wekagen.cli import cli
from wekagen.generators import Recipe, make, true_settings
from wekagen.study.storage import claim_folder

STORED = Path(__file__).parent / "stored"


def write(path, seed):
    wekagen.write(make(Recipe("linear", seed=seed, rows=60, attributes=3, overlap=0.3)), path, force=True)
    return path


def test_only_what_is_new_is_worked_out(study, tmp_path):
    first, jobs = study()
    assert len(jobs) == 6
    again, jobs = study()
    assert jobs == [] and again.results == first.results
    assert study(against=["OneR", "ZeroR"])[1] == [("set-00001", "ZeroR"), ("set-00002", "ZeroR")]
    assert {name for name, _ in study(datasets=3)[1]} == {"set-00003"}
    assert {name for name, _ in study(real=write(tmp_path / "mine.arff", 1))[1]} == {"mine"}
    assert {job for _, job in study(metric="accuracy")[1]} == {"measures"}
    chosen, jobs = study(metric="recall", real=tmp_path / "mine.arff", positive="c2")
    assert {job for _, job in jobs} <= {"measures"} and chosen.results[-1]["positive"] == "c2"
    assert [row["recall"] for row in chosen.results[:4]] == [row["recall"] for row in first.results]
    with pytest.raises(InputError, match="your own files"):
        study(positive="c1")


def test_a_change_is_never_answered_from_the_store(study, tmp_path, monkeypatch):
    files = [write(tmp_path / f"{name}.arff", seed) for seed, name in enumerate("ab")]
    study(data=files)
    write(files[1], 9)
    assert study(data=files)[1] == [("b", "J48"), ("b", "OneR"), ("b", "measures")]
    assert study(data=files, against="OneR -B 2")[1] == [("a", "OneR -B 2"), ("b", "OneR -B 2")]
    assert len(study(data=files, seed=2, force=True)[1]) == 6
    monkeypatch.setattr("wekagen.study._run._VERSION", -1)
    assert len(study(data=files, seed=2)[1]) == 4


def test_a_users_measure_is_an_axis_and_is_never_stale(study):
    for value in (0.25, 0.75):
        wekagen.register_measure("study_test", lambda X, y, value=value: value)
        found, _ = study(axes="study_test,n1")
        assert [row["study_test"] for row in found.measures] == [value, value]
    assert found.footprint("study_test", "N1")[0]["x_from"] == 0.75


@pytest.mark.parametrize("change", [{"seed": 2}, {"folds": 5}, {"classifier": "J48 -U"}])
def test_conflicting_settings_are_refused_unless_forced(study, change):
    before, _ = study()
    with pytest.raises(InputError, match=f"holds a study with --{next(iter(change))} .* --force"):
        study(**change)
    assert wekagen.open_study(before.folder).results == before.results
    assert study(**change, force=True)[0].results != before.results
    fresh, _ = study(**change, output=before.folder.with_name("fresh"))
    assert fresh.measures == wekagen.open_study(before.folder).measures


def test_a_busy_or_foreign_folder_is_refused(study, tmp_path):
    with (
        claim_folder(tmp_path / "study", force=False, cache=False),
        pytest.raises(InputError, match="Another run"),
    ):
        study()
    with pytest.raises(InputError, match="holds other files"):
        study(output=tmp_path)
    found, _ = study()
    with pytest.raises(InputError, match="inside the study's folder"):
        study(data=found.folder / "datasets", force=True)


def test_a_classifier_that_can_learn_nothing_is_refused_first(study, tmp_path):
    with pytest.raises(InputError, match="Confidence has to be"):
        study("J48 -C 5")
    assert not (tmp_path / "study").exists()


def test_options_that_suit_only_some_data_are_not_refused(study, tmp_path):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.array(list("pqr") * 20)
    costs = 'CostSensitiveClassifier -cost-matrix "[0 1 2; 1 0 1; 2 1 0]" -W J48'
    found, _ = study(costs, data=(X, y), filters="CleanBoundaryMinority -minority q")
    assert {row["status"] for row in found.results} == {"ok"}


def test_default_rivals_rank_rows_where_the_metric_needs_it(study, tmp_path):
    file = write(tmp_path / "a.arff", 1)
    for metric, rival in (("auc", "SMO -M"), ("pr_auc", "SMO -M"), ("kappa", "SMO")):
        assert (
            study(data=file, against=None, metric=metric, folds=2)[0].results[1]["classifier"].endswith(rival)
        )


def test_flagged_data_sets_are_left_out_unless_asked_for(study, tmp_path):
    plain = wekagen.read(write(tmp_path / "sets" / "a.arff", 1))
    flagged = replace(plain.take(np.arange(50)), provenance={"flags": ["drift"]})
    wekagen.write(flagged, tmp_path / "sets" / "b.arff")
    assert len(study(data=tmp_path / "sets")[0].measures) == 1
    assert len(study(data=tmp_path / "sets", keep_flagged=True)[0].measures) == 2
    with pytest.raises(InputError, match="--keep-flagged"):
        study(data=flagged)


def test_true_settings_are_columns_and_axes(study):
    found, _ = study(datasets=6, axes="true.overlap,TRUE.noise")
    for row in found.measures:
        assert row["true.overlap"] == true_settings(wekagen.read(found.folder / row["file"]))["true.overlap"]
    assert sum(cell["count"] for cell in found.footprint("true.overlap", "true.noise")) == 6


def test_a_study_whose_subject_always_fails_is_an_error(study, tmp_path):
    with pytest.raises(InputError, match=r"J48 failed on every data set: no result within 0\.001 s"):
        study(data=wekagen.generate(rows=2000, attributes=5), timeout=0.001)


def test_the_command_makes_the_same_study_elsewhere_or_says_that_it_cannot(study, tmp_path, monkeypatch):
    write(tmp_path / "in here" / "a.arff", 1)
    monkeypatch.chdir(tmp_path / "in here")
    first, _ = study(data={"named": "a.arff"}, against=[], timeout=None, treatments="skew", folds=4)
    plan = first.analysis.survey.plan
    monkeypatch.chdir(tmp_path)
    cli.main([*shlex.split(plan.command)[1:], "-o", "again"], standalone_mode=False)
    again = wekagen.open_study("again")
    assert (again.analysis.survey.plan, again.analysis.survey.protocol) == (
        plan,
        first.analysis.survey.protocol,
    )
    assert (again.measures, again.effects) == (first.measures, first.effects) and first.effects
    plan = study(data={"named": wekagen.read("in here/a.arff")}, folds=4)[0].analysis.survey.plan
    assert (plan.command, plan.no_command) == (None, "it was given data from Python")


def test_a_resumed_study_of_format_1_mixes_no_scores(study, tmp_path):
    folder = Path(shutil.copytree(STORED / "format-1", tmp_path / "old"))
    old = wekagen.open_study(folder).results
    with claim_folder(folder, force=False, cache=False):
        pass  # as if it were stopped at once
    assert wekagen.open_study(folder).results == old
    resumed, jobs = study(against="IBk", datasets=2, folds=3, output=folder)
    assert len(jobs) == 6 and wekagen.open_study(folder).results == resumed.results
    assert (
        resumed.results[0]["kappa"] == pytest.approx(old[0]["kappa"])
        and resumed.results[0]["auc"] != old[0]["auc"]
    )
    assert resumed.predictions


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_every_released_format_opens_whole(folder, tmp_path):
    stored = wekagen.open_study(folder)
    expected = json.loads((folder / "expected.json").read_text())
    assert (stored.results, stored.measures) == (expected["results"], expected["measures"])
    assert "J48" in str(stored) and "Where J48 works" in stored.write_report(tmp_path).read_text()
    X, y = np.random.default_rng(0).normal(size=(100, 3)), np.arange(100) % 2
    assert stored.recommend(X, y)["recommended"] in {row["classifier"] for row in stored.results}


def test_a_later_or_damaged_store_is_refused(tmp_path):
    folder = Path(shutil.copytree(STORED / "format-1", tmp_path / "copy"))
    with closing(sqlite3.connect(folder / "study.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="later wekagen"):
        wekagen.open_study(folder)
    (folder / "study.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="damaged"):
        wekagen.open_study(folder)
