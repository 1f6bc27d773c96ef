"""Data sets from arrays, DataFrames and sparse matrices."""

from dataclasses import replace
from typing import Any

import numpy as np
lazy import pandas as pd
lazy import polars as pl

from wekagen.dataset._attribute import Attribute, Column
from wekagen.dataset._columns import Origin, Raw
from wekagen.dataset._dataset import Dataset, check_size
from wekagen.dataset._dates import date_column, milliseconds
from wekagen.dataset._sparse import SparseRows
from wekagen.dataset._table import Kinds, build, column_names, declare, find_class
from wekagen.dataset._texts import Texts
from wekagen.errors import InputError


def as_dataset(
    X: Any, y: Any = None, *, class_name: str | None = None, columns: Kinds | None = None, name: str = "data"
) -> Dataset:
    """Make a `Dataset` of what a Python user holds.

    Parameters
    ----------
    X : Dataset, pandas or polars DataFrame, array or SciPy sparse matrix of shape (rows, columns)
        Text means what it would in a CSV file. Categorical and boolean columns are nominal.
    y : array of shape (rows,), optional
        The labels. Without it, `X` must be a Dataset or a DataFrame that holds the class.
    class_name : str, optional
        Which column of such a DataFrame is the class; see `find_class`.
    columns : mapping, optional
        "numeric", "nominal", "date" or "ignore" for any columns. An array's are x1, x2 and so on.
    """
    kinds = columns or {}
    if isinstance(X, Dataset):
        if y is not None:
            raise InputError("A Dataset holds its own class: leave y out.")
        return declare(X, kinds, X.name) if kinds else X
    is_frame = hasattr(X, "columns") and hasattr(X, "shape")
    if y is None and not is_frame:
        raise InputError(f"Expected a Dataset, a DataFrame, or X and y, but got only a {type(X).__name__}.")
    if not hasattr(X, "shape"):
        X = np.array(X, dtype=object)
    if len(X.shape) != 2 or not X.shape[1]:
        raise InputError(f"X must have shape (rows, attributes), not {X.shape}.")
    origin = Origin(name, from_python=True)
    if hasattr(X, "tocsr"):
        return declare(_from_sparse(X, y, origin), kinds, name)
    check_size(*X.shape)
    if is_frame:
        names = column_names([str(column) for column in X.columns])
        series = [column for _, column in X.items()] if hasattr(X, "iloc") else list(X.iter_columns())
    else:
        names = _numbered(X.shape[1])
        series = list(np.asarray(X).T)
    if y is None:
        class_index = find_class(names, class_name, kinds)
    else:
        class_index = len(names)
        series.append(_labels(y, X.shape[0]))
        names.append(str(getattr(y, "name", None) or "class"))
        while names[-1] in names[:-1]:
            names[-1] += "_"
    raws = list(map(_raw, names, series, strict=True))
    return replace(build(names, raws, class_index, kinds, origin, may_have_totals=y is None), name=name)


def _numbered(width: int) -> list[str]:
    return [f"x{j + 1}" for j in range(width)]


def _from_sparse(X: Any, y: Any, origin: Origin) -> Dataset:
    rows, width = X.shape
    check_size(rows, width, X.nnz)
    labels = build(["class"], [_raw("class", _labels(y, rows))], 0, {}, origin, may_have_totals=False)
    cells = SparseRows.from_scipy(X).with_column(width, labels.values[:, 0])
    return Dataset(
        cells, (*map(Attribute, _numbered(width)), labels.class_attribute), width, name=origin.source
    )


def _labels(y: Any, rows: int) -> Any:
    if not hasattr(y, "dtype"):
        y = np.array(y, dtype=object)
    if y.shape == (rows, 1):
        y = y[:, 0]
    if y.shape != (rows,):
        raise InputError(f"y must have one label for each row, shape ({rows},), not {y.shape}.")
    return y


def _raw(name: str, column: Any) -> Raw:
    if isinstance(column, np.ndarray) and column.dtype.kind in "iuf":  # needs no pandas
        return column.astype(np.float64, copy=False)
    series = pd.Series(_from_polars(column) if hasattr(column, "null_count") else column).infer_objects()
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        attribute = Attribute(name, "nominal", tuple(map(str, series.cat.categories)))
        return Column(attribute, np.where(codes < 0, np.nan, codes).astype(np.float64))
    if series.dtype.kind == "m":
        series = series.dt.total_seconds()
    holds = pd.api.types.infer_dtype(series)
    if holds == "complex":
        raise InputError(f"The column {name!r} holds complex numbers. Use their real parts or magnitudes.")
    if holds in ("date", "datetime", "datetime64"):
        return date_column(name, milliseconds(series))
    if holds in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
        return series.to_numpy(np.float64, na_value=np.nan)
    if holds == "bytes":  # as SciPy reads ARFF
        series = series.str.decode("utf-8")
    codes, cells = pd.factorize(series if holds == "string" else series.map(str, na_action="ignore"))
    return Texts.of(codes, cells.tolist())


def _from_polars(column: Any) -> Any:
    if column.dtype == pl.Enum:
        return pd.Categorical(column.to_list(), column.dtype.categories.to_list())
    if column.dtype == pl.Categorical:
        return pd.Categorical(column.to_list(), column.drop_nulls().unique(maintain_order=True).to_list())
    return column.to_list() if column.dtype.is_nested() else column.to_numpy()
