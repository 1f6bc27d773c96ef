"""The distributions that a search can reach by turning knobs, from a recipe or from real data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from wekagen.dataset import Dataset, Floats
from wekagen.errors import unknown
from wekagen.generators.families import (
    MAX_SEPARATION,
    WARP_KNOBS,
    Recipe,
    Warp,
    class_means,
    make,
    standardised,
)
from wekagen.generators.search import MIN_CLASS_ROWS, MIN_ROWS, Spacing

Knobs = dict[str, float]


class Dial(NamedTuple):
    """A knob's range. A `power` above 1 gives the low end more of the dial."""

    low: float = 0.0
    high: float = 1.0
    power: float = 1.0

    def value(self, position: float) -> float:
        return (
            round(self.low + (self.high - self.low) * min(max(float(position), 0), 1) ** self.power, 4) + 0.0
        )

    def position(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1) ** (1 / self.power)


DIALS = {
    "overlap": Dial(),
    "separation": Dial(0, MAX_SEPARATION, 3),
    "focus": Dial(),
    "clumping": Dial(0, 0.8),
    "centring": Dial(),
    "spread": Dial(-1, 1),
    "flatness": Dial(-1, 1),
    "tails": Dial(),
    "saturation": Dial(),
    "detail": Dial(),
    "correlation": Dial(),
    "skew": Dial(),
}
KNOBS = tuple(DIALS)
# Size and balance turn only for a target on one of these measures, which nothing else moves.
_SIZE_KNOBS = {"minority": ("C1", "C2", "meta.SI4"), "rows": ("T2", "T3", "dcol.T2")}
_CROWDING = ("clumping", "tails")  # a recipe's spacing is judged with these left as they were


class Variants(ABC):
    """Data sets by knob settings. A position is a point of the unit cube, with a side for each free knob."""

    def __init__(self, start: Knobs, dials: dict[str, Dial], tune: Iterable[str]) -> None:
        tune = list(tune)
        for name in tune:
            if name not in dials:
                raise unknown("knob", name, dials)
        self.start = start
        self.dials = {name: dial for name, dial in dials.items() if name in tune}
        self.origin = np.array([dial.position(start[name]) for name, dial in self.dials.items()])

    def knobs(self, position: Floats) -> Knobs:
        """The knobs that differ from the start."""
        moved = zip(self.dials.items(), position, self.origin, strict=True)
        return {name: dial.value(at) for (name, dial), at, origin in moved if at != origin}

    @abstractmethod
    def draw(self, position: Floats) -> Dataset:
        """The same data for the same position."""

    @abstractmethod
    def spacing(self, position: Floats) -> Spacing:
        """How near the rows of that data may lie."""

    def crowding(self, position: Floats, data: Dataset) -> float:
        """By how much `data`, drawn at `position`, breaks that rule."""
        return self.spacing(position).excess(data)


class RecipeVariants(Variants):
    """Variants of a recipe."""

    def __init__(self, recipe: Recipe, tune: Iterable[str] | None = None) -> None:
        self._recipe = recipe
        dials = DIALS | {"rows": Dial(max(MIN_ROWS, MIN_CLASS_ROWS * recipe.classes), 12_000, 4)}
        if recipe.proportions is None:
            dials["minority"] = Dial(0, 1 / recipe.classes)
        start = {name: getattr(recipe, name) for name in dials} | {"minority": recipe.minority or 1.0}
        super().__init__(start, dials, KNOBS if tune is None else tune)

    def recipe(self, position: Floats) -> Recipe:
        knobs: dict = self.knobs(position)
        rows = knobs["rows"] = round(knobs.get("rows", self._recipe.rows))
        minority = knobs.get("minority", self._recipe.minority)
        if minority is not None and not self.dials.keys().isdisjoint(_SIZE_KNOBS):
            knobs["minority"] = min(max(minority, MIN_CLASS_ROWS / rows), 1 / self._recipe.classes)
        return replace(self._recipe, **knobs)

    def draw(self, position: Floats) -> Dataset:
        return make(self.recipe(position))

    def spacing(self, position: Floats) -> Spacing:
        return Spacing.of(
            make(replace(self.recipe(position), **{knob: getattr(self._recipe, knob) for knob in _CROWDING}))
        )

    def crowding(self, position: Floats, data: Dataset) -> float:
        recipe = self.recipe(position)
        drawn_together = any(getattr(recipe, knob) > getattr(self._recipe, knob) for knob in _CROWDING)
        return super().crowding(position, data) if drawn_together else 0.0


