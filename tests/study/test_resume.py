"""What a study keeps, what it works out again, and what it refuses."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import wekagen
from wekagen import InputError
from wekagen.generators import Recipe, make
from wekagen.study import Pool, claim_store

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Runs a small study without its report, and gives it with the (data set, job) pairs that were run."""
    done = []
    run = Pool.run

    def spy(pool, jobs):
        for tag, outcome in run(pool, jobs):
            inner = getattr(tag, "tag", tag)
            if isinstance(inner, tuple):
                done.append((inner[0], getattr(inner[2], "key", "measures").rpartition(".")[2]))
            yield tag, outcome

    monkeypatch.setattr(Pool, "run", spy)
    monkeypatch.setattr("wekagen.api._competence.write_study", lambda *_: [])

    def study(classifier="J48", **options):
        done.clear()
        defaults = {
            "against": "OneR",
            "real": [],
            "output": tmp_path / "study",
            "datasets": None if "data" in options else 2,
        }
        return wekagen.competence(classifier, **defaults | options), sorted(done)

    return study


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


def test_a_change_is_never_answered_from_the_store(study, tmp_path, monkeypatch):
    files = [write(tmp_path / f"{name}.arff", seed) for seed, name in enumerate("ab")]
    study(data=files)
    write(files[1], 9)
    assert study(data=files)[1] == [("b", "J48"), ("b", "OneR"), ("b", "measures")]
    assert study(data=files, against="OneR -B 2")[1] == [("a", "OneR -B 2"), ("b", "OneR -B 2")]
    assert len(study(data=files, seed=2, force=True)[1]) == 6
    resolve = wekagen.study.resolve_panel
    monkeypatch.setattr("wekagen.api._competence.resolve_panel", lambda *a: (resolve(*a)[0], "9.9"))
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
    with claim_store(tmp_path / "study", force=False), pytest.raises(InputError, match="Another run"):
        study()
    with pytest.raises(InputError, match="holds other files"):
        study(output=tmp_path)
    found, _ = study()
    with pytest.raises(InputError, match="inside the study's folder"):
        study(data=found.folder / "datasets", force=True)


def test_a_data_set_on_the_map_cannot_check_it(study, tmp_path, caplog):
    files = [write(tmp_path / f"{name}.arff", seed) for seed, name in enumerate("ab")]
    wekagen.write(wekagen.read(files[0]).take(np.arange(60)[::-1]), tmp_path / "copy.csv")
    found, _ = study(data=files[0], real=[tmp_path / "copy.csv", files[1]])
    assert [(row["dataset"], row["role"]) for row in found.measures] == [("a", "map"), ("b", "real")]
    assert "cannot check the map" in caplog.text


def test_a_classifier_that_can_learn_nothing_is_refused_first(study, tmp_path):
    with pytest.raises(InputError, match="Confidence has to be"):
        study("J48 -C 5")
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_every_released_format_opens_whole(folder):
    stored = wekagen.open_study(folder)
    expected = json.loads((folder / "expected.json").read_text())
    assert (stored.results, stored.measures) == (expected["results"], expected["measures"])
    assert "J48" in str(stored)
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
