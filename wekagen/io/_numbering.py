"""The numbers under which users find the rows of their data."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wekagen.dataset import Dataset
from wekagen.io._csv import parse
from wekagen.io._layout import SEPARATOR_HINT
from wekagen.io._read import is_path, text_layout
from wekagen.io._reading import Reading
from wekagen.io._sheet import sheet_layout
from wekagen.io._text import read_text, suffix_of

_IN_SHEET = "as in your spreadsheet"


@dataclass(frozen=True)
class Numbering:
    """A number for each row, and a phrase that completes "The rows are numbered"."""

    numbers: Sequence[int]
    described: str


def numbering(source: Any, reading: Reading, whole: Dataset) -> Numbering:
    """For `source`, which `read_whole` read as `whole`. A table is parsed again, for the rows around it."""
    if not is_path(source):
        return Numbering(whole.row_numbers.tolist(), "from 0")
    path = Path(source)
    if suffix_of(path) == ".xlsx":
        return Numbering((parse(sheet_layout(path, quiet=True)).rows + 1).tolist(), _IN_SHEET)
    if layout := text_layout(path, reading.encoding):
        hidden = bool(SEPARATOR_HINT.match(read_text(path, reading.encoding)))  # Excel gives it no row
        return Numbering((parse(layout).rows + 1 - hidden).tolist(), _IN_SHEET)
    return Numbering(range(1, len(whole) + 1), "from 1, as in Weka's viewer")
