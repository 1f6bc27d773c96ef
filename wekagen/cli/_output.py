"""Results on standard output, as a table, CSV or JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import click
lazy from tabulate import tabulate

from wekagen.files import csv_text
lazy from wekagen.learners import short_name

Records = Sequence[Mapping[str, Any]]


def show(output_format: str, records: Records, *, rows: Records | None = None) -> None:
    """Print `records`. Where they are nested, `rows` is their flat form for the table and for CSV."""
    rows = records if rows is None else rows
    if output_format == "json":
        click.echo(json.dumps(records, indent=2, allow_nan=False))
    elif output_format == "csv":
        click.echo(csv_text(rows), nl=False)
    elif rows:
        cells = [{key: _cell(value) for key, value in row.items()} for row in rows]
        click.echo(tabulate(cells, headers="keys", disable_numparse=True))


def with_short_names(rows: Records) -> Records:
    """Classifiers and filters as people call them, and no column of filters if there are none."""
    filtered = any(row.get("filter") for row in rows)
    named = ("classifier", "filter")
    return [
        {
            key: short_name(v) if v and key in named else v
            for key, v in row.items()
            if filtered or key != "filter"
        }
        for row in rows
    ]


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e6 else f"{value:.3e}"
    return "-" if value is None else value
