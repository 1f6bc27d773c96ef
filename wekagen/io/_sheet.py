"""Excel workbooks. A sheet becomes the text of a table, so that it reads as its CSV export does."""

import csv
import io
import logging
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path

lazy import openpyxl

from wekagen.dataset import check_size
from wekagen.errors import InputError
from wekagen.io._layout import Dialect, Layout, find_layout
from wekagen.io._text import check_bytes

log = logging.getLogger("wekagen")


def sheet_layout(path: Path, *, quiet: bool = False) -> Layout:
    """The table on the first visible sheet that holds one. Its lines are the sheet's rows."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()))
        with (
            warnings.catch_warnings(action="ignore"),  # about styles
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                if "\t" in (text := _as_text(sheet.iter_rows(values_only=True))):  # notes fill one column
                    if len(sheets) > 1 and not quiet:
                        log.warning("%s: read the sheet %r, one of %d.", path, sheet.title, len(sheets))
                    return find_layout(text, Dialect("\t"))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{error.strerror or error}.") from None
    except zipfile.BadZipFile, KeyError, SyntaxError, TypeError, ValueError:
        raise InputError("This is not an intact .xlsx workbook. Save it again, or as CSV.") from None
    raise InputError("No sheet holds a table.")


def _as_text(sheet: Iterable[Sequence[object]]) -> str:
    rows: list[list[str]] = []
    width = 0
    for values in sheet:
        cells = list(map(_cell, values))
        while cells and not cells[-1]:
            cells.pop()
        rows.append(cells)
        if cells:
            width = max(width, len(cells))
            check_size(len(rows), width)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        cells and cells + [""] * (width - len(cells)) for cells in rows
    )
    return text.getvalue() if width else ""


def _cell(value: object) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    return "" if value is None else " ".join(str(value).splitlines()).strip()
