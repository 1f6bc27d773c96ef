import numpy as np
import pandas as pd
import pytest

import wekagen
from wekagen import io

ROWS = 120
RNG = np.random.default_rng(3)
NOISE = RNG.normal(size=ROWS)
Y = np.arange(ROWS) >= 50
WITH_GAPS = 4_000 + np.cumsum(RNG.integers(1, 900, ROWS))
STACKED = np.r_[np.arange(50), np.arange(70)]


def kept(name, column, **options):
    data = io.load(pd.DataFrame({name: column, "noise": NOISE}), Y, io.Reading(**options))
    return data.features[0].name == name


@pytest.mark.parametrize(
    ("name", "column"),
    [
        *((name, WITH_GAPS) for name in ("v1", "PATIENTID", "uid", "key", "Unnamed: 0.1")),
        ("v1", WITH_GAPS[::-1]),
        ("v1", RNG.permutation(ROWS)),
        ("v1", 10 * RNG.permutation(ROWS)),
        ("v1", RNG.permutation(np.r_[1001:1051, 2001:2071])),
        ("v1", np.sort(RNG.choice(200, ROWS, replace=False))),
        ("v1", [f"p{i}" for i in range(ROWS)]),
        ("Sample code number", RNG.permutation(WITH_GAPS)),
        ("Unnamed: 0", STACKED),
        ("index", STACKED),
    ],
)
def test_identifiers_are_set_aside(name, column, caplog):
    assert not kept(name, column)
    assert f"identifier column {name!r}" in caplog.text


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("v1", np.sort(RNG.uniform(size=ROWS))),
        ("v1", np.sort(RNG.integers(18, 90, ROWS))),
        ("v1", np.sort(RNG.normal(5e6, 1e6, ROWS).round())),
        ("v1", np.sort(RNG.lognormal(14, 1, ROWS).round())),
        ("v1", RNG.permutation(WITH_GAPS)),
        ("v1", np.arange(ROWS) % 24),
        ("price", WITH_GAPS),
        ("year", 1900 + np.arange(ROWS)),
        ("key", np.arange(ROWS) % 12),
        ("index", NOISE * 3),
    ],
)
def test_measurements_stay_even_if_sorted(name, column):
    assert kept(name, column)


def test_whole_measurements_are_not_taken_for_counts_by_chance():
    X = np.random.default_rng(0).integers(0, np.geomspace(20, 1e6, 2_000), (60, 2_000))
    assert len(io.load(X, np.arange(60) % 2).features) == 2_000


def test_a_table_of_ranks_loses_only_its_row_count():
    ranks = np.random.default_rng(0).normal(size=(ROWS, 3)).argsort(axis=0)
    data = io.load(np.column_stack([np.arange(ROWS), ranks]), Y)
    np.testing.assert_array_equal(data.X, ranks)


def test_generated_data_loses_no_column(tmp_path):
    wekagen.generate(rows=24, attributes=4, nominal=0.5, levels=24, output=tmp_path / "made.arff")
    assert len(io.load(tmp_path / "made.arff").features) == 4


def test_the_only_attribute_stays_with_a_warning(caplog):
    assert len(io.load(np.arange(ROWS)[:, None], Y).features) == 1
    assert "kept 'x1', which may only number the rows" in caplog.text
