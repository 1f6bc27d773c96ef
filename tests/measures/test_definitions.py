"""The fast code against plain definitions, and the small inputs on which other programs go wrong."""

import numpy as np
import pytest
from sklearn.svm import SVC

import wekagen
from tests.measures import plain
from tests.measures.plain import classes, dataset, sample
from wekagen.measures import as_columns, compute, distance, distances_to, gower_matrix
from wekagen.measures._canonical import canonical, shuffles
from wekagen.measures._prepare import interpolated
from wekagen.measures._svm import fit_svm
from wekagen.measures._workspace import Workspace

KINDS = {
    "numeric": {},
    "mixed": {"nominal": (1, 3), "missing": 0.05},
    "four classes": {"classes": 4, "rows": 130},
    "ties": {"whole": True, "attributes": 3},
    "nominal": {"nominal": range(5), "classes": 3},
    "wide": {"rows": 24, "attributes": 41},
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_against_plain_definitions(kind, seed):
    data = sample(seed, **KINDS[kind])
    orders = shuffles(len(data), 8) if kind in ("ties", "nominal") else [np.arange(len(data))]
    expected = plain.mean_neighbourhood(canonical(data), orders) | plain.by_pairs(canonical(data))
    if kind in ("numeric", "four classes", "wide"):  # no ties, so one tree
        expected["N1"] = plain.border(plain.gower(data), data.y).mean()
    if kind != "mixed":  # the classic measures fill by class
        expected |= plain.classic(data)
    got = compute(data, list(expected))
    for name, value in expected.items():
        assert got[name] == pytest.approx(value, rel=1e-7, abs=1e-4 if name == "L1" else 1e-12), name


def test_blocks_tiles_and_interrupted_tree_agree_with_plain_definitions(monkeypatch):
    monkeypatch.setattr("wekagen.measures._spanning._WORK_PER_CALL", 500_000)
    data = sample(0, rows=1100, attributes=3)
    expected = plain.neighbourhood(canonical(data))
    expected["N1"] = _border_by_scipy(plain.gower(data), data.y).mean()
    assert dict(compute(data, list(expected))) == pytest.approx(expected, rel=1e-7)


def _border_by_scipy(D, y):
    from scipy.sparse.csgraph import minimum_spanning_tree

    ends = np.array(minimum_spanning_tree(D).nonzero())
    return np.isin(np.arange(len(y)), ends[:, y[ends[0]] != y[ends[1]]])


def test_interpolated_points_lie_between_two_rows_of_their_class():
    data = canonical(sample(0, rows=30, attributes=4))
    X, points = gower_matrix(data), interpolated(Workspace(data, (), 1, 1)).points
    for point, label in zip(points, data.y, strict=True):
        own = X[data.y == label]
        legs = np.linalg.norm(own - point, axis=1)
        detour = legs[:, None] + legs - np.linalg.norm(own[:, None] - own, axis=2)
        assert legs.min() > 0 and detour.min() < 1e-12
    assert compute(data, "N4")["N4"] == plain.nearest_error(X, data.y, points)


@pytest.mark.parametrize("rows, attributes, cost", [(300, 6, 1.0), (300, 6, 0.05), (20, 60, 1.0)])
def test_the_svm_reaches_libsvms_optimum(rows, attributes, cost):
    data = sample(1, rows, attributes)
    signs = 2.0 * data.y - 1
    peer = SVC(kernel="linear", C=cost, tol=1e-8).fit(data.X, signs)
    assert fit_svm(data.X.T, signs, cost) == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-4)


def test_exported_distances_agree():
    data = sample(0, nominal=(1,), missing=0.1)
    points, out = gower_matrix(data), np.empty(len(data))
    distances_to(as_columns(points), as_columns(points), 7, 0, len(data), False, out)
    assert out.tolist() == [distance(points[7], point) for point in points]
    assert out == pytest.approx(plain.gower(data)[7], abs=1e-8)


