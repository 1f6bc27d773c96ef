"""`wekagen stress`."""

from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE...]")
@_options.classifiers
@_options.filters
@_options.treatments
@click.option("--levels", type=int, default=4, help="Steps from the untouched data to the standard level.")
@click.option("--datasets", type=int, metavar="N", help="Without files, how many to generate. By default 40.")
@_options.metric
@_options.positive
@click.option("--folds", type=int, default=3, help="Folds of the stratified cross-validation.")
@click.option("--repeats", type=int, help="Runs on each data set. By default, enough to make five in all.")
@_options.timeout("600")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.no_cache
@_options.folder("wekagen-stress-NAME, after the data or the first classifier")
@_options.output_format
def stress(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Change one property of the data at a time, and see what it costs each classifier."""
    study = wekagen.stress(files or None, **options)
    if output_format == "table":
        click.echo(f"{study}\n\nReport: {study.report}")
    else:
        show(output_format, study.effects)
