"""Only files that wekagen wrote are touched, and data on the map cannot check it."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

import wekagen
from wekagen import InputError
from wekagen.io import Reading
from wekagen.study._inputs import read_inputs
from wekagen.study._twins import find_twins
from wekagen.study.storage import claim_folder


def test_force_leaves_other_files_alone(study, tmp_path):
    folder = tmp_path / "study"
    theirs = ["datasets/set-00001.arff", "datasets/set-00077.arff", "real/mine.arff", "notes/.draft.partial"]
    theirs += ["figures/photo.svg", ".paper.12.partial"]
    for name in theirs:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    mine = {"mine": wekagen.generate(rows=60, attributes=2, seed=5)}
    first, _ = study(real=mine, force=True)
    assert [len(wekagen.read(folder / row["file"])) for row in first.measures] == [
        row["rows"] for row in first.measures
    ]
    study(real=mine, seed=2, force=True)
    assert [(folder / name).read_text() for name in theirs] == theirs


def test_a_report_replaces_no_file_of_anothers(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(InputError, match=r"results\.csv was not written by this study"):
        wekagen.competence("J48", against=[], datasets=1, real=[], output=tmp_path, force=True)
    assert (tmp_path / "results.csv").read_text() == "mine"


def test_writing_an_old_studys_report_spares_other_files_and_leaves_it_resumable(tmp_path):
    folder = Path(shutil.copytree(Path(__file__).with_name("stored") / "format-1", tmp_path / "old"))
    (folder / "effects.csv").write_text("mine")
    with pytest.raises(InputError, match=r"effects\.csv was not written by this study"):
        wekagen.open_study(folder).write_report()
    (folder / "effects.csv").rename(folder / "mine.csv")
    assert wekagen.open_study(folder).write_report().is_file()
    with claim_folder(folder, force=False, cache=False) as claimed:
        claimed.check_free(["effects.csv", "findings.json"])
    assert (folder / "mine.csv").read_text() == "mine" and wekagen.open_study(folder).results


def test_only_its_own_stale_figures_are_deleted(tmp_path):
    with claim_folder(tmp_path, force=False, cache=False) as folder:
        folder.reserve(["figures/old.svg", "figures/new.svg"])
        (tmp_path / "figures").mkdir()
        for name in ("old", "new", "theirs"):
            (tmp_path / "figures" / f"{name}.svg").touch()
        folder.note_report(["figures/new.svg"], "these results")
        assert folder.holds_report("these results") and not folder.holds_report("others")
        (tmp_path / "figures" / "new.svg").write_text("edited")
        assert not folder.holds_report("these results")
    assert sorted(path.stem for path in tmp_path.glob("figures/*")) == ["new", "theirs"]


def test_an_edited_data_set_is_made_again_and_the_edit_is_kept(study, caplog):
    first, _ = study()
    path = first.folder / "datasets" / "set-00002.arff"
    original = path.read_text()
    path.write_text(edited := original.rstrip().rpartition("\n")[0])
    again, jobs = study()
    assert (path.read_text(), again.results, jobs) == (original, first.results, [])
    assert path.with_suffix(".arff.edited1").read_text() == edited and "moved to" in caplog.text


def test_a_copy_of_a_generated_set_cannot_check_the_map(study, tmp_path, caplog):
    first, _ = study()
    wekagen.write(
        wekagen.read(first.folder / "datasets" / "set-00002.arff").take(np.arange(95)), tmp_path / "copy.csv"
    )
    again, _ = study(real=[tmp_path / "copy.csv", load_iris(return_X_y=True)])
    assert [row["role"] for row in again.measures] == ["map", "map", "real"]
    assert "copy.csv cannot check the map: it is on the map, as set-00002" in caplog.text


def are_twins(one, other):
    [[candidate], [mapped]] = (read_inputs(data, "real", Reading(), folds=2) for data in (one, other))
    return find_twins([candidate], [mapped]) != [None]


@pytest.mark.parametrize("nominal", [0, 0.5, 1])
def test_twins_are_found_in_any_disguise(nominal):
    data = wekagen.generate(rows=250, attributes=10, nominal=nominal, seed=3)
    bare = replace(data, provenance={})
    relabelled = bare.with_column(10, np.random.default_rng(0).permutation(data.y))
    for twin in (bare.take(np.arange(249)[::-1]), bare.take(np.arange(0, 250, 3)), relabelled):
        assert are_twins(twin, data)
    assert are_twins(wekagen.generate(source=data, noise=0.2, missing=0.3), data)
    assert are_twins(
        wekagen.generate(source=data, missing=0.3), wekagen.generate(source=data, missing=0.4, seed=2)
    )
    assert not are_twins(wekagen.generate(rows=250, attributes=10, nominal=nominal, seed=4), data)


def test_two_editions_of_a_data_set_are_twins():
    X, y = load_iris(return_X_y=True)
    corrected = X.copy()
    corrected[[34, 37], 1:3] += 0.1
    assert are_twins((corrected[:, ::-1], np.array(list("abc"))[y]), (X, y))
    assert are_twins((X[:, :3], y), (X, y))


@pytest.mark.parametrize(("rows", "attributes", "levels"), [(300, 3, 2), (300, 5, 3), (100, 12, 2)])
def test_unrelated_nominal_sets_are_not_twins(rows, attributes, levels):
    def drawn(seed):
        rng = np.random.default_rng(seed)
        balanced = np.tile(np.arange(rows)[:, None] % levels, attributes)
        return np.array(list("uvw"))[rng.permuted(balanced, axis=0)], np.arange(rows) % 2

    assert not any(are_twins(drawn(seed), drawn(seed + 1)) for seed in range(5))
    X, y = drawn(0)
    assert are_twins((X[:0:-1], y[:0:-1]), (X, y))
