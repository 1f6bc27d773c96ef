"""The map: data sets on a plane, over the cells of a footprint and inside the bounds of the rules.

One Vega-Lite chart serves the report, where the reader picks the axes and the question, and the figures.
This module gathers its data, and `_map_layers` draws it. Users' text enters as data, never in an expression.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wekagen.domains import KNOWN, Analysis, Axis, Domain, Rule
from wekagen.report._export import Spec
from wekagen.report._style import chart
from wekagen.report.competence import _sentences as sentences
from wekagen.report.competence._map_layers import layers
from wekagen.report.page import LiveChart, Menu, Picture
from wekagen.study import METRICS, Survey

_MARGIN = 0.025  # of an axis's range, at each end


class Plane(NamedTuple):
    domain: Domain
    x: Axis
    y: Axis


def default_plane(analysis: Analysis, domain: Domain) -> Plane:
    """The measures of the first main rules, so that their bounds can be drawn; then the most telling ones."""
    names: list[str] = []
    for rule in _main_rules(analysis, domain):
        wanted = list(dict.fromkeys(names + [condition.measure for condition in rule.conditions]))
        if len(wanted) <= 2:
            names = wanted
    if len(names) < 2:
        names += [name for name in domain.axes if name not in names]
    return Plane(domain, analysis.axis(names[0]), analysis.axis(names[1]))


def map_chart(analysis: Analysis, domain: Domain, x: Axis, y: Axis) -> Spec:
    """The map for one question on one plane."""
    choices = [{"name": "question", "value": 0}, {"name": "ix", "value": 0}, {"name": "iy", "value": 1}]
    return _chart(analysis, [domain], [x, y], choices, is_live=False) | {"width": 460, "height": 380}


def map_picture(analysis: Analysis, plane: Plane, prefix: str) -> Picture:
    domain, x, y = plane
    outcome, meaning = domain.question.outcome(analysis.mapped), sentences.outcomes(domain)
    alt = (
        f"Map of the data sets, with {x.name} across and {y.name} up. {analysis.survey.subject} "
        f"{meaning['good']} on {np.sum(outcome == 1)} of them, "
        f"and {meaning['bad']} on {np.sum(outcome == -1)}."
    )
    return Picture(f"{prefix}-{sentences.file_key(domain)}", map_chart(analysis, *plane), alt)


def live_map(analysis: Analysis, planes: Sequence[Plane]) -> LiveChart:
    """Any question on any two axes. Until the reader chooses axes, a question has those of its plane."""
    names, domains = list(analysis.axes), [plane.domain for plane in planes]
    menus = [
        Menu("question", "Show", [sentences.heading(domain) for domain in domains]),
        Menu("across", "Across", ["(automatic)", *names]),
        Menu("up", "Up", ["(automatic)", *names]),
    ]
    choices = [
        *({"name": menu.parameter, "value": 0} for menu in menus),
        {"name": "planes", "value": [[names.index(x.name), names.index(y.name)] for _, x, y in planes]},
        {"name": "ix", "expr": "across ? across - 1 : planes[question][0]"},
        {"name": "iy", "expr": "up ? up - 1 : planes[question][1]"},
    ]
    spec = _chart(analysis, domains, list(analysis.axes.values()), choices, is_live=True)
    alt = "Map of the data sets on the two chosen measures, coloured by the answer to the chosen question."
    return LiveChart(spec | {"width": 680, "height": 440}, alt, menus)


def _chart(
    analysis: Analysis, domains: list[Domain], axes: list[Axis], choices: list[Any], *, is_live: bool
) -> Spec:
    """`choices` are the parameters ``question``, ``ix`` and ``iy``: positions in `domains` and `axes`."""
    metric = METRICS[analysis.survey.plan.metric].label
    letters = 38 if is_live else 56  # in a heading's line; a live map must fit a phone
    constants = {
        "names": [axis.name for axis in axes],
        "titles": [textwrap.wrap(axis.title, letters + 8) for axis in axes],
        "ranges": [_range(axis) for axis in axes],
        "lows": [axis.low for axis in axes],
        "steps": [axis.step for axis in axes],
        "headings": [textwrap.wrap(f"{sentences.heading(f)}: {metric}", letters) for f in domains],
        "legends": [_legend(domain, letters + 12) for domain in domains],
        "quantities": [f"Difference in {metric}" if f.question.others else metric for f in domains],
    }
    return chart(
        title={"text": {"expr": "headings[question]"}, "subtitle": {"expr": "legends[question]"}},
        data={"values": _rows(analysis.survey, domains, axes, is_live=is_live)},
        params=[*choices, *({"name": name, "value": value} for name, value in constants.items())],
        layer=layers(_bounds(analysis, domains, axes), is_live=is_live),
        resolve={"scale": {"color": "independent"}},
    )


def _measured(survey: Survey, axis: Axis) -> np.ndarray:
    """An axis's values as they were measured, where it may draw their logarithms."""
    return survey.column(axis.name) if axis.name in survey.measures else axis.values


def _rows(survey: Survey, domains: list[Domain], axes: list[Axis], *, is_live: bool) -> list[Spec]:
    columns = {
        "at": [axis.values for axis in axes],
        "bin": [axis.bins for axis in axes],
        "value": [domain.question.value(survey) for domain in domains],
        "outcome": [domain.question.outcome(survey) for domain in domains],
    }
    if is_live:
        columns["measured"] = [_measured(survey, axis) for axis in axes]
    mapped = "generated" if survey.plan.generated else "given"
    rows: list[Spec] = [
        {"name": entry.name, "family": entry.family, "file": entry.file}
        | {"data": "real" if entry.role == "real" else mapped}
        for entry in survey.entries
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


def _main_rules(analysis: Analysis, domain: Domain) -> list[Rule]:
    """Those on complexity measures. Beside the best rival, they are a question of their own."""
    twin = analysis.domain("complexity") if domain.predicts_only else None
    return (twin or domain).main


def _bounds(analysis: Analysis, domains: list[Domain], axes: list[Axis]) -> list[Spec]:
    """A row for each main rule: how many `measures` it has, and its span on each axis, or None."""
    rows = []
    for number, domain in enumerate(domains):
        for rule in dict.fromkeys(_main_rules(analysis, domain)):
            limits = {part.measure: (part.low, part.high) for part in rule.conditions}
            spans = [_placed(analysis.survey, a, limits[a.name]) if a.name in limits else None for a in axes]
            rows.append({"asked": number, "verdict": rule.verdict, "measures": len(limits), "spans": spans})
    return rows


def _placed(survey: Survey, axis: Axis, limits: tuple[float, float]) -> list[float]:
    """Where two values of a measure lie on its axis."""
    measured = _measured(survey, axis)
    order = np.argsort(measured)[: np.count_nonzero(~np.isnan(measured))]
    return list(np.interp(limits, measured[order], axis.values[order]).round(6).tolist())


def _legend(domain: Domain, letters: int) -> list[str]:
    good, bad = sentences.outcomes(domain).values()
    colours = [
        f"Blue: {good}.",
        f"Orange: {bad}.",
        f"Grey: neither, or mixed. White: under {KNOWN} data sets.",
    ]
    return [line for sentence in colours for line in textwrap.wrap(sentence, letters)]
