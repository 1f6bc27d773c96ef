"""`Dataset`, and the limits on its size."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self
lazy import html

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd
lazy from scipy import sparse

from wekagen.dataset._attribute import Attribute, Floats, Ints
from wekagen.dataset._sparse import SparseRows
from wekagen.dataset._usable import usable_part
from wekagen.errors import InputError

MAX_ROWS = 10_000_000
MAX_ATTRIBUTES = 200_000
MAX_CELLS = 250_000_000
MAX_CELLS_MADE_DENSE = 100_000_000


def check_size(rows: int, attributes: int, cells: int | None = None) -> None:
    """Refuse a table past the stated limits, before memory is spent on it. `cells` are those stored."""
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (attributes, MAX_ATTRIBUTES, "attributes"),
        (rows * attributes if cells is None else cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table is over the limit of {limit:,} {what}. Use a smaller one.")


def size_limits() -> tuple[int, int]:
    """The most rows, and the most stored cells."""
    return MAX_ROWS, MAX_CELLS


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Dataset:
    """A table with one class column. Treat it as immutable.

    Attributes
    ----------
    values : ndarray of shape (rows, columns)
        Every column, the class included. Labels are codes, dates are milliseconds since 1970 (UTC),
        and NaN is a missing cell. For sparse data it is made on demand, and read-only.
    cells
        What is stored: `values` itself, or `SparseRows`.
    attributes
        One for each column of `values`.
    class_index
        The position of the class among them.
    weights : ndarray of shape (rows,)
    name
        The ARFF relation name.
    provenance
        Where the data came from, as JSON values. It travels in an ARFF file's header comments.
    row_numbers : ndarray of shape (rows,)
        Each row's place among the data rows of its file or array, from 0.
    """

    cells: Floats | SparseRows
    attributes: tuple[Attribute, ...]
    class_index: int
    weights: Floats
    name: str
    provenance: Mapping[str, Any]
    row_numbers: Ints

    # `values` is no field, since `dataclasses.replace` reads every field and would make sparse data dense.
    # It is still an argument, so that `replace(data, values=...)` overrules the old cells.
    if TYPE_CHECKING:
        values: Floats
    else:

        @cached_property
        def values(self) -> Floats:
            if not self.is_sparse:
                return self.cells
            values = self.columns(range(len(self.attributes)))
            values.flags.writeable = False
            return values

    def __init__(
        self,
        values: Floats | SparseRows | None = None,
        attributes: tuple[Attribute, ...] = (),
        class_index: int = 0,
        weights: Floats | None = None,
        name: str = "data",
        provenance: Mapping[str, Any] | None = None,
        row_numbers: Ints | None = None,
        *,
        cells: Floats | SparseRows | None = None,
    ) -> None:
        cells = cells if values is None else values
        if cells is None:
            raise TypeError("A Dataset needs values.")
        if row_numbers is None or len(row_numbers) != len(cells):
            row_numbers = np.arange(len(cells))
        vars(self).update(
            cells=cells,
            attributes=attributes,
            class_index=class_index,
            weights=np.ones(len(cells)) if weights is None else weights,
            name=name,
            provenance={} if provenance is None else provenance,
            row_numbers=row_numbers,
        )

    def __getstate__(self) -> dict[str, Any]:
        """The fields, without the arrays made from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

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
        return len(self.cells)

    @property
    def is_sparse(self) -> bool:
        """Whether only the cells that are not zero are stored, and passed to Weka."""
        return isinstance(self.cells, SparseRows)

    def columns(self, places: Sequence[int]) -> Floats:
        """A copy of some different columns of `values`, without making the rest dense."""
        if not isinstance(self.cells, SparseRows):
            return self.cells.take(np.asarray(places, np.intp), axis=1)
        self.check_dense(len(places))
        return self.cells.select(places).dense()

    def check_dense(self, width: int | None = None) -> None:
        """Refuse sparse data that is too large to hold in full, or to hold `width` columns of."""
        cells = len(self) * (len(self.attributes) if width is None else width)
        if self.is_sparse and cells > MAX_CELLS_MADE_DENSE:
            raise InputError(
                f"This needs all {cells:,} cells of the sparse table, over the limit of "
                f"{MAX_CELLS_MADE_DENSE:,}. Use fewer rows or attributes; evaluate takes it as it is."
            )

    @property
    def _feature_places(self) -> list[int]:
        return [*range(self.class_index), *range(self.class_index + 1, len(self.attributes))]

    @cached_property
    def sparse_X(self) -> Any:
        """`X` as a SciPy CSR matrix."""
        cells = self.cells
        if isinstance(cells, SparseRows):
            return cells.select(self._feature_places).to_scipy()
        return sparse.csr_matrix(self.X)

    @cached_property
    def X(self) -> Floats:
        """The coded values without the class, of shape (rows, features)."""
        return self.columns(self._feature_places)

    @cached_property
    def y(self) -> Ints:
        """Each row's position in `classes`, or -1 where the class is missing."""
        if self.class_attribute.kind != "nominal":
            raise InputError(
                f"The class {self.class_attribute.name!r} is {self.class_attribute.kind}, but classification "
                "needs a nominal one. Name another with --class, or discretise it."
            )
        codes = self.columns([self.class_index])[:, 0]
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

    @property
    def minority(self) -> int:
        """The code of the lightest class with rows. Of equal ones it is the label that sorts last."""
        sizes = np.bincount(self.y[self.y >= 0], self.weights[self.y >= 0], len(self.classes))
        lightest = np.flatnonzero(np.isclose(sizes, sizes[sizes > 0].min(), rtol=1e-12, atol=0))
        return int(max(lightest, key=lambda code: (self.classes[code].lower(), self.classes[code])))

    @cached_property
    def digest(self) -> str:
        """A hash of all that a classifier or a measure can see."""
        header = [[a.name, a.kind, a.labels, a.layout, float(a.weight)] for a in self.attributes]
        state = hashlib.sha256(
            json.dumps([header, int(self.class_index), len(self), self.is_sparse]).encode()
        )
        if isinstance(self.cells, SparseRows):
            for places in (self.cells.starts, self.cells.columns, self.cells.spelled_out):
                state.update(places.astype("<i8").tobytes())
        for numbers in (
            self.cells.numbers if isinstance(self.cells, SparseRows) else self.cells,
            self.weights,
        ):
            one_nan = np.where(np.isnan(numbers), np.nan, numbers)
            state.update(one_nan.astype("<f8", copy=False).tobytes())
        return state.hexdigest()

    def take(self, rows: ArrayLike) -> Self:
        """The rows picked by an index array or a mask."""
        rows = np.asarray(rows)
        cells = self.cells.take(rows) if isinstance(self.cells, SparseRows) else self.cells[rows]
        return replace(self, cells=cells, weights=self.weights[rows], row_numbers=self.row_numbers[rows])

    def select(self, places: Sequence[int]) -> Self:
        """Some different columns, in this order. The class must be among them."""
        return replace(
            self,
            cells=self.cells.select(places) if isinstance(self.cells, SparseRows) else self.columns(places),
            attributes=tuple(self.attributes[j] for j in places),
            class_index=list(places).index(self.class_index),
        )

    def with_column(self, place: int, column: Floats, attribute: Attribute | None = None) -> Self:
        """With other values in one column, and perhaps another attribute. Sparse data stays sparse."""
        attributes = (
            *self.attributes[:place],
            attribute or self.attributes[place],
            *self.attributes[place + 1 :],
        )
        if isinstance(self.cells, SparseRows):
            return replace(self, cells=self.cells.with_column(place, column), attributes=attributes)
        values = self.cells.copy()
        values[:, place] = column
        return replace(self, cells=values, attributes=attributes)

    def usable(self, *, source: str | None = None) -> Self:
        """The part that every analysis works on; `source` names the data in the log of what is set aside.

        String, relational, identifier and ignored columns and rows without a class are set aside, and
        infinities become missing cells. Duplicate rows, constant columns and empty classes stay.
        Raises `InputError` unless two classes and one attribute remain.
        """
        return usable_part(self, source or self.name)

    def to_frame(self) -> pd.DataFrame:
        """Every column as pandas holds it: categories, timestamps, text and numbers."""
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
        shown = self.take(np.arange(min(len(self), 10))) if self.is_sparse else self
        return f"<p>{html.escape(repr(self))}</p>{shown.to_frame().to_html(max_rows=10, max_cols=20)}"
