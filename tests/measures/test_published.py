"""Values that other programs gave on real data."""

import csv
import math

import pytest

import wekagen
from wekagen.measures import compute

DATASETS = "iris wine haberman ionosphere glass labor breast-cancer vote diabetes segment-challenge".split()  # noqa: SIM905


@pytest.mark.parametrize("name", DATASETS)
def test_dcol_and_ecol_reference_values(shared, name):
    with (shared / "uci" / "reference.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["dataset"] for row in rows} == set(DATASETS)
    rows = [row for row in rows if row["dataset"] == name and not row["order_dependent"]]
    got = compute(wekagen.read(shared / "uci" / f"{name}.arff").usable(), [row["measure"] for row in rows])
    wrong = {
        row["measure"]: (got[row["measure"]], value)
        for row in rows
        for value in [float(row["value"])]
        if not abs(got[row["measure"]] - value) <= float(row["rel_tol"]) * abs(value) + float(row["abs_tol"])
    }
    assert not wrong


def test_values_that_the_libraries_get_wrong(shared):
    def measure(name, measures):
        return wekagen.measure(shared / "uci" / f"{name}.arff", measures=measures)

    credit = measure("credit-g", "F1v,dcol.N2")
    assert (credit["F1v"], credit["dcol.N2"]) == pytest.approx((0.349, 0.892), abs=5e-4)
    assert measure("vehicle", "dcol.F4").undefined == {"dcol.F4": "it needs two classes, and the data has 4"}
    assert not measure("ecoli", "default").undefined
    iris = wekagen.read(shared / "uci" / "iris.arff")
    assert dict(wekagen.measure(iris.X, iris.y == 0, "dcol.F3,dcol.F4")) == {"dcol.F3": 1, "dcol.F4": 1}


def test_pima_meta_features(shared):
    """The values of Filchenkov and Pendryak's program, converted where it contradicts their paper."""
    data = wekagen.read(shared / "uci" / "diabetes.arff")
    bits = math.log2(768)

    def variance(deviation, count):
        return (deviation * (count - 1)) ** 2 / count

    expected = {
        "SI1": 0.147024,
        "SI2": 0.528212,
        "SI3": 5.749524 - 3,
        "SI4": 0.097354 * bits,
        "SI5": 0.129694 * bits,
        "SI6": 0.515271 / 8,
        "SI7": 0.190083,
        "SI8": 1.810957 * 8,
        "SI9": (1.412545 + 1) * 8 - 1,
        "SI10": 25.716984,
        "SI11": data.X.var(axis=0).mean(),
        "DT1": 2.375,
        "DT2": variance(0.806542, 8),
        "DT3": 5.55,
        "DT4": variance(0.490774, 20),
        "DT5": 1.9,
        "DT6": variance(0.331476, 10),
    }
    expected = {f"meta.{name}": value for name, value in expected.items()}
    assert dict(compute(data, "meta")) == pytest.approx(expected, rel=1e-5)
