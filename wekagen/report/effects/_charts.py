"""The pictures of effects."""

import math
from collections.abc import Sequence

from wekagen.domains import Experiment, Explanation
from wekagen.report._export import Spec
from wekagen.report._style import BAD, GOOD, NEUTRAL, PALETTE, chart
from wekagen.report._words import count, listing, short_path
from wekagen.report.page import Picture
from wekagen.study import METRICS

_LEAST_SCALE = 0.1
_NAME_WIDTH = 150


def _heading(experiment: Experiment) -> str:
    return (
        count(len(experiment), experiment.name, "set")
        if experiment.pools_sets
        else short_path(experiment.name)
    )


def effects_picture(explanation: Explanation) -> Picture | None:
    """A grid of every learner's effect at each standard level, on generated and on real data side by side."""
    plan = explanation.plan
    cells: list[Spec] = []
    experiments = [explanation.source, *filter(None, [explanation.check])]
    for experiment in experiments:
        for effect in experiment.effects():
            if effect.dose.level == 1:
                cell = {"data": _heading(experiment), "treatment": effect.dose.treatment}
                cells.append(
                    cell | {"learner": plan.labels[effect.learner], "effect": round(effect.change.mean, 4)}
                )
    if not cells:
        return None
    reach = max(_LEAST_SCALE, *(abs(cell["effect"]) for cell in cells))
    treatments = [dose.treatment for dose in explanation.source.standard_doses]
    names = {"orient": "top", "labelAngle": -30, "labelLimit": _NAME_WIDTH, "ticks": False, "domain": False}
    shade = {"domain": [-reach, 0, reach], "range": [BAD, "#f7f7f7", GOOD], "interpolate": "rgb"}
    grid: Spec = {
        "width": {"step": 42 if len(experiments) > 1 or len(plan.panel) > 5 else 60},
        "height": {"step": 24},
        "encoding": {
            "x": {"field": "learner", "type": "nominal", "sort": plan.labels, "title": None, "axis": names},
            "y": {"field": "treatment", "type": "nominal", "sort": treatments, "title": None},
        },
        "layer": [
            {
                "mark": {"type": "rect", "stroke": "white"},
                "encoding": {
                    "color": {"field": "effect", "type": "quantitative", "scale": shade, "legend": None}
                },
            },
            {
                "transform": [{"calculate": "format(datum.effect, '+.2f')", "as": "signed"}],
                "mark": {
                    "type": "text",
                    "fontSize": 11,
                    "text": {"expr": "replace(datum.signed, /.0.00/, '0')"},
                },
            },
        ],
    }
    metric = METRICS[plan.metric].label
    header = {"orient": "bottom", "labelFontSize": 12}
    spec = chart(
        title=f"Change in {metric} under each treatment",
        data={"values": cells},
        facet={
            "column": {
                "field": "data",
                "sort": list(map(_heading, experiments)),
                "title": None,
                "header": header,
            }
        },
        spec=grid,
        spacing=14,
    )
    worst = min(cells, key=lambda cell: cell["effect"])
    alt = (
        f"Grid of the change in {metric} of {listing(plan.labels)} under "
        f"{count(len(treatments), noun='treatment')}. The largest loss is {worst['learner']}'s under "
        f"{worst['treatment']}."
    )
    return Picture("effects", spec, alt)


def curves_picture(experiment: Experiment, *, of_scores: bool) -> Picture | None:
    """For each treatment, every learner's effect or score over the levels. Effects have 95% bands."""
    plan, points = experiment.plan, []
    started = set()
    for effect in experiment.effects():
        about = {"treatment": effect.dose.treatment, "learner": plan.labels[effect.learner]}
        if (effect.dose.treatment, effect.learner) not in started:
            started.add((effect.dose.treatment, effect.learner))
            points.append(about | {"level": 0, **_band(effect.untouched if of_scores else 0, 0, 0)})
        change = effect.change
        band = _band(effect.score if of_scores else change.mean, change.low, change.high)
        points.append(about | {"level": effect.dose.level, **band})
    if not points:
        return None
    metric = METRICS[plan.metric].label
    quantity = metric if of_scores else f"change in {metric}"
    treatments = list(dict.fromkeys(dose.treatment for dose in experiment.batch.doses))
    spec = chart(
        title=f"{quantity[0].upper()}{quantity[1:]}, from the untouched data (0) to the standard level (1)",
        data={"values": points},
        facet={"field": "treatment", "sort": treatments, "title": None, "header": {"labelFontSize": 12}},
        columns=4,
        spec={"width": 170, "height": 130, "layer": _curve_layers(plan.labels, bands=not of_scores)},
    )
    alt = f"Curves of {quantity} for {listing(plan.labels)} over the levels of {listing(treatments)}."
    return Picture("score-curves" if of_scores else "effect-curves", spec, alt)


def _band(value: float, low: float, high: float) -> Spec:
    ends = (round(end, 5) if math.isfinite(end) else None for end in (low, high))
    return dict(zip(("value", "low", "high"), (round(value, 5), *ends), strict=True))


def _curve_layers(labels: Sequence[str], *, bands: bool) -> list[Spec]:
    x = {"field": "level", "type": "quantitative", "title": "Level", "axis": {"tickCount": 4, "grid": False}}
    y = {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": bands}}
    legend = {"columns": 4 if max(map(len, labels)) < 25 else 2, "symbolOpacity": 1}
    learner = {"field": "learner", "type": "nominal", "title": None, "legend": legend}
    colour = learner | {"scale": {"domain": list(labels), "range": PALETTE}}
    shape = learner | {"scale": {"domain": list(labels)}}
    lines: list[Spec] = [
        {"mark": {"type": "line", "strokeWidth": 1.5}, "encoding": {"x": x, "y": y, "color": colour}},
        {
            "mark": {"type": "point", "filled": True, "size": 22, "opacity": 1},
            "encoding": {"x": x, "y": y, "color": colour, "shape": shape},
        },
    ]
    area = {"x": x, "y": y | {"field": "low"}, "y2": {"field": "high"}, "color": colour}
    under: list[Spec] = [
        {"mark": {"type": "area", "opacity": 0.13}, "encoding": area},
        {"mark": {"type": "rule", "color": NEUTRAL, "strokeWidth": 0.5}, "encoding": {"y": {"datum": 0}}},
    ]
    return (under if bands else []) + lines
