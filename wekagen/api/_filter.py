"""`apply_filter`: a rough-set filter from file to file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wekagen import io
from wekagen.files import PathLike, check_output, write_file
from wekagen.filters import FilterResult, Settings, run_filter


def apply_filter(
    name: str,
    source: Any,
    *,
    similarity: str = "dice",
    scaling: str = "rank",
    threshold: float | str = "auto",
    share: float | None = None,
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
    scaling : {"rank", "range"}
        How numbers are brought to one scale. Under "range", one outlier can mute an attribute.
    threshold : "auto" or float from 0 to 1
        The similarity from which two rows are alike. The automatic one limits what each class can lose;
        a number is obeyed, with a warning if it costs much.
    share : float from 0 to 1, optional
        In place of a threshold: catch up to this share of the rows outside the minority, the most alike
        first. For PositiveRegion it is a share of all rows.
    minority : label, optional
        By default, the class with the fewest rows.
    output : path, optional
        An .arff, .csv or .tsv file to write. An existing one is replaced only with `force`.
    class_name, encoding, columns
        As in `read`.

    Returns
    -------
    FilterResult
        The filtered `data`, the `threshold`, the rows `removed` and `relabelled`, `counts` by class,
        and for each row `caught`, its `scores` and the row it was `caught_by`.
    """
    settings = Settings.checked(
        name, similarity=similarity, scaling=scaling, threshold=threshold, share=share, minority=minority
    )
    reading = io.Reading(class_name, encoding, columns)
    if output is not None:
        io.output_format(check_output(output, force=force))
    result = run_filter(settings, io.read_whole(source, reading=reading))
    if output is not None:
        path = Path(source) if isinstance(source, str | os.PathLike) else None
        copied = path and io.copy_rows(
            path, reading, result.source, result.kept, result.label_sources, output
        )
        write_file(output, copied or io.encode(result.data, output))
    return result
