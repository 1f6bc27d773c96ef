"""`wekagen filter` and `wekagen explore`, and the calls behind them."""

import gzip
import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekagen
from tests.filters.samples import AWKWARD_ARFF, CLEAN, EXAMPLE, RELABEL, caught, mixed
from wekagen import Attribute, Dataset, InputError, apply_filter, bridge

SHEET = """code;share;day;note;class
007;-1,50;31.01.2020;"one; two";rare
008;-1,49;31.01.2020;"one; two";common
12345678901234567890;NA;01.02.2021;plain;
900;80,00;01.02.2022;plain;common
"""


@pytest.fixture
def awkward(tmp_path):
    (tmp_path / "in.arff").write_text(AWKWARD_ARFF, "utf-8")
    return tmp_path / "in.arff"


def test_filter_reports_and_keeps_everything_else(run, awkward, tmp_path):
    done = run("filter", RELABEL, "in.arff", "--share", 0.25, "-o", "out.arff", "--format", "json")
    [report] = json.loads(done.stdout)
    assert (report["share"], report["class"], report["minority"]) == (0.25, "Class", "the rare")
    assert report["classes"]["common"] == {"before": 4, "removed": 0, "relabelled": 1, "after": 3}
    [row] = report["caught"]
    assert (row["row"], row["label"], row["caught_by"]) == (1, "common", 0)
    assert report["threshold"] < row["score"] < 1
    for told in ("without a class", "string column 'note'", "infinite", "the output keeps"):
        assert told in done.stderr
    expected, output = wekagen.read(awkward), wekagen.read(tmp_path / "out.arff")
    expected.values[1, 1] = 1
    assert (output.name, output.digest) == (expected.name, expected.digest)
    assert output.provenance["filtered"]["threshold"] == report["threshold"]


def test_the_table_gives_the_threshold_in_full_and_nothing_is_written_unasked(run, tmp_path):
    wekagen.write(EXAMPLE, tmp_path / "in.csv")
    done = run("filter", CLEAN, "in.csv", "--scaling", "range")
    assert repr(apply_filter(CLEAN, EXAMPLE, scaling="range").threshold) in done.stdout
    assert ["a", "6", "1", "0", "5"] in [line.split() for line in done.stdout.splitlines()]
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_the_caught_rows_are_listed_and_great_harm_is_told(run, tmp_path):
    wekagen.write(EXAMPLE, tmp_path / "in.csv")
    done = run("filter", RELABEL, "in.csv", "--scaling", "range", "--threshold", 0.9, "--caught")
    listed = [line.split() for line in done.stdout.splitlines()[4:]]
    assert listed[:2] == [["3", "a", "0.99476440", "0"], ["11", "b", "0.99386503", "2"]]
    assert "added 4 rows to the 3 real ones of 'rare'" in done.stderr


def test_an_identifier_plays_no_part_and_stays():
    data = mixed(5)
    numbered = Dataset.from_codes(
        np.c_[np.arange(len(data)), data.X],
        data.values[:, -1],
        [Attribute("id"), *data.features],
        data.class_attribute,
    )
    result = apply_filter(CLEAN, numbered)
    assert list(result.removed) == caught(CLEAN, data) != []
    assert list(result.data.values[:, 0]) == list(result.kept)


@pytest.mark.parametrize("top", ["", "sep=;\n", "Survey;;;;\n\n"])
def test_csv_cells_keep_their_spelling(tmp_path, top):
    (tmp_path / "in.csv").write_text(top + SHEET, "cp1252")
    options = {"source": tmp_path / "in.csv", "share": 0.5, "encoding": "cp1252"}
    apply_filter(RELABEL, output=tmp_path / "out.csv", **options)
    assert (tmp_path / "out.csv").read_text("utf-8") == "\ufeff" + SHEET.replace("common", "rare", 1)
    result = apply_filter(CLEAN, output=tmp_path / "out.tsv.gz", **options)
    assert gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()).count(b"\t") == 16
    assert wekagen.read(tmp_path / "out.tsv.gz").digest == result.data.digest


