"""`wekagen compare`."""

from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


@click.command()
@_options.files
@_options.classifiers
@_options.filters
@_options.metric
@_options.positive
@_options.folds
@click.option("--repeats", type=int, default=10, help="Cross-validations, with seeds from --seed upwards.")
@_options.timeout("none")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.folder("wekagen-compare-NAME, after the first file")
@_options.output_format
def compare(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Test classifiers against the first, and filters against none, as Weka's Experimenter does."""
    study = wekagen.compare(files, **options)
    if output_format == "table":
        click.echo(f"{study}\n\nReport: {study.report}")
    else:
        show(output_format, study)
