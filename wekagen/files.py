"""Safe output: files appear whole or not at all, and users' text stays text."""

import csv
import io
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from wekagen.errors import InputError, WekagenError

PathLike = str | os.PathLike[str]
PARTIAL = ".partial"

# Text that a spreadsheet would run. A plain number or a lone sign is harmless.
_FORMULA = re.compile(r"'*(?![+-](\d*\.?\d*([eE][+-]?\d+)?|inf)\Z)[=+\-@\t\r]")


def check_output(path: PathLike, *, force: bool) -> Path:
    """Refuse, before any long work, a file that cannot or must not be written."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not force:
        raise InputError(f"{path} exists. Choose another name, or replace it with --force (force=True).")
    return path


def write_file(path: PathLike, content: str | bytes) -> None:
    """Write or replace a file in one step, making its folder if need be. It keeps its mode; text is UTF-8."""
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}{PARTIAL}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():  # it may be private
                partial.touch(0o600)
            partial.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise WekagenError(f"Cannot write {path}: {error.strerror}.") from None


def safe_name(text: str) -> str:
    """`text` as one harmless part of a file name."""
    return re.sub(r"[^\w.-]+", "_", text).strip("._-")[:60] or "data"


def as_cell(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would take it for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def from_cell(text: str) -> str:
    """Undo `as_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_lines(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Rows as CSV, with every digit. None and NaN are empty cells."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([as_cell(v) if isinstance(v, str) else v if v == v else None for v in r] for r in rows)
    return text.getvalue()


def csv_text(records: Iterable[Mapping[str, object]]) -> str:
    """A table of results as CSV, under a header of their keys."""
    records = list(records)
    columns = list(dict.fromkeys(key for record in records for key in record))
    return csv_lines([columns, *(map(record.get, columns) for record in records)])
