"""`Input`: a data set that a study can load when it needs it, and cutting one down to size."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wekagen import io
from wekagen.dataset import Dataset, sample_rows
from wekagen.digests import values_digest
from wekagen.errors import InputError, unknown
from wekagen.study._records import Entry, Role
from wekagen.study.storage import Shelf

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Input:
    """Results may go to the cache only if it is `public`: generated or built in. `source` is a user's."""

    entry: Entry
    load: Callable[[], Dataset]
    public: bool = False
    source: io.Source | None = None


def each_given(data: Any) -> list[Any]:
    """The files, folders and tables that the user named."""
    return list(data.values()) if isinstance(data, Mapping) else io.several(data)


def label_of(value: object) -> str | None:
    """A class as it is labelled in a data set. From Python it may come as a number."""
    return (
        str(value).removesuffix(".0") if isinstance(value, float) else None if value is None else str(value)
    )


def read_inputs(
    given: Any,
    role: Role,
    reading: io.Reading,
    *,
    folds: int,
    positive: str | None = None,
    check: Callable[[Dataset], None] | None = None,
) -> list[Input]:
    """The user's data sets, each read and checked once. Their values are not kept."""

    def check_all(data: Dataset) -> None:
        _check_folds(data, folds)
        present = [label for label, count in zip(data.classes, data.class_counts, strict=True) if count]
        if positive is not None and positive not in present:
            raise unknown("positive class", positive, present)
        if check:
            check(data)

    found = io.each_dataset(given, reading, check_all)
    return [Input(Entry.of(data, source.label, role), source.load, source=source) for source, data in found]


def check_positive(positive: str | None, own: Sequence[Input]) -> None:
    if positive is not None and not own:
        raise InputError(
            "--positive names a class of your own files. Other data is scored on its smallest class."
        )


def _check_folds(data: Dataset, folds: int) -> None:
    if len(data) < folds:
        raise InputError(f"{len(data)} rows are fewer than {folds} folds. Lower --folds.")
    counts = data.class_counts
    if scarce := [label for label, count in zip(data.classes, counts, strict=True) if 0 < count < folds]:
        few = ", ".join(map(repr, scarce[:3])) + ", ..." * (len(scarce) > 3)
        log.warning("%s: fewer rows than folds in class %s, so all but accuracy are shaky.", data.name, few)


def cut_inputs(inputs: Sequence[Input], rows: int, seed: int, shelf: Shelf) -> list[Input]:
    """Each data set cut to about `rows` rows, under its own name and lineage."""
    return [_cut(one, rows, seed, shelf) if one.entry.rows > rows else one for one in inputs]


def _cut(whole: Input, rows: int, seed: int, shelf: Shelf) -> Input:
    def load() -> Dataset:
        return sample_rows(whole.load(), rows, seed)

    key = values_digest("cut", whole.entry.digest, whole.entry.skipped, rows, seed, np.__version__)
    part = shelf.remember(key, Entry, lambda: Entry.of(load(), "", "map"), public=whole.public)
    entry = replace(
        whole.entry,
        digest=part.digest,
        ancestors=(whole.entry.digest, *whole.entry.ancestors),
        class_counts=part.class_counts,
        minority=part.minority,
        skipped=part.skipped,
    )
    return replace(whole, entry=entry, load=load)
