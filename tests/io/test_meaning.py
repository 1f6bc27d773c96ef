"""What columns mean, in files, sheets and frames alike."""

import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekagen
from wekagen import InputError, io


@pytest.fixture
def save(tmp_path):
    def save(text, name="data.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def table(header, *columns, separator=","):
    rows = [separator.join(map(str, row)) for row in zip(*columns, strict=False)]
    return "\n".join([header] * bool(header) + rows) + "\n"


def names(data):
    return [attribute.name for attribute in data.attributes]


SIZES = [3.5, 1.25, 4.0, 1.5, 9.75, 2.5, 6.0, 5.25, 3.0, 5.5, 8.5, 9.0]
AB = "ab" * 6


@pytest.mark.parametrize("separator", ["\t", " ", ","])
def test_r_leaves_no_name_above_its_row_names(save, separator):
    header = separator.join(['"size"', '"class"'])
    text = table(header, [f'"{3 * i}"' for i in range(12)], SIZES, AB, separator=separator)
    data = io.load(save(text))
    assert (names(data), data.X[:, 0].tolist(), data.classes) == (["size", "class"], SIZES, ("a", "b"))


def test_unquoted_decimal_commas_are_not_taken_for_row_names(save):
    with pytest.raises(InputError, match="line 2 has 4 cell"):
        wekagen.read(save(table("id,size,class", range(12), [f"{i},5" for i in range(12)], AB)))


def test_an_unnamed_index_that_restarts_is_set_aside(save):
    assert names(io.load(save(table(",size,class", [*range(10), 0, 1], SIZES, AB)))) == ["size", "class"]


def test_quotes_as_weka_writes_them(save):
    data = wekagen.read(save("'the size',colour,class\n1,'red, dark','-1'\n2,'it\\'s blue','1'\n3,?,'1'\n"))
    assert [a.labels for a in data.attributes] == [(), ("red, dark", "it's blue"), ("-1", "1")]
    assert names(data)[0] == "the size"


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["2.10", "2.1", "2.2"], ("2.1", "2.10", "2.2")),
        (["1.0", "0", "1"], ("0", "1")),
        (["01", "1", "10"], ("01", "1", "10")),
        ([">50K", ">50K.", "low"], (">50K", "low")),
        (["+", "-", "+"], ("+", "-")),
        ([unicodedata.normalize(form, "żółć") for form in ("NFD", "NFC")] + ["x"], ("żółć", "x")),
    ],
)
def test_class_labels(save, cells, classes):
    assert wekagen.read(save(table("size,class", SIZES, cells * 4))).classes == classes


def test_na_in_quotes_is_a_label_but_not_a_number(save, tmp_path):
    path = save(table("size,area,class", ['"NA"', *SIZES[1:]], ['"NA"', "NA", '"Asia"'] * 4, AB))
    data = wekagen.read(path)
    assert data.attributes[1].labels == ("NA", "Asia")
    assert np.isnan(data.X).sum(axis=0).tolist() == [1, 4]
    rows = np.arange(12)
    copied = io.copy_rows(path, io.Reading(), data, rows, rows, "out.csv")
    assert wekagen.read(save(copied.decode(), "out.csv")).digest == data.digest


@pytest.mark.parametrize(("other", "labels"), [("EU", ("NA", "EU")), ("Asia", ("Asia",))])
def test_na_in_a_frame_is_a_label_among_codes(other, labels):
    assert io.load(pd.DataFrame({"area": ["NA", other] * 6}), list(AB)).attributes[0].labels == labels


@pytest.mark.parametrize(
    ("top", "rows"), [("2.5,7.5,odd", 13), ("2019,2020,outcome", 12), ("0,1,y", 12), ("2.5,7.5,class", 12)]
)
def test_a_first_row_of_numbers_and_a_new_word(save, top, rows):
    assert len(wekagen.read(save(table(top, SIZES, SIZES[::-1], AB)))) == rows


@pytest.mark.parametrize("last", [f"{sum(SIZES)},66,6", "Total,,", f"{sum(SIZES)},66,"])
def test_totals_are_set_aside(save, caplog, last):
    text = table("size,n,class", SIZES, range(12), [0, 1] * 6)
    assert wekagen.read(save(f"{text}\n{last}\n")).digest == wekagen.read(save(text)).digest
    assert "line 15, which holds totals" in caplog.text


def test_a_large_last_row_is_no_total(save):
    assert len(wekagen.read(save(table("size,class", [*SIZES[1:], 500], AB)))) == 12


def test_codes_that_are_mostly_digits_are_labels(save, caplog):
    data = wekagen.read(save(table("ticket,class", ["PC 17", *range(31_000, 31_011)], AB)))
    assert data.attributes[0].labels[:2] == ("PC 17", "31000")
    assert "--column ticket=numeric" in caplog.text


