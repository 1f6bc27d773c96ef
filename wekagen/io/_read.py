"""Finding files, turning them into text, and handing that to the right parser."""

import gzip
import logging
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from wekagen.dataset import Dataset, as_dataset
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io._arff import looks_like_arff, read_arff
from wekagen.io._csv import read_csv
from wekagen.io._reading import AS_FOUND, Reading

MAX_BYTES = 2**30

_DATA_FILE = re.compile(r"[^.].*\.(arff|dat|csv|tsv)(\.gz)?", re.IGNORECASE)

log = logging.getLogger("wekagen")


def read(
    path: PathLike,
    *,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> Dataset:
    """Read an ARFF, KEEL, CSV or TSV file, gzipped or not, exactly as it stands.

    Parameters
    ----------
    class_name : str, optional
        An attribute's name, "first" or "last". By default the one named "class", or else the last.
    encoding : str
        The file's encoding. Text that is not valid in it is refused.
    columns : mapping, optional
        "numeric", "nominal", "date" or "ignore" for any columns, by name.
    """
    return _read_file(Path(path), Reading(class_name, encoding, columns))


def _read_file(path: Path, reading: Reading) -> Dataset:
    with _naming(path):
        text = read_text(path, reading.encoding)
        if is_arff(path, text):
            return read_arff(text, reading.class_name)
        return replace(read_csv(text, reading.class_name, source=str(path)), name=unpacked(path).stem)


def unpacked(path: PathLike) -> Path:
    """A file's name without ``.gz``."""
    return Path(re.sub(r"(?i)\.gz$", "", Path(path).name))


def is_arff(path: Path, text: str) -> bool:
    return unpacked(path).suffix.lower() == ".arff" or looks_like_arff(text)


def read_text(path: Path, encoding: str) -> str:
    if path.suffix.lower() in (".xls", ".xlsx", ".ods"):
        raise InputError("This is a workbook. Save the sheet as CSV.")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            # Seeking unpacks a compressed file without keeping it.
            size = stream.seek(MAX_BYTES + 1) if isinstance(stream, gzip.GzipFile) else path.stat().st_size
            if size > MAX_BYTES:
                raise InputError(
                    f"The text is over the limit of {MAX_BYTES >> 20:,} MiB. Use a smaller table."
                )
            if size:
                stream.seek(0)
            return stream.read().decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not valid {encoding}. Name its encoding, as in --encoding cp1252 or utf-16."
        ) from None
    except (OSError, EOFError, zlib.error, LookupError) as error:
        raise InputError(f"{getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_whole(source: Any, y: Any = None, reading: Reading = AS_FOUND) -> Dataset:
    """All of a file, a Dataset, a DataFrame, or arrays `source` and `y`."""
    if not isinstance(source, str | os.PathLike):
        return as_dataset(source, y, class_name=reading.class_name)
    if y is not None:
        raise InputError("A file holds its own class: leave y out.")
    return _read_file(Path(source), reading)


def load(source: Any, y: Any = None, reading: Reading = AS_FOUND) -> Dataset:
    """The usable part of what `read_whole` gives."""
    data = read_whole(source, y, reading)
    if not isinstance(source, str | os.PathLike):
        return data.usable()
    with _naming(source):
        return data.usable(source=str(source))


def find_files(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """The files named, and the data files directly inside the folders named, each once."""
    found = []
    for path in _paths(paths):
        if path.is_dir():
            inside = sorted(p for p in path.iterdir() if _DATA_FILE.fullmatch(p.name) and p.is_file())
            if any(p.suffix == ".arff" for p in inside):  # as `cover` writes it
                inside = [p for p in inside if p.name != "measures.csv"]
            if not inside:
                raise InputError(f"The folder {path} holds no .arff, .dat, .csv or .tsv file.")
            found += inside
        elif path.exists():
            found.append(path)
        else:
            raise InputError(f"{path}: No such file or folder.")
    return list(dict.fromkeys(found))


def _paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def load_each(
    paths: PathLike | Iterable[PathLike],
    reading: Reading = AS_FOUND,
    check: Callable[[Dataset], None] | None = None,
) -> Iterator[tuple[Path, Dataset]]:
    """Load and `check` files in turn. One in a folder that cannot be used is reported and passed over."""
    named = _paths(paths)
    loaded = 0
    for path in find_files(named):
        try:
            data = load(path, None, reading)
            if check:
                with _naming(path):
                    check(data)
        except InputError as error:
            if path in named:
                raise
            log.warning("Skipped %s", error)
        else:
            loaded += 1
            yield path, data
    if named and not loaded:
        raise InputError(f"No file in {', '.join(map(str, named))} can be used.")
