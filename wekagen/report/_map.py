"""The map: data sets on a plane, over the cells of a footprint.

One Vega-Lite chart serves the report, where the reader picks the axes and the question, and the figures.
Users' text enters it as data only, never in an expression.
"""

import textwrap
from typing import Any
from urllib.parse import quote

import numpy as np

from wekagen.domains import KNOWN, Analysis, Axis, Finding
from wekagen.report import words
from wekagen.report._style import BAD, GOOD, NEUTRAL, chart
from wekagen.study import METRICS


def _plain(values: np.ndarray) -> list[Any]:
    return np.where(np.isnan(values), None, values.round(4)).tolist()  # type: ignore[call-overload]


def map_chart(
    analysis: Analysis, finding: Finding, x: Axis, y: Axis, *, interactive: bool = False
) -> dict[str, Any]:
    tables = analysis.tables
    axes = list(analysis.axes.values()) if interactive else [x, y]
    findings = [f for f in analysis.findings if f.question.kind != "complexity"] if interactive else [finding]
    columns = {
        "at": [axis.values for axis in axes],
        "bin": [axis.bins for axis in axes],
        "value": [f.question.value(tables) for f in findings],
        "outcome": [f.question.outcome(tables) for f in findings],
    }
    by_row = {name: _plain(np.column_stack(parts)) for name, parts in columns.items()}
    rows = [
        {"name": dataset["name"], "family": dataset["family"], "file": quote(dataset["file"])}
        | {
            "data": "real"
            if dataset["role"] == "real"
            else "generated"
            if tables.plan["generated"]
            else "given"
        }
        | {name: values[i] for name, values in by_row.items()}
        for i, dataset in enumerate(tables.datasets)
    ]
    names, headings = [axis.name for axis in axes], list(map(words.heading, findings))

    def choice(name: str, label: str, options: list[str], chosen: str) -> dict[str, Any]:
        menu = {"input": "select", "name": label, "options": list(range(len(options))), "labels": options}
        return {"name": name, "value": options.index(chosen)} | ({"bind": menu} if interactive else {})

    constants = {
        "titles": [textwrap.wrap(axis.title, 52) for axis in axes],
        "lows": [axis.low for axis in axes],
        "steps": [axis.step for axis in axes],
        "headings": [f"{heading}: {METRICS[tables.plan['metric']]}" for heading in headings],
        "legends": [_legend(f) for f in findings],
    }
    derived = {"px": "at[across]", "py": "at[up]", "i": "bin[across]", "j": "bin[up]"}
    derived |= {"score": "value[question]", "code": "outcome[question]"}
    return chart(
        title={"text": {"expr": "headings[question]"}, "subtitle": {"expr": "legends[question]"}},
        width="container" if interactive else 460,
        height=460 if interactive else 380,
        data={"values": rows},
        params=[
            choice("question", "Show ", headings, words.heading(finding)),
            choice("across", "Across ", names, x.name),
            choice("up", "Up ", names, y.name),
            *({"name": name, "value": value} for name, value in constants.items()),
        ],
        transform=[
            *({"calculate": f"datum.{source}", "as": name} for name, source in derived.items()),
            {"filter": "isValid(datum.px) && isValid(datum.py) && isValid(datum.code)"},
        ],
        layer=[_cells(), _points(interactive)],
        resolve={"scale": {"color": "independent"}},
    )


def _legend(finding: Finding) -> list[str]:
    good, bad = words.outcomes(finding).values()
    return [
        f"Blue: {good}",
        f"Orange: {bad}",
        f"Grey: neither, or mixed. White: unknown (under {KNOWN} data sets)",
    ]


def _position(field: str, which: str) -> dict[str, Any]:
    axis = {"title": {"expr": f"titles[{which}]"}, "grid": False, "tickCount": 6}
    return {
        "field": field,
        "type": "quantitative",
        "axis": axis,
        "scale": {"zero": False, "nice": False, "padding": 8},
    }


def _cells() -> dict[str, Any]:
    edges = {
        f"{side}{end}": f"lows[{which}] + (datum.{index} + {end}) * steps[{which}]"
        for side, which, index in (("x", "across", "i"), ("y", "up", "j"))
        for end in (0, 1)
    }
    totals = [{"op": "count", "as": "count"}, {"op": "mean", "field": "code", "as": "balance"}]
    shade = {"domain": [-1, 0, 1], "range": [BAD, "#c4c4c4", GOOD], "interpolate": "rgb"}
    return {
        "transform": [
            {"filter": "datum.data != 'real'"},
            {"aggregate": totals, "groupby": ["i", "j"]},
            {"filter": f"datum.count >= {KNOWN}"},
            *({"calculate": expression, "as": name} for name, expression in edges.items()),
        ],
        "mark": {"type": "rect", "opacity": 0.38, "stroke": "white", "aria": False},
        "encoding": {
            "x": _position("x0", "across"),
            "y": _position("y0", "up"),
            "x2": {"field": "x1"},
            "y2": {"field": "y1"},
            "color": {"field": "balance", "type": "quantitative", "scale": shade, "legend": None},
        },
    }


def _points(interactive: bool) -> dict[str, Any]:
    is_real = "datum.data == 'real'"
    encoding: dict[str, Any] = {
        "x": _position("px", "across"),
        "y": _position("py", "up"),
        "color": {
            "field": "code",
            "type": "nominal",
            "legend": None,
            "scale": {"domain": [1, 0, -1], "range": [GOOD, NEUTRAL, BAD]},
        },
        "shape": {
            "field": "data",
            "type": "nominal",
            "title": None,
            "scale": {"range": ["circle", "diamond"]},
        },
        "size": {"condition": {"test": is_real, "value": 70}, "value": 30},
        "stroke": {"condition": {"test": is_real, "value": "#111"}, "value": None},
    }
    if interactive:
        tips = {"name": "Data set", "family": "Family", "score": "Value", "px": "Across", "py": "Up"}
        encoding["tooltip"] = [{"field": field, "title": title} for field, title in tips.items()]
        encoding["href"] = {"field": "file"}
    mark = {"type": "point", "filled": True, "opacity": 0.85, "strokeWidth": 0.8, "aria": False}
    return {"name": "points", "mark": mark, "encoding": encoding}
