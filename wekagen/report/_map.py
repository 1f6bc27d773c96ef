"""The map: data sets on a plane, over the cells of a footprint and inside the bounds of the rules.

One Vega-Lite chart serves the report, where the reader picks the axes and the question, and the figures.
This module gathers its data, and `_map_layers` draws it. Users' text enters as data, never in an expression.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wekagen.domains import KNOWN, Analysis, Axis, Finding, Rule
from wekagen.report import words
from wekagen.report._export import Spec
from wekagen.report._map_layers import layers
from wekagen.report._style import chart
from wekagen.report.page import LiveChart, Menu, Picture
from wekagen.study import METRICS, Tables

_MARGIN = 0.025  # of an axis's range, at each end


class Plane(NamedTuple):
    finding: Finding
    x: Axis
    y: Axis


def default_plane(analysis: Analysis, finding: Finding) -> Plane:
    """The measures of the first main rules, so that their bounds can be drawn; then the most telling ones."""
    names: list[str] = []
    for rule in _main_rules(analysis, finding):
        wanted = list(dict.fromkeys(names + [condition.measure for condition in rule.conditions]))
        if len(wanted) <= 2 and not any(name.startswith("lead.") for name in wanted):
            names = wanted
    if len(names) < 2:
        names += [name for name in finding.axes if name not in names]
    return Plane(finding, analysis.axis(names[0]), analysis.axis(names[1]))


def map_chart(analysis: Analysis, finding: Finding, x: Axis, y: Axis) -> Spec:
    """The map for one question on one plane."""
    choices = [{"name": "question", "value": 0}, {"name": "ix", "value": 0}, {"name": "iy", "value": 1}]
    return _chart(analysis, [finding], [x, y], choices, is_live=False) | {"width": 460, "height": 380}


def map_picture(analysis: Analysis, plane: Plane, prefix: str) -> Picture:
    finding, x, y = plane
    outcome, meaning = finding.question.outcome(analysis.mapped), words.outcomes(finding)
    alt = (
        f"Map of the data sets, with {x.name} across and {y.name} up. {analysis.tables.labels[0]} "
        f"{meaning['good']} on {np.sum(outcome == 1)} of them, "
        f"and {meaning['bad']} on {np.sum(outcome == -1)}."
    )
    return Picture(f"{prefix}-{words.file_key(finding)}", map_chart(analysis, *plane), alt)


def live_map(analysis: Analysis, planes: Sequence[Plane]) -> LiveChart:
    """Any question on any two axes. Until the reader chooses axes, a question has those of its plane."""
    names, findings = list(analysis.axes), [plane.finding for plane in planes]
    menus = [
        Menu("question", "Show", [words.heading(finding) for finding in findings]),
        Menu("across", "Across", ["(automatic)", *names]),
        Menu("up", "Up", ["(automatic)", *names]),
    ]
    choices = [
        *({"name": menu.parameter, "value": 0} for menu in menus),
        {"name": "planes", "value": [[names.index(x.name), names.index(y.name)] for _, x, y in planes]},
        {"name": "ix", "expr": "across ? across - 1 : planes[question][0]"},
        {"name": "iy", "expr": "up ? up - 1 : planes[question][1]"},
    ]
    spec = _chart(analysis, findings, list(analysis.axes.values()), choices, is_live=True)
    alt = "Map of the data sets on the two chosen measures, coloured by the answer to the chosen question."
    return LiveChart(spec | {"width": 680, "height": 440}, alt, menus)


def _chart(
    analysis: Analysis, findings: list[Finding], axes: list[Axis], choices: list[Any], *, is_live: bool
) -> Spec:
    """`choices` are the parameters ``question``, ``ix`` and ``iy``: positions in `findings` and `axes`."""
    metric = METRICS[analysis.tables.plan["metric"]]
    letters = 38 if is_live else 56  # in a heading's line; a live map must fit a phone
    constants = {
        "names": [axis.name for axis in axes],
        "titles": [textwrap.wrap(axis.title, letters + 8) for axis in axes],
        "ranges": [_range(axis) for axis in axes],
        "lows": [axis.low for axis in axes],
        "steps": [axis.step for axis in axes],
        "headings": [textwrap.wrap(f"{words.heading(f)}: {metric}", letters) for f in findings],
        "legends": [_legend(finding, letters + 12) for finding in findings],
        "quantities": [f"Difference in {metric}" if f.question.others else metric for f in findings],
    }
    return chart(
        title={"text": {"expr": "headings[question]"}, "subtitle": {"expr": "legends[question]"}},
        data={"values": _rows(analysis.tables, findings, axes, is_live=is_live)},
        params=[*choices, *({"name": name, "value": value} for name, value in constants.items())],
        layer=layers(_bounds(analysis, findings, axes), is_live=is_live),
        resolve={"scale": {"color": "independent"}},
    )


def _measured(tables: Tables, axis: Axis) -> np.ndarray:
    """An axis's values as they were measured, where it may draw their logarithms."""
    return tables.column(axis.name) if axis.name in tables.measures else axis.values


