"""Reading the table that `find_layout` found. pandas parses it; `wekagen.dataset` says what it means."""

import io
import logging
import re
import warnings
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd

from wekagen import dataset
from wekagen.dataset import Dataset, Floats, Ints, Origin, Raw, Texts
from wekagen.errors import InputError
from wekagen.io._layout import Layout
from wekagen.io._reading import Reading

# pandas does not tell which cells were quoted, so a quoted NA is given this private character first.
QUOTED = "\ue000"

_NUMBERS_SEEN = 20
_WORD = re.compile(r"(?i)(?!true|false|nan|inf)[^\W\d].*")
_PLAIN = {mark: re.compile(rf"[+-]?(\d+[{mark}]?\d*|[{mark}]\d+)([eE][+-]?\d+)?") for mark in ".,"}

log = logging.getLogger("wekagen")


@dataclass(frozen=True, eq=False)
class Cells:
    """A column as the file spells it: each row's position among the `distinct` cells."""

    codes: Ints
    distinct: list[str]

    @cached_property
    def joined(self) -> str:
        return "\0" + "\0".join(self.distinct)

    def where(self, cell: str) -> np.ndarray:
        """Which rows hold `cell`, padded or not."""
        found = [code for code, text in enumerate(self.distinct) if text.strip() == cell]
        return np.isin(self.codes, found)

    def take(self, rows: Ints) -> Cells:
        codes, used = pd.factorize(self.codes[rows])
        return Cells(codes, [self.distinct[code] for code in used])


@dataclass(frozen=True)
class ParsedTable:
    """The columns that hold anything, by their place in the file, and the `Row.number` of each row."""

    columns: dict[int, Cells | Floats]
    rows: Ints


def read_table(layout: Layout, reading: Reading, source: str, *, has_quotes: bool = True) -> Dataset:
    """The data set in `layout`. Without `has_quotes`, the text was made from cells that cannot have any."""
    if layout.titles:
        log.warning("%s: set aside %d title row(s) above the table.", source, layout.titles)
    if not layout.has_header:
        log.warning("%s: the first row holds values, not names; the columns are x1, x2 and so on.", source)
    decimal = _decimal_mark(layout)
    table = parse(layout, _plain_columns(layout, reading, decimal), decimal)
    names = _names(layout, list(table.columns))
    for j, name in zip(table.columns, names, strict=True):
        if layout.has_header and name.rpartition(".")[0] == layout.top_cell(j) != "":
            log.warning("%s: another column named %r is read as %r.", source, layout.top_cell(j), name)

    def place(row: int) -> str:
        return next(f"line {found.line}" for found in layout.body() if found.number >= table.rows[row])

    origin = Origin(source, place, decimal or ".", semicolons=layout.dialect.separator == ";")
    raws = [_raw(column, has_quotes) for column in table.columns.values()]
    class_index = dataset.find_class(names, reading.class_name, reading.kinds)
    return dataset.build(names, raws, class_index, reading.kinds, origin)


def _names(layout: Layout, places: list[int]) -> list[str]:
    if layout.has_header:
        return dataset.column_names([layout.top_cell(j) for j in places])
    return [f"x{j + 1}" for j in range(len(places))]


def _raw(column: Cells | Floats, has_quotes: bool) -> Raw:
    if not isinstance(column, Cells):
        return column
    if QUOTED not in column.joined:
        return Texts.of(column.codes, column.distinct, () if has_quotes else None)
    quoted = [code for code, cell in enumerate(column.distinct) if cell.startswith(QUOTED)]
    texts = Texts.of(column.codes, [cell.replace(QUOTED, "") for cell in column.distinct], quoted)
    return texts.respelled(texts.distinct)


def _decimal_mark(layout: Layout) -> str | None:
    """The mark that pandas may parse numbers by, or None if 1.234 could mean two things."""
    if layout.dialect.separator == ",":
        return "."
    cells = (cell for row in layout.head[:_NUMBERS_SEEN] for cell in row.cells)
    certain = {marks[0] for marks in map(dataset.decimal_marks, cells) if len(marks) == 1}
    if len(certain) == 1:
        return certain.pop()
    return None if certain or layout.dialect.separator == ";" else "."


def _plain_columns(layout: Layout, reading: Reading, decimal: str | None) -> set[int]:
    """The columns that start with plain numbers, and whose spelling does not matter."""
    if decimal is None:
        return set()
    heads = layout.head_columns
    places = [j for j, cells in enumerate(heads) if layout.top_cell(j) or any(cells)]
    names = _names(layout, places)
    class_place = places[dataset.find_class(names, reading.class_name, reading.kinds)]
    plain = set()
    for j, name in zip(places, names, strict=True):
        known = [cell for cell in heads[j][:_NUMBERS_SEEN] if not dataset.is_gap(cell)]
        may_parse = j != class_place and reading.kinds.get(name, "numeric") == "numeric"
        if may_parse and known and all(map(_PLAIN[decimal].fullmatch, known)):
            plain.add(j)
    return plain


def parse(layout: Layout, plain: Collection[int] = (), decimal: str | None = None) -> ParsedTable:
    """The rows of values, without empty rows and repeated headers. `plain` columns may come as numbers."""
    _check_size(layout)
    columns = _parse(layout, plain, decimal or ".")
    if marked := _mark_quoted(layout, columns):
        columns = _parse(marked, plain, decimal or ".")
    kept = np.flatnonzero(~_repeating(columns, [""] * len(columns)) & ~_repeated_headers(layout, columns))
    if not _is_regular(layout, columns, kept):
        layout.check_widths(layout.body())
    if len(kept) < _length(columns[0]):
        columns = [column.take(kept) for column in columns]
    dataset.check_size(len(kept), len(columns))
    filled = {j: c for j, c in enumerate(columns) if layout.top_cell(j) or not _blank(c).all()}
    return ParsedTable(filled, kept + (layout.head[0].number if layout.head else 0))


