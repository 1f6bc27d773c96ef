"""What the text in a CSV column means: numbers, dates or labels. An ambiguous column is refused."""

import logging
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekagen.dataset import Attribute, Column, Floats, date_column, number_column
from wekagen.errors import InputError
from wekagen.files import from_cell

_MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>", "<null>"}
_UNIT = r"\s?[$€£¥%]\s?"
_NUMBER = {
    mark: re.compile(
        rf"(?i)[+\-\u2212]?({_UNIT})?-?(([1-9]\d{{0,2}}([{group}'\u2019\s]\d{{3}})+|\d+)(\{mark}\d*)?|\{mark}\d+"
        rf"|inf(inity)?)(e[+-]?\d+)?({_UNIT})?"
    )
    for mark, group in (".,", ",.")
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?i)(\d{{1,4}}([./-])\d\d?\2\d{{1,4}}|(\d\d?[ .-]+{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{2,4}})"
    r"([ T,]+\d\d?:.*)?"
)
_FEW_CODES = 10

log = logging.getLogger("wekagen")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


@dataclass
class Cells:
    """One column's text, and where it stands."""

    name: str
    texts: Sequence[str]  # or an array, if they are parsed already
    lines: Sequence[int]
    source: str

    @cached_property
    def distinct(self) -> list[str]:
        """The different texts that are not missing, in order of appearance."""
        return [text for text in dict.fromkeys(self.texts) if text.lower() not in _MISSING]

    def coded(self, meaning: dict[str, float]) -> Floats:
        return np.array([meaning.get(text, np.nan) for text in self.texts], np.float64)

    def refuse(self, text: str, why: str) -> InputError:
        return InputError(f"line {self.lines[self.texts.index(text)]}, column {self.name!r}: {text!r} {why}")


def parse_columns(columns: list[Cells], class_index: int, separator: str) -> list[Column]:
    readings = [_readings(cells) for cells in columns]
    certain = {mark for reading in readings if len(reading) == 1 for mark in reading}
    parsed = []
    for j, (cells, reading) in enumerate(zip(columns, readings, strict=True)):
        if reading:
            numbers = _choose(cells, reading, certain, separator)
            parsed.append(number_column(cells.name, numbers, is_class=j == class_index))
        elif j == class_index:
            parsed.append(_labels(cells))
        elif all(map(_DATE.fullmatch, cells.distinct)):
            parsed.append(_dates(cells))
        else:
            _refuse_stray_text(cells)
            parsed.append(_labels(cells))
    return parsed


def _readings(cells: Cells) -> dict[str, Floats]:
    """The column's numbers under each decimal mark that fits every cell."""
    if isinstance(cells.texts, np.ndarray):
        return {".": cells.texts}
    joined = "".join(cells.texts)
    readings = {}
    if "_" not in joined:
        with suppress(ValueError):
            readings["."] = np.array(cells.texts, np.float64)
    if readings and "." not in joined:
        return readings | {",": readings["."]}
    for mark, pattern in _NUMBER.items():
        if mark not in readings and all(pattern.fullmatch(t) or is_missing(t) for t in cells.texts):
            readings[mark] = cells.coded({text: _number(text, mark) for text in cells.distinct})
    return readings


def _number(text: str, mark: str) -> float:
    digits = re.sub(rf"[^\w+\-{mark}]", "", text.replace("\u2212", "-")).replace(mark, ".")
    return float(digits) / 100 if "%" in text else float(digits)


def _choose(cells: Cells, reading: dict[str, Floats], certain: set[str], separator: str) -> Floats:
    """Where 1.234 could be read two ways, the rest of the file decides."""
    first, *others = reading.values()
    if not others or np.array_equal(first, others[0], equal_nan=True):
        return first
    if len(certain) == 1:
        return reading[next(iter(certain))]
    example = next(text for text in cells.distinct if "." in text or "," in text)
    if "." in example and separator != ";":
        return reading["."]
    raise cells.refuse(
        example, "could hold a decimal mark or a thousands separator. Save it without the latter."
    )


def _refuse_stray_text(cells: Cells) -> None:
    """A few codes such as 2, 3 and 5more are labels. Measurements with a word among them are a mistake."""
    for kind, fits in (("numbers", is_number), ("dates", _DATE.fullmatch)):
        fitting = {text for text in cells.distinct if fits(text)}
        strays = [text for text in cells.distinct if text not in fitting]
        count = sum(map(fitting.__contains__, cells.texts))
        known = sum(not is_missing(text) for text in cells.texts)
        if not strays:
            odd = next(text for text in cells.distinct if "," in text)
            raise cells.refuse(odd, "has a decimal comma, but other cells have a point. Use one of them.")
        measured = len(fitting) > _FEW_CODES or not all(map(str.isdigit, fitting))
        wordless = not any(character.isalnum() for text in strays for character in text)
        if count > known / 2 and (measured or wordless or count > 0.95 * known):
            raise cells.refuse(
                strays[0], f"stands among {kind}. Correct it, or leave the cell empty if unknown."
            )


def _labels(cells: Cells) -> Column:
    spelling: dict[str, str] = {}
    for text in cells.distinct:
        if (first := spelling.setdefault(text.casefold(), text)) != text and max(
            map(len, cells.distinct)
        ) < 3:
            raise cells.refuse(
                text, f"may or may not mean {first!r}. Spell them alike, or tell them apart more."
            )
    if len(spelling) < len(cells.distinct):
        log.warning(
            "%s: labels of %r that differ only in letter case count as one.", cells.source, cells.name
        )
    labels = {label: code for code, label in enumerate(dict.fromkeys(map(from_cell, spelling.values())))}
    codes = cells.coded({text: labels[from_cell(spelling[text.casefold()])] for text in cells.distinct})
    return Attribute(cells.name, "nominal", tuple(labels)), codes


def _dates(cells: Cells) -> Column:
    import pandas as pd

    texts = pd.Series(cells.distinct)
    parts = texts.str.extract(r"^(\d\d?)([./-])(\d\d?)\2").dropna()
    day_first = False
    if len(parts):
        first, second = parts[0].astype(int), parts[2].astype(int)
        day_first = bool((first > 12).any() or (parts[1] == ".").all())
        if day_first == (second > 12).any() and (first != second).any():
            example = texts[(first != second).idxmax()]
            raise cells.refuse(example, "could have the day or the month first. Write dates as YYYY-MM-DD.")
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(texts, format="mixed", dayfirst=day_first, utc=True, errors="coerce")
    if len(parts) < len(texts) and day_first:  # a year in front is always followed by the month
        moments = moments.where(
            texts.index.isin(parts.index), pd.to_datetime(texts, format="mixed", utc=True, errors="coerce")
        )
    if moments.isna().any():
        raise cells.refuse(texts[moments.isna().idxmax()], "is not a valid date. Write dates as YYYY-MM-DD.")
    attribute, milliseconds = date_column(cells.name, moments)
    return attribute, cells.coded(dict(zip(cells.distinct, milliseconds, strict=True)))
