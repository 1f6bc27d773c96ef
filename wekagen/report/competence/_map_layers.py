"""The layers of the map, from the bottom: cells, the rules' bounds, the real data sets' names, and points.

They read the rows and the parameters that `_map` gathers.
"""

from wekagen.domains import KNOWN
from wekagen.report._export import Spec
from wekagen.report._style import BAD, GOOD, NEUTRAL

_IS_REAL = "datum.data == 'real'"
_NAME_WIDTH, _NAME_HEIGHT = 110, 11  # pixels
MOST_NAMED = 40  # as many names as fit below each other

# Each data set's place and result, for the chosen axes and question.
_CHOSEN = {
    "px": "datum.at[ix]",
    "py": "datum.at[iy]",
    "i": "datum.bin[ix]",
    "j": "datum.bin[iy]",
    "score": "datum.value[question]",
    "code": "datum.outcome[question]",
}


def layers(bounds: list[Spec], *, is_live: bool) -> list[Spec]:
    drawable = {"filter": "isValid(datum.px) && isValid(datum.py) && isValid(datum.code)"}
    chosen = [*_calculate(**_CHOSEN), drawable]
    return [
        {"transform": chosen, "layer": [_cells()]},
        _boxes(bounds),
        {"transform": chosen, "layer": [_names(), _points(is_live)]},
    ]


def _calculate(**fields: str) -> list[Spec]:
    return [{"calculate": expression, "as": name} for name, expression in fields.items()]


def _place(x: str, y: str, x2: str | None = None, y2: str | None = None) -> Spec:
    """The encoding of a point, or of a box or line between two."""
    encoding: Spec = {"x2": {"field": x2}, "y2": {"field": y2}} if x2 else {}
    for channel, field, chosen in (("x", x, "ix"), ("y", y, "iy")):
        encoding[channel] = {
            "field": field,
            "type": "quantitative",
            "axis": {"title": {"expr": f"titles[{chosen}]"}, "grid": False, "tickCount": 6},
            "scale": {"domain": {"expr": f"ranges[{chosen}]"}, "zero": False, "nice": False},
        }
    return encoding


def _cells() -> Spec:
    totals = [{"op": "count", "as": "count"}, {"op": "mean", "field": "code", "as": "balance"}]
    shade = {"domain": [-1, 0, 1], "range": [BAD, "#c4c4c4", GOOD], "interpolate": "rgb"}
    return {
        "transform": [
            {"filter": f"!({_IS_REAL})"},
            {"aggregate": totals, "groupby": ["i", "j"]},
            {"filter": f"datum.count >= {KNOWN}"},
            *_calculate(x0="lows[ix] + datum.i * steps[ix]", x1="datum.x0 + steps[ix]"),
            *_calculate(y0="lows[iy] + datum.j * steps[iy]", y1="datum.y0 + steps[iy]"),
        ],
        "mark": {"type": "rect", "opacity": 0.38, "stroke": "white", "aria": False},
        "encoding": _place("x0", "y0", "x1", "y1")
        | {"color": {"field": "balance", "type": "quantitative", "scale": shade, "legend": None}},
    }


def _boxes(bounds: list[Spec]) -> Spec:
    """Only a rule whose measures are all on the axes: half of a rule would claim too much."""
    on_axes = "(datum.spans[ix] ? 1 : 0) + (ix != iy && datum.spans[iy] ? 1 : 0)"
    key = {"symbolType": "square", "symbolFillColor": "transparent", "symbolDash": [3, 2]}
    scale = {"domain": ["good rule", "bad rule"], "range": [GOOD, BAD]}
    return {
        "name": "bounds",
        "data": {"values": bounds},
        "transform": [
            {"filter": f"datum.asked == question && {on_axes} == datum.measures"},
            *_calculate(xs="datum.spans[ix] || ranges[ix]", ys="datum.spans[iy] || ranges[iy]"),
            *_calculate(x0="datum.xs[0]", x1="datum.xs[1]", y0="datum.ys[0]", y1="datum.ys[1]"),
            *_calculate(kind="datum.verdict + ' rule'"),
        ],
        "mark": {"type": "rect", "filled": False, "strokeWidth": 2, "strokeDash": [6, 3], "aria": False},
        "encoding": _place("x0", "y0", "x1", "y1")
        | {"color": {"field": "kind", "title": None, "scale": scale, "legend": key if bounds else None}},
    }


