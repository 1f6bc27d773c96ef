"""Finding the table in a CSV file: its separator, its header and its rows."""

import csv
import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Dataset, check_names, check_size, find_class
from wekagen.errors import InputError
from wekagen.files import from_cell
from wekagen.io._cells import Cells, is_missing, is_number, parse_columns

_SEPARATORS = "\t;|,"  # the comma loses a tie, since it may be a decimal mark
_SAMPLE = 200
_HEAD = 2_100  # lines that are read cell by cell
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")

Row = tuple[int, list[str]]

log = logging.getLogger("wekagen")


class Table(NamedTuple):
    """A file's count of title rows, its header if it has one, and the line numbers and cells below that."""

    separator: str
    titles: int
    names: list[str] | None
    lines: Sequence[int]
    columns: Sequence[Any]


def find_table(text: str) -> Table:
    if "\0" in text:
        raise InputError("This is not plain text. If it is UTF-16, say --encoding utf-16.")
    text = re.sub(r'(?i)\A"?sep=."?(?=[\r\n])', "", text)
    separator, width = _separator(text)
    check_size(text.count("\n") - _SAMPLE, width)
    rows = list(_rows(text, separator))
    titles = _count_titles(rows)
    lines, columns = _columns(rows[titles:])
    if not _has_header(columns):
        return Table(separator, titles, None, lines, columns)
    return Table(separator, titles, [c[0] for c in columns], lines[1:], [c[1:] for c in columns])


def read_csv(text: str, class_name: str | None, *, source: str) -> Dataset:
    bulk = None
    if text.count("\n") > 2 * _HEAD:
        with suppress(ValueError):
            bulk = _read_in_bulk(text)
    table = bulk or find_table(text)
    if table.titles:
        log.warning("%s: set aside %d title row(s) above the table.", source, table.titles)
    if table.names is None:
        log.warning("%s: the first row holds values, not names; the columns are x1, x2 and so on.", source)
    names = _names(table.names) if table.names else [f"x{j + 1}" for j in range(len(table.columns))]
    check_size(len(table.lines), len(names))
    class_index = find_class(names, class_name)
    columns = [
        Cells(name, column, table.lines, source) for name, column in zip(names, table.columns, strict=True)
    ]
    attributes, values = zip(*parse_columns(columns, class_index, table.separator), strict=True)
    return Dataset(np.column_stack(values), attributes, class_index, np.ones(len(table.lines)))


def _read_in_bulk(text: str) -> Table:
    """`find_table` for a large, tidy file, with its plain numbers parsed by NumPy. Else `ValueError`."""
    check_size(text.count("\n") - _SAMPLE, _separator(text)[1])
    lines = text.rstrip("\r\n").split("\n")
    head = find_table("\n".join(lines[:_HEAD]))
    kinds = [np.float64 if all(map(_PLAIN.fullmatch, column)) else object for column in head.columns]
    if head.separator == ";" or not head.lines or np.float64 not in kinds:
        raise ValueError
    first = head.lines[0]
    del lines[: first - 1]
    fields = np.dtype([(f"f{j}", kind) for j, kind in enumerate(kinds)])
    rows = np.loadtxt(lines, fields, comments=None, delimiter=head.separator, quotechar='"', ndmin=1)
    columns = [
        rows[f"f{j}"] if kind is np.float64 else list(map(str.strip, rows[f"f{j}"]))
        for j, kind in enumerate(kinds)
    ]
    texts = {cell for column in columns if isinstance(column, list) for cell in set(column)}
    if (
        len(rows) != len(lines)
        or lines[-1].count('"') % 2
        or any('"' in t or "\0" in t or ("," in t and is_number(t)) for t in texts)
    ):
        raise ValueError
    return head._replace(lines=range(first, first + len(rows)), columns=columns)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that hold anything, with their line numbers."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        for row in reader:
            if any(cells := list(map(str.strip, row))):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}. Is a quote left open, here or above?") from None


def _separator(text: str) -> tuple[str, int]:
    """The separator that splits the most rows into the same number of cells, and that number."""
    best = 0, "", 0
    start = text[: 2**24]
    for separator in filter(start.__contains__, _SEPARATORS):
        try:
            widths = Counter(len(row) for _, row in islice(_rows(start, separator, strict=False), _SAMPLE))
        except InputError:
            continue
        for width, count in widths.most_common(1):
            if width > 1 and count > best[0]:
                best = count, separator, width
    if not best[0]:
        raise InputError("No table found. Separate the columns with commas, semicolons or tabs.")
    return best[1:]


def _count_titles(rows: list[Row]) -> int:
    """A title fills one or two cells of a wider table, or at most a third of them."""
    filled = [sum(map(bool, row)) for _, row in rows[:_SAMPLE]]
    most = max(filled)
    for i, count in enumerate(filled):
        unnamed_index = count == most - 1 and not rows[i][1][0]
        if unnamed_index or count == most or count > max(2, most / 3):
            return i
    return 0


def _columns(rows: list[Row]) -> tuple[list[int], list[tuple[str, ...]]]:
    """The line numbers, and the columns that hold anything. Repeats of the header are dropped."""
    first = rows[0][1]
    width = max(j for j, cell in enumerate(first) if cell) + 1
    usual = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    for line, row in rows:
        if len(row) < width or (len(row) > len(first) and any(row[width:])):
            raise InputError(
                f"line {line} has {len(row)} cell(s), but line {rows[0][0]} has {len(first)}. Remove notes "
                "from the table, and put quotes around text or decimals that hold the separator."
            )
        row += [""] * (max(usual, len(first)) - len(row))
    if not any(map(is_number, first)) and any(map(is_number, rows[-1][1])):
        rows = rows[:1] + [row for row in rows if row[1] != first]
    columns = zip(*(row for _, row in rows), strict=False)
    return [line for line, _ in rows], [column for column in columns if any(column)]


def _has_header(columns: list[tuple[str, ...]]) -> bool:
    """Whether the first row differs in kind from the rest."""
    first = [column[0] for column in columns]
    if first in ([str(j + base) for j in range(len(first))] for base in (0, 1)) and len(first) > 2:
        return True  # as pandas names the columns of an array
    looks_like_values = False
    for top, *rest in (column[: _SAMPLE * 10] for column in columns):
        known = [cell for cell in rest if not is_missing(cell)]
        if is_missing(top) or not known:
            continue
        if all(map(is_number, known[:20])):
            if not is_number(top):
                return True
            looks_like_values = True
        elif top in rest:
            looks_like_values = True
        elif min(Counter(known).values()) > 2:
            return True
    return not looks_like_values


def _names(header: list[str]) -> list[str]:
    names = [from_cell(name) or (f"x{j + 1}" if j else "index") for j, name in enumerate(header)]
    check_names(names)
    return names
