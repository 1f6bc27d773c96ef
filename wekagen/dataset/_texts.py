"""`Texts`: a column of text, before anything is known of what it means."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wekagen.dataset._attribute import Floats, Ints
from wekagen.files import from_cell

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
_NEVER_LABELS = frozenset({"", "?", *_SPREADSHEET_ERRORS})
_MISSING = _NEVER_LABELS | {"na", "n/a", "nan", "null", "<na>", "<null>"}
_LONGEST_MISSING = max(map(len, _MISSING))
# These are missing among numbers and dates, but may be labels, as in a class of + and -.
_GAPS = frozenset({"-", "--", "---", "\u2013", "\u2014", ".", "..", "...", "None", "NaT"})

MISSING_NUMBERS = sorted({*_GAPS, "NaN", *_MISSING, *map(str.upper, _MISSING)})

_UNTIDY = re.compile(r"\0(?:[\s']|(?<=\s\0))")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_gap(cell: str) -> bool:
    """Whether `cell` is missing, if it stands among numbers or dates."""
    return cell in _GAPS or is_missing(cell)


def is_label_if_quoted(cell: str) -> bool:
    return is_missing(cell) and cell.strip().lower() not in _NEVER_LABELS


def tidy(cell: str) -> str:
    """`cell` without padding or Weka's quotes, and with its accents composed."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == "'":
        cell = cell[1:-1].strip()
    return unicodedata.normalize("NFC", from_cell(cell))


@dataclass(frozen=True, eq=False)
class Texts:
    """Each row's position in `distinct`, or -1 where it is missing. `distinct` is in order of appearance."""

    codes: Ints
    distinct: list[str]

    @classmethod
    def of(cls, codes: Ints, cells: Sequence[str], quoted: Collection[int] | None = None) -> Self:
        """Tidy the different `cells`, and leave out those that mean a missing value.

        `quoted` lists those that stood in quotes, where NA is a label. If the source has no quotes to tell
        by, it is a label among other codes of two capitals, such as EU.
        """
        texts = cls(codes, list(cells))
        if texts.joined.isascii() and not _UNTIDY.search(texts.joined):
            tidied = texts.distinct
        else:
            tidied = list(map(tidy, cells))
        missing = {i for i, cell in enumerate(tidied) if len(cell) <= _LONGEST_MISSING and is_missing(cell)}
        if quoted is None:
            others = [cell for i, cell in enumerate(tidied) if i not in missing] if missing else []
            are_codes = bool(others) and all(re.fullmatch("[A-Z]{2}", cell) for cell in others)
            quoted = [i for i in missing if are_codes and tidied[i] == "NA"]
        missing -= {i for i in quoted if is_label_if_quoted(tidied[i])}
        if not missing and tidied is texts.distinct:
            return texts
        return texts.respelled([None if i in missing else cell for i, cell in enumerate(tidied)])

    @cached_property
    def joined(self) -> str:
        """All of `distinct` between null characters, for one search to cover."""
        return "\0".join(["", *self.distinct, ""])

    @property
    def counts(self) -> Ints:
        """The rows that hold each of `distinct`."""
        return np.bincount(self.codes + 1, minlength=len(self.distinct) + 1)[1:]

    def respelled(self, spellings: Sequence[str | None]) -> Self:
        """With a new text, or None for missing, in place of each of `distinct`. Equal ones merge."""
        places: dict[str, int] = {}
        moved = [-1 if text is None else places.setdefault(text, len(places)) for text in spellings]
        return type(self)(np.array([*moved, -1])[self.codes], list(places))

    def without_gaps(self) -> Self:
        return self.respelled([None if is_gap(text) else text for text in self.distinct])

    def meaning(self, numbers: Sequence[float] | np.ndarray) -> Floats:
        """The column, given a number for each of `distinct`."""
        return np.append(np.asarray(numbers, np.float64), np.nan)[self.codes]

    def first_row(self, text: str) -> int:
        return int(np.argmax(self.codes == self.distinct.index(text)))

    def without_last_row(self) -> Self:
        is_unique = self.codes[-1] >= 0 and self.codes[-1] not in self.codes[:-1]
        return type(self)(self.codes[:-1], self.distinct[:-1] if is_unique else self.distinct)
