import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekagen
from wekagen import Attribute, Dataset, InputError
from wekagen.io import _text

CLEAN = (
    "size,pay,colour,seen,class\n"
    "1.5,1200.25,red,2020-01-13,yes\n"
    "-2.25,,green,2020-02-01,no\n"
    "3,900,red,2021-03-04,no\n"
    "0.5,15000,,2021-12-25,yes\n"
)


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return wekagen.read(tmp_path / "data.csv", **options)

    return read


def swap(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def dates(*spellings):
    return swap(CLEAN, *zip(("2020-01-13", "2020-02-01", "2021-03-04", "2021-12-25"), spellings, strict=True))


EUROPEAN = swap(CLEAN, (",", ";"), (".", ","))
FORMS = {
    "semicolons and decimal commas": EUROPEAN,
    "thousands": swap(EUROPEAN, ("1200,25", "1.200,25"), ("15000", "15.000")),
    "quoted thousands and currency": swap(CLEAN, ("1200.25", '"$1,200.25"'), ("15000", '"$15,000"')),
    "tabs": swap(CLEAN, (",", "\t")),
    "spaces between columns": swap(CLEAN, (",,", ",?,"), (",", "   "), ("\n3", " \n  3")),
    "signs for missing": swap(CLEAN, ("5,,", "5,-,"), ("0,,", "0,#DIV/0!,")),
    "a point for missing": swap(CLEAN, ("5,,", "5,.,")),
    "single quotes": swap(CLEAN, ("red", "'red'"), ("no", "'no'")),
    "separator line": "sep=;\n" + EUROPEAN,
    "mark and Windows line ends": "\ufeff" + swap(CLEAN, ("\n", "\r\n")),
    "title": "Survey of 2021, final\n\n" + CLEAN,
    "padded title and empty rows": "Survey,,,,\n,,,,\n" + swap(CLEAN, ("no\n", "no\n,,,,\n\n")),
    "spaces": swap(CLEAN, (",", " , ")),
    "trailing separators": swap(CLEAN, ("\n", ",\n")),
    "words for missing": swap(CLEAN, ("5,,", "5,NA,"), ("0,,", "0,?,")),
    "letter case": swap(CLEAN, ("900,red", "900,Red"), ("25,yes", "25,YES")),
    "repeated header": swap(CLEAN, ("3,900", "size,pay,colour,seen,class\n3,900")),
    "day first": dates("13/01/2020", "01/02/2020", "04/03/2021", "25/12/2021"),
    "month first": dates("1/13/2020", "2/1/2020", "3/4/2021", "12/25/2021"),
    "month names": dates("13 Jan 2020", "1 February 2020", "04-Mar-2021", '"Dec 25, 2021"'),
}


def test_a_clean_file(read):
    data = read(CLEAN)
    assert [a.kind for a in data.attributes] == ["numeric", "numeric", "nominal", "date", "nominal"]
    np.testing.assert_array_equal(data.values[1], [-2.25, np.nan, 1, 1580515200000, 1])
    assert data.classes == ("yes", "no")


@pytest.mark.parametrize("form", FORMS)
def test_as_people_save_it(read, form):
    assert read(FORMS[form]).digest == read(CLEAN).digest


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (swap(CLEAN, ("1.5", "1,5")), "line 2 has 6 cell"),
        (swap(CLEAN, ("3,900,", "3,")), "line 4 has 4 cell"),
        (swap(CLEAN, ("-2.25", "about 2")), "line 3, column 'size': 'about 2' stands among numbers"),
        (swap(CLEAN, ("1.5", '"1,5"')), "decimal comma"),
        (swap(CLEAN, ("01,no", '01,"no')), "quote left open"),
        (dates("02/01/2020", "01/02/2020", "04/03/2021", "05/12/2021"), "day or the month first"),
        ("a;class\n1.200;x\n15.000;y\n", "thousands separator"),
        ("gene,class\nAa,x\nAA,y\n", "may or may not mean"),
        ("class\nx\n", "No table found"),
        ("", "No table found"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_file_without_a_header_loses_no_row(read):
    data = read(CLEAN.partition("\n")[2])
    np.testing.assert_array_equal(data.values, read(CLEAN).values)


def test_numbers_as_names_labels_and_codes(read):
    data = read("0,1,2\n" + "".join(f"{i}.5,{'5more' if i % 3 else 2},{i % 2 * 8 + 2}\n" for i in range(9)))
    assert len(data) == 9
    assert [a.labels for a in data.attributes] == [(), ("2", "5more"), ("2", "10")]


def test_the_class_is_found_by_name(read):
    assert read("a,CLASS,b\n1,x,2\n").class_index == 1
    assert read(CLEAN, class_name="Colour").class_index == 2
    with pytest.raises(InputError, match="Did you mean colour"):
        read(CLEAN, class_name="color")


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=20), st.sampled_from([".csv", ".tsv.gz"]))
def test_no_digit_is_lost_and_formulas_stay_text(tmp_path_factory, numbers, suffix):
    label = Attribute("class", "nominal", ("=1+1", 'a,"b"'))
    data = Dataset.from_codes(np.add(numbers, 0.0), np.arange(len(numbers)) % 2, [Attribute("@x")], label)
    path = tmp_path_factory.mktemp("round") / f"data{suffix}"
    wekagen.write(data, path)
    assert wekagen.read(path).digest == data.digest
    if suffix == ".csv":
        assert path.read_text().startswith("'@x,") and ",'=1+1" in path.read_text()


