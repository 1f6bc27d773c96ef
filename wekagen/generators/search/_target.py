"""`Target`: the values that a search aims at."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from wekagen.dataset import Floats
from wekagen.errors import InputError, check_number
from wekagen.measures import Measure, resolve

Values = Mapping[str, float | None]
TargetLike = str | Mapping[str, Any]

TOLERANCE = 0.01
UNDEFINED = 2.0  # the residual of a measure that has no value

_OPEN_ENDED_WEIGHT = 0.1

# The first never exceeds the second, for the reason given.
_ORDERED = (
    ("N3", "N1", "a row's edge to its nearest neighbour lies in the spanning tree"),
    ("dcol.N3", "dcol.N1", "a row's edge to its nearest neighbour lies in the spanning tree"),
    ("F4", "F3", "F4 starts by removing the rows that F3's attribute separates"),
    ("dcol.F3", "dcol.F4", "F4 starts by removing the rows that F3's attribute separates"),
    ("T3", "T2", "there are no more principal components than columns"),
)


@dataclass(frozen=True)
class Target:
    """Measures and their goals.

    Attributes
    ----------
    measures
    goals
        By measure name: a number, "min" or "max".
    tolerance
        The largest miss that counts as a hit, as a share of the measure's range. For an unbounded measure
        it is a share of the goal, or of 1 if that is more.
    """

    measures: tuple[Measure, ...]
    goals: dict[str, float | str]
    tolerance: float = TOLERANCE

    @classmethod
    def of(cls, target: TargetLike | Target, tolerance: float | None = None) -> Self:
        """From ``{"N1": 0.3, "F1": "max"}`` or ``"N1=0.3,F1=max"``."""
        if isinstance(target, Target):
            return cls(target.measures, target.goals, target.tolerance if tolerance is None else tolerance)
        tolerance = TOLERANCE if tolerance is None else tolerance
        check_number("tolerance", tolerance, 0, 1)
        if isinstance(target, str):
            pairs = [part.partition("=")[::2] for part in target.split(",") if part.strip()]
        else:
            pairs = list(target.items()) if isinstance(target, Mapping) else []
        if not pairs:
            raise InputError(
                f"A target names measures and their values, such as N1=0.3,F1=0.8, not {target!r}."
            )
        measures, goals = [], {}
        for name, goal in pairs:
            measure, *more = resolve(name)
            if more:
                raise InputError(f"{name!r} is a group of measures. Give each measure its own target.")
            if measure.name in goals:
                raise InputError(f"{measure.name} has two targets. Keep one.")
            measures.append(measure)
            goals[measure.name] = _goal(measure, goal)
        return cls(tuple(measures), goals, tolerance)

    def residuals(self, values: Values) -> Floats:
        """Each value minus its goal, in the units of `tolerance`."""
        return np.array([_residual(m, self.goals[m.name], values[m.name]) for m in self.measures])

    @cached_property
    def weights(self) -> Floats:
        """A goal that is a number comes first: "min" and "max" get what freedom it leaves."""
        open_ended = np.array([isinstance(goal, str) for goal in self.goals.values()])
        return np.where(open_ended & ~open_ended.all(), _OPEN_ENDED_WEIGHT, 1.0)

    def loss(self, values: Values, weights: Floats | None = None) -> float:
        """The mean miss, with some extra weight on the worst. `weights` replace the target's own."""
        misses, weights = np.abs(self.residuals(values)), self.weights if weights is None else weights
        return float((weights * misses).mean() + np.sqrt((weights**4 * misses**2).mean())) / 2

    def missed(self, values: Values, rows: int) -> list[str]:
        """The measures that are off their goal. A share of `rows` rows can be no nearer than half a row."""
        allowed = max(self.tolerance, 0.5 / rows) + 1e-12
        return [
            name
            for (name, goal), miss in zip(self.goals.items(), np.abs(self.residuals(values)), strict=True)
            if values[name] is None or (miss > allowed and not isinstance(goal, str))
        ]

    def number(self, name: str) -> float:
        """The goal of a measure, or NaN if it has none or is minimised or maximised."""
        goal = self.goals.get(name, "")
        return math.nan if isinstance(goal, str) else goal

    def contradictions(self) -> list[str]:
        """Why no data set can have these values, if so."""
        return [
            f"The target is contradictory: {lower} cannot be above {upper}, because {reason}."
            for lower, upper, reason in _ORDERED
            if self.number(lower) > self.number(upper)
        ]


def _goal(measure: Measure, goal: Any) -> float | str:
    if isinstance(goal, str) and goal.strip().lower() in ("min", "max"):
        return goal.strip().lower()
    try:
        number = float(goal)
    except TypeError, ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(
            f"The target of {measure.name} must be a number, min or max, as in N1=0.3, not {goal!r}."
        )
    if not measure.low <= number <= measure.high:
        raise InputError(f"{measure.name} ranges over {measure.range}, so {number:g} cannot be its target.")
    return number


def _residual(measure: Measure, goal: float | str, value: float | None) -> float:
    if value is None:
        return UNDEFINED
    width = measure.high - measure.low
    if not isinstance(goal, str):
        return (value - goal) / (width if math.isfinite(width) else max(1, abs(goal)))
    share = (
        (value - measure.low) / width
        if math.isfinite(width)
        else 0.5 + math.atan(math.asinh(value)) / math.pi
    )
    return share - (goal == "max")
