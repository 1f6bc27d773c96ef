"""Finding the table in a text file, from its first rows: the separator, the quotes and the header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wekagen.dataset import is_gap, is_number, readings
from wekagen.errors import InputError
from wekagen.io._text import read_text

SEPARATOR_HINT = re.compile(r'(?i)"?sep=."?(?=[\r\n])')

_SEPARATORS = "\t;|,"  # the comma loses a tie, since it may be a decimal mark
_HEAD_ROWS = 100
_HEAD_CELLS = 100_000  # ends the head of a wide table early
_FEWEST_HEAD_ROWS = 25
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_OPENING = {quote: re.compile(rf"{quote}(?<![^\r\n{_SEPARATORS}]{quote})") for quote in "'\""}
_SINGLE_QUOTED = re.compile(rf"{_OPENING[chr(39)].pattern}(?:(?:\\.|[^'\\\r\n])*+('(?![^\s{_SEPARATORS}])))?")
_CLASS_NAMES = {"class", "label", "target"}


class Row(NamedTuple):
    """A row's cells, its place among all rows (empty ones included), its line, and where its text starts."""

    cells: list[str]
    number: int
    line: int
    start: int


@dataclass(frozen=True)
class Dialect:
    """A separator and a quote. Inside single quotes, which Weka writes, a backslash escapes."""

    separator: str
    quote: str = '"'

    @property
    def escape(self) -> str | None:
        return "\\" if self.quote == "'" else None

    def rows(self, text: str, *, strict: bool = True) -> Iterator[Row]:
        """The rows that hold anything."""
        start = end = 0

        def lines() -> Iterator[str]:
            nonlocal end
            for line in _LINE.finditer(text):
                end = line.end()
                yield line[0]

        reader = csv.reader(
            lines(),
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=strict,
        )
        try:
            for number, row in enumerate(reader):
                if any(cells := list(map(str.strip, row))):
                    yield Row(cells, number, reader.line_num, start)
                start = end
        except csv.Error as error:
            raise InputError(
                f"line {reader.line_num}: {error}. Is a quote left open, here or above?"
            ) from None

    def head(self, text: str, *, strict: bool = True) -> list[Row]:
        rows: list[Row] = []
        for row in self.rows(text, strict=strict):
            rows.append(row)
            if len(rows) >= max(_FEWEST_HEAD_ROWS, min(_HEAD_ROWS, _HEAD_CELLS // len(row.cells))):
                break
        return rows


@dataclass(frozen=True)
class Layout:
    """Where the table stands in a text.

    Attributes
    ----------
    opening, file
        The start of a large UTF-8 file, which is read in full only if need be; or the whole text and None.
    titles
        How many rows stand above the table.
    top, has_header
        The table's first row, and whether it holds names.
    head
        The first rows of values.
    """

    opening: str
    dialect: Dialect
    titles: int
    top: Row
    has_header: bool
    head: list[Row]
    file: Path | None

    @cached_property
    def text(self) -> str:
        return read_text(self.file, "utf-8") if self.file else self.opening

    @property
    def size(self) -> int:
        return self.file.stat().st_size if self.file else len(self.opening)

    def count(self, character: str) -> int:
        """How often an ASCII character stands in the rows of values."""
        if not self.file:
            return self.opening.count(character, self.start)
        with self.file.open("rb") as stream:
            blocks = iter(partial(stream.read, 2**18), b"")
            count = sum(
                np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)) for block in blocks
            )
        return int(count) - self.opening.count(character, 0, self.start)

    @cached_property
    def head_columns(self) -> list[tuple[str, ...]]:
        padding = [""] * self.width
        return [
            column[1:] for column in zip_longest(padding, *(row.cells for row in self.head), fillvalue="")
        ]

    @property
    def start(self) -> int:
        """Where in the text the rows of values start."""
        return self.head[0].start if self.head else len(self.text)

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.top, *self.head))

    def top_cell(self, j: int) -> str:
        return self.top.cells[j] if j < len(self.top.cells) else ""

    def body(self) -> Iterator[Row]:
        """Every row of values, slowly."""
        return (
            row for row in self.dialect.rows(self.text) if row.number >= self.top.number + self.has_header
        )

    def check_widths(self, rows: Iterable[Row]) -> None:
        """Refuse a row that is too short for the first, or that holds anything beyond it."""
        top = self.top.cells
        filled = max(j for j, cell in enumerate(top) if cell) + 1
        for row in rows:
            if len(row.cells) < filled or (len(row.cells) > len(top) and any(row.cells[filled:])):
                raise InputError(
                    f"line {row.line} has {len(row.cells)} cell(s), but line {self.top.line} has {len(top)}. "
                    "Remove notes from the table, and quote text or decimals that hold the separator."
                )


def find_layout(text: str, dialect: Dialect | None = None, file: Path | None = None) -> Layout:
    """The table in `text`, which is all there is, or the `read_opening` of `file`."""
    if "\0" in text:
        raise InputError("This is not plain text. If it is UTF-16, say --encoding utf-16.")
    if hint := SEPARATOR_HINT.match(text):
        return find_layout((read_text(file, "utf-8") if file else text)[hint.end() :], dialect)
    dialect = dialect or _find_dialect(text)
    if dialect.separator == " ":
        text, file = _single_spaced(read_text(file, "utf-8") if file else text), None
    rows = dialect.head(text)
    if file and len(rows) < _FEWEST_HEAD_ROWS:
        return find_layout(read_text(file, "utf-8"))
    if (titles := _short_header(rows, dialect)) is not None:
        top, has_header = rows[titles]._replace(cells=["", *rows[titles].cells]), True
    else:
        titles = _count_titles(rows)
        top, has_header = rows[titles], _has_header(rows[titles:])
    layout = Layout(text, dialect, titles, top, has_header, rows[titles + has_header :], file)
    layout.check_widths(layout.head)
    return layout


