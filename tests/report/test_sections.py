"""The competence report, on made-up scores whose rules are known."""

import csv
import re
from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import experiments, results, survey
from tests.report.browser import POINTS, SCREENS, check_report, choose, open_report
from tests.report.pdflatex import check_tables
from wekagen import Study
from wekagen.domains import Analysis
from wekagen.generators.treatments import choose_treatments
from wekagen.report.competence._files import matlab_names
from wekagen.report.competence._prediction import predictions_sheet
from wekagen.study import Stored

CLASSIFIERS = ("trees.J48", "lazy.IBk -K 3", "trees.RandomForest")
COUNT, REAL = 170, 20


def scores(measures, rng):
    """J48 is good on many rows with a low N1."""
    measures["rows"] = np.round(10 ** (2 + 2 * rng.random(COUNT)))
    own = 0.6 + 0.3 * ((measures["N1"] < 0.6) & (measures["rows"] > 500)) + rng.normal(0, 0.01, COUNT)
    return own, 0.75 + rng.normal(0, 0.01, COUNT), 0.7 + 0.1 * measures["F1"]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    made = results(COUNT, scores, real=REAL, classifiers=CLASSIFIERS)
    entries = []
    for i, entry in enumerate(made.main.entries):
        name = f"glass-{i}" if entry.role == "real" else f"#{i} é"
        family = entry.family.replace("f0", "決定木 & Дерево")
        entries.append(replace(entry, name=name, file=f"datasets/{name}.txt", family=family))
    rng = np.random.default_rng(0)
    effects = {
        one.name: rng.uniform(-0.15, 0, 3) + rng.normal(0, 0.03, (60, 3)) for one in choose_treatments()
    }
    treated = experiments(effects, real=REAL, classifiers=CLASSIFIERS).main
    batches = {"main": replace(made.main, entries=tuple(entries)), "experiments": treated}
    return Study(Stored(replace(made, batches=batches), tmp_path_factory.mktemp("sections")))


@pytest.fixture(scope="module")
def analysis(study):
    return study.analysis


@pytest.fixture(scope="module")
def report(study):
    (study.folder / "datasets").mkdir()
    for entry in study.analysis.survey.entries:
        (study.folder / entry.file).write_text("@relation made-up")
    return study.write_report()


def boxes(page, selector):
    """Left, top, right and bottom of each element."""
    edges = "all => all.map((one) => one.getBoundingClientRect()).map((r) => [r.x, r.y, r.right, r.bottom])"
    return np.array(page.locator(selector).evaluate_all(edges))


@pytest.mark.parametrize("screen", SCREENS)
def test_in_a_browser(report, screen):
    check_report(report, screen)


def test_the_first_screen_is_what_the_terminal_prints(study, report):
    with open_report(report) as page:
        claims = page.locator(".lead .claims li")
        assert claims.count() >= 4
        for claim in claims.all():
            assert all(line.strip() in str(study) for line in claim.inner_text().splitlines())
        lead = page.locator(".lead").inner_text()
        assert not any(re.search(rf"\b{name}\b", lead) for name in ("N1", "N3", "F1", "locality"))
        assert f"glass-{COUNT - 1}" in page.locator("#table-real-data-sets").inner_text()


def test_the_map(analysis, report):
    with open_report(report) as page:
        # The good rule's box holds just the points that meet it, on a logarithmic axis too.
        [rule] = [rule for rule in analysis.domain("absolute").main if rule.verdict == "good"]
        assert {part.measure for part in rule.conditions} == {"N1", "rows"}
        column = analysis.survey.column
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
        assert sorted(names) == sorted(entry.name for entry in analysis.real.entries)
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

    sheet = predictions_sheet(Analysis(survey(60, far_apart, real=4)))
    model = dict(zip(sheet.columns, sheet.cells[0], strict=True))
    assert (model["Right about who leads"], model["Regret"]) == ("100% (51% to 100%)", "0.000")