def _rows(tables: Tables, findings: list[Finding], axes: list[Axis], *, is_live: bool) -> list[Spec]:
    columns = {
        "at": [axis.values for axis in axes],
        "bin": [axis.bins for axis in axes],
        "value": [finding.question.value(tables) for finding in findings],
        "outcome": [finding.question.outcome(tables) for finding in findings],
    }
    if is_live:
        columns["measured"] = [_measured(tables, axis) for axis in axes]
    mapped = "generated" if tables.plan["generated"] else "given"
    rows = [
        {"name": dataset["name"], "family": dataset["family"], "file": dataset["file"]}
        | {"data": "real" if dataset["role"] == "real" else mapped}
        for dataset in tables.datasets
    ]
    for field, parts in columns.items():
        for row, values in zip(rows, np.column_stack(parts).round(6).tolist(), strict=True):
            row[field] = [value if value == value else None for value in values]
    return rows


def _range(axis: Axis) -> list[float]:
    """From end to end of an axis, with room for every point and every cell."""
    ends = [*axis.values[~np.isnan(axis.values)], axis.low, axis.low + axis.step]
    margin = _MARGIN * (max(ends) - min(ends))
    return [float(min(ends) - margin), float(max(ends) + margin)]


def _main_rules(analysis: Analysis, finding: Finding) -> list[Rule]:
    """Beside the best rival, the rules found without the lead measures count too, and come first."""
    twin = analysis.finding("complexity") if finding.question.kind == "relative" else None
    return (twin.main if twin else []) + finding.main


def _bounds(analysis: Analysis, findings: list[Finding], axes: list[Axis]) -> list[Spec]:
    """A row for each main rule: how many `measures` it has, and its span on each axis, or None."""
    rows = []
    for number, finding in enumerate(findings):
        for rule in dict.fromkeys(_main_rules(analysis, finding)):
            limits = {part.measure: (part.low, part.high) for part in rule.conditions}
            spans = [_placed(analysis.tables, a, limits[a.name]) if a.name in limits else None for a in axes]
            rows.append({"asked": number, "verdict": rule.verdict, "measures": len(limits), "spans": spans})
    return rows


def _placed(tables: Tables, axis: Axis, limits: tuple[float, float]) -> list[float]:
    """Where two values of a measure lie on its axis."""
    measured = _measured(tables, axis)
    order = np.argsort(measured)[: np.count_nonzero(~np.isnan(measured))]
    return list(np.interp(limits, measured[order], axis.values[order]).round(6).tolist())


def _legend(finding: Finding, letters: int) -> list[str]:
    good, bad = words.outcomes(finding).values()
    sentences = [
        f"Blue: {good}.",
        f"Orange: {bad}.",
        f"Grey: neither, or mixed. White: under {KNOWN} data sets.",
    ]
    return [line for sentence in sentences for line in textwrap.wrap(sentence, letters)]
