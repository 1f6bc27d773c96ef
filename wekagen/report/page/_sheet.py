"""A table, defined once for the page, for CSV and for LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

Tone = Literal["good", "bad", "neutral"]
Row = dict[str, Any]


class Share(float):
    """A share, shown as a percentage."""


@dataclass(frozen=True)
class Uncertain:
    """A number and the ends of its interval. They are shown as shares if `value` is one."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Toned:
    """A cell that the page colours as good or bad news."""

    value: object
    tone: Tone


@dataclass(frozen=True)
class Sheet:
    """A table, also written to tables/`name`.csv and .tex.

    Attributes
    ----------
    rows
        Each maps column headings to text, numbers, `Share`, `Uncertain`, `Toned` or None.
    keys
        How many of the first columns tell the rows apart. LaTeX repeats them if it must split a wide table.
    """

    name: str
    rows: Sequence[Row]
    caption: str
    keys: int = 1

    def __bool__(self) -> bool:
        return bool(self.rows)

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    @cached_property
    def cells(self) -> list[list[str]]:
        """As people read them."""
        return [[_shown(row.get(column)) for column in self.columns] for row in self.rows]

    @property
    def plain_rows(self) -> list[Row]:
        """With every digit, and with each interval's ends in columns of their own."""
        rows: list[Row] = [{} for _ in self.rows]
        for plain, row in zip(rows, self.rows, strict=True):
            for column, cell in row.items():
                value = cell.value if isinstance(cell, Toned) else cell
                if isinstance(value, Uncertain):
                    plain |= {column: value.value, f"{column} low": value.low, f"{column} high": value.high}
                else:
                    plain[column] = value
        return rows


def _shown(value: object) -> str:
    if isinstance(value, Toned):
        return _shown(value.value)
    if isinstance(value, Uncertain):
        numbers, is_share = (value.value, value.low, value.high), isinstance(value.value, Share)
        return "{} ({} to {})".format(*(_shown(Share(n)) if is_share else f"{n:z.3f}" for n in numbers))
    if value is None or value != value:
        return "-"
    if isinstance(value, Share):
        return percentage(round(value, 9) + 0.0)
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.1e}"
    return str(value)


def percentage(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
