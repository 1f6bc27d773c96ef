"""Telling the columns that name rows from those that measure them.

Rows are often numbered class by class, so a classifier can read the class off an identifier.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from wekagen.dataset._attribute import Attribute, Floats

FEWEST_ROWS = 20

_DISTINCT = 0.9
_FEWEST_ROW_NAMES = 10
# Measured whole numbers tie at least half as often as they lie one step apart. So many steps without a tie
# come about once in a million columns.
_STEPS = 30
_STEPS_PER_TIE = 10
_WITHOUT_TAILS = 4  # the range, in standard deviations; it is 3.5 for numbers that are spread evenly

_ROW_NAMES = re.compile(r"Unnamed: 0(\.\d+)*")
_IDENTIFYING = re.compile(
    r"(?i:(.*[_ .-])?((u|uu|gu)?id|nr\.?)|#|no\.?|key|index|level_0"
    r"|(row|case|obs|record|sample|subject|patient|customer|user|serial|account)"
    r"([_ .]?(id|name|code|key|num|number|no\.?)s?)*)|.*[a-z]I[Dd]"
)
_QUANTITY = re.compile(
    r"(?i)(?<![a-z])(age|year|month|week|day|hour|duration|dose|rank|score|count|total|amount|price|cost|income"
    r"|salary|population|size|length|height|weight|area|volume|distance|temperature)s?(?![a-z])"
)


class Verdict(Enum):
    MEASUREMENT = auto()
    DOUBTFUL = auto()  # it stays, and the user is told
    IDENTIFIER = auto()


def has_identifying_name(attribute: Attribute) -> bool:
    return bool(_ROW_NAMES.fullmatch(attribute.name) or _IDENTIFYING.fullmatch(attribute.name))


def judge(attributes: Sequence[Attribute], columns: Floats, y: np.ndarray) -> list[Verdict]:
    """What each of some numeric or nominal columns of one table is, given the rows' classes.

    A table needs only one count of its rows. Several that are out of order are taken for ranks.
    """
    verdicts = [_judge(attribute, column, y) for attribute, column in zip(attributes, columns.T, strict=True)]
    shuffled = Verdict.DOUBTFUL if verdicts.count(None) > 1 else Verdict.IDENTIFIER
    return [verdict or shuffled for verdict in verdicts]


def _judge(attribute: Attribute, column: Floats, y: np.ndarray) -> Verdict | None:
    """None stands for a count that is out of order."""
    finite = np.isfinite(column)
    known = column[finite]
    if not len(known) or not np.array_equal(known, np.floor(known)):
        return Verdict.MEASUREMENT
    distinct, counts = np.unique(known, return_counts=True)
    if _ROW_NAMES.fullmatch(attribute.name) and len(distinct) >= min(len(known), _FEWEST_ROW_NAMES):
        return Verdict.IDENTIFIER
    if len(known) < FEWEST_ROWS:
        return Verdict.MEASUREMENT
    named = has_identifying_name(attribute)
    if len(distinct) >= _DISTINCT * len(known) and (named or attribute.kind == "nominal"):
        return Verdict.IDENTIFIER
    if attribute.kind == "nominal" or distinct[0] < 0:
        return Verdict.MEASUREMENT
    if named and _restarts(distinct, counts):
        return Verdict.IDENTIFIER
    if len(distinct) < _DISTINCT * len(column):
        return Verdict.MEASUREMENT
    steps = np.diff(known)
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    even = np.ptp(known) <= _WITHOUT_TAILS * known.std()
    if _counts(distinct, ties=len(known) - len(distinct)) or (in_order and even):
        if _QUANTITY.search(attribute.name):
            return Verdict.DOUBTFUL
        return Verdict.IDENTIFIER if in_order else None
    changes = np.count_nonzero(np.diff(y[finite][np.argsort(known)]))
    return Verdict.DOUBTFUL if changes < len(np.unique(y)) else Verdict.MEASUREMENT


def _counts(distinct: Floats, *, ties: int) -> bool:
    """Whether the numbers lie too close together to have avoided ties by chance."""
    gaps = np.diff(distinct)
    step = gaps.min()
    adjacent = int(np.count_nonzero(gaps == step))
    return (adjacent == len(gaps) and not ties) or adjacent >= _STEPS + _STEPS_PER_TIE * ties


def _restarts(distinct: Floats, counts: np.ndarray) -> bool:
    """Whether the numbers are several counts from 0 or 1, as in tables that were stacked."""
    return (
        len(distinct) >= FEWEST_ROWS
        and distinct[0] <= 1
        and bool(np.all(np.diff(distinct) == 1) and np.all(np.diff(counts) <= 0))
    )