def test_a_label_that_looks_like_a_formula_stays_text(tmp_path):
    (tmp_path / "in.csv").write_text("x,@y\n-1,=1+1\n5,b\n9,b\n")
    apply_filter(CLEAN, tmp_path / "in.csv", output=tmp_path / "out.csv", threshold=1)
    assert (tmp_path / "out.csv").read_text() == "x,'@y\n-1,'=1+1\n5,b\n9,b\n"


def test_formats_convert(tmp_path):
    wekagen.write(EXAMPLE, tmp_path / "0.arff")
    apply_filter(CLEAN, tmp_path / "0.arff", output=tmp_path / "1.csv", scaling="range")
    apply_filter(CLEAN, tmp_path / "1.csv", output=tmp_path / "2.arff", threshold=1)
    np.testing.assert_array_equal(wekagen.read(tmp_path / "2.arff").X, np.delete(EXAMPLE.X, [3, 11], 0))


def test_an_old_recipe_is_not_passed_off_as_the_outputs():
    output = apply_filter(CLEAN, replace(EXAMPLE, provenance={"recipe": 1})).data
    assert "recipe" not in output.provenance
    assert output.provenance["before_filtering"] == {"recipe": 1}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("CleanBoundary", {}, "Did you mean CleanBoundaryMinority"),
        (CLEAN, {"threshold": "high"}, "from 0 to 1"),
        (CLEAN, {"share": "5"}, "from 0 to 1, such as 0.05"),
        (CLEAN, {"share": 0.1, "threshold": 0.9}, "not both"),
        (CLEAN, {"scaling": "ranks"}, "Did you mean rank"),
        (CLEAN, {"minority": "rare"}, "Did you mean the rare"),
        (CLEAN, {"class_name": "x"}, "needs a nominal one"),
        (CLEAN, {"output": "in.arff"}, "--force"),
        (CLEAN, {"output": "out.xlsx"}, "Cannot tell the format"),
        (CLEAN, {"output": "out.csv"}, "weights"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(awkward, monkeypatch, name, options, message):
    monkeypatch.chdir(awkward.parent)
    with pytest.raises(InputError, match=message):
        apply_filter(name, awkward, **options)
    assert [path.read_text("utf-8") for path in awkward.parent.iterdir()] == [AWKWARD_ARFF]


def test_explorer_gets_a_copy_that_weka_reads_with_the_class_last(tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text(SHEET)
    opened = []

    def load(path):
        loader = bridge.java("weka.core.converters.ConverterUtils").getLoaderForFile(path)
        loader.setFile(bridge.java("java.io.File")(path))
        opened.append((Path(path), bridge.from_instances(loader.getDataSet())))

    monkeypatch.setattr("wekagen.bridge._explorer._launch", load)
    wekagen.explore(tmp_path / "in.csv", class_name="note")
    [(path, shown)], original = opened, wekagen.read(tmp_path / "in.csv", class_name="note")
    assert shown.class_attribute == original.class_attribute
    np.testing.assert_array_equal(shown.X, original.X)
    assert not path.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_explore_without_a_screen_says_so_in_one_line(run):
    done = run("explore", status=2, env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
    assert done.stderr.count("\n") == 1
    assert "cannot open a window" in done.stderr


def test_clean_and_relabel_raise_g_mean_on_real_data(shared):
    files = [shared / "imbalanced" / f"{name}.arff" for name in ("saheart", "spectfheart", "pc1")]
    results = wekagen.evaluate(files, "RandomForest -I 10", filters=[CLEAN, RELABEL], folds=5, jobs=1)
    plain, clean, relabel = np.reshape([result["g_mean"] for result in results], (3, 3)).mean(axis=0)
    assert min(clean, relabel) > plain + 0.025
