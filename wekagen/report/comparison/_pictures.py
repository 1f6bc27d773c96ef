"""The pictures of a comparison."""

import math
from collections.abc import Sequence

from wekagen.domains import Match, Scoreboard, mark_of
from wekagen.report._export import Spec
from wekagen.report._ranks import critical_difference
from wekagen.report._style import BAD, GOOD, NEUTRAL, category, chart, quantity
from wekagen.report.page import Picture
from wekagen.study import METRICS

_COLOURS = {"domain": ["better", "tie", "worse"], "range": [GOOD, NEUTRAL, BAD]}


def ranks_picture(board: Scoreboard) -> Picture | None:
    labels = [board.plan.labels[k] for k in board.scored]
    return critical_difference(board.ranking, labels) if board.ranking else None


def gains_picture(board: Scoreboard) -> Picture | None:
    title = f"Gain in {METRICS[board.plan.metric].label} from the filter"
    return _intervals_picture("filter-gains", title, board, list(board.gains.values()))


def differences_picture(board: Scoreboard) -> Picture | None:
    plan = board.plan
    others = [match for match in board.against_first if match.learner != plan.subject]
    title = f"Difference in {METRICS[plan.metric].label} from the first classifier"
    return _intervals_picture("differences", title, board, others)


def _intervals_picture(name: str, title: str, board: Scoreboard, matches: Sequence[Match]) -> Picture | None:
    """Each match's overall difference as a point on its interval."""
    points: list[Spec] = []
    for match in matches:
        if match.tests:
            test = match.overall
            point = {"learner": board.plan.labels[match.learner], "mean": test.mean, "mark": mark_of(test)}
            points.append(point | ({"low": test.low, "high": test.high} if math.isfinite(test.low) else {}))
    if not points:
        return None
    subtitle = "Means over the data sets, with 95% intervals" if board.distinct[1:] else "With 95% intervals"
    learner = {"y": category("learner"), "color": category("mark", scale=_COLOURS, legend=None)}
    spec = chart(
        title={"text": title, "subtitle": subtitle},
        width=260,
        height={"step": 34},
        data={"values": points},
        layer=[
            {"mark": {"type": "rule", "strokeDash": [3, 3]}, "encoding": {"x": {"datum": 0}}},
            {
                "mark": {"type": "rule", "strokeWidth": 2.5},
                "encoding": learner | {"x": quantity("low", None), "x2": {"field": "high"}},
            },
            {
                "mark": {"type": "point", "filled": True, "size": 80, "opacity": 1},
                "encoding": learner | {"x": quantity("mean", None)},
            },
        ],
    )
    values = "; ".join(f"{point['learner']} {point['mean']:+z.3f}" for point in points)
    return Picture(name, spec, f"{title}, as points on their intervals: {values}.")