def _points(is_live: bool) -> Spec:
    colours = {"domain": [1, 0, -1], "range": [GOOD, NEUTRAL, BAD]}
    encoding = _place("px", "py") | {
        "color": {"field": "code", "type": "nominal", "legend": None, "scale": colours},
        "shape": {
            "field": "data",
            "type": "nominal",
            "title": None,
            "scale": {"range": ["circle", "diamond"]},
        },
        "size": {"condition": {"test": _IS_REAL, "value": 70}, "value": 30},
        "stroke": {"condition": {"test": _IS_REAL, "value": "#111"}, "value": None},
    }
    mark = {"type": "point", "filled": True, "opacity": 0.85, "strokeWidth": 0.8, "aria": False}
    layer: Spec = {"name": "points", "mark": mark, "encoding": encoding}
    if is_live:
        lines = [
            "datum.name",
            f"{_IS_REAL} ? 'Real data' : 'Family: ' + datum.family",
            "quantities[question] + ': ' + format(datum.score, '.3f')",
            *(f"names[{axis}] + ': ' + format(datum.measured[{axis}], ',.6~r')" for axis in ("ix", "iy")),
        ]
        layer["transform"] = _calculate(tip=f"join([{', '.join(lines)}], '\\n')")
        encoding["tooltip"] = {"field": "tip"}
    return layer


def _names() -> Spec:
    """Each name is tied to its point by a line. No two overlap.

    The plot is cut into lanes as wide as a name. A name stands in the lane beside its point's, and is pushed
    up until it clears the one below. The sums are in shares of the plot's width and height.
    """
    lanes, line = f"max(2, floor(width / {_NAME_WIDTH}))", f"({_NAME_HEIGHT} / height)"
    upwards = {"groupby": ["lane"], "sort": [{"field": "v"}, {"field": "name"}]}
    transform = [
        {"filter": _IS_REAL},
        {"joinaggregate": [{"op": "median", "field": "score", "as": "usual"}]},
        *_calculate(oddness="-abs(datum.score - datum.usual)"),
        {"window": [{"op": "row_number", "as": "turn"}], "sort": [{"field": "oddness"}, {"field": "name"}]},
        {"filter": f"datum.turn <= {MOST_NAMED}"},
        *_calculate(
            u="(datum.px - ranges[ix][0]) / span(ranges[ix])",
            v="(datum.py - ranges[iy][0]) / span(ranges[iy])",
            own=f"floor(datum.u * {lanes})",
            side="datum.u < 0.5 ? 1 : -1",
            lane="datum.own + datum.side",
        ),
        {"window": [{"op": "row_number", "as": "rank"}], **upwards},
        {"joinaggregate": [{"op": "count", "as": "crowd"}], "groupby": ["lane"]},
        *_calculate(slack=f"datum.v - datum.rank * {line}"),
        {"window": [{"op": "max", "field": "slack", "as": "push"}], **upwards},
        *_calculate(
            level=f"min(datum.push, 1 - (datum.crowd + 0.7) * {line}) + datum.rank * {line}",
            nx=f"lerp(ranges[ix], (datum.lane + (datum.side > 0 ? 0.05 : 0.95)) / {lanes})",
            ny="lerp(ranges[iy], datum.level)",
        ),
    ]
    text = {
        "type": "text",
        "align": {"expr": "datum.side > 0 ? 'left' : 'right'"},
        "dx": {"expr": "2 * datum.side"},
        "limit": {"expr": f"0.92 * width / {lanes}"},
        "fontSize": 10,
        "aria": False,
    }
    name = _place("nx", "ny") | {"text": {"field": "name"}}
    tie = {"type": "rule", "color": "#333", "strokeWidth": 0.5, "aria": False}
    return {
        "transform": transform,
        "layer": [
            {"mark": tie, "encoding": _place("px", "py", "nx", "ny")},
            {"mark": text | {"stroke": "white", "strokeWidth": 3, "strokeJoin": "round"}, "encoding": name},
            {"name": "real_names", "mark": text, "encoding": name},
        ],
    }
