"""The figures of a competence report, besides the map."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekagen.domains import Analysis, Finding, rank_classifiers
from wekagen.report import words
from wekagen.report._duels import Duel
from wekagen.report._export import Spec
from wekagen.report._style import BAD, GOOD, NEUTRAL, chart
from wekagen.report.page import Picture
from wekagen.study import METRICS

_WIDTH = 340
_SHOWN = 8


def _number(field: str, title: str | None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _category(field: str, **more: Any) -> Spec:
    return {"field": field, "type": "nominal", "title": None, "sort": None, **more}


def predictions(analysis: Analysis) -> Picture | None:
    """Predicted against measured scores on the real data sets."""
    real, predicted = analysis.real, analysis.forecast.predicted
    rows = [
        {
            "classifier": real.labels[k],
            "predicted": float(predicted[i, k]),
            "measured": float(real.scores[i, k]),
        }
        for i, k in np.argwhere(~np.isnan(predicted + real.scores))
    ]
    if not rows:
        return None
    lowest = np.floor(20 * min(min(row["predicted"], row["measured"]) for row in rows) - 0.01) / 20
    metric, scale = METRICS[real.plan["metric"]], {"domain": [float(lowest), 1], "nice": False}
    spec = chart(
        title="Predictions on real data",
        width=_WIDTH,
        height=_WIDTH - 40,
        encoding={
            "x": _number("predicted", f"Predicted {metric}", scale=scale),
            "y": _number("measured", f"Measured {metric}", scale=scale),
        },
        layer=[
            {
                "data": {"values": [{"predicted": end, "measured": end} for end in (float(lowest), 1)]},
                "mark": {"type": "line", "color": NEUTRAL, "strokeWidth": 1},
            },
            {
                "data": {"values": rows},
                "mark": {"type": "point", "size": 22, "strokeWidth": 1.2},
                "encoding": {
                    "color": _category("classifier", legend={"columns": 4}),
                    "shape": _category("classifier"),
                },
            },
        ],
    )
    alt = (
        f"Scatter plot of predicted against measured {metric}, with a point for each classifier on each real "
        "data set. A point on the diagonal is predicted exactly."
    )
    return Picture("predictions", spec, alt)


def duels(found: Sequence[Duel], label: str) -> Picture | None:
    outcomes = ("Wins", "Ties", "Losses")
    mapped = [duel for duel in found if duel.data == "map"]
    rows = [
        {"against": duel.against, "outcome": outcomes[order], "order": order, "count": count}
        for duel in mapped
        for order, count in enumerate((duel.wins, duel.ties, duel.losses))
    ]
    if not rows:
        return None
    spec = chart(
        title=f"{label} against each of the others",
        width=_WIDTH,
        height={"step": 28},
        data={"values": rows},
        mark="bar",
        encoding={
            "x": _number("count", "Data sets"),
            "y": _category("against"),
            "color": _category("outcome", scale={"domain": outcomes, "range": [GOOD, "#d5d8db", BAD]}),
            "order": {"field": "order"},
        },
    )
    records = [f"{d.wins}, {d.ties} and {d.losses} against {d.against}" for d in mapped]
    return Picture(
        "wins-ties-losses", spec, f"Bars of {label}'s wins, ties and losses: {'; '.join(records)}."
    )


def critical_difference(analysis: Analysis) -> Picture | None:
    """Mean ranks on a line. A bar joins classifiers that the adjusted Wilcoxon test cannot part."""
    ran = np.flatnonzero(~np.isnan(analysis.mapped.scores).all(axis=0))
    if not (ranking := rank_classifiers(analysis.mapped.scores[:, ran])):
        return None
    ranks, k = ranking.ranks, len(ran)
    bars = [
        {"x": ranks[c[0]] - 0.02, "x2": ranks[c[-1]] + 0.02, "y": 1.2 + 0.4 * i}
        for i, c in enumerate(ranking.cliques())
    ]
    lines: list[Spec] = []
    names: list[Spec] = []
    for place, j in enumerate(np.argsort(ranks, kind="stable")):
        left = place < k / 2
        y, edge = 1.7 + 0.4 * len(bars) + (place if left else k - 1 - place), 1 if left else k
        lines += [
            {"x": ranks[j], "x2": ranks[j], "y": 0, "y2": y},
            {"x": ranks[j], "x2": edge, "y": y, "y2": y},
        ]
        names.append(
            {"x": edge, "y": y, "left": left, "text": f"{analysis.tables.labels[ran[j]]} ({ranks[j]:.2f})"}
        )
    depth = max(name["y"] for name in names) + 0.4
    side = {"align": {"expr": "datum.left ? 'right' : 'left'"}, "dx": {"expr": "datum.left ? -4 : 4"}}
    span = {"x2": {"field": "x2"}}
    ruler = {
        "x": 1,
        "x2": min(k, 1 + ranking.critical_difference),
        "y": 0.5,
        "text": f"CD {ranking.critical_difference:.2f}",
    }
    axis = {"orient": "top", "grid": False, "values": list(range(1, k + 1)), "format": "d"}
    spec = chart(
        title={
            "text": f"Mean rank over {ranking.count:,} data sets",
            "subtitle": "Thick bars join classifiers that do not differ",
        },
        width=_WIDTH - 100,
        height=22 * depth,
        view={"stroke": None},
        encoding={
            "x": _number("x", None, scale={"domain": [1, k]}, axis=axis),
            "y": _number("y", None, scale={"domain": [depth, 0], "nice": False}, axis=None),
        },
        layer=[
            {"data": {"values": lines}, "mark": "rule", "encoding": span | {"y2": {"field": "y2"}}},
            {
                "data": {"values": bars},
                "mark": {"type": "rule", "strokeWidth": 4, "color": GOOD},
                "encoding": span,
            },
            {
                "data": {"values": [ruler]},
                "mark": {"type": "rule", "strokeWidth": 2, "color": NEUTRAL},
                "encoding": span,
            },
            {
                "data": {"values": [*names, ruler | {"left": True}]},
                "mark": {"type": "text", **side},
                "encoding": {"text": {"field": "text"}},
            },
        ],
    )
    order = words.listing([name["text"] for name in names])
    return Picture("critical-difference", spec, f"Mean ranks on a line, from the best: {order}.")


def importance(finding: Finding) -> Picture:
    trends = ("higher is better", "higher is worse")
    rows = [
        {"measure": name, "weight": w, "trend": trends[rho < 0]}
        for name, w, rho in finding.importance[:_SHOWN]
    ]
    spec = chart(
        title=words.heading(finding),
        width=_WIDTH - 40,
        height={"step": 20},
        data={"values": rows},
        mark="bar",
        encoding={
            "x": _number("weight", "Importance in extra trees"),
            "y": _category("measure"),
            "color": _category("trend", scale={"domain": trends, "range": [GOOD, BAD]}),
        },
    )
    first = words.listing([f"{row['measure']} ({row['trend']})" for row in rows[:3]])
    alt = f"Bars of the measures that matter most for {words.heading(finding)}. The first are {first}."
    return Picture(f"importance-{words.file_key(finding)}", spec, alt)
