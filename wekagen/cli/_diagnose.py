"""``wekagen diagnose``."""

from pathlib import Path
from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


@click.command()
@click.argument("file")
@click.option("-o", "--output", metavar="DIR", help="Also write a report, rows.csv and hardness.arff there.")
@_options.force
@_options.reading
@_options.seed
@_options.jobs
@_options.output_format
def diagnose(file: str, output: str | None, output_format: str, **options: Any) -> None:
    """Say why a data set is hard, and which rows are."""
    diagnosis = wekagen.diagnose(file, output=output, **options)
    if output_format == "table":
        click.echo(diagnosis)
    else:
        record = diagnosis.record()
        show(output_format, [record], rows=record["rows"])
    if output is not None:
        click.echo(f"Wrote {Path(output, 'report.html')}.", err=True)
