"""Data sets as files."""

import gzip
import logging
from pathlib import Path

import numpy as np

from wekagen.dataset import Attribute, Dataset, Floats, as_dataset, is_missing, is_number
from wekagen.errors import InputError
from wekagen.files import PathLike, check_output, csv_lines, write_file
from wekagen.io._arff import format_arff
from wekagen.io._text import suffix_of

log = logging.getLogger("wekagen")


def write(data: Dataset, path: PathLike, *, force: bool = False) -> None:
    """Write a data set with every digit, as ARFF, CSV or TSV by the suffix; add ``.gz`` to compress it.

    The file appears whole or not at all, and replaces an existing one only with `force`.
    """
    data = as_dataset(data)
    write_file(check_output(path, force=force), encode(data, path))


def output_format(path: PathLike) -> str:
    """The suffix that decides how `path` is written."""
    suffix = suffix_of(path)
    if suffix not in (".arff", ".csv", ".tsv"):
        raise InputError(f"Cannot tell the format of {path}. End the name in .arff, .csv or .tsv.")
    return suffix


def packed(content: bytes, path: PathLike) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0) if Path(path).suffix.lower() == ".gz" else content


def encode(data: Dataset, path: PathLike) -> bytes:
    """The bytes that `write` would put in `path`."""
    return packed(format_arff(data) if output_format(path) == ".arff" else _format_csv(data, path), path)


def _format_csv(data: Dataset, path: PathLike) -> bytes:
    if np.any(data.weights != 1):
        raise InputError(f"{path} would lose the rows' weights. Write an .arff file instead.")
    for attribute in data.attributes:
        if any(map(is_missing, attribute.labels)):
            raise InputError(
                f"In {path}, a label of {attribute.name!r} would be read as missing. Write .arff."
            )
    if coded := [a.name for a in data.features if a.labels and all(map(is_number, a.labels))]:
        log.warning("%s: the labels of %s will be read as numbers. ARFF keeps them nominal.", path, coded)
    columns = map(_cells, data.attributes, data.values.T, strict=True)
    rows = [[attribute.name for attribute in data.attributes], *zip(*columns, strict=True)]
    return csv_lines(rows, "\t" if output_format(path) == ".tsv" else ",").encode()


def _cells(attribute: Attribute, column: Floats) -> list[object]:
    if attribute.kind == "date":
        unit = "ms" if np.nansum(column % 1000) else "s"
        return [
            None if v != v else np.datetime64(int(v), "ms").astype(f"M8[{unit}]") for v in column.tolist()
        ]
    if attribute.kind == "numeric":
        return [int(v) if v.is_integer() and abs(v) < 1e15 else v for v in column.tolist()]
    return [None if v != v else attribute.labels[int(v)] for v in column.tolist()]