def test_a_repeated_name_is_numbered(save):
    data = wekagen.read(save(table("n,n.1,n,class", SIZES, SIZES, SIZES, AB)))
    assert names(data) == ["n", "n.1", "n.2", "class"]


@pytest.mark.parametrize("count", [1, 9])
def test_a_detection_limit_needs_the_users_word(save, count):
    path = save(table("dose,class", ["<0.01"] * count + SIZES[count:], AB))
    with pytest.raises(InputError, match=r"line 2, column 'dose': '<0.01' .* --column dose=numeric"):
        wekagen.read(path)
    dose = wekagen.read(path, columns={"dose": "numeric"}).X[:, 0]
    np.testing.assert_array_equal(dose, [np.nan] * count + SIZES[count:])


def test_the_user_can_say_that_points_are_decimal(save):
    path = save("a;b;class\n1.200;2.500;x\n15.000;7.125;y\n")
    assert wekagen.read(path, columns={"a": "numeric"}).X.tolist() == [[1.2, 2.5], [15, 7.125]]


def test_declared_columns_agree_in_every_source(save, tmp_path):
    text = table("area,day,id,class,note", [12, 3, 3] * 8, [20210131] * 24, range(24), AB * 2, SIZES * 2)
    path = save(text)
    wekagen.write(wekagen.read(path), tmp_path / "data.arff")
    reading = io.Reading(columns={"area": "nominal", "day": "date", "id": "numeric", "note": "ignore"})
    first, *others = (io.load(s, reading=reading) for s in (path, tmp_path / "data.arff", pd.read_csv(path)))
    assert names(first) == ["area", "day", "id", "class"]
    assert (first.attributes[0].labels, first.values[0].tolist()) == (("3", "12"), [1, 1612051200000, 0, 0])
    wekagen.write(first, tmp_path / "kept.arff")
    assert {data.digest for data in (*others, io.load(tmp_path / "kept.arff"))} == {first.digest}


def test_an_ignored_column_is_neither_read_nor_the_class(save):
    path = save(table("size,outcome,note", SIZES, AB, ["about 2", *SIZES[1:]]))
    data = wekagen.read(path, columns={"note": "ignore"})
    assert (names(data), data.class_attribute.name) == (["size", "outcome"], "outcome")


def test_a_declared_column_must_be_in_some_file(save, tmp_path):
    one = save(table("area,class", SIZES, AB), "one.csv")
    save(table("size,class", SIZES, AB), "two.csv")
    loaded = io.load_each(tmp_path, io.Reading(columns={"area": "nominal"}))
    assert [data.attributes[0].kind for _, data in loaded] == ["nominal", "numeric"]
    for given_path in (one, tmp_path):
        with pytest.raises(InputError, match="Did you mean area"):
            list(io.load_each(given_path, io.Reading(columns={"aera": "nominal"})))


@pytest.mark.parametrize(
    "as_frame",
    [pd.read_csv, lambda path: pd.read_csv(path, dtype=str, na_filter=False), pl.read_csv],
    ids=["pandas", "all text", "polars"],
)
def test_a_frame_agrees_with_its_untidy_file(save, as_frame):
    colours = ["red ", "?", "Red", "blue"] * 3
    columns = [" ", "-", *SIZES[2:]], ['"1,200"', "15"] * 6, colours, ["2021-03-04"] * 12, ["'x'", "'y'"] * 6
    path = save(table("size,pay,colour,day,class", *columns))
    data = io.load(path)
    assert [a.kind for a in data.features] == ["numeric", "numeric", "nominal", "date"]
    assert io.load(as_frame(path)).digest == data.digest


ROW = st.fixed_dictionaries(
    {
        "size": st.none() | st.integers(-(10**9), 10**9).map(lambda n: n / 1000),
        "count": st.integers(0, 3),
        "colour": st.sampled_from([None, "red", "dark, blue", "é", "it's", '5"']),
        "flag": st.booleans(),
        "day": st.none() | st.dates(pd.Timestamp(1970, 1, 1).date(), pd.Timestamp(2100, 1, 1).date()),
    }
)


@settings(max_examples=10)
@given(st.lists(ROW, min_size=8, max_size=16), st.sampled_from([("no", "yes"), (3, 1)]))
def test_a_table_measures_the_same_however_it_is_saved(tmp_path_factory, rows, classes):
    rows = [row | {"class": classes[i % 2]} for i, row in enumerate(rows)]
    frame, folder = pd.DataFrame(rows), tmp_path_factory.mktemp("saved")
    frame.to_csv(folder / "t.csv", index=False)
    frame.to_excel(folder / "t.xlsx", index=False)
    wekagen.write(frame, folder / "t.arff")
    expected = wekagen.measure(frame)
    for source in (pl.DataFrame(rows), *folder.iterdir()):
        assert io.load(source).digest == io.load(frame).digest, source
        assert wekagen.measure(source) == expected