SPREAD = np.array([[(0, 0), (2, 1), (1, 2)], [(3, 9), (1, 10), (2, 11)]], float)
APART = np.array([[(0, 0), (2, 1)], [(1, 9), (3, 10)]])
SMALL = {
    "DCoL: F1v": (classes([0, 0.2, 0.4], [0.6, 0.8, 1]), {"dcol.F1v": 9}),
    "DCoL: F1v, shifted": (classes([10, 10.2, 10.4], [10.6, 10.8, 11]), {"dcol.F1v": 9}),
    "DCoL: empty overlap": (classes(*APART), {"dcol.F3": 1, "dcol.F4": 1}),
    "DCoL: empty overlap, swapped": (classes(*APART[..., ::-1]), {"dcol.F3": 1, "dcol.F4": 1}),
    "DCoL: F4 of three classes": (classes([0, 2], [1, 3], [1, 2]), {"dcol.F4": None}),
    "DCoL: 100000 is a number": (classes([0, 100000], [300000, 400000]), {"dcol.N2": 0.4, "dcol.F1": 18}),
    "DCoL: an empty class": (dataset([[0], [1], [8], [9]], [0, 0, 2, 2]), {"dcol.N4": 0, "C1": 0}),
    "ECoL: edges of length 0": (classes([0, 0, 0], [10, 11]), {"N1": 0.4}),
    "ECoL: a duplicate is a neighbour": (classes([0, 10, 11], [0, 20, 21]), {"N3": 2 / 6}),
    "ECoL: F1v": (classes(*SPREAD), {"F1v": 1 / 83}),
    "ECoL: F1v in other units": (classes(*SPREAD * [1e5, 1]), {"F1v": 1 / 83}),
    "ECoL: missing cells": (classes([0, 1, np.nan], [3, 4, np.nan]), {"F1": 0.4, "T2": 1 / 6}),
    "problexity: N1, N2 and F1": (classes([0, 1], [3, 4]), {"N1": 0.5, "N2": 2 / 7, "F1": 0.1}),
    "problexity: N4": (classes([0, 1], range(10, 16)), {"N4": 0}),
    "problexity: C2": (classes([0, 1], [2, 3], [4, 5]), {"C1": 0, "C2": 0}),
    "pymfe: a constant column": (
        classes([(0, 7), (2, 7)], [(1, 7), (3, 7)]),
        {"F1": 0.8, "F2": 1 / 3, "F1v": 2 / 3},
    ),
    "pycol: F3 of three classes": (classes([0, 2], [1, 3], [1.5] * 4), {"F3": (1 / 2 + 2 / 3 + 2 / 3) / 3}),
    "pycol: a perfect attribute": (classes([0, 0], [1, 1]), {"F1": 0, "F1v": 0, "F2": 0}),
    "classic F2 counts a gap": (classes([0, 1], [9, 10]), {"dcol.F2": 0.8, "F2": 0}),
    "classic F1 skips a perfect attribute": (classes([(0, 0), (0, 2)], [(1, 1), (1, 3)]), {"dcol.F1": 0.5}),
    "a class of one row": (classes([0, 1], [4]), {"N2": 2 / 12, "N3": 1 / 3}),
    "equal components share the hub scores": (
        classes(range(4), range(10, 14)),
        {"Density": 1 - 6 / 28, "Hubs": 1 - (1 + 2 / (1 + 5**0.5)) / 2},
    ),
}


@pytest.mark.parametrize("case", SMALL)
def test_small_inputs(case):
    data, expected = SMALL[case]
    assert dict(compute(data, list(expected))) == pytest.approx(expected)


def test_labels_one_and_two():
    got = wekagen.measure([[0], [1], [3], [4]], [1, 1, 2, 2], "N1,F1,C1")
    assert dict(got) == pytest.approx({"N1": 0.5, "F1": 0.1, "C1": 0})


def test_negative_columns_give_the_same_graph():
    data, names = sample(0), "Density,ClsCoef,Hubs"
    assert dict(compute(dataset(-data.X - 1, data.y), names)) == pytest.approx(dict(compute(data, names)))


def test_files_that_dcol_misreads(tmp_path):
    """A label that holds "real", a blank line ending in CRLF, and a last row with no line end."""
    lines = ["@relation r", "@attribute a {'real estate',car}", "@attribute class {p,q}", "@data"]
    lines += ["'real estate',p", "", "'real estate',p", "car,q", "car,q"]
    (tmp_path / "r.arff").write_bytes("\r\n".join(lines).encode())
    assert dict(wekagen.measure(tmp_path / "r.arff", measures="dcol.N2,dcol.T2")) == {
        "dcol.N2": 0,
        "dcol.T2": 4,
    }


def test_per_class_values():
    got = compute(
        classes([0, 1, 2, 7], [8, 10]), "N1,N2,N3,LSC,L2,F1,N3.minority,N2.minority", per_class=True
    )
    assert got.per_class["N1"] == {"c0": 1 / 4, "c1": 1 / 2}
    assert got.per_class["N2"] == pytest.approx({"c0": 8 / (8 + 22), "c1": 4 / (4 + 4)})
    assert got.per_class["N3"] == {"c0": 1 / 4, "c1": 1 / 2}
    assert got.per_class["LSC"] == {"c0": 1 - 13 / 16, "c1": 1 - 3 / 4}
    assert got.per_class["L2"] == {"c0": 1 / 4, "c1": 0}
    assert (got["N3.minority"], got["N2.minority"]) == (0.5, pytest.approx(0.5))
    assert "F1" not in got.per_class


def test_per_class_shares_add_up():
    data = sample(2)
    got = compute(data, "N1,N3,N4,T1,L2,L3", per_class=True)
    for name, value in got.items():
        assert np.average(list(got.per_class[name].values()), weights=data.class_counts) == pytest.approx(
            value
        )


def test_f4_peels_hundreds_of_nominal_values():
    random = np.random.default_rng(0)
    codes, y = random.integers(300, size=500), random.integers(2, size=500)
    shared = np.isin(codes, np.intersect1d(codes[y == 0], codes[y == 1]))
    assert compute(dataset(codes[:, None], y, (0,)), "F4")["F4"] == shared.mean()


def test_wide_data_with_copies_of_rows():
    """Its products of rows are singular, which the short cuts of F1v and the SVM must survive."""
    data = sample(0, rows=20, attributes=40)
    data = dataset(np.vstack([data.X, data.X[:6]]), [*data.y, *data.y[:4], *(1 - data.y[4:6])])
    expected = plain.by_pairs(data)
    got = compute(data, "F1v,L1,L2")
    assert dict(got) == pytest.approx({name: expected[name] for name in got}, abs=1e-4)
