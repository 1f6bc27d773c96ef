"""The picture of a covered space: which cells were reached, and where real data sets lie."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from wekagen.generators import Cell, Grid

Points = Sequence[tuple[str, Mapping[str, Any]]]

_COLOURS = {
    "reached": "#2171b5",
    "reached, but drifts on halves": "#b3d3ea",
    "reached by anti-learning": "#fdc98a",
    "not reached": "#f0f0f0",
}
_REACHED, _DRIFTS, _ANTI, _EMPTY = _STATES = tuple(_COLOURS)
_MOST_LABELS = 8


def cover_figure(grid: Grid, flags: Mapping[Cell, Sequence[str]], points: Points) -> dict[str, Any]:
    """A Vega-Lite specification. Three axes are drawn in pairs, each square showing its best cell."""
    pairs = list(itertools.combinations(range(len(grid.names)), 2))
    panels = [_panel(grid, pair, flags, points, 440 if len(pairs) == 1 else 300) for pair in pairs]
    subtitle = ["Dots are real data sets."] * bool(points)
    subtitle += ["Each square shows the best cell along the third axis."] * (len(pairs) > 1)
    title = alt.Title(
        f"{len(flags):,} of {grid.size:,} cells reached", subtitle=" ".join(subtitle), anchor="start"
    )
    return alt.hconcat(*panels, title=title).configure_view(stroke=None).to_dict()


def _panel(
    grid: Grid, pair: tuple[int, int], flags: Mapping[Cell, Sequence[str]], points: Points, size: int
) -> Any:
    states = dict.fromkeys(itertools.product(range(grid.bins), repeat=2), _EMPTY)
    for cell, tripped in flags.items():
        state = _ANTI if "anti-learning" in tripped else _DRIFTS if "drift" in tripped else _REACHED
        square = cell[pair[0]], cell[pair[1]]
        states[square] = min(states[square], state, key=_STATES.index)
    across, up = map(grid.edges, pair)
    squares = [
        {"x": across[i], "x2": across[i + 1], "y": up[j], "y2": up[j + 1], "state": state}
        for (i, j), state in states.items()
    ]
    x, y = (
        channel(field, title=grid.names[axis])
        .scale(domain=list(grid.ranges[axis]), nice=False, zero=False)
        .axis(grid=False)
        for channel, field, axis in ((alt.X, "x:Q", pair[0]), (alt.Y, "y:Q", pair[1]))
    )
    colour = alt.Color("state:N", title=None).scale(domain=_STATES, range=list(_COLOURS.values()))
    cells = alt.Chart(alt.Data(values=squares)).mark_rect(stroke="white", strokeWidth=1)
    dots = [
        {"name": name[:30], "x": at[grid.names[pair[0]]], "y": at[grid.names[pair[1]]]} for name, at in points
    ]
    real = alt.Chart(alt.Data(values=dots)).encode(x, y)
    layers = [
        cells.encode(x, y, alt.X2(field="x2"), alt.Y2(field="y2"), colour.legend(labelLimit=300)),
        real.mark_circle(color="black", stroke="white", strokeWidth=1, size=55, opacity=1),
    ]
    if len(dots) <= _MOST_LABELS:
        for halo in ({"stroke": "white", "strokeWidth": 3}, {}):
            layers.append(real.mark_text(align="left", dx=7, **halo).encode(text="name:N"))  # type: ignore[arg-type]
    return alt.layer(*layers).properties(width=size, height=size)
