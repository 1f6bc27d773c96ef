"""Some rows of a CSV file, in the file's own spelling."""

import codecs
import csv
from io import StringIO
from pathlib import Path

import numpy as np

from wekagen.dataset import Dataset, Ints
from wekagen.files import PathLike, as_cell, from_cell
from wekagen.io._csv import find_table
from wekagen.io._read import is_arff, read_text
from wekagen.io._reading import Reading
from wekagen.io._write import output_format, packed


def copy_rows(
    path: Path, reading: Reading, data: Dataset, kept: Ints, label_sources: Ints, output: PathLike
) -> bytes | None:
    """The content of `output`: the `kept` rows of `path`, which was read as `data`. None unless both are CSV.

    Each row takes the class of its row in `label_sources`. Writing the values that were read instead would
    respell 007, 5% and dates, and round long identifiers.
    """
    if (
        output_format(output) == ".arff"
        or not path.is_file()
        or is_arff(path, text := read_text(path, reading.encoding))
    ):
        return None
    table = find_table(text)
    cells = np.array(table.columns, object).T
    header = np.array([table.names] if table.names else [], object)
    cells[:, data.class_index] = cells[label_sources, data.class_index]
    labelled = [j for j, attribute in enumerate(data.attributes) if attribute.labels]
    as_text = np.frompyfunc(lambda cell: as_cell(from_cell(cell)), 1, 1)
    cells[:, labelled] = as_text(cells[:, labelled])
    separator = "\t" if output_format(output) == ".tsv" else table.separator.replace("\t", ",")
    lines = StringIO()
    csv.writer(lines, delimiter=separator, lineterminator="\n").writerows([*as_text(header), *cells[kept]])
    with path.open("rb") as source:  # spreadsheets take a file without the mark for their local encoding
        marked = source.read(3) == codecs.BOM_UTF8 or codecs.lookup(reading.encoding).name != "utf-8"
    return packed(lines.getvalue().encode("utf-8-sig" if marked else "utf-8"), output)
