"""Values that other programs gave on real data."""

import csv

import pytest

import wekagen
from wekagen.measures import compute

DATASETS = "iris wine haberman ionosphere glass labor breast-cancer vote diabetes segment-challenge".split()  # noqa: SIM905


@pytest.mark.parametrize("name", DATASETS)
def test_dcol_and_ecol_reference_values(shared, name):
    with (shared / "uci" / "reference.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["dataset"] for row in rows} == set(DATASETS)
    rows = [row for row in rows if row["dataset"] == name]
    got = compute(wekagen.read(shared / "uci" / f"{name}.arff").usable(), [row["measure"] for row in rows])
    wrong = {
        row["measure"]: (got[row["measure"]], value)
        for row in rows
        for value in [float(row["value"])]
        if not abs(got[row["measure"]] - value) <= float(row["rel_tol"]) * abs(value) + float(row["abs_tol"])
    }
    assert not wrong
