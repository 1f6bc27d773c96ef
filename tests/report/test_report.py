"""A whole study on awkwardly named files, as the reader meets it."""

import csv
import json
import shlex
from dataclasses import replace

import numpy as np
import pytest

import wekagen
from tests.report.browser import POINTS, check_links, open_report
from wekagen.generators import make, random_recipe

MARKUP = "=1+</script><img src=x onerror=alert(1)> 5% & $x_1$"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    for i in range(44):
        data = make(random_recipe(np.random.default_rng(i), rows=100, attributes=4))
        name = f"real/r{i}.arff" if i < 4 else f"data/=<b>#{i} é.arff"
        wekagen.write(replace(data, provenance={"family": MARKUP if i % 2 else "plain"}), folder / name)
    panel = {"against": ["IBk", "NaiveBayes"], "filters": "CleanBoundaryMinority", "treatments": "missing"}
    return wekagen.competence(
        "J48", **panel, data=folder / "data", real=folder / "real", output=folder / "study"
    )


def rows(path):
    with path.open(encoding="utf-8") as table:
        return list(csv.DictReader(table))


def test_the_folder_holds_what_the_manual_says(study):
    results = rows(study.folder / "results.csv")
    assert len(results) == 44 * 4 and {row["status"] for row in results} == {"ok"}
    path = study.folder / rows(study.folder / "measures.csv")[0]["file"]
    assert float(results[0]["kappa"]) == wekagen.evaluate(path, "J48")[0]["kappa"]
    assert float(rows(study.folder / "instance-space.csv")[0]["feature_N1"]) == wekagen.measure(path)["N1"]
    rules = json.loads((study.folder / "rules.json").read_text())
    assert [r["question"] for r in rules] == [
        "absolute",
        "relative",
        "complexity",
        "rival",
        "rival",
        "filter",
    ]
    assert (study.folder / "figures" / "map-vs-IBk.pdf").read_bytes().startswith(b"%PDF")
    assert "J48 against IBk" in (study.folder / "figures" / "map-vs-IBk.svg").read_text()


def test_users_text_stays_text(study):
    assert {row["family"] for row in rows(study.folder / "results.csv")} == {"plain", f"'{MARKUP}"}
    assert r"5\% \& \$x\_1\$" in (study.folder / "tables" / "ranks.tex").read_text()
    assert "<img src=x" not in study.report.read_text() + study._repr_html_()
    assert all(path.name.startswith("b_") for path in (study.folder / "datasets").iterdir())


def test_the_reports_command_repeats_the_study(study, run):
    command = shlex.split(study.analysis.survey.plan.command)
    again = json.loads(run(*command[1:], "--format", "json", "-o", study.folder).stdout)
    assert again == study.results


def test_recommend(study, run):
    path = study.folder / "real" / "r0.arff"
    [advice] = json.loads(run("recommend", path, "--study", study.folder, "--format", "json").stdout)
    assert advice == study.recommend(path)
    assert list(advice["classifiers"]) == [row["classifier"] for row in study.results[:4]]
    predicted = [c["predicted"] for c in advice["classifiers"].values()]
    np.testing.assert_allclose(predicted, study.analysis.forecast.predicted[0])
    assert all(c["low"] < c["predicted"] <= c["high"] for c in advice["classifiers"].values())
    assert "holds no study" in run("recommend", path, "--study", ".", status=2).stderr


def test_a_figure_for_a_paper(study, tmp_path):
    study.figure("n1", "rows", against="CleanBoundaryMinority").save(tmp_path / "map.svg")
    assert "log10 rows" in (tmp_path / "map.svg").read_text()
    with pytest.raises(wekagen.InputError, match="Did you mean IBk"):
        study.figure(against="IBK3")


def test_every_point_and_link_leads_to_a_file(study):
    with open_report(study.report) as page:
        assert page.locator(POINTS).count() == 44
        check_links(page, study.report)
