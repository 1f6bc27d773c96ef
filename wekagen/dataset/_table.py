"""From named columns to a `Dataset`: their names, the class, the user's word on them, a row of totals."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wekagen.dataset._attribute import Column, Floats
from wekagen.dataset._columns import Origin, Raw, TextColumn, number_column, reopened
from wekagen.dataset._dataset import Dataset
from wekagen.dataset._texts import Texts, tidy
from wekagen.errors import InputError, unknown

Kinds = Mapping[str, str]

_TOTAL = re.compile(r"(?i)(grand )?totals?:?")
_FEWEST_ADDENDS = 4
_ROWS_IN_CACHE = 2_000

log = logging.getLogger("wekagen")


def column_names(header: Sequence[str]) -> list[str]:
    """A name of its own for each column. Empty and repeated ones are named as pandas names them."""
    names = [tidy(cell) or f"Unnamed: {j}" for j, cell in enumerate(header)]
    taken = set(names)
    repeats: dict[str, int] = {}
    for j, name in enumerate(names):
        if name not in repeats:
            repeats[name] = 0
            continue
        while names[j] in taken:
            repeats[name] += 1
            names[j] = f"{name}.{repeats[name]}"
        taken.add(names[j])
    return names


def find_class(names: Sequence[str], choice: str | None = None, kinds: Kinds | None = None) -> int:
    """The position of the class: `choice` (a name, "first" or "last"), else "class", else the last.

    Columns that `kinds` ignores are passed over.
    """
    places = {name: j for j, name in enumerate(names) if not kinds or kinds.get(name) != "ignore"}
    if choice in places:
        return places[choice]
    if choice in names or not places:
        raise InputError("The class cannot be ignored. Name another with --class.")
    matches = [j for name, j in places.items() if name.lower() == str(choice or "class").lower()]
    if len(matches) == 1:
        return matches[0]
    if choice is None or choice == "last":
        return max(places.values())
    if choice == "first":
        return min(places.values())
    raise unknown("class attribute", choice, places, hint="Give an attribute's name, first or last.")


def build(
    names: Sequence[str],
    raws: Sequence[Raw],
    class_index: int,
    kinds: Kinds,
    origin: Origin,
    *,
    may_have_totals: bool = True,
) -> Dataset:
    """Give each column its meaning. A last row that holds the totals of the others is set aside."""
    notes: list[str] = []
    totals = may_have_totals and any(map(_ends_in_total, raws))
    if not totals:
        columns = _typed(names, raws, class_index, kinds, origin, notes)
        totals = may_have_totals and _ends_in_sums(columns)
    if totals:
        notes = []
        columns = _typed(names, list(map(_without_last_row, raws)), class_index, kinds, origin, notes)
        notes.append(f"set aside {origin.place(len(columns[0].values))}, which holds totals")
    _tell(origin, notes)
    return Dataset(_side_by_side(columns), tuple(column.attribute for column in columns), class_index)


def _side_by_side(columns: Sequence[Column]) -> Floats:
    values = np.empty((len(columns[0].values), len(columns)))
    for start in range(0, len(values), _ROWS_IN_CACHE):
        rows = slice(start, start + _ROWS_IN_CACHE)
        values[rows] = np.array([column.values[rows] for column in columns]).T
    return values


def declare(data: Dataset, kinds: Kinds, source: str) -> Dataset:
    """`data`, whose columns have their kinds already, with those that the user gives instead."""
    names = [attribute.name for attribute in data.attributes]
    if kinds.get(data.class_attribute.name) == "ignore":
        data = replace(data, class_index=find_class(names, None, kinds))
    notes: list[str] = []
    for j, name in enumerate(names):
        if name in kinds:
            before = Column(data.attributes[j], data.columns([j])[:, 0])
            [after] = _typed([name], [before], None, kinds, Origin(source), notes)
            data = data.with_column(j, after.values, replace(after.attribute, weight=before.attribute.weight))
    _tell(Origin(source), notes)
    return data


def _tell(origin: Origin, notes: list[str]) -> None:
    if notes:
        log.warning("%s: %s.", origin.source, "; ".join(notes))


def _typed(
    names: Sequence[str],
    raws: Sequence[Raw],
    class_index: int | None,
    kinds: Kinds,
    origin: Origin,
    notes: list[str],
) -> list[Column]:
    opened = [reopened(raw, kinds.get(name)) for name, raw in zip(names, raws, strict=True)]
    parts = [
        TextColumn(name, raw, origin, notes) if isinstance(raw, Texts) else raw
        for name, raw in zip(names, opened, strict=True)
    ]
    marks = _decimal_marks(parts, kinds, origin)
    columns = []
    for j, (name, part) in enumerate(zip(names, parts, strict=True)):
        kind = kinds.get(name)
        if isinstance(part, TextColumn):
            column = part.typed(kind, marks, is_class=j == class_index)
        elif isinstance(part, Column):
            column = part
        else:
            column = number_column(name, part, kind, is_class=j == class_index)
        if kind:
            column = Column(replace(column.attribute, use=kind != "ignore"), column.values)
        columns.append(column)
    return columns


def _decimal_marks(
    parts: Sequence[TextColumn | Column | np.ndarray], kinds: Kinds, origin: Origin
) -> set[str]:
    """The marks that some column shows for certain, or else the point if the user vouches for it."""
    texts = [part for part in parts if isinstance(part, TextColumn)]
    marks = {mark for part in texts if len(part.readings) == 1 for mark in part.readings}
    if any(part.readings for part in texts) and any(
        isinstance(part, np.ndarray) and np.any(part > np.floor(part)) for part in parts
    ):
        marks.add(origin.decimal)
    if not marks and any(kinds.get(part.name) == "numeric" and part.has_points for part in texts):
        marks.add(".")
    return marks


def _ends_in_total(raw: Raw) -> bool:
    """Whether the last row alone says "Total". A text that is new there is the last of the different ones."""
    if not isinstance(raw, Texts) or not raw.distinct or len(raw.codes) <= _FEWEST_ADDENDS:
        return False
    last = raw.distinct[-1]
    return bool(_TOTAL.fullmatch(last)) and raw.first_row(last) == len(raw.codes) - 1


def _ends_in_sums(columns: Sequence[Column]) -> bool:
    """Whether half the last row's numbers are their columns' sums, and one is far beyond the rest."""
    numeric = [values for attribute, values in columns if attribute.kind == "numeric" and len(values)]
    filled = [values for values in numeric if np.isfinite(values[-1]) and values[-1]]
    if not any(map(_ends_far_out, filled)):
        return False
    with np.errstate(all="ignore"):
        sums = [values for values in filled if abs(np.nansum(values[:-1]) / values[-1] - 1) < 1e-4]
    return 2 * len(sums) >= len(filled) and any(map(_ends_far_out, sums))


def _ends_far_out(values: np.ndarray) -> bool:
    others = values[:-1]
    bound = abs(values[-1]) / 2
    if np.any(np.abs(others[:100]) >= bound) or np.any(np.abs(others) >= bound):
        return False
    return bool(np.count_nonzero(np.abs(others) > 0) >= _FEWEST_ADDENDS)


def _without_last_row(raw: Raw) -> Raw:
    if isinstance(raw, Texts):
        return raw.without_last_row()
    return Column(raw.attribute, raw.values[:-1]) if isinstance(raw, Column) else raw[:-1]
