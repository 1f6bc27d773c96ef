"""`apply_filter`: a rough-set filter from file to file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wekagen import io
from wekagen.files import PathLike, check_output, write_file
from wekagen.filters import FilterResult, check_options, run_filter
from wekagen.io import Reading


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
    columns: Mapping[str, str] | None = None,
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
    class_name, encoding, columns
        As in `read`.

    Returns
    -------
    FilterResult
        The filtered `data`, the `threshold`, the rows `removed` and `relabelled`, and `counts` by class.
    """
    check_options(name, similarity, threshold)
    if output is not None:
        check_output(output, force=force)
        io.output_format(output)
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    reading = Reading(class_name, encoding, columns)
    data = io.read_whole(source, reading=reading)
    result = run_filter(
        name,
        data,
        similarity=similarity,
        threshold=threshold,
        minority=minority,
        source=str(path or data.name),
    )
    if output is not None:
        copied = path and io.copy_rows(
            path, reading, result.source, result.kept, result.label_sources, output
        )
        write_file(output, copied or io.encode(result.data, output))
    return result
