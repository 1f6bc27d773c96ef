"""Classifiers ranked over many data sets."""

from collections.abc import Sequence

import numpy as np

from wekagen.domains import Ranking
from wekagen.report._export import Spec
from wekagen.report._style import GOOD, NEUTRAL, chart, quantity
from wekagen.report._words import listing
from wekagen.report.page import Picture


def critical_difference(ranking: Ranking, labels: Sequence[str]) -> Picture:
    """Mean ranks on a line. A bar joins classifiers that the adjusted Wilcoxon test cannot part."""
    ranks, k = ranking.ranks, len(labels)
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
        names.append({"x": edge, "y": y, "left": left, "text": f"{labels[j]} ({ranks[j]:.2f})"})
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
        width=240,
        height=22 * depth,
        view={"stroke": None},
        encoding={
            "x": quantity("x", None, scale={"domain": [1, k]}, axis=axis),
            "y": quantity("y", None, scale={"domain": [depth, 0], "nice": False}, axis=None),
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
    order = listing([name["text"] for name in names])
    return Picture("critical-difference", spec, f"Mean ranks on a line, from the best: {order}.")
