"""A whole study on awkwardly named files, as the reader meets it."""

import csv
import json
import shlex
import shutil
from dataclasses import replace
from urllib.parse import unquote, urlparse

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import wekagen
from wekagen.generators import make, random_recipe

MARKUP = "=1+</script><img src=x onerror=alert(1)> 5% & $x_1$"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    for i in range(44):
        data = make(random_recipe(np.random.default_rng(i), rows=100, attributes=4))
        name = f"real/r{i}.arff" if i < 4 else f"data/=<b>#{i} é.arff"
        wekagen.write(replace(data, provenance={"family": MARKUP if i % 2 else "plain"}), folder / name)
    panel = {"against": ["IBk", "NaiveBayes"], "filters": "CleanBoundaryMinority"}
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
    command = shlex.split(study.analysis.tables.plan["command"])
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


@pytest.mark.parametrize("width", [1280, 390])
def test_in_a_browser_offline(study, width):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(offline=True, viewport={"width": width, "height": 800})
        trouble = []
        page.on(
            "console", lambda message: message.type in ("error", "warning") and trouble.append(message.text)
        )
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request", lambda r: r.url.startswith(("data:", study.report.as_uri())) or trouble.append(r.url)
        )
        page.goto(study.report.as_uri())
        points = page.locator("#chart .points_marks path")
        points.first.wait_for()
        assert points.count() == 44
        before = points.first.get_attribute("transform")
        page.select_option("select[name=across]", label="L2")
        page.select_option("select[name=up]", label="PC1")
        page.select_option("select[name=question]", label="J48 against NaiveBayes")
        for text in ("L2: training error", "PC1: principal", "beats NaiveBayes"):
            page.locator("#chart").get_by_text(text).first.wait_for()
        assert points.first.get_attribute("transform") != before
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for link in page.locator("a:not([href^='#'])").all():
            assert (study.folder / unquote(link.get_attribute("href"))).is_file()
        points.last.hover()
        assert "Data set" in page.locator("#vg-tooltip-element").inner_text()
        assert trouble == []
        with page.expect_request(lambda request: request.url.endswith(".arff")) as followed:
            points.last.click()
        assert unquote(urlparse(followed.value.url).path) == str(study.folder / "real" / "r3.arff")
        browser.close()
