"""The parts of a page, without a study."""

import subprocess
import sys

import pytest

from tests.report.browser import SCREENS, check_report
from tests.report.pdflatex import check_tables
from wekagen.report import _export
from wekagen.report._style import chart
from wekagen.report.page import (
    Claim,
    FoldOut,
    Lead,
    LiveChart,
    Page,
    Picture,
    Section,
    Share,
    Sheet,
    Toned,
    Uncertain,
    lead_text,
    write_page,
)

AWKWARD = [
    "決定木",
    "Дерево",
    "شجرة",
    "Zoë Łącki ß 🙂",
    '[a] * \\x{ ~^_ #$%& <|> "--" !`',
    "a\n\nb",
    "W" * 90,
]


def bars(name="bars", height=1):
    encoding = {"x": {"field": "x", "type": "quantitative"}, "y": {"field": "y"}}
    rows = [{"x": height, "y": "RandomForest + CleanBoundaryMinority"}]
    spec = chart(data={"values": rows}, mark="bar", encoding=encoding, width=240, height=360)
    return Picture(name, spec, "One bar, for the only classifier.")


def page(*blocks):
    return Page("A page", Lead("In short."), [Section("all", "All of it", blocks)])


def test_the_framework_loads_nothing_heavy():
    code = "import sys, wekagen.report.page; print({'numpy', 'jinja2', 'vl_convert'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_only_what_changed_is_drawn_and_written(tmp_path, monkeypatch):
    children, in_child = [], _export._in_child

    def spy(function, *arguments):
        children.append(len(arguments[0]) if arguments else function)
        return in_child(function, *arguments)

    def write(height):
        children.clear()
        before = {path: path.stat().st_ino for path in tmp_path.rglob("*.*")}
        blocks = bars(), FoldOut("More", [bars("other", height)]), LiveChart(bars().spec, "A live bar.")
        names = write_page(tmp_path, page(*blocks, Sheet("t", [{"a": 1}], "One.")), {"notes.txt": "é"})
        assert {tmp_path / name for name in names} == set(tmp_path.rglob("*.*"))
        return {name for name in names if before.get(tmp_path / name) != (tmp_path / name).stat().st_ino}

    monkeypatch.setattr(_export, "_in_child", spy)
    assert len(write(1)) == 8 and set(children) == {2, "_bundle"}
    assert write(1) == set() and children == []
    assert write(2) == {"figures/other.svg", "figures/other.pdf", "report.html"} and children == [1]
    (tmp_path / "figures" / "bars.pdf").write_bytes(b"damaged")
    assert "figures/bars.pdf" in write(2) and children == [1]


def test_what_is_empty_is_left_out(tmp_path):
    assert write_page(tmp_path, page(None, FoldOut("More", [Sheet("t", [], "None.")]))) == ["report.html"]
    assert "All of it" not in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("name", ["T", "../t"])
def test_one_table_cannot_overwrite_another_file(tmp_path, name):
    with pytest.raises(ValueError, match=name):
        write_page(tmp_path, page(Sheet("t", [{"a": 1}], ""), Sheet(name, [{"a": 2}], "")))


def test_cells_are_rounded_for_people_only():
    row = {
        "p": Toned(0.00012345, "good"),
        "right": Uncertain(Share(1), 0.9962, 1 - 1e-16),
        "few": Share(0.001),
    }
    sheet = Sheet("t", [row], "")
    assert sheet.cells == [["1.2e-04", "100% (>99% to 100%)", "<1%"]]
    assert list(sheet.plain_rows[0].items())[:3] == [("p", 0.00012345), ("right", 1), ("right low", 0.9962)]


def test_the_lead_in_a_terminal():
    claims = [Claim("Noise hurts.", badge="confirmed", evidence="On 20 real sets."), Claim("No more.")]
    text = lead_text(Lead("In short.", claims, bars(), warning="A run failed."))
    assert text == "In short.\nA run failed.\n\n- Noise hurts. [confirmed]\n  On 20 real sets.\n- No more."


def wide_sheet():
    return Sheet(
        "wide",
        [{"Data": n} | {f"SMO -C {c}": Uncertain(0.5, 0.4, 0.6) for c in range(14)} for n in AWKWARD],
        "",
    )


@pytest.mark.parametrize("options", ["10pt", "12pt,a4paper"])
def test_latex_fits_the_page_whatever_the_table(tmp_path, options):
    long = Sheet("long", [{"Row": i, "Words": "some words of a rule " * (i % 9)} for i in range(150)], "")
    write_page(tmp_path, page(wide_sheet(), long, Sheet("names", [{name: name for name in AWKWARD}], "")))
    check_tables(tmp_path, tmp_path, options)
    wide = (tmp_path / "tables" / "wide.tex").read_text()
    assert wide.count("0.500 (0.400 to 0.600)") == 14 * len(AWKWARD)
    assert wide.count("Derevo") == wide.count('Zo\\"{e}') == wide.count("\\toprule") > 1


@pytest.mark.parametrize("screen", SCREENS)
def test_a_full_lead_and_a_wide_table_in_a_browser(tmp_path_factory, screen):
    folder = tmp_path_factory.getbasetemp() / "full-lead"
    text = "Irrelevant attributes cost IBk 0.112 more than they cost J48, so prefer <b>J48</b> on wide data."
    claim = Claim(text, badge="contradicted", evidence="On 28 real data sets: 0.08 (0.05 to 0.11).")
    lead = Lead(f"{text} {text}", [claim] * 4, bars())
    write_page(folder, Page("</title>", lead, [Section("wide", "Wide", [wide_sheet()])]))
    assert "<b>" not in (folder / "report.html").read_text()
    check_report(folder / "report.html", screen)
