"""`Measure`: a definition, with all that a reader or a search needs to know about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from wekagen.dataset import Floats
from wekagen.measures._workspace import Workspace


class Undefined(Exception):
    """Raised by a measure that has no value on this data. The message is the reason."""


@dataclass(frozen=True)
class Limits:
    """The largest data set that a measure accepts.

    Attributes
    ----------
    rows, classes
    cells
        Rows times columns, with a column for each nominal value.
    side
        The smaller of the rows and those columns.
    """

    rows: float = math.inf
    classes: float = math.inf
    cells: float = math.inf
    side: float = math.inf


PAIRWISE = Limits(rows=200_000)
COVER = Limits(rows=50_000)
GRAPH = Limits(rows=30_000)
CODED = Limits(cells=100_000_000)
CODED_PAIRS = Limits(classes=200, cells=100_000_000)
MATRIX = Limits(classes=200, cells=100_000_000, side=5_000)


@dataclass(frozen=True)
class Measure:
    """One number that describes a data set.

    Attributes
    ----------
    name
    meaning
        A phrase that says what is counted.
    function
        Works the value out from a workspace, or raises `Undefined`.
    low, high
        The range; infinite where there is no bound.
    harder
        Which end of the range is the hard one, or None for a measure that only describes.
    by_class
        Works out one value for each class, if the measure has such values.
    limits
    needs
        The optional parts of shared steps that it uses; ``"java"`` if it starts a JVM.
    alias
        Another name that it answers to.
    logarithmic
        Whether its values span orders of magnitude, so that a map shows their logarithm.
    role
        A *fact* is a count or share of the table itself, a *landmarker* is a quick learner's score, and a
        *contrast* is a difference between landmarkers.
    score_of
        The kinds of learner of which it is a score, or from whose scores it is made: ``"tree"``,
        ``"forest"``, ``"stump"``, ``"linear"``, ``"neighbour"`` or ``"bayes"``.
    balanced
        Whether it is a landmarker or contrast in balanced accuracy.
    as_saved
        Whether it sees the rows and labels in the order given, and not in their canonical order.
    """

    name: str
    meaning: str
    function: Callable[[Workspace], Any] = field(repr=False, compare=False)
    low: float = 0.0
    high: float = 1.0
    harder: Literal["high", "low"] | None = "high"
    by_class: Callable[[Workspace], Floats] | None = field(default=None, repr=False, compare=False)
    limits: Limits = field(default=Limits(), repr=False)
    needs: tuple[str, ...] = field(default=(), repr=False)
    alias: str = field(default="", repr=False)
    logarithmic: bool = field(default=False, repr=False)
    role: Literal["complexity", "fact", "landmarker", "contrast"] = field(default="complexity", repr=False)
    score_of: tuple[str, ...] = field(default=(), repr=False)
    balanced: bool = field(default=False, repr=False)
    as_saved: bool = field(default=False, repr=False)

    @property
    def range(self) -> str:
        """The range in words."""
        if math.isinf(self.high):
            return "any" if math.isinf(self.low) else f"{self.low:g} or more"
        return f"{self.high:g} or less" if math.isinf(self.low) else f"{self.low:g} to {self.high:g}"


def share_of_rows(name: str, meaning: str, marks: Callable[[Workspace], Any], **details: Any) -> Measure:
    """The share of rows that `marks` marks, in all and in each class. A mark may be a chance."""
    return Measure(
        name,
        meaning,
        lambda work: marks(work).mean(),
        by_class=lambda work: work.class_means(marks(work)),
        **details,
    )
