"""The figures of a diagnosis."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from wekagen.diagnosis import KINDS, Examination, RowInFile
from wekagen.report._export import Spec
from wekagen.report._style import BAD, GOOD, NEUTRAL, PALETTE, category, chart, quantity
from wekagen.report._words import listing
from wekagen.report.page import Picture, percentage

_WIDTH = 340
_DRAWN_ROWS, _ALWAYS_DRAWN, _NUMBERED_ROWS = 1_500, 50, 8
_MOST_BARS = 15
_SHORT_LABEL = 14
_CLASS_COLOURS = PALETTE[:8]  # Vega-Lite has eight shapes
_KIND_COLOURS = (GOOD, "#9cc3e4", "#f2b57f", BAD)
_OTHER_CLASSES = "(other classes)"
_SHARE_AXIS = {"axis": {"format": "%", "tickCount": 5}, "scale": {"domain": [0, 1]}}


def plane(found: Examination, rows: Sequence[RowInFile]) -> Picture:
    """The rows by class, larger where harder, and the hardest with their numbers."""
    commonest = [label for label, _ in Counter(row.label for row in rows).most_common(len(_CLASS_COLOURS))]
    coloured = [label for label in found.data.classes if label in commonest]
    rest = [_OTHER_CLASSES] if len(coloured) < len(found.classes) else []
    drawn = _drawn_rows(found)
    points: list[Spec] = [
        {
            "x": round(float(found.plane.coordinates[i, 0]), 4),
            "y": round(float(found.plane.coordinates[i, 1]), 4),
            "class": rows[i].label if rows[i].label in coloured else _OTHER_CLASSES,
            "hardness": round(rows[i].hardness, 2),
            "number": rows[i].number,
        }
        for i in drawn
    ]
    colours = {"domain": coloured + rest, "range": [*_CLASS_COLOURS[: len(coloured)], NEUTRAL]}
    columns = 4 if max(map(len, coloured)) <= _SHORT_LABEL else 2
    legend = {"columns": columns, "labelLimit": _WIDTH / 2}
    dots = {
        "data": {"values": points[::-1]},  # the hardest on top
        "mark": {"type": "point", "filled": True, "opacity": 0.65},
        "encoding": {
            "color": {"field": "class", "title": None, "scale": colours, "legend": legend},
            "shape": {"field": "class", "title": None, "scale": {"domain": colours["domain"]}},
            "size": {
                "field": "hardness",
                "type": "quantitative",
                "scale": {"domain": [0, 1], "range": [10, 80]},
                "legend": None,
            },
        },
    }
    numbers = {
        "data": {"values": [point for point in points[:_NUMBERED_ROWS] if point["hardness"] > 0.5]},
        "mark": {"type": "text", "align": "left", "dx": 6, "fontSize": 11, "fontWeight": "bold"},
        "encoding": {"text": {"field": "number"}},
    }
    spec = chart(
        title="The rows on a plane",
        width=_WIDTH + 60,
        height=_WIDTH - 80,
        encoding={
            axis: _plane_axis(axis, names) for axis, names in zip("xy", found.plane.leading, strict=True)
        },
        layer=[dots, numbers],
    )
    some = f" It shows the hardest and a sample, {len(drawn):,} in all." if len(drawn) < len(rows) else ""
    caption = (
        "Larger marks are harder, and the hardest carry their numbers. The plane holds "
        f"{percentage(found.plane.shown)} of the variance, with attributes weighted by their signal.{some}"
    )
    return Picture(
        "plane", spec, "Scatter plot of the rows, coloured by class and sized by hardness.", caption
    )


def _drawn_rows(found: Examination) -> list[int]:
    """The hardest rows, and the others at even steps of hardness."""
    order = found.hardest_first
    if len(order) <= _DRAWN_ROWS:
        return list(order)
    steps = np.linspace(_ALWAYS_DRAWN, len(order) - 1, _DRAWN_ROWS - _ALWAYS_DRAWN).astype(int)
    return [*order[:_ALWAYS_DRAWN], *order[steps]]


def _plane_axis(field: str, leading: Sequence[str]) -> Spec:
    return {
        "field": field,
        "type": "quantitative",
        "title": f"Mostly {listing(leading)}" if leading else None,
        "axis": {"labels": False, "ticks": False, "grid": False, "titleLimit": _WIDTH - 20},
        "scale": {"zero": False, "nice": False, "padding": 16},
    }


def percentiles(found: Examination) -> Picture:
    bars = [{"name": name, "value": p / 100} for name, p in found.percentiles.items() if p is not None]
    spec = _bars("Each measure among the real data sets", bars, "Real data sets that are easier")
    spec["encoding"]["color"] = {"condition": {"test": "datum.value > 0.5", "value": BAD}, "value": GOOD}
    spec["encoding"]["x2"] = {"datum": 0.5}
    return Picture("percentiles", spec, "Bar chart of each measure's percentile, from the median outwards.")


def signals(found: Examination) -> Picture:
    shown = found.attributes[:_MOST_BARS]
    bars = [{"name": a.name, "value": a.signal, "significant": a.significant} for a in shown]
    spec = _bars("The strongest attributes", bars, "Share of the class explained alone")
    spec["encoding"]["color"] = {"condition": {"test": "datum.significant", "value": GOOD}, "value": NEUTRAL}
    alt = "Bar chart of the share of the class that each attribute explains alone."
    return Picture("attributes", spec, alt, "A grey bar could be chance.")


def kinds(found: Examination) -> Picture:
    hardest = sorted(found.classes, key=lambda summary: -summary.hardness)[:_MOST_BARS]
    bars = [
        {"name": summary.label, "value": summary.kinds[kind] / summary.rows, "kind": kind, "order": order}
        for summary in hardest
        for order, kind in enumerate(KINDS)
    ]
    spec = _bars("Kinds of row, hardest class first", bars, "Share of the class's rows")
    scale = {"domain": KINDS, "range": _KIND_COLOURS}
    spec["encoding"] |= {
        "color": {"field": "kind", "title": None, "scale": scale},
        "order": {"field": "order"},
    }
    return Picture("kinds", spec, "Stacked bars of each class's safe, borderline, rare and outlier rows.")


def _bars(title: str, bars: Sequence[Spec], axis: str) -> Spec:
    return chart(
        title=title,
        width=_WIDTH,
        height={"step": 18},
        data={"values": bars},
        mark="bar",
        encoding={
            "x": quantity("value", axis, **_SHARE_AXIS),
            "y": category("name"),
        },
    )
