"""The competence report, on made-up scores whose rules are known."""

import csv
import re
from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import tables
from tests.report.browser import POINTS, SCREENS, check_report, choose, open_report
from tests.report.pdflatex import check_tables
from wekagen.domains import Analysis
from wekagen.report import write_study
from wekagen.report._sheets import predictions
from wekagen.report._study import matlab_names

COUNT, REAL = 170, 20


def scores(measures, rng):
    """J48 is good on many rows with a low N1."""
    measures["rows"] = np.round(10 ** (2 + 2 * rng.random(COUNT)))
    own = 0.6 + 0.3 * ((measures["N1"] < 0.6) & (measures["rows"] > 500)) + rng.normal(0, 0.01, COUNT)
    return own, 0.75 + rng.normal(0, 0.01, COUNT), 0.7 + 0.1 * measures["F1"]


@pytest.fixture(scope="module")
def analysis():
    made = tables(COUNT, scores, real=REAL, classifiers=("trees.J48", "lazy.IBk -K 3", "trees.RandomForest"))
    for i, dataset in enumerate(made.datasets):
        name = f"glass-{i}" if dataset["role"] == "real" else f"#{i} é"
        dataset |= {"name": name, "file": f"datasets/{name}.txt", "flags": "", "class": "c", "undefined": {}}
        dataset["family"] = dataset["family"].replace("f0", "決定木 & Дерево")
    plan = {
        "folds": 10,
        "seed": 1,
        "timeout": 0,
        "versions": {"Weka": "3.9"},
        "command": "wekagen competence",
    }
    by_fold = made.by_fold + np.random.default_rng(0).normal(0, 0.03, (COUNT, 3, 10))
    records = [[{"status": "ok"}] * 3] * COUNT
    return Analysis(replace(made, plan=made.plan | plan, by_fold=by_fold, records=records))


@pytest.fixture(scope="module")
def report(analysis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sections")
    write_study(folder, analysis)
    (folder / "datasets").mkdir()
    for dataset in analysis.tables.datasets:
        (folder / dataset["file"]).write_text("@relation made-up")
    return folder / "report.html"


def boxes(page, selector):
    """Left, top, right and bottom of each element."""
    edges = "all => all.map((one) => one.getBoundingClientRect()).map((r) => [r.x, r.y, r.right, r.bottom])"
    return np.array(page.locator(selector).evaluate_all(edges))


@pytest.mark.parametrize("screen", SCREENS)
def test_in_a_browser(report, screen):
    check_report(report, screen)


def test_the_map(analysis, report):
    with open_report(report) as page:
        # The good rule's box holds just the points that meet it, on a logarithmic axis too.
        [rule] = [rule for rule in analysis.finding("absolute").main if rule.verdict == "good"]
        assert {part.measure for part in rule.conditions} == {"N1", "rows"}
        column = analysis.tables.column
        meets = np.all(
            [(c.low <= column(c.measure)) & (column(c.measure) <= c.high) for c in rule.conditions], 0
        )
        good_box = ".bounds_marks path[stroke='#1f6fb4']"
        [box], points = boxes(page, good_box), boxes(page, POINTS)
        centres = (points[:, :2] + points[:, 2:]) / 2
        depth = np.minimum(centres - box[:2], box[2:] - centres).min(axis=1)
        assert (depth[meets] > -0.5).all() and (depth[~meets] < 1.5).all()
        choose(page, across="F1", up="rows")
        assert page.locator(good_box).count() == 0

        # Every real data set is named, and no name covers another.
        names = page.locator(".real_names_marks text").all_text_contents()
        assert sorted(names) == sorted(analysis.real.field("name"))
        spans = boxes(page, ".real_names_marks text")
        overlap = np.minimum(spans[:, None, 2:], spans[:, 2:]) - np.maximum(spans[:, None, :2], spans[:, :2])
        assert (overlap > 2).all(axis=2).sum() == REAL

        # A tooltip names the measures, and gives rows as a count.
        point = page.locator(POINTS).last
        point.hover()
        tip = page.locator("#vg-tooltip-element").inner_text().splitlines()
        assert tip[0] == f"glass-{COUNT - 1}" and tip[-1] == f"rows: {column('rows')[-1]:,.0f}"

        point.click()
        page.wait_for_url(f"**/datasets/{tip[0]}.txt")
        page.go_back()
        page.locator(".live .role-axis-title").get_by_text("log10 rows").wait_for()
        assert page.input_value("select[name=up]") == "rows"


def test_the_tables_compile(report, tmp_path):
    check_tables(report.parent, tmp_path)


def test_headers_suit_matilda(report):
    with (report.parent / "instance-space.csv").open(encoding="utf-8") as table:
        header = next(csv.reader(table))
    assert "algo_IBk_K_3" in header and all(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in header)
    assert matlab_names(["algo_A -C 1", "algo_A -C -1", "algo_Дерево"]) == [
        "algo_A_C_1",
        "algo_A_C_1_2",
        "algo_Derevo",
    ]


def test_four_data_sets_give_no_certainty():
    def far_apart(measures, _):
        return 0.9 - 0.1 * measures["N1"], 0.6 - 0.1 * measures["N1"]

    sheet = predictions(Analysis(tables(60, far_apart, real=4)))
    model = dict(zip(sheet.columns, sheet.cells[0], strict=True))
    assert (model["Win, tie or loss right"], model["Regret"]) == ("100% (51% to 100%)", "0.000")
