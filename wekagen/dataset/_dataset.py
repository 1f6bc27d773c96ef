"""`Dataset` and `Attribute`."""

import hashlib
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekagen.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MAX_ROWS = 10_000_000
MAX_ATTRIBUTES = 200_000
MAX_CELLS = 250_000_000

_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[_ .-])?(id|nr\.?)|#|no\.?|index|unnamed: 0|(row|case|obs|record|sample|subject|patient)"
    r"([_ .]?(name|number|no\.?)s?)?)|.*[a-z]I[Dd]"
)
_IDENTIFIER_MIN_ROWS = 20
_IDENTIFIER_DISTINCT = 0.9

log = logging.getLogger("wekagen")


def max_rows(attributes: int) -> int:
    """The most rows that a table of this width may have."""
    return min(MAX_ROWS, MAX_CELLS // max(attributes, 1))


def check_size(rows: int, attributes: int) -> None:
    """Refuse a table past the stated limits, before memory is spent on it."""
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (attributes, MAX_ATTRIBUTES, "attributes"),
        (rows * attributes, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table is over the limit of {limit:,} {what}. Use a smaller one.")


@dataclass(frozen=True)
class Attribute:
    """One column.

    Attributes
    ----------
    name, kind
        As in an ARFF header.
    labels
        The text that each code stands for; empty for numbers and dates.
    layout
        A date's Java pattern, or the ARFF header of a relational attribute's bags.
    weight
        The attribute's ARFF weight.
    """

    name: str
    kind: Literal["numeric", "nominal", "date", "string", "relational"] = "numeric"
    labels: tuple[str, ...] = ()
    layout: str = ""
    weight: float = 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table with one class column. Treat it as immutable.

    Attributes
    ----------
    values : ndarray of shape (rows, columns)
        Every column, the class included. Labels are codes, dates are milliseconds since 1970 (UTC),
        and NaN is a missing cell.
    attributes
        One for each column of `values`.
    class_index
        The position of the class among them.
    weights : ndarray of shape (rows,)
    name
        The ARFF relation name.
    provenance
        Where the data came from, as JSON values. It travels in an ARFF file's header comments.
    """

    values: Floats
    attributes: tuple[Attribute, ...]
    class_index: int
    weights: Floats
    name: str = "data"
    provenance: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_codes(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        features: Sequence[Attribute],
        class_attribute: Attribute,
        *,
        name: str = "data",
        provenance: Mapping[str, Any] | None = None,
    ) -> Self:
        """A data set from values that are already coded, with the class last. Nothing is checked."""
        values = np.column_stack([np.asarray(X, np.float64), np.asarray(y, np.float64)])
        attributes = (*features, class_attribute)
        return cls(values, attributes, len(features), np.ones(len(values)), name, provenance or {})

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def X(self) -> Floats:
        """The coded values without the class, of shape (rows, features)."""
        return np.ascontiguousarray(np.delete(self.values, self.class_index, axis=1))

    @cached_property
    def y(self) -> Ints:
        """Each row's position in `classes`, or -1 where the class is missing."""
        if self.class_attribute.kind != "nominal":
            raise InputError(
                f"The class {self.class_attribute.name!r} is {self.class_attribute.kind}, but classification "
                "needs a nominal one. Name another with --class, or discretise it."
            )
        codes = self.values[:, self.class_index]
        return np.where(np.isnan(codes), -1, codes).astype(np.int64)

    @property
    def features(self) -> tuple[Attribute, ...]:
        """The attributes of the columns of `X`."""
        return self.attributes[: self.class_index] + self.attributes[self.class_index + 1 :]

    @cached_property
    def nominal(self) -> NDArray[np.bool_]:
        """Which columns of `X` are nominal."""
        return np.array([attribute.kind == "nominal" for attribute in self.features], dtype=bool)

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_index]

    @property
    def classes(self) -> tuple[str, ...]:
        """The declared class labels, empty ones included."""
        return self.class_attribute.labels

    @property
    def class_counts(self) -> Ints:
        """The rows in each of `classes`."""
        return np.bincount(self.y[self.y >= 0], minlength=len(self.classes))

    @cached_property
    def digest(self) -> str:
        """A hash of all that a classifier or a measure can see."""
        state = hashlib.sha256(repr((self.attributes, self.class_index)).encode())
        state.update(np.where(np.isnan(self.values), np.nan, self.values).tobytes())  # one kind of NaN
        state.update(self.weights.tobytes())
        return state.hexdigest()

    def take(self, rows: ArrayLike) -> Self:
        """The rows picked by an index array or a mask."""
        rows = np.asarray(rows)
        return replace(self, values=self.values[rows], weights=self.weights[rows])

    def usable(self, *, source: str | None = None) -> Self:
        """The part that every analysis works on; `source` names the data in the log of what is set aside.

        String, relational and identifier columns and rows without a class are set aside, and infinities
        become missing cells. Duplicate rows and constant columns stay. Empty classes stay declared.
        Raises `InputError` unless two classes and one attribute remain.
        """
        if not len(self):
            raise InputError("The data has no rows.")
        present = [label for label, count in zip(self.classes, self.class_counts, strict=True) if count]
        if len(present) < 2:
            found = f"only one class, {present[0]!r}" if present else "no values"
            raise InputError(
                f"The class attribute {self.class_attribute.name!r} has {found}, but at least two classes "
                "are needed. Name another attribute with --class."
            )
        data = self
        notes = []
        if unlabelled := np.count_nonzero(self.y < 0):
            notes.append(f"set aside {unlabelled:,} row(s) without a class")
            data = data.take(self.y >= 0)
        if aside := data._set_aside():
            if len(aside) == len(self.features):
                raise InputError("No attribute is left once string and identifier columns are set aside.")
            notes += [f"set aside the {why} column {self.attributes[j].name!r}" for j, why in aside.items()]
            kept = [j for j in range(len(self.attributes)) if j not in aside]
            data = replace(
                data,
                values=np.ascontiguousarray(data.values[:, kept]),
                attributes=tuple(self.attributes[j] for j in kept),
                class_index=kept.index(self.class_index),
            )
        if not data.features:
            raise InputError("The data has no attribute besides the class.")
        if (infinite := np.isinf(data.values)).any():
            notes.append(f"took {np.count_nonzero(infinite):,} infinite value(s) as missing")
            data = replace(data, values=np.where(infinite, np.nan, data.values))
        if len(data) >= _IDENTIFIER_MIN_ROWS:
            for j in np.flatnonzero(~data.nominal & (data.X[-1] - data.X[0] == len(data) - 1)):
                if np.all(np.diff(data.X[:, j]) == 1):
                    notes.append(
                        f"kept {data.features[j].name!r}, which counts the rows (name it id to set it aside)"
                    )
        if notes:
            log.warning("%s: %s.", source or self.name, "; ".join(notes))
        return data

    def _set_aside(self) -> dict[int, str]:
        reasons = {}
        for j, attribute in enumerate(self.attributes):
            if j == self.class_index:
                continue
            if attribute.kind in ("string", "relational"):
                reasons[j] = str(attribute.kind)
            elif _is_identifier(attribute, self.values[:, j]):
                reasons[j] = "identifier"
        return reasons

    def to_frame(self) -> "pd.DataFrame":
        """Every column as pandas holds it: categories, timestamps, text and numbers."""
        import pandas as pd

        columns = {}
        for attribute, column in zip(self.attributes, self.values.T, strict=True):
            if attribute.kind == "date":
                column = pd.to_datetime(column, unit="ms")
            elif attribute.kind != "numeric":
                codes = np.where(np.isnan(column), -1, column).astype(int)
                column = pd.Categorical.from_codes(codes, attribute.labels)
                if attribute.kind != "nominal":
                    column = column.astype(object)
            columns[attribute.name] = column
        return pd.DataFrame(columns)

    def __repr__(self) -> str:
        return (
            f"Dataset({self.name!r}: {len(self):,} rows, {len(self.features):,} attributes, "
            f"class {self.class_attribute.name!r})"
        )

    def _repr_html_(self) -> str:
        import html

        return f"<p>{html.escape(repr(self))}</p>{self.to_frame().to_html(max_rows=10, max_cols=20)}"


def _is_identifier(attribute: Attribute, column: Floats) -> bool:
    """Labels that nearly all differ, or whole numbers that do under a name such as ``id``."""
    if attribute.kind == "nominal":
        if len(attribute.labels) < _IDENTIFIER_DISTINCT * _IDENTIFIER_MIN_ROWS:
            return False
    elif not _IDENTIFIER_NAME.fullmatch(attribute.name):
        return False
    known = column[np.isfinite(column)]
    return (
        len(known) >= _IDENTIFIER_MIN_ROWS
        and np.array_equal(known, np.floor(known))
        and len(np.unique(known)) >= _IDENTIFIER_DISTINCT * len(known)
    )
