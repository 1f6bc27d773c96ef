"""Reading one data set: handing a file to the right parser, or taking what a Python user holds."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from wekagen.dataset import Dataset, as_dataset, declare, find_class
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io import _formats
from wekagen.io._arff import looks_like_arff, read_arff
from wekagen.io._csv import read_table
from wekagen.io._layout import Layout, find_layout
from wekagen.io._openml import is_openml, read_openml
from wekagen.io._reading import AS_FOUND, Reading
from wekagen.io._sheet import sheet_layout
from wekagen.io._text import read_opening, read_text, suffix_of, unpacked

_PARSERS = {
    ".arff": read_arff,
    ".xrff": _formats.read_xrff,
    ".json": _formats.read_json,
    ".libsvm": _formats.read_libsvm,
    ".svm": _formats.read_libsvm,
}


def read(
    path: PathLike,
    *,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Dataset:
    """Read a file as it stands, identifiers and rows without a class included.

    Parameters
    ----------
    path
        ARFF, KEEL, CSV, TSV, .xlsx, XRFF, C4.5, LibSVM or Weka's JSON; or ``"openml:61"``.
    class_name : str, optional
        An attribute's name, "first" or "last". By default the one named "class", or else the last.
    encoding : str
        The file's encoding. Text that is not valid in it is refused.
    columns : mapping, optional
        "numeric", "nominal", "date" or "ignore" for any columns, by name. Ignored ones are left out.
    """
    data = read_whole(Path(path), reading=Reading(class_name, encoding, columns))
    wanted = [j for j, attribute in enumerate(data.attributes) if attribute.use is not False]
    return data if len(wanted) == len(data.attributes) else data.select(wanted)


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def read_whole(source: Any, y: Any = None, reading: Reading = AS_FOUND) -> Dataset:
    """All of a file, a Dataset, a DataFrame, or arrays `source` and `y`, ignored columns included."""
    data = read_one_of_many(source, y, reading)
    with naming(source):
        reading.check_columns([attribute.name for attribute in data.attributes])
    return data


def read_one_of_many(source: Any, y: Any, reading: Reading) -> Dataset:
    """`read_whole`, where `reading` may name columns that only other data sets have."""
    if not is_path(source):
        return as_dataset(source, y, class_name=reading.class_name, columns=reading.kinds)
    if y is not None:
        raise InputError("A file holds its own class: leave y out.")
    with naming(source):
        return read_openml(str(source), reading) if is_openml(source) else _read_file(Path(source), reading)


def load(source: Any, y: Any = None, reading: Reading = AS_FOUND) -> Dataset:
    """The usable part of what `read_whole` gives."""
    return usable(read_whole(source, y, reading), source)


def usable(data: Dataset, source: Any) -> Dataset:
    with naming(source):
        return data.usable(source=str(source) if is_path(source) else None)


@contextmanager
def naming(source: Any) -> Iterator[None]:
    """Put a file's name before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        if not is_path(source):
            raise
        raise InputError(f"{source}: {error}") from None


def _read_file(path: Path, reading: Reading) -> Dataset:
    suffix, stem = suffix_of(path), unpacked(path).stem
    if suffix in (".xls", ".ods"):
        raise InputError("Save the sheet as .xlsx or CSV.")
    if suffix == ".xlsx":
        return replace(read_table(sheet_layout(path), reading, str(path), has_quotes=False), name=stem)
    if pair := _formats.c45_pair(path):
        data = replace(_formats.read_c45(*pair, reading.encoding), name=stem)
    elif suffix == ".names":
        raise InputError("This is not a C4.5 header with a .data file beside it. Name the file of rows.")
    else:
        content = _layout_or_text(path, reading.encoding)
        if isinstance(content, Layout):
            return replace(read_table(content, reading, str(path)), name=stem)
        parser = read_arff if looks_like_arff(content) else _PARSERS[suffix]
        data = replace(parser(content), name=stem) if parser is _formats.read_libsvm else parser(content)
    if reading.class_name is not None:
        names = [attribute.name for attribute in data.attributes]
        data = replace(data, class_index=find_class(names, reading.class_name, reading.kinds))
    return declare(data, reading.kinds, str(path))


def _layout_or_text(path: Path, encoding: str) -> Layout | str:
    """The layout of a table such as CSV, or the text of any other format."""
    if suffix_of(path) in _PARSERS:
        return read_text(path, encoding)
    if (opening := read_opening(path, encoding)) and not looks_like_arff(opening):
        return find_layout(opening, file=path)
    text = read_text(path, encoding)
    return text if looks_like_arff(text) else find_layout(text)


def text_layout(path: Path, encoding: str) -> Layout | None:
    """The layout of a file that `read` takes as a table of text. None for any other."""
    if not path.is_file() or suffix_of(path) in (*_PARSERS, ".xlsx") or _formats.c45_pair(path):
        return None
    content = _layout_or_text(path, encoding)
    return content if isinstance(content, Layout) else None
