import numpy as np
import pandas as pd
import pytest

import wekagen
from wekagen import InputError, io

X = np.random.default_rng(0).normal(size=(30, 3)).clip(0)
Y = np.arange(30) % 2


def test_arrays_and_frames_agree():
    frame = pd.DataFrame(X, columns=["x1", "x2", "x3"])
    ways = [
        (X, Y),
        (X.tolist(), Y.tolist()),
        (frame, Y),
        (frame.assign(**{"class": Y}),),
    ]
    assert len({io.load(*way).digest for way in ways}) == 1


def test_a_frame_keeps_its_kinds(tmp_path):
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["big", None, "small"], ["small", "big"]),
            "when": pd.to_datetime(["2020-01-01 00:00:00.250", None, "1960-06-01 12:00:00.000"]),
            "count": pd.array([1, None, 3], dtype="Int64"),
            "label": ["a", "b", "a"],
        }
    )
    wekagen.write(frame, tmp_path / "data.arff")
    again = wekagen.read(tmp_path / "data.arff").to_frame()
    assert list(again["size"].cat.categories) == ["small", "big"]
    assert again["when"].dropna().tolist() == frame["when"].dropna().tolist()
    assert again.isna().sum().tolist() == [1, 1, 1, 0]


def test_the_user_is_told_what_is_set_aside(caplog):
    frame = pd.DataFrame({"id": range(30), "who": [f"p{i}" for i in range(30)], "x": X[:, 0], "same": 1.0})
    frame["label"] = [None, *map(str, Y[1:])]
    frame.loc[5, "x"] = np.inf
    frame.loc[7, ["x", "label"]] = frame.loc[9, ["x", "label"]]
    data = io.load(frame)
    assert [a.name for a in data.attributes] == ["x", "same", "label"]
    assert len(data) == 29 and np.isnan(data.X).sum() == 1
    for note in ("1 row(s) without a class", "column 'id'", "column 'who'", "1 infinite value"):
        assert note in caplog.text


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (X[:, 0] + np.arange(30) / 7, "is numeric"),
        (np.zeros(30), "only one class"),
        (Y[1:], "one label for each row"),
    ],
)
def test_unusable_classes(y, cause):
    with pytest.raises(InputError, match=cause):
        io.load(X, y)


def test_a_row_counter_under_another_name_is_pointed_out(caplog):
    data = io.load(pd.DataFrame({"Lfd. Nr.": range(30), "week": range(5, 35), "x": X[:, 0]}), Y)
    assert [a.name for a in data.features] == ["week", "x"]
    assert "'week', which may only number the rows" in caplog.text


def test_numbers_left_as_text_are_not_taken_for_labels():
    data = io.load(pd.DataFrame({"x": [f"{i},5" for i in range(29)] + [" "]}), Y)
    np.testing.assert_array_equal(data.X[:, 0], [*np.arange(29) + 0.5, np.nan])
