"""`apply_filter`: a rough-set filter from file to file."""

import csv
import gzip
import os
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np

from wekagen import io
from wekagen.dataset import as_dataset
from wekagen.errors import InputError
from wekagen.files import PathLike, as_cell, check_output, from_cell, write_file
from wekagen.filters import FilterResult, check_options, run_filter
from wekagen.io import _arff, _csv, _read


def apply_filter(
    name: str,
    source: Any,
    *,
    similarity: str = "dice",
    threshold: float | str = "auto",
    minority: object = None,
    output: PathLike | None = None,
    class_name: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
) -> FilterResult:
    """Remove or relabel the rows where classes overlap. For X and y, use the samplers in `wekagen.filters`.

    Parameters
    ----------
    name : {"CleanBoundaryMinority", "RelabelBoundaryMinority", "PositiveRegion"}
    source : path, Dataset or DataFrame
        String and identifier columns, rows without a class and infinities play no part in the decision,
        and stay in the output.
    similarity : {"dice", "cosine", "jaccard"}
    threshold : "auto" or float from 0 to 1
        The similarity from which two rows are alike. The automatic one limits what each class can lose;
        a number is obeyed whatever it costs.
    minority : label, optional
        By default, the class with the fewest rows.
    output : path, optional
        An .arff, .csv or .tsv file to write. An existing one is replaced only with `force`.
    class_name, encoding
        As in `read`.

    Returns
    -------
    FilterResult
        The filtered `data`, the `threshold`, the rows `removed` and `relabelled`, and `counts` by class.
    """
    check_options(name, similarity, threshold)
    if output is not None:
        check_output(output, force=force)
        if _format(output) not in (".arff", ".csv", ".tsv"):
            raise InputError(f"Cannot tell the format of {output}. End the name in .arff, .csv or .tsv.")
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    if path:
        data = io.read(path, class_name=class_name, encoding=encoding)
    else:
        data = as_dataset(source, class_name=class_name)
    result = run_filter(
        name,
        data,
        similarity=similarity,
        threshold=threshold,
        minority=minority,
        source=str(path or data.name),
    )
    if output is not None:
        copied = path and _format(output) != ".arff" and _copy_cells(result, path, encoding, output)
        write_file(output, copied or io.encode(result.data, output))
    return result


def _format(path: PathLike) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _copy_cells(result: FilterResult, path: Path, encoding: str, output: PathLike) -> bytes | None:
    """The output made of a CSV file's own cells, or None if `path` is no such file.

    Writing the values that were read would respell 007, 5% and dates, and round long identifiers.
    """
    if _format(path) == ".arff" or not path.is_file():
        return None
    if _arff.looks_like_arff(text := _read._text(path, encoding)):
        return None
    separator, _ = _csv._separator(text)
    rows = list(_csv._rows(text, separator))
    rows = rows[rows[0][1][0].lower().startswith("sep=") :]
    table = np.array(_csv._columns(rows[_csv._count_titles(rows) :])[1], object).T
    data = result.source
    header, cells = table[: -len(data)], table[-len(data) :]
    cells[:, data.class_index] = cells[result.label_sources, data.class_index]
    labelled = [j for j, attribute in enumerate(data.attributes) if attribute.labels]
    as_text = np.frompyfunc(lambda cell: as_cell(from_cell(cell)), 1, 1)
    cells[:, labelled] = as_text(cells[:, labelled])
    separator = "\t" if _format(output) == ".tsv" else separator.replace("\t", ",")
    lines = StringIO()
    csv.writer(lines, delimiter=separator, lineterminator="\n").writerows(
        [*as_text(header), *cells[result.kept]]
    )
    content = lines.getvalue().encode()
    return gzip.compress(content, mtime=0) if Path(output).suffix.lower() == ".gz" else content
