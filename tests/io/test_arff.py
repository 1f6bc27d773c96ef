import csv
import gzip
from dataclasses import replace

import arff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekagen
from wekagen import Attribute, Dataset, InputError, io

HEADER = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c {p,n}\n@data\n"
TEXT = st.text(
    st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("'\"\\%{},? \t\n"),
    min_size=1,
    max_size=6,
)


def read(tmp_path, text, name="data.arff", **options):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return wekagen.read(tmp_path / name, **options)


def test_every_form_is_read_or_refused_as_documented(shared, tmp_path):
    with (shared / "arff-forms" / "expected.csv").open() as table:
        forms = list(csv.DictReader(table))
    assert len(forms) > 60
    for form in forms:
        path = shared / "arff-forms" / form["file"]
        if path.name.startswith(("long_row", "extra_numeric", "decimal_comma", "latin1")):
            with pytest.raises(InputError, match=r"line \d"):
                wekagen.read(path)
        elif path.name.startswith(("bom", "keel")):
            assert wekagen.read(path).values.shape == (2, 3)
        elif form["rows"] == "error":
            with pytest.raises(InputError, match=path.name):
                wekagen.read(path)
        else:
            data = wekagen.read(path)
            assert data.values.shape == (int(form["rows"]), int(form["attributes"])), path.name
            wekagen.write(data, tmp_path / "again.arff", force=True)
            assert wekagen.read(tmp_path / "again.arff").digest == data.digest, path.name


@given(
    numbers=st.lists(st.floats(), min_size=1, max_size=20),
    labels=st.lists(TEXT, min_size=2, max_size=4, unique=True),
    name=TEXT,
)
def test_any_number_name_and_label_survives(tmp_path_factory, numbers, labels, name):
    y = np.arange(len(numbers)) % len(labels)
    data = Dataset.from_codes(
        np.add(numbers, 0.0),
        y,
        [Attribute(f"_{name}")],
        Attribute("class", "nominal", tuple(labels)),
        name=name,
    )
    data = replace(data, weights=1 / (1 + np.arange(len(numbers))))
    path = tmp_path_factory.mktemp("round") / "data.arff.gz"
    wekagen.write(data, path)
    again = wekagen.read(path)
    assert (again.attributes, again.name) == (data.attributes, name)
    np.testing.assert_array_equal(again.values, data.values)
    np.testing.assert_array_equal(again.weights, data.weights)


def test_another_reader_sees_the_same_values(tmp_path):
    data = read(tmp_path, HEADER + "1e-7,0.30000000000000004,p\n?,1e22,n\n")
    wekagen.write(data, tmp_path / "out.arff")
    rows = arff.loads((tmp_path / "out.arff").read_text())["data"]
    assert rows == [[1e-7, 0.1 + 0.2, "p"], [None, 1e22, "n"]]


@pytest.mark.parametrize("row", ["1,2,p,9", "1,2,p,{x}", "1,2,p,{-1}", "1,p", "1,2,q"])
def test_a_bad_row_is_refused_with_its_line(tmp_path, row):
    with pytest.raises(InputError, match=r"data\.arff: line [78]"):
        read(tmp_path, f"{HEADER}1,2,p\n{row}\n")


def test_keel_names_its_class(tmp_path):
    text = "@relation r\n@attribute k {x, y}\n@attribute a real[0,9]\n@inputs a\n@outputs k\n"
    text += "@data\nx, <null>\ny, 2\n"
    data = read(tmp_path, text, "keel.dat")
    assert data.class_attribute.name == "k"
    np.testing.assert_array_equal(data.X[:, 0], [np.nan, 2])


def test_the_class_and_the_provenance_travel_with_the_file(tmp_path):
    data = read(
        tmp_path, "@relation r\n@attribute k {x,y}\n@attribute z {u,v}\n@data\nx,u\n", class_name="first"
    )
    notes = {
        "command": "wekagen generate --seed 1",
        "seed": 1,
        "text": "12",
        "lines": "a\n@data",
        "to": {"N1": 0.5},
    }
    wekagen.write(replace(data, provenance=notes), tmp_path / "out.arff")
    again = wekagen.read(tmp_path / "out.arff")
    assert (again.class_index, again.provenance) == (0, notes)


def test_the_encoding_is_never_guessed(tmp_path):
    text = (HEADER.replace("{p,", "{é,") + "1,2,é\n").encode("latin-1")
    with pytest.raises(InputError, match=r"line 4 .* --encoding"):
        read(tmp_path, text)
    assert read(tmp_path, text, encoding="latin-1").classes == ("é", "n")


def test_limits_are_checked_before_the_table_is_built(tmp_path, monkeypatch):
    monkeypatch.setattr("wekagen.io._text.MAX_BYTES", 2**20)
    with pytest.raises(InputError, match="limit of 1 MiB"):
        read(tmp_path, gzip.compress(b" " * 2**21), "big.arff.gz")
    monkeypatch.setattr("wekagen.dataset._dataset.MAX_CELLS", 30)
    assert len(read(tmp_path, HEADER + "1,2,p\n" * 10)) == 10
    with pytest.raises(InputError, match="limit of 30 cells"):
        read(tmp_path, HEADER + "1,2,p\n" * 11 + "never read\n")


def test_an_existing_file_is_kept(tmp_path):
    data = read(tmp_path, HEADER + "1,2,p\n")
    with pytest.raises(InputError, match="--force"):
        wekagen.write(data, tmp_path / "data.arff")
    assert (tmp_path / "data.arff").read_text() == HEADER + "1,2,p\n"


def test_one_bad_file_does_not_stop_a_folder(tmp_path, caplog):
    (tmp_path / "bad.arff").write_text("nonsense")
    (tmp_path / "good.ARFF").write_text(HEADER + "1,2,p\n3,4,n\n")
    assert [path.name for path, _ in io.load_each(tmp_path)] == ["good.ARFF"]
    assert "bad.arff" in caplog.text
    with pytest.raises(InputError, match=r"bad\.arff"):
        list(io.load_each(tmp_path / "bad.arff"))
