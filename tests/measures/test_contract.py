"""What holds for every measure, and for the registry."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import cloudpickle
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import wekagen
from scripts import write_measures_table
from tests.measures.plain import classes, dataset, sample
from wekagen import Attribute, InputError
from wekagen.measures import _registry, check_limits, compute, resolve, study_measures

BUILT_IN = resolve("default,minority,dcol,meta,landmark")
MIXED = sample(0, rows=120, nominal=(1, 3), missing=0.05)


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(_registry, "_registered", {})


def check_values(data):
    got = compute(data, BUILT_IN, per_class=True)
    for measure in BUILT_IN:
        for value in (got[measure.name], *got.per_class.get(measure.name, {}).values()):
            assert value is None or (math.isfinite(value) and measure.low <= value <= measure.high), (
                measure.name
            )
        assert (got[measure.name] is None) == bool(got.undefined.get(measure.name))
    assert not any("0/0" in got.undefined.get(m.name, "") for m in resolve("default,dcol,meta,landmark"))
    return got


@given(st.data())
def test_any_small_table_gives_values_in_range_or_reasons(draw):
    rows, columns = draw.draw(st.integers(2, 14)), draw.draw(st.integers(1, 4))
    X = draw.draw(
        arrays(float, (rows, columns), elements=st.sampled_from([0, 1, 2, np.nan]), fill=st.nothing())
    )
    y = draw.draw(arrays(int, rows, elements=st.integers(0, 3)))
    y[:2], X[0, 0] = (0, 2), 0
    check_values(dataset(X, y, draw.draw(st.sampled_from([(), (0,)]))))


def test_constant_data_says_why():
    got = check_values(dataset(np.full((20, 2), 0.1), np.arange(20) % 2))
    assert got.undefined["F1"] == "every attribute is constant"
    assert {"N2", "T3", "Hubs", "ClsCoef", "dcol.T1", "meta.SI1", "meta.SI8"} <= set(got.undefined)


def test_each_measure_alone_gives_the_value_it_has_among_all():
    together = check_values(MIXED)
    assert not together.undefined
    assert {m.name: compute(MIXED, m)[m.name] for m in BUILT_IN} == dict(together)


@pytest.mark.parametrize("factor, shift", [(1e-200, 0), (1e300, 0), (0.37, 1000)])
def test_units_do_not_matter(factor, shift):
    data = sample(1, whole=True, attributes=3)
    names = [m for m in resolve("default,dcol") if m.name not in ("T3", "T4")]
    moved = dataset(data.X * [factor, 1, factor] + shift, data.y)
    assert dict(compute(moved, names)) == pytest.approx(dict(compute(data, names)), rel=1e-6)


@pytest.mark.parametrize("order", [[1, 0], [2, 0, 1]])
def test_the_names_and_order_of_the_classes_do_not_matter_to_dcol(order):
    data = sample(2, classes=len(order), whole=True)
    renamed = dataset(data.X, np.array(order)[data.y])
    renamed = replace(
        renamed, attributes=(*data.features, Attribute("c", "nominal", tuple("zyx"[: len(order)])))
    )
    assert dict(compute(renamed, "dcol")) == dict(compute(data, "dcol"))


def test_threads_do_not_matter(monkeypatch):
    monkeypatch.setattr("wekagen.measures._workspace._WORK_WORTH_THREADS", 0)
    data = sample(3, rows=700, classes=3, nominal=(0,), missing=0.02)
    assert dict(compute(data, BUILT_IN, threads=3)) == dict(compute(data, BUILT_IN, threads=1))


def test_only_random_measures_follow_the_seed():
    state = np.random.get_state()[1].tolist()  # noqa: NPY002
    runs = [compute(sample(0, rows=400, attributes=20), "default,dcol", seed=seed) for seed in (1, 2, 3, -4)]
    assert {name for name in runs[0] if len({run[name] for run in runs}) > 1} == {
        "N4",
        "L3",
        "dcol.N4",
        "dcol.L3",
    }
    assert np.random.get_state()[1].tolist() == state  # noqa: NPY002


def test_names_and_groups():
    assert [len(resolve(group)) for group in (None, "dcol", "meta", "landmark")] == [22, 14, 17, 12]
    assert resolve("all") == BUILT_IN
    assert [m.name for m in resolve(["n1, DCOL.f1", "N1", "meta.skewness"])] == ["N1", "dcol.F1", "meta.SI2"]
    with pytest.raises(InputError, match="Did you mean Density"):
        resolve("densty")
    with pytest.raises(InputError, match="No measure"):
        resolve([])
    got = compute(MIXED, "N1")
    assert got["n1"] == got["N1"] and "N2" not in got and "default" not in got and "nothing" not in got


def test_size_limits_are_refused_with_the_way_forward():
    large = dataset(np.zeros((30_001, 1)), np.arange(30_001) % 2)
    with pytest.raises(InputError, match=r"30,001 rows.*Hubs \(30,000\).*--measures N1,F1, or"):
        compute(large, "N1,Hubs,F1")
    check_limits("Hubs", large.take(np.arange(30_000)))
    with pytest.raises(InputError, match="300 classes"):
        check_limits("L2", dataset(np.zeros((600, 1)), np.arange(600) % 300))
    with pytest.raises(InputError, match="cells"):
        check_limits("F1", dataset(np.arange(30_001)[:, None] // 2, large.y, (0,)))


def test_own_measures():
    @wekagen.register_measure("gaps", low=0, high=1, harder="high")
    def gaps(X, y):
        """Share of missing cells."""
        share = np.isnan(X).mean()
        X[:] = 0
        return share

    wekagen.register_measure("rows", lambda data: len(data))
    wekagen.register_measure("nothing", lambda data: np.nan)
    wekagen.register_measure("outside", lambda data: 3, low=0, high=1)
    got = wekagen.measure(MIXED, measures="GAPS,rows,nothing,outside")
    assert dict(got) == {"gaps": np.isnan(MIXED.X).mean(), "rows": 120, "nothing": None, "outside": None}
    assert "outside the range" in got.undefined["outside"]
    assert resolve("gaps")[0].meaning == "Share of missing cells"
    assert resolve("all")[-1].name == "outside"


@pytest.mark.parametrize(
    "name, function, message",
    [
        ("n1", len, "built-in"),
        ("a,b", len, "name is"),
        ("a", lambda: 1, "function of"),
        ("a", lambda data: [1], "number"),
    ],
)
def test_bad_own_measures(name, function, message):
    with pytest.raises(InputError, match=message):
        wekagen.register_measure(name, function)
        compute(MIXED, name)


def test_measures_travel_to_a_process_that_loads_no_java_or_scikit_learn(tmp_path):
    wekagen.register_measure("rows", lambda X, y: len(y))
    chosen = resolve("rows,default,minority,dcol,landmark,meta.SI6")
    (tmp_path / "job").write_bytes(cloudpickle.dumps((MIXED, chosen)))
    script = (
        "import pickle, sys; from wekagen.measures import compute\n"
        "values = dict(compute(*pickle.load(open('job', 'rb'))))\n"
        "print(values, {'jpype', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == f"{dict(compute(MIXED, chosen))} set()"


def test_notebook_view_escapes_text():
    data = classes([0, 1], [3, 4])
    data = replace(data, attributes=(data.attributes[0], replace(data.class_attribute, name="<b>")))
    shown = compute(data, "N1,Hubs")._repr_html_()
    assert "&lt;b&gt;" in shown and "0.5" in shown and "has no edges" in shown


def test_the_table_in_the_docs_is_current():
    page = write_measures_table.PAGE.read_text(encoding="utf-8")
    assert write_measures_table.updated(page) == page, "run scripts/write_measures_table.py"


def test_a_measure_knows_its_traits():
    known = {measure.name: measure for measure in (*BUILT_IN, *study_measures("kappa"))}
    assert {name for name in known if known[name].logarithmic} == {"rows", "attributes", "T2", "T3"}
    assert Counter(measure.role for measure in study_measures("accuracy")) == {
        "complexity": 22,
        "fact": 7,
        "landmarker": 12,
        "contrast": 6,
    }
    assert all(measure.balanced == name.endswith(".balanced") for name, measure in known.items())
    assert (
        known["N3"].score_of == known["N3.minority"].score_of == known["dcol.N3"].score_of == ("neighbour",)
    )
    assert known["locality.balanced"].score_of == ("neighbour", "linear")
    assert known["lead.tree.balanced"].score_of == known["meta.DT1"].score_of == ("tree",)


def test_contrasts_are_differences_of_landmarkers():
    got = compute(MIXED, study_measures("accuracy"))
    assert got["locality"] == got["landmark.nn"] - got["landmark.linear"]
    rivals = max(got["landmark.linear"], got["landmark.nn"], got["landmark.forest"])
    assert got["lead.tree"] == got["landmark.tree"] - rivals
