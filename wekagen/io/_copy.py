"""Some rows of a CSV file, in the file's own spelling."""

import codecs
import csv
import re
from io import StringIO
from pathlib import Path

import numpy as np

from wekagen.dataset import Dataset, Ints
from wekagen.files import PathLike, as_cell, from_cell
from wekagen.io._csv import QUOTED, Cells, parse
from wekagen.io._read import text_layout
from wekagen.io._reading import Reading
from wekagen.io._write import output_format, packed


def copy_rows(
    path: Path, reading: Reading, data: Dataset, kept: Ints, label_sources: Ints, output: PathLike
) -> bytes | None:
    """The content of `output`: the `kept` rows of `path`, which was read as `data`. None unless both are CSV.

    Each row takes the class of its row in `label_sources`. Writing the values that were read instead would
    respell 007, 5% and dates, and round long identifiers.
    """
    if output_format(output) == ".arff" or not (layout := text_layout(path, reading.encoding)):
        return None
    table = parse(layout)
    columns = []
    for column, attribute in zip(table.columns.values(), data.attributes, strict=True):
        assert isinstance(column, Cells)
        cells = [_as_text(cell.strip()) if attribute.labels else cell.strip() for cell in column.distinct]
        rows = label_sources[kept] if attribute is data.class_attribute else kept
        columns.append(np.array(cells, object)[column.codes[rows]])
    separator = "\t" if output_format(output) == ".tsv" else re.sub(r"\s", ",", layout.dialect.separator)
    lines = StringIO()
    writer = csv.writer(lines, delimiter=separator, lineterminator="\n")
    if layout.has_header:
        writer.writerow(_as_text(layout.top_cell(j)) for j in table.columns)
    writer.writerows(zip(*columns, strict=True))
    text = re.sub(rf"{QUOTED}([\w/<>]+)", r'"\1"', lines.getvalue())
    with path.open("rb") as source:  # spreadsheets take a file without the mark for their local encoding
        marked = source.read(3) == codecs.BOM_UTF8 or codecs.lookup(reading.encoding).name != "utf-8"
    return packed(text.encode("utf-8-sig" if marked else "utf-8"), output)


def _as_text(cell: str) -> str:
    return as_cell(from_cell(cell))