def _mark_quoted(layout: Layout, columns: list[Cells | Floats]) -> Layout | None:
    """`layout` with `QUOTED` before each label such as "NA", if its columns of text hold any."""
    quote, body = layout.dialect.quote, None
    words = {
        cell for c in columns if isinstance(c, Cells) for cell in c.distinct if len(cell) <= len("<null>")
    }
    for word in filter(dataset.is_label_if_quoted, words):
        if quote + word + quote in layout.text:
            opening = rf"{quote}(?<!{quote}{quote})(?={re.escape(word)}{quote})"
            body = re.sub(opening, quote + QUOTED, body or layout.text[layout.start :])
    return replace(layout, opening=layout.text[: layout.start] + body, file=None) if body else None


def _check_size(layout: Layout) -> None:
    rows, cells = dataset.size_limits()
    could_be_over = layout.size > min(cells, rows * layout.width)
    dataset.check_size(layout.count("\n") - 1 if could_be_over else 0, layout.width)


def _parse(layout: Layout, plain: Collection[int], decimal: str) -> list[Cells | Floats]:
    """A tidy file is read without skipping spaces, which would take a third longer."""
    with suppress(pd.errors.ParserError, UnicodeDecodeError):
        columns = _columns(_read_csv(layout, plain, decimal), plain)
        if columns and not any(
            re.search(rf"\0 +{layout.dialect.quote}", c.joined) for c in columns if isinstance(c, Cells)
        ):
            return columns
    try:
        frame = _read_csv(layout, plain, decimal, skipinitialspace=True)
    except (pd.errors.ParserError, UnicodeDecodeError) as error:
        layout.check_widths(layout.body())
        try:  # the surplus cells are all empty
            frame = _read_csv(layout, plain, decimal, skipinitialspace=True, usecols=range(layout.width))
        except ValueError:
            raise InputError(f"The table cannot be read: {error}") from None
    return _columns(frame, plain) or _parse(layout, _numeric(frame, plain), decimal)


def _read_csv(layout: Layout, plain: Collection[int], decimal: str, **options: Any) -> Any:
    source: Path | io.BytesIO
    if layout.file and layout.head[0].line == layout.head[0].number + 1:
        source = layout.file.absolute()  # only a path is read on all cores
        options |= {"skiprows": layout.head[0].number, "compression": None}
    else:
        source = io.BytesIO(layout.text[layout.start :].encode())
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(
            source,
            names=range(layout.width),
            index_col=False,
            sep=layout.dialect.separator,
            quotechar=layout.dialect.quote,
            escapechar=layout.dialect.escape,
            decimal=decimal,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=dict.fromkeys(plain, dataset.MISSING_NUMBERS),
            dtype={j: _text_type(cells) for j, cells in enumerate(layout.head_columns) if j not in plain},
            **options,
        )


def _numeric(frame: Any, plain: Collection[int]) -> set[int]:
    """Those of the `plain` columns that hold numbers to the end."""
    return {j for j, dtype in enumerate(frame.dtypes) if j in plain and dtype.kind in "iuf"}


def _columns(frame: Any, plain: Collection[int]) -> list[Cells | Floats] | None:
    if len(_numeric(frame, plain)) < len(plain):
        return None
    return [series.to_numpy(np.float64) if j in plain else _cells(series) for j, series in frame.items()]


def _text_type(head: Collection[str]) -> str:
    """Categories are quickest for few different cells. pandas would respell those that are not words."""
    cells = set(head)
    has_words = any(_WORD.fullmatch(cell) for cell in cells)
    return "category" if has_words and 2 * len(cells) < len(head) else "object"


def _cells(series: Any) -> Cells:
    codes, distinct = pd.factorize(series)
    if (padded := codes < 0).any():
        return Cells(np.where(padded, len(distinct), codes), [*distinct, ""])
    return Cells(codes, distinct.tolist())


def _length(column: Cells | Floats) -> int:
    return len(column.codes if isinstance(column, Cells) else column)


def _blank(column: Cells | Floats) -> np.ndarray:
    return column.where("") if isinstance(column, Cells) else np.isnan(column)


def _repeating(columns: list[Cells | Floats], cells: list[str]) -> np.ndarray:
    """Which rows consist of `cells`."""
    alike = np.ones(_length(columns[0]), bool)
    for column, cell in zip(columns[::-1], cells[::-1], strict=True):
        alike &= column.where(cell) if isinstance(column, Cells) else np.isnan(column) & (not cell)
        if not alike.any():
            break
    return alike


def _repeated_headers(layout: Layout, columns: list[Cells | Floats]) -> np.ndarray:
    header = [layout.top_cell(j) for j in range(len(columns))]
    return _repeating(columns, header) & (layout.has_header and not any(map(dataset.is_number, header)))


def _is_regular(layout: Layout, columns: list[Cells | Floats], kept: Ints) -> bool:
    """Whether it is certain that pandas has padded no short row, and joined no rows at an open quote."""
    texts = [column for column in columns if isinstance(column, Cells)]
    joined = "".join(column.joined for column in texts)
    if "\n" in joined or "\r" in joined:
        return False
    if not all(_blank(column).all() for column in columns[len(layout.top.cells) :]):
        return False
    if not _blank(columns[-1])[kept].any():
        return True
    separator = layout.dialect.separator
    expected = _length(columns[0]) * (len(columns) - 1)
    if separator in joined:
        expected += sum(
            np.array([cell.count(separator) for cell in c.distinct])[c.codes].sum() for c in texts
        )
    return layout.count(separator) == expected
