"""The rules, the same for every command, that decide which rows and columns an analysis sees."""

import logging
from dataclasses import replace

import numpy as np

from wekagen.dataset._attribute import column_option
from wekagen.dataset._identifiers import FEWEST_ROWS, Verdict, has_identifying_name, judge
from wekagen.dataset._sparse import SparseRows
from wekagen.errors import InputError
lazy from wekagen.dataset._dataset import Dataset

log = logging.getLogger("wekagen")


def usable_part[Data: Dataset](data: Data, source: str) -> Data:
    """See `Dataset.usable`."""
    _check_classes(data)
    notes: list[str] = []
    if unlabelled := np.count_nonzero(data.y < 0):
        name, mostly = data.class_attribute.name, 2 * unlabelled > len(data)
        if mostly and np.median(data.class_counts[data.class_counts > 0]) == 1:
            raise InputError(
                f"The column {name!r} is mostly empty, and the rest mostly differ, so it cannot be the "
                "class. Name the class with --class."
            )
        hint = f" (if {name!r} is not the class, name that with --class)" * bool(mostly)
        notes.append(f"set aside {unlabelled:,} row(s) without a class{hint}")
        data = data.take(data.y >= 0)
    if not data.features:
        raise InputError("The data has no attribute besides the class.")
    if aside := _columns_to_set_aside(data, notes):
        if len(aside) == len(data.features):
            raise InputError(
                "No attribute is left once string, identifier and ignored columns are set aside. "
                "Keep one with --column NAME=numeric or NAME=nominal."
            )
        data = data.select([j for j in range(len(data.attributes)) if j not in aside])
    data = _without_infinities(data, notes)
    if notes:
        log.warning("%s: %s.", source, "; ".join(notes))
    return data


def _check_classes(data: Dataset) -> None:
    if not len(data):
        raise InputError("The data has no rows.")
    present = [label for label, count in zip(data.classes, data.class_counts, strict=True) if count]
    if len(present) < 2:
        found = f"only one class, {present[0]!r}" if present else "no values"
        raise InputError(
            f"The class attribute {data.class_attribute.name!r} has {found}, but at least two classes "
            "are needed. Name another attribute with --class."
        )


def _columns_to_set_aside(data: Dataset, notes: list[str]) -> set[int]:
    aside = set()
    for j, attribute in enumerate(data.attributes):
        if j != data.class_index and attribute.use is False:
            aside.add(j)
        elif attribute.kind in ("string", "relational"):
            aside.add(j)
            notes.append(f"set aside the {attribute.kind} column {attribute.name!r}")
    alone = len(data.features) - len(aside) == 1
    suspects = _suspects(data)
    verdicts = judge([data.attributes[j] for j in suspects], data.columns(suspects), data.y)
    for j, verdict in zip(suspects, verdicts, strict=True):
        attribute = data.attributes[j]
        if verdict is Verdict.MEASUREMENT:
            continue
        only_measurement = alone and attribute.kind == "numeric" and not has_identifying_name(attribute)
        if verdict is Verdict.DOUBTFUL or only_measurement:
            notes.append(
                f"kept {attribute.name!r}, which may only number the rows "
                f"({column_option(attribute.name, 'ignore')} sets it aside)"
            )
        else:
            aside.add(j)
            notes.append(
                f"set aside the identifier column {attribute.name!r} "
                f"({column_option(attribute.name, attribute.kind)} keeps it)"
            )
    return aside


def _suspects(data: Dataset) -> list[int]:
    """The columns that may be identifiers, found at little cost."""
    if "command" in data.provenance:  # generated, so that only a column added since can be one
        varied = np.zeros(len(data.attributes), bool)
    elif isinstance(data.cells, SparseRows):
        varied = np.bincount(data.cells.columns, minlength=data.cells.width) > len(data) / 2
    else:
        head = data.cells[:FEWEST_ROWS]
        varied = ~np.any(head > np.floor(head), axis=0) & (np.fmax.reduce(data.cells) > FEWEST_ROWS / 2)
    return [
        j
        for j, attribute in enumerate(data.attributes)
        if j != data.class_index
        and attribute.use is None
        and attribute.kind in ("numeric", "nominal")
        and (varied[j] or has_identifying_name(attribute))
    ]


def _without_infinities[Data: Dataset](data: Data, notes: list[str]) -> Data:
    numbers = data.cells.numbers if isinstance(data.cells, SparseRows) else data.cells
    infinite = np.isinf(numbers)
    if not infinite.any():
        return data
    notes.append(f"took {np.count_nonzero(infinite):,} infinite value(s) as missing")
    numbers = np.where(infinite, np.nan, numbers)
    cells = replace(data.cells, numbers=numbers) if isinstance(data.cells, SparseRows) else numbers
    return replace(data, cells=cells)
