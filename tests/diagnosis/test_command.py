import csv
import json

import arff
import numpy as np
import openpyxl
import pytest

import wekagen
from tests.report.browser import DESKTOP, check_report

WRONG = 37  # the data row, from 0, whose label is wrong
HOSTILE = "=<b>x</b>"


def patients(rows=120):
    random = np.random.default_rng(0)
    lines = []
    for i in range(rows):
        ill = i % 3 == 0
        label = HOSTILE if ill or i == WRONG else "well"
        ward = random.choice(["north", "south", ""])
        lines.append(f"P{i:03},{random.normal(6 * ill):.2f},{random.normal():.2f},{ward},{label}")
    return ["patient,marker,hardness,ward,outcome", *lines]


@pytest.fixture
def sheet(tmp_path):
    """A title, a note of two lines, an empty row and a row without a class all stand above the wrong row."""
    header, *rows = patients()
    rows[2] = rows[2].replace("P002", '"P002\nseen twice"')
    rows[5] = rows[5].rpartition(",")[0] + ","
    path = tmp_path / "trial.csv"
    path.write_text("\n".join(["Trial of 2019,,,,", header, *rows[:10], ",,,,", *rows[10:]]) + "\n")
    return path


def test_a_doubtful_row_is_found_by_the_spreadsheets_number(sheet, run):
    printed = run("diagnose", sheet).stdout
    number, identifier, *_ = printed.split("---\n")[1].split()
    with sheet.open(newline="") as text:
        assert list(csv.reader(text))[int(number) - 1][0] == identifier == f"P{WRONG:03}"
    assert "Only marker" in printed
    assert list(sheet.parent.iterdir()) == [sheet]


def test_a_workbook_and_a_separator_line_keep_the_spreadsheets_numbers(tmp_path):
    lines = patients(40)
    book = openpyxl.Workbook()
    for cells in [[], *(line.replace(HOSTILE, "ill").split(",") for line in lines)]:
        book.active.append(cells)
    book.save(tmp_path / "trial.xlsx")
    (tmp_path / "trial.csv").write_text("\n".join(["sep=,", *lines]))
    assert [row["number"] for row in wekagen.diagnose(tmp_path / "trial.xlsx").rows] == list(range(3, 43))
    assert [row["number"] for row in wekagen.diagnose(tmp_path / "trial.csv").rows] == list(range(2, 42))


def test_json_counts_the_data_rows_from_zero(sheet, run):
    (record,) = json.loads(run("diagnose", sheet, "--format", "json").stdout)
    assert record["measures"] == dict(wekagen.measure(sheet))
    assert record["percentiles"].keys() == record["measures"].keys()
    assert set(record["similar"]) < {source.name for source in wekagen.io.BUILT_IN}
    rows = {row["row"]: row for row in record["rows"]}
    assert list(rows) == [i for i in range(120) if i != 5]
    hardest = max(rows.values(), key=lambda row: row["hardness"])
    assert (hardest["row"], hardest["kind"], hardest["predicted"]) == (WRONG, "outlier", "well")
    enemy = rows[hardest["enemy_row"]]
    assert (enemy["label"], enemy["number"]) == ("well", hardest["enemy_number"])


def test_arff_rows_count_from_one_and_arrays_from_zero(tmp_path):
    data = wekagen.generate(rows=60, attributes=3)
    wekagen.write(data, tmp_path / "data.arff")
    in_file, in_memory = wekagen.diagnose(tmp_path / "data.arff"), wekagen.diagnose(data.X, data.y)
    assert [row["number"] for row in in_file.rows] == list(range(1, 61))
    assert [row["number"] for row in in_memory.rows] == list(range(60))
    assert [row["hardness"] for row in in_file.rows] == [row["hardness"] for row in in_memory.rows]


def test_the_folder_holds_a_report_the_rows_and_the_data(sheet, tmp_path):
    folder = tmp_path / "out"
    diagnosis = wekagen.diagnose(sheet, output=folder)
    with (folder / "rows.csv").open(newline="") as text:
        rows = list(csv.DictReader(text))
    assert [float(row["hardness"]) for row in rows] == [row["hardness"] for row in diagnosis.rows]
    assert rows[0]["label"] == "'" + HOSTILE

    written = arff.loads((folder / "hardness.arff").read_text())
    names = [name for name, _ in written["attributes"]]
    assert names == ["patient", "marker", "hardness", "ward", "hardness_", "kind", "outcome"]
    assert written["data"][5][-3:] == [None, None, None]
    assert written["data"][WRONG][-3:] == [diagnosis.rows[WRONG - 1]["hardness"], "outlier", HOSTILE]

    assert "<b>" not in (folder / "report.html").read_text()
    with pytest.raises(wekagen.InputError, match="--force"):
        wekagen.diagnose(sheet, output=folder)
    check_report(folder / "report.html", DESKTOP)


def test_wide_noise_is_given_no_virtue():
    diagnosis = wekagen.diagnose(np.random.default_rng(0).normal(size=(80, 1000)), np.arange(80) % 2)
    assert diagnosis.measures["L2"] == 0 and "fit well" not in str(diagnosis)
    assert diagnosis.record()["interaction"] is None


def test_a_leaking_attribute_is_named():
    y = np.arange(100) % 2
    X = np.column_stack([np.random.default_rng(0).normal(size=100), y])
    assert "x2 all but decides the class" in str(wekagen.diagnose(X, y))


def test_a_sample_is_declared(monkeypatch):
    monkeypatch.setattr("wekagen.diagnosis._standing.SAMPLE_ROWS", 50)
    diagnosis = wekagen.diagnose(wekagen.generate(rows=200, attributes=3))
    assert "measured on a sample of 50 rows" in str(diagnosis)
    assert diagnosis.record()["sampled"]["N1"] == 50


@pytest.mark.parametrize("X", [[[0], [1]], [[1, 1]] * 6, [[np.nan]] * 4], ids=["tiny", "constant", "empty"])
def test_data_without_signal_is_called_so(X):
    diagnosis = wekagen.diagnose(X, ["a", "b"] * (len(X) // 2))
    assert "No attribute by itself" in str(diagnosis) and "every figure here is rough" in str(diagnosis)
    json.dumps(diagnosis.record(), allow_nan=False)