def _single_spaced(text: str) -> str:
    return re.sub(r"(?<![^\r\n]) | (?![^\r\n])", "", re.sub(r"[ \t]+", " ", text))


def _find_dialect(text: str) -> Dialect:
    """The separator is the one that splits the most rows into the same number of cells."""
    closings = _SINGLE_QUOTED.findall(text) if "'" in text else []
    quote = "'" if closings and all(closings) and not _OPENING['"'].search(text) else '"'
    best, best_split = "", _Split(0, 0, 0)
    for separator in _SEPARATORS:
        if separator in text and (split := _split(text, Dialect(separator, quote))).rows > best_split.rows:
            best, best_split = separator, split
    if best_split.rows < best_split.out_of or not best:
        start = text[: 2**20]
        spaced = _split(_single_spaced(start), Dialect(" ", quote))
        stray = 2 * best_split.rows < spaced.rows  # a few cells hold the other separator
        decimals = best == "," and spaced.rows == spaced.out_of and not re.search(r"\D,|,\D", start)
        if stray or decimals:
            best = " "
    if not best:
        raise InputError("No table found. Separate the columns with commas, semicolons, tabs or spaces.")
    return Dialect(best, quote)


class _Split(NamedTuple):
    """How many `rows` of the head, which has `out_of`, have the most common `width` above one."""

    rows: int
    out_of: int
    width: int


def _split(text: str, dialect: Dialect) -> _Split:
    try:
        widths = Counter(len(row.cells) for row in dialect.head(text, strict=False))
    except InputError:
        return _Split(0, 0, 0)
    width, rows = max(widths.items(), key=lambda pair: (pair[1], pair[0]), default=(0, 0))
    return _Split(rows if width > 1 else 0, widths.total(), width)


def _short_header(rows: list[Row], dialect: Dialect) -> int | None:
    """The position of a header that has no cell above the row names, as R's write.table leaves it."""
    width = len(rows[-1].cells)
    place = max((i for i, row in enumerate(rows) if len(row.cells) != width), default=None)
    if place is None or width < 3 or len(rows[place].cells) != width - 1 or not all(rows[place].cells):
        return None
    below = rows[place + 1 :]
    columns = list(zip(*(row.cells for row in below), strict=True))
    if len(set(columns[0])) < len(below) or not any(columns[-1]) or _has_header(below, by_default=False):
        return None
    if any(len(row.cells) == width for row in rows[:place]):
        return None
    if dialect.separator == "," and any(map(_may_be_one_number, columns[1:], columns[2:], strict=False)):
        return None
    return place


def _may_be_one_number(left: Sequence[str], right: Sequence[str]) -> bool:
    """Whether two columns may be the halves of one with decimal commas and no quotes."""
    return all(cell.lstrip("-").isdigit() for cell in left) and all(map(str.isdigit, right))


def _count_titles(rows: list[Row]) -> int:
    """A title fills one or two cells of a wider table, or at most a third of them."""
    filled = [sum(map(bool, row.cells)) for row in rows]
    most = max(filled)
    for i, count in enumerate(filled):
        unnamed_index = count == most - 1 and not rows[i].cells[0]
        if unnamed_index or count == most or count > max(2, most / 3):
            return i
    return 0


def _has_header(rows: list[Row], *, by_default: bool = True) -> bool:
    """Whether the first row differs in kind from the rest, in more columns than it is like them."""
    first = rows[0].cells
    if len(first) > 2 and _counts_up(first):
        return True  # as pandas names the columns of an array
    unlike = alike = 0
    numbers = []
    below = [row.cells for row in rows[1:]]
    if not any(map(is_number, first)) and any(map(is_number, rows[-1].cells)):
        below = [cells for cells in below if cells != first]  # a header may be repeated
    for top, *rest in zip(first, *below, strict=False):
        known = [cell for cell in rest if not is_gap(cell)]
        if is_gap(top) or not known:
            continue
        if all(map(is_number, known[:20])):
            if not is_number(top):
                return True
            numbers.append([top, *known[:20]])
        elif top in known:
            alike += 1
        elif top.lower() in _CLASS_NAMES:
            return True
        elif np.median(list(Counter(known).values())) > 2:
            unlike += 1
    if unlike and _are_names(numbers):
        return True
    alike += len(numbers)
    return unlike > alike or (by_default and not alike)


def _counts_up(cells: list[str]) -> bool:
    return cells in ([str(j + base) for j in range(len(cells))] for base in (0, 1))


def _are_names(columns: list[list[str]]) -> bool:
    """Whether the numbers on top of these columns are such as years or wavelengths, and not values."""
    found = [next(iter(numbers.values())) for cells in columns if (numbers := readings(cells))]
    found = [cells for cells in found if np.isfinite(cells).all()]
    if not found:
        return False
    far = sum(abs(cells[0] - cells[1:].mean()) > 3 * np.ptp(cells[1:]) > 0 for cells in found)
    steps = np.diff([cells[0] for cells in found])
    even = len(steps) > 2 and steps[0] != 0 and np.allclose(steps, steps[0])
    return bool(2 * far > len(found) or even) or (
        len(columns) > 1 and _counts_up([cells[0] for cells in columns])
    )
