"""The verdicts on the rows, tied back to the whole file: its numbering, its identifiers and its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Attribute, Dataset, Floats, Ints
from wekagen.diagnosis._examine import Examination
from wekagen.diagnosis._neighbours import KINDS

_EXACT_INTEGERS = 2**53


@dataclass(frozen=True)
class RowInFile:
    """One row's verdict.

    Attributes
    ----------
    row
        Its place among the data rows, from 0.
    number
        The number under which its user finds it.
    identifier
        Its cell in the first column that was set aside, such as a patient's code, if there is one.
    label, predicted
        Its class, and the one that the models find likeliest.
    hardness, kind
        See `Rows`.
    enemy_row, enemy_number, enemy_label, enemy_distance
        Its nearest row of another class.
    """

    row: int
    number: int
    identifier: str | None
    label: str
    hardness: float
    kind: str
    predicted: str
    enemy_row: int
    enemy_number: int
    enemy_label: str
    enemy_distance: float


def rows_in_file(found: Examination, whole: Dataset, numbers: Sequence[int]) -> list[RowInFile]:
    """The usable rows in their order. `numbers` has one for each row of `whole`."""
    data, rows = found.data, found.rows
    places = _labelled(whole)
    identifiers = _identifiers(whole, data)
    return [
        RowInFile(
            row=int(data.row_numbers[i]),
            number=int(numbers[places[i]]),
            identifier=identifiers[places[i]],
            label=data.classes[data.y[i]],
            hardness=float(rows.hardness[i]),
            kind=str(rows.kind[i]),
            predicted=data.classes[rows.predicted[i]],
            enemy_row=int(data.row_numbers[enemy]),
            enemy_number=int(numbers[places[enemy]]),
            enemy_label=data.classes[data.y[enemy]],
            enemy_distance=float(rows.to_enemy[i]),
        )
        for i, enemy in enumerate(rows.enemy)
    ]


def with_hardness(found: Examination, whole: Dataset) -> Dataset:
    """`whole` with the attributes hardness and kind just before its class, so a last class stays last."""
    added = np.full((len(whole), 2), np.nan)
    kind_codes = [KINDS.index(kind) for kind in found.rows.kind]
    added[_labelled(whole)] = np.column_stack([found.rows.hardness, kind_codes])
    hardness, kind = _unused("hardness", whole), _unused("kind", whole)
    at = whole.class_index
    new = Attribute(hardness), Attribute(kind, "nominal", KINDS)
    return Dataset(
        np.hstack([whole.values[:, :at], added, whole.values[:, at:]]),
        (*whole.attributes[:at], *new, *whole.attributes[at:]),
        at + len(new),
        whole.weights,
        whole.name,
        {"note": f"{hardness} and {kind} were made from the class. Remove them before training."},
    )


def _labelled(whole: Dataset) -> Ints:
    """Where the usable rows are."""
    return np.flatnonzero(whole.y >= 0)


def _unused(name: str, data: Dataset) -> str:
    taken = {attribute.name for attribute in data.attributes}
    while name in taken:
        name += "_"
    return name


def _identifiers(whole: Dataset, usable: Dataset) -> Sequence[str | None]:
    used = {attribute.name for attribute in usable.attributes}
    for j, attribute in enumerate(whole.attributes):
        if attribute.name in used:
            continue
        column = whole.columns([j])[:, 0]
        if attribute.kind in ("nominal", "string"):
            return [None if np.isnan(code) else attribute.labels[int(code)] for code in column]
        if attribute.kind == "numeric" and _are_exact_integers(column):
            return [None if np.isnan(value) else str(int(value)) for value in column]
    return [None] * len(whole)


def _are_exact_integers(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    return bool(np.all((known == np.floor(known)) & (np.abs(known) < _EXACT_INTEGERS)))
