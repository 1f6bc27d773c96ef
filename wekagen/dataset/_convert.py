"""Data sets from arrays, DataFrames and sparse matrices."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from wekagen.dataset._attribute import Attribute, Floats
from wekagen.dataset._dataset import Dataset, check_size
from wekagen.dataset._sparse import SparseRows
from wekagen.errors import InputError, unknown

_WITH_COMMA = r"\s*[+-]?\d[\d.]*(,\d+)*(\.\d+)?\s*"

Column = tuple[Attribute, Floats]


def check_names(names: Sequence[str]) -> None:
    """Refuse a header that names two columns alike."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Two columns are named {repeated[0]!r}. Rename one.")


def find_class(names: Sequence[str], choice: str | None = None) -> int:
    """The position of the class: `choice` (a name, "first" or "last"), else "class", else the last."""
    if choice in names:
        return names.index(choice)
    matches = [j for j, name in enumerate(names) if name.lower() == str(choice or "class").lower()]
    if len(matches) == 1:
        return matches[0]
    if choice is None or choice == "last":
        return len(names) - 1
    if choice == "first":
        return 0
    raise unknown("class attribute", choice, names, hint="Give an attribute's name, first or last.")


def as_dataset(X: Any, y: Any = None, *, class_name: str | None = None, name: str = "data") -> Dataset:
    """Make a `Dataset` of what a Python user holds.

    Parameters
    ----------
    X : Dataset, DataFrame, array or SciPy sparse matrix of shape (rows, columns)
        Categorical, boolean and text columns become nominal.
    y : array of shape (rows,), optional
        The labels. Without it, `X` must be a Dataset or a DataFrame that holds the class.
    class_name : str, optional
        Which column of such a DataFrame is the class; see `find_class`.
    """
    if isinstance(X, Dataset):
        if y is not None:
            raise InputError("A Dataset holds its own class: leave y out.")
        return X
    is_frame = hasattr(X, "iloc") and X.ndim == 2
    if y is None and not is_frame:
        raise InputError(f"Expected a Dataset, a DataFrame, or X and y, but got only a {type(X).__name__}.")
    if not hasattr(X, "shape"):
        X = np.array(X, dtype=object)
    if len(X.shape) != 2 or not X.shape[1]:
        raise InputError(f"X must have shape (rows, attributes), not {X.shape}.")
    if hasattr(X, "tocsr"):
        return _from_sparse(X, y, name)
    check_size(*X.shape)
    if is_frame:
        names = [str(column) for column in X.columns]
        check_names(names)
        raw = [X.iloc[:, j] for j in range(len(names))]
    else:
        names = [f"x{j + 1}" for j in range(X.shape[1])]
        raw = list(np.asarray(X).T)
    if y is None:
        class_index = find_class(names, class_name)
    else:
        class_index = len(names)
        raw.append(_labels(y, X.shape[0]))
        names.append(str(getattr(y, "name", None) or "class"))
        while names[-1] in names[:-1]:
            names[-1] += "_"
    attributes, columns = zip(
        *(_column(names[j], column, is_class=j == class_index) for j, column in enumerate(raw)), strict=True
    )
    return Dataset(np.column_stack(columns), attributes, class_index, np.ones(X.shape[0]), name)


def _from_sparse(X: Any, y: Any, name: str) -> Dataset:
    rows, width = X.shape
    check_size(rows, width, X.nnz)
    label, codes = _column("class", _labels(y, rows), is_class=True)
    features = (Attribute(f"x{j + 1}") for j in range(width))
    return Dataset(SparseRows.from_scipy(X).with_column(width, codes), (*features, label), width, name=name)


def _labels(y: Any, rows: int) -> Any:
    if not hasattr(y, "dtype"):
        y = np.array(y, dtype=object)
    if y.shape == (rows, 1):
        y = y[:, 0]
    if y.shape != (rows,):
        raise InputError(f"y must have one label for each row, shape ({rows},), not {y.shape}.")
    return y


def _column(name: str, column: Any, *, is_class: bool) -> Column:
    if isinstance(column, np.ndarray) and column.dtype.kind in "iuf":  # needs no pandas
        return number_column(name, column.astype(np.float64), is_class=is_class)
    import pandas as pd

    series = pd.Series(column).infer_objects()
    if isinstance(series.dtype, pd.CategoricalDtype):
        return _nominal(name, series.cat.codes.to_numpy(), series.cat.categories)
    if series.dtype.kind == "M":
        return date_column(name, series)
    if series.dtype.kind == "m":
        series = series.dt.total_seconds()
    if series.dtype.kind == "c":
        raise InputError(f"The column {name!r} holds complex numbers. Use their real parts or magnitudes.")
    holds = pd.api.types.infer_dtype(series)
    if holds in ("date", "datetime"):
        return date_column(name, series)
    if holds == "bytes":  # as SciPy reads ARFF
        series = series.str.decode("utf-8").replace("?", None)
    if holds != "boolean":
        try:
            numbers = series.where(series.notna(), np.nan).astype(np.float64).to_numpy()
        except (TypeError, ValueError):
            if holds == "string" and not is_class and _has_decimal_commas(series.dropna()):
                raise InputError(
                    f"The column {name!r} holds numbers as text, such as {series.dropna().iloc[0]!r}. "
                    "Read the file with wekagen.read, or give pandas its decimal or thousands mark."
                ) from None
        else:
            if not (is_class and holds in ("string", "bytes")):  # labels such as "01" keep their spelling
                return number_column(name, numbers, is_class=is_class)
    return _nominal(name, *pd.factorize(series.map(str, na_action="ignore"), sort=holds == "boolean"))


def _has_decimal_commas(texts: Any) -> bool:
    return bool(texts.str.contains(",").any() and texts.str.fullmatch(_WITH_COMMA).all())


def number_column(name: str, numbers: Floats, *, is_class: bool) -> Column:
    """Numbers stay numeric, except that a class of few different ones is nominal."""
    if is_class:
        known = ~np.isnan(numbers)
        labels, codes = np.unique(numbers[known], return_inverse=True)
        whole = np.array_equal(labels, np.floor(labels))
        if len(labels) <= max(20 if whole else 2, np.sqrt(len(codes)) if not whole else len(codes) / 4):
            numbers = numbers.copy()
            numbers[known] = codes
            texts = tuple(repr(label).removesuffix(".0") for label in labels.tolist())
            return Attribute(name, "nominal", texts), numbers
    return Attribute(name), numbers


def _nominal(name: str, codes: Any, labels: Any) -> Column:
    return Attribute(name, "nominal", tuple(map(str, labels))), np.where(codes < 0, np.nan, codes)


def date_column(name: str, series: Any) -> Column:
    """A pandas Series of moments as a date attribute."""
    import pandas as pd

    since = pd.to_datetime(series, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
    milliseconds = (since // pd.Timedelta(milliseconds=1)).to_numpy(np.float64, na_value=np.nan)
    fraction = ".SSS" if np.nansum(milliseconds % 1000) else ""
    return Attribute(name, "date", layout="yyyy-MM-dd'T'HH:mm:ss" + fraction), milliseconds