class DataVariants(Variants):
    """Variants of a real data set.

    Each column becomes normal scores, the scores are warped, and each new score is read back as the value
    that had the nearest one. Columns therefore hold only values of the source, and missing cells stay.
    """

    def __init__(self, source: Dataset, seed: int, tune: Iterable[str] | None = None) -> None:
        dials = {name: DIALS[name] for name in ("overlap", *WARP_KNOBS)}
        super().__init__(dict.fromkeys(dials, 0.0), dials, dials if tune is None else tune)
        rng = np.random.default_rng([seed, 1])
        self._source = source
        # The settings of a recipe no longer hold once its rows are warped.
        self._provenance = {key: value for key, value in source.provenance.items() if key != "settings"}
        truth = source.y.copy()  # a row with a noisy label moves with its true class
        if "true_codes" in source.provenance:
            truth[source.provenance["noisy_rows"]] = source.provenance["true_codes"]
        labels = np.unique(truth, return_inverse=True)[1]
        classes = int(labels.max()) + 1
        scores = np.zeros(source.X.shape)
        self._ladders = []
        for j, column in enumerate(source.X.T):
            known = np.flatnonzero(~np.isnan(column))
            keys = column[known]
            if source.nominal[j]:  # values in the order of the classes that they go with
                codes = keys.astype(np.int64)
                keys = (np.bincount(codes, labels[known]) / np.maximum(np.bincount(codes), 1))[codes]
            rows = known[np.lexsort((rng.random(len(known)), column[known], keys))]
            if len(rows):
                scores[rows, j] = standardised(ndtri((np.arange(len(rows)) + 0.5) / len(rows)))
            self._ladders.append((rows, (scores[rows[1:], j] + scores[rows[:-1], j]) / 2))
        means = class_means(scores, labels, classes)
        self._order = np.argsort(-np.bincount(labels) @ means**2, kind="stable")
        ranks = means[:, self._order].argsort(axis=0).argsort(axis=0)
        warp = Warp.of(rng, scores[:, self._order], labels, classes)
        self._warp = replace(warp, offsets=ranks.astype(np.float64) - (classes - 1) / 2)
        self._strangers = self._warp.points[rng.permutation(len(source))]

    def draw(self, position: Floats) -> Dataset:
        source, warp, knobs = self._source, self._warp, self.start | self.knobs(position)
        if overlap := knobs["overlap"]:
            warp = replace(warp, points=standardised((1 - overlap) * warp.points + overlap * self._strangers))
        values = source.values.copy()
        for j, scores in zip(self._order, warp(*(knobs[name] for name in WARP_KNOBS)).T, strict=True):
            rows, rungs = self._ladders[j]
            values[rows, j + (j >= source.class_index)] = source.X[
                rows[np.searchsorted(rungs, scores[rows])], j
            ]
        return replace(source, values=values, provenance=self._provenance)

    @cached_property
    def _spacing(self) -> Spacing:
        return Spacing.of(self._source)

    def spacing(self, position: Floats) -> Spacing:
        return self._spacing


def variants_of(source: Recipe | Dataset, seed: int, tune: Iterable[str] | None) -> Variants:
    if isinstance(source, Recipe):
        return RecipeVariants(replace(source, seed=seed), tune)
    return DataVariants(source, seed, tune)


def free_knobs(
    tune: str | Iterable[str] | None, source: Recipe | Dataset, fixed: Iterable[str], measures: Iterable[str]
) -> list[str] | None:
    """The knobs that `tune` names, or else those that are not `fixed`. None is all that real data has."""
    if tune is not None:
        names = [name.strip() for name in tune.split(",")] if isinstance(tune, str) else list(tune)
        return [name for name in names if name != "none"]
    if not isinstance(source, Recipe):
        return None
    knobs, held, measures = list(KNOBS), set(fixed), set(measures)
    for knob, moved in _SIZE_KNOBS.items():
        if measures.intersection(moved):
            knobs.append(knob)
    if source.proportions:
        held.add("minority")
    return [knob for knob in knobs if knob not in held]
