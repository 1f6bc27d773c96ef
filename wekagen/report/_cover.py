"""The picture of a covered space: which cells were reached, and where real data sets lie."""

import itertools
from collections.abc import Container

from wekagen.generators import Covered
from wekagen.report._export import Spec
from wekagen.report._style import chart

_COLOURS = {
    "reached": "#2171b5",
    "reached, but drifts on halves": "#b3d3ea",
    "reached by anti-learning": "#fdc98a",
    "not reached": "#f0f0f0",
}
_REACHED, _DRIFTS, _ANTI, _EMPTY = _STATES = tuple(_COLOURS)  # from best to worst
_MOST_LABELS = 8


def cover_figure(covered: Covered) -> Spec:
    """Three axes are drawn in pairs, each square showing its best cell."""
    pairs = list(itertools.combinations(range(len(covered.grid.names)), 2))
    notes = []
    if covered.markers:
        notes.append("Dots are real data sets.")
    if len(pairs) > 1:
        notes.append("Each square shows the best cell along the third axis.")
    headline = f"{len(covered.cells):,} of {covered.grid.size:,} cells reached"
    return chart(
        title={"text": headline, "subtitle": " ".join(notes)},
        hconcat=[_panel(covered, across, up, 440 if len(pairs) == 1 else 300) for across, up in pairs],
    )


def _panel(covered: Covered, across: int, up: int, size: int) -> Spec:
    grid = covered.grid
    position = {}
    for channel, axis in (("x", across), ("y", up)):
        position[channel] = {
            "field": channel,
            "type": "quantitative",
            "title": grid.names[axis],
            "scale": {"domain": list(grid.ranges[axis]), "nice": False, "zero": False},
            "axis": {"grid": False},
        }
    layers = [_squares(covered, across, up), *_dots(covered, grid.names[across], grid.names[up])]
    return {"width": size, "height": size, "encoding": position, "layer": layers}


def _state(flags: Container[str]) -> str:
    if "anti-learning" in flags:
        return _ANTI
    return _DRIFTS if "drift" in flags else _REACHED


def _squares(covered: Covered, across: int, up: int) -> Spec:
    states = dict.fromkeys(itertools.product(range(covered.grid.bins), repeat=2), _EMPTY)
    for cell, result in covered.cells.items():
        square = cell[across], cell[up]
        states[square] = min(states[square], _state(result.flags), key=_STATES.index)
    x, y = covered.grid.edges(across), covered.grid.edges(up)
    rows = [
        {"x": x[i], "x2": x[i + 1], "y": y[j], "y2": y[j + 1], "state": state}
        for (i, j), state in states.items()
    ]
    colour = {
        "field": "state",
        "type": "nominal",
        "title": None,
        "scale": {"domain": list(_STATES), "range": list(_COLOURS.values())},
        "legend": {"columns": 2},
    }
    return {
        "data": {"values": rows},
        "mark": {"type": "rect", "stroke": "white", "strokeWidth": 1},
        "encoding": {"x2": {"field": "x2"}, "y2": {"field": "y2"}, "color": colour},
    }


def _dots(covered: Covered, across: str, up: str) -> list[Spec]:
    rows = [{"name": name[:30], "x": values[across], "y": values[up]} for name, values in covered.markers]
    dot = {"type": "circle", "color": "black", "stroke": "white", "strokeWidth": 1, "size": 55, "opacity": 1}
    layers = [{"data": {"values": rows}, "mark": dot}]
    if len(rows) <= _MOST_LABELS:
        label = {"type": "text", "align": "left", "dx": 7}
        halo = label | {"stroke": "white", "strokeWidth": 3}
        for mark in (halo, label):
            layers.append({"data": {"values": rows}, "mark": mark, "encoding": {"text": {"field": "name"}}})
    return layers
