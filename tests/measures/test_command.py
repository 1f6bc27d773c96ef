"""`wekagen measure` and `measure_files`."""

import csv
import json
import shutil
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekagen
from tests.measures.plain import dataset, sample


@pytest.fixture
def folder(tmp_path):
    for k in (2, 3, 4):
        wekagen.write(sample(k, classes=k), tmp_path / "sets" / f"{k}.csv")
    return tmp_path / "sets"


def test_json_of_a_folder(run, folder):
    (folder / "broken.csv").write_text("a,class\n1,p\n2,p\n")
    done = run(
        "measure",
        "sets",
        "--measures",
        "n1,N4",
        "--measures",
        "dcol.F4",
        "--per-class",
        "--seed",
        5,
        "--format",
        "json",
    )
    records = json.loads(done.stdout)
    assert [Path(record["file"]).name for record in records] == ["2.csv", "3.csv", "4.csv"]
    expected = wekagen.measure(folder / "3.csv", measures="N1,N4,dcol.F4", seed=5, per_class=True)
    assert records[1]["measures"] == dict(expected) and records[1]["per_class"] == expected.per_class
    assert records[1]["undefined"] == {"dcol.F4": "it needs two classes, and the data has 3"}
    assert records[1]["class"] == "class" and "broken.csv" in done.stderr


def test_table_and_csv_name_the_class_and_the_reasons(run, tmp_path):
    (tmp_path / "a.csv").write_bytes("año,x\np,0\np,1\nq,3\nq,4\n".encode("cp1252"))
    arguments = ("measure", "a.csv", "--class", "first", "--encoding", "cp1252", "--measures", "N1,Hubs")
    table = run(*arguments)
    assert "class: año" in table.stdout and "0.5000" in table.stdout and "has no edges" in table.stderr
    rows = list(csv.DictReader(run(*arguments, "--format", "csv").stdout.splitlines()))
    assert rows == [{"file": "a.csv", "class": "año", "N1": "0.5", "Hubs": ""}]


def test_list(run):
    listed = {
        record["name"]: record for record in json.loads(run("measure", "--list", "--format", "json").stdout)
    }
    assert [listed["dcol.F1"][key] for key in ("low", "high", "harder")] == [0, None, "low"]
    assert {"N1", "meta.DT6", "landmark.tree.balanced", "N3.minority"} <= set(listed)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ((), "Name a file"),
        (("gone.arff",), "No such file"),
        (("sets", "--measures", "Hub"), "Did you mean Hubs"),
    ],
)
def test_bad_input(run, folder, arguments, message):
    (line,) = run("measure", *arguments, status=2).stderr.splitlines()
    assert message in line


def test_files_keep_their_order_and_values_for_any_jobs(folder):
    wekagen.write(sample(0, rows=3_000, attributes=1), folder / "3-large.csv")
    one, three = (wekagen.measure_files(folder, "N1,N4,L2", jobs=jobs) for jobs in (1, 3))
    assert list(one.items()) == list(three.items()) and len(one) == 4


def test_a_file_past_a_limit_is_skipped_in_a_folder_and_refused_by_name(folder, caplog):
    wekagen.write(dataset(np.arange(30_001)[:, None] % 7, np.arange(30_001) % 2), folder / "large.csv")
    assert len(wekagen.measure_files(folder, "Density")) == 3 and "30,001 rows" in caplog.text
    with pytest.raises(wekagen.InputError, match=r"large\.csv: The data has 30,001 rows"):
        wekagen.measure_files(folder / "large.csv", "Density")


def test_weights_are_ignored_aloud(caplog):
    data = sample(0)
    assert wekagen.measure(replace(data, weights=1.0 + data.y)) == wekagen.measure(data)
    assert "whatever its weight" in caplog.text


def test_first_run_says_so_where_the_package_cannot_be_written(run, folder, tmp_path):
    """A file in the place of __pycache__ stops even root from writing beside the code."""
    shutil.copytree(
        Path(wekagen.__file__).parent, tmp_path / "wekagen", ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "wekagen" / "measures" / "__pycache__").touch()
    (tmp_path / "blocked").touch()
    arguments = ("measure", "sets/2.csv", "--measures", "F4")
    home = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
    first, second = run(*arguments, env=home), run(*arguments, env=home)
    assert first.stderr.count("Compiling") == 1 and "Compiling" not in second.stderr
    assert run(*arguments, env=home | {"XDG_CACHE_HOME": str(tmp_path / "blocked")}).stdout == first.stdout


def test_a_large_sparse_file_is_refused_from_its_shape(tmp_path):
    lines = ["@relation words", *(f"@attribute w{j} numeric" for j in range(12_000))]
    lines += ["@attribute class {a,b}", "@data", *(f"{{{i} 1,12000 {'ab'[i % 2]}}}" for i in range(9_000))]
    (tmp_path / "words.arff").write_text("\n".join(lines))
    data = wekagen.read(tmp_path / "words.arff")
    tracemalloc.start()
    try:
        for names in ("default", "N3"):
            with pytest.raises(wekagen.InputError, match="over the limit of 100,000,000"):
                wekagen.measure(data, measures=names)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()
    small = data.take(np.arange(40)).select([*range(30), 12_000])
    assert small.is_sparse and wekagen.measure(small) == wekagen.measure(small.X, small.y)
