"""Results as a list of dicts that a notebook shows as a table."""

from typing import Any

lazy import pandas as pd


class Table(list[dict[str, Any]]):
    """One dict for each result, with the keys that ``--format json`` prints."""

    def to_frame(self) -> pd.DataFrame:
        return pd.json_normalize(self)

    def _repr_html_(self) -> str:
        return str(self.to_frame().to_html(max_rows=60))