def test_weights_are_not_dropped_silently(read, tmp_path):
    data = read(CLEAN)
    data.weights[0] = 2
    with pytest.raises(InputError, match="weights"):
        wekagen.write(data, tmp_path / "out.csv")


@pytest.mark.parametrize("stray", ["not tested", "({})", "{}-"])
def test_measurements_that_strays_outnumber_are_not_taken_for_labels(read, stray):
    cells = [stray.format(i + 0.25) if i % 3 else i + 0.25 for i in range(60)]
    text = "dose,class\n" + "".join(f"{cell},{'xy'[i % 2]}\n" for i, cell in enumerate(cells))
    with pytest.raises(InputError, match=r"line 3, column 'dose'.* stands among numbers"):
        read(text)


def test_numbers_among_many_codes_stay_labels(read):
    cells = [f"V{i}.1" if i % 3 else f"25{i}.1" for i in range(60)]
    text = "diagnosis,class\n" + "".join(f"{cell},{'xy'[i % 2]}\n" for i, cell in enumerate(cells * 3))
    assert read(text).attributes[0].labels == tuple(cells)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        *((row, "") for row in ("NA,1,red,x", "\n", ",,,", '1,1, "a,b",x', '1,1,"NA",', "1,1,red,x,,")),
        ("1,1,red", "has 3 cell(s)"),
        ("1,1,red,x,9", "has 5 cell(s)"),
        ('1,1,"red,x', "quote left open"),
        ("1,b,red,x", "'b' stands among numbers"),
    ],
)
@pytest.mark.parametrize("top", ["", "\ufeffTitle\r\n\r\nsize,count,colour,class\r\n"])
def test_a_flaw_far_down_a_large_file(read, monkeypatch, tmp_path, top, spoil, fault):
    rows = [
        f'{i / 7},{i % 5 or "?"},"{"red" if i % 3 else "blue, dark"}",{"xy"[i % 2]}' for i in range(1_000)
    ]
    rows[950] = spoil
    text = top + "\r\n".join(rows) + "\r\n"

    def outcome():
        try:
            return read(text).digest
        except InputError as error:
            return str(error)

    whole = outcome()
    monkeypatch.setattr(_text, "_LARGE", 20_000)
    monkeypatch.setattr(_text, "_OPENING", 20_000)
    assert outcome() == whole
    assert _text.read_opening(tmp_path / "data.csv", "utf-8").count("\n") < 900
    assert (
        (fault in whole)
        if fault
        else whole == read(top + "\n".join(row for row in rows if row.strip(",\n"))).digest
    )
