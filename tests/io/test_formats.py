import io as streams
import re
import stat
import sys
from pathlib import Path
from urllib.error import URLError

import numpy as np
import openpyxl
import pytest
import sklearn.datasets

import wekagen
from wekagen import InputError, bridge, io
from wekagen.files import write_file

ARFF = (
    "@relation r\n@attribute size numeric\n@attribute colour {red,blé}\n@attribute class {p,n}\n@data\n"
    "1.5,red,p\n?,blé,n\n-2,blé,p\n"
)
RECORDED = Path(sklearn.datasets.__file__).parent / "tests" / "data" / "openml"


@pytest.fixture
def data():
    return bridge.parse_arff(ARFF)


@pytest.mark.parametrize(
    ("saver", "name"),
    [("XRFF", "t.xrff"), ("XRFF", "t.xrff.gz"), ("JSON", "t.json"), ("C45", "t.names"), ("CSV", "t.csv")],
)
def test_what_weka_saves_is_read(data, tmp_path, saver, name):
    made = bridge.java(f"weka.core.converters.{saver}Saver")()
    made.setInstances(bridge.to_instances(data))
    made.setFile(bridge.java("java.io.File")(str(tmp_path / name)))
    made.writeBatch()
    (tmp_path / "rules.json").write_text("[]")
    again = wekagen.read(tmp_path / name)
    np.testing.assert_array_equal(again.values, data.values)
    assert [a.labels for a in again.attributes] == [a.labels for a in data.attributes]
    assert [found.digest for _, found in io.load_each(tmp_path)] == [again.digest]


def test_libsvm_is_read_as_weka_reads_it(tmp_path):
    (tmp_path / "t.libsvm").write_text("+1 1:0.5 4:2\n-1 2:1e-7\n-1 1:3\n")
    ours = wekagen.read(tmp_path / "t.libsvm")
    wekas = bridge.run_loader("LibSVMLoader", {".libsvm": (tmp_path / "t.libsvm").read_text()})
    assert ours.is_sparse and ours.features == wekas.features
    np.testing.assert_array_equal(ours.X, wekas.X)
    assert [ours.classes[code] for code in ours.y] == ["1", "-1", "-1"]


def test_a_names_file_in_prose_is_no_header(tmp_path):
    (tmp_path / "t.names").write_text("1. Title: Plants\n\n2. Sources: unknown\n")
    (tmp_path / "t.data").write_text("K1  12 3.5 yes\nK2   3 1.5 no\nK1  14 3.1 yes\n")
    assert wekagen.read(tmp_path / "t.data").X.tolist() == [[0, 12, 3.5], [1, 3, 1.5], [0, 14, 3.1]]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.xrff", "<dataset>", "Weka cannot read it"),
        ("t.xrff", '<!DOCTYPE dataset SYSTEM "other.dtd"><dataset/>', "refers to another file"),
        ("t.json", '{"header": 1', "Weka cannot read it"),
        ("t.json", "[1]", "not JSON as Weka saves it"),
        ("t.libsvm", "1 a:b", "Expected LibSVM's rows"),
        ("t.libsvm", "1 900000:1", "limit of 200,000 attributes"),
        ("t.xlsx", "a,b", "not an intact .xlsx"),
        ("t.arff", ARFF.replace("{red,blé}", "red,blé"), r"line 3: .*'colour'.* braces: \{red,blé\}"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, capfd, name, text, cause):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        wekagen.read(tmp_path / name)
    assert capfd.readouterr() == ("", "")


def test_a_sheet_with_a_title_and_errors(data, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Results")
    rows = [
        ["Trial 4"],
        [],
        ["size", "colour", "class"],
        [1.5, "red", "p"],
        ["#N/A", "blé", "n"],
        ["-2", "blé", "p"],
    ]
    for row in rows:
        sheet.append([None, *row])
    book.save(tmp_path / "t.xlsx")
    assert wekagen.read(tmp_path / "t.xlsx").digest == data.digest
    sheet["B6"] = "low"
    sheet["B5"] = 2.5
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="line 6, column 'size'"):
        wekagen.read(tmp_path / "t.xlsx")


@pytest.fixture
def openml(monkeypatch, tmp_path):
    """Answer from the replies that scikit-learn recorded."""
    if not RECORDED.is_dir():
        pytest.skip("this scikit-learn has no recorded replies")

    class Reply(streams.BytesIO):
        def info(self):
            return {"Content-Encoding": "gzip"}

    def answer(request, *_, **__):
        kind, number = re.search(r"(data|features|qualities|download)/(\d+)", request.full_url).groups()
        name = {"data": "api-v1-jd", "features": "api-v1-jdf", "qualities": "api-v1-jdq"}.get(
            kind, "data-v1-dl"
        )
        for path in RECORDED.glob(f"*/{name}-{number}.*.gz"):
            return Reply(path.read_bytes())
        raise URLError("no such reply")

    monkeypatch.setattr("sklearn.datasets._openml.urlopen", answer)
    monkeypatch.setattr("sklearn.datasets._openml.time.sleep", lambda seconds: None)
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))


@pytest.mark.filterwarnings("ignore:Version 1 of dataset")
def test_openml_by_number(openml):
    [(source, iris)] = io.each_dataset("openml:61", io.Reading())
    assert (source.argument, source.path, iris.name) == ("openml:61", None, "iris")
    assert (iris.class_counts.tolist(), iris.X[0].tolist()) == ([50, 50, 50], [5.1, 3.5, 1.4, 0.2])
    assert source.load().digest == iris.digest
    australian = wekagen.read("openml:292")
    assert australian.is_sparse and (australian.X.shape, australian.classes) == ((85, 14), ("-1", "1"))


@pytest.mark.filterwarnings("ignore:A network error")
@pytest.mark.parametrize(("address", "cause"), [("openml:7", "Cannot fetch"), ("openml:iris", "number")])
def test_openml_faults(openml, address, cause):
    with pytest.raises(InputError, match=f"{address}: .*{cause}"):
        wekagen.read(address)


@pytest.mark.parametrize(
    "text",
    [
        "file,class,F1,N2\nx/a.arff,c,0.5,1\nx/b.arff,d,0.1,1\n",
        "dataset,value,ok\nplants,1,no\nplants,2,yes\n",
    ],
)
def test_results_in_a_folder_are_passed_over(tmp_path, caplog, text):
    (tmp_path / "plants.csv").write_text("file,size,class\nf,1,p\ng,2,n\n")
    (tmp_path / "out.csv").write_text(text)
    assert [path.name for path, _ in io.load_each(tmp_path)] == ["plants.csv"]
    assert "out.csv: This is a table of results" in caplog.text
    assert len(io.load(tmp_path / "out.csv")) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    write_file(tmp_path / "out", "old")
    (tmp_path / "out").chmod(mode)
    write_file(tmp_path / "out", "new")
    assert stat.S_IMODE((tmp_path / "out").stat().st_mode) == mode


def test_the_command_prints_any_label_and_reads_arff_without_pandas(run, tmp_path):
    (tmp_path / "t.arff").write_text(ARFF.replace("class", "Ω").replace("?", "0"), "utf-8")
    variables = {"PYTHONIOENCODING": "cp1252", "PYTHONPROFILEIMPORTTIME": "1"}
    done = run("measure", "t.arff", "--measures", "C1", "--column", "size=nominal", env=variables)
    assert "(class: Ω)" in done.stdout
    assert "wekagen.io" in done.stderr and not re.search(r"\| +(pandas|scipy\.sparse)\b", done.stderr)
