"""Dates as people write them."""

import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
lazy import pandas as pd

from wekagen.dataset._attribute import Attribute, Column, Floats
from wekagen.errors import InputError

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)(\d{{1,4}}([./-])\d\d?\2\d{{1,4}}|(\d\d?[ .-]+{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{2,4}})"
    r"([ T,]+\d\d?:.*)?"
)


def milliseconds(moments: Any) -> Floats:
    """The time from 1970 (UTC) to each of a pandas Series of moments."""
    since = pd.to_datetime(moments, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
    return (since // pd.Timedelta(milliseconds=1)).to_numpy(np.float64, na_value=np.nan)


def date_column(name: str, times: Floats) -> Column:
    fraction = ".SSS" if np.nansum(times % 1000) else ""
    return Column(Attribute(name, "date", layout="yyyy-MM-dd'T'HH:mm:ss" + fraction), times)


def parse_dates(cells: Sequence[str], refuse: Callable[[str, str], InputError]) -> Floats:
    """The `milliseconds` of each cell. `refuse` makes the error for a cell and its fault."""
    texts = pd.Series(cells, dtype=object)
    if cells and cells[0][:4].isdigit():
        with suppress(ValueError):
            return milliseconds(pd.to_datetime(texts, format="ISO8601", utc=True))
    parts = texts.str.extract(r"^(\d\d?)([./-])(\d\d?)\2").dropna()
    day_first = False
    if len(parts):
        first, second = parts[0].astype(int), parts[2].astype(int)
        day_first = bool((first > 12).any() or (parts[1] == ".").all())
        if day_first == (second > 12).any() and (first != second).any():
            raise refuse(texts[(first != second).idxmax()], "could have the day or the month first")
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(texts, format="mixed", dayfirst=day_first, utc=True, errors="coerce")
    if len(parts) < len(texts) and day_first:  # a year in front is always followed by the month
        moments = moments.where(
            texts.index.isin(parts.index), pd.to_datetime(texts, format="mixed", utc=True, errors="coerce")
        )
    if moments.isna().any():
        raise refuse(texts[moments.isna().idxmax()], "is not a valid date")
    return milliseconds(moments)
