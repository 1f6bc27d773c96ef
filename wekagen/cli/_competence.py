"""`wekagen competence`."""

from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


def _or_none(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...] | None:
    """Nothing given leaves the default, and the word "none" is the empty choice."""
    return tuple(value for value in values if value.lower() != "none") if values else None


@click.command()
@click.option(
    "--classifier",
    required=True,
    metavar="SPEC",
    help='The classifier to study, such as J48, "IBk -K 3" or "python:sklearn.svm.SVC(C=10)".',
)
@click.option(
    "--against",
    multiple=True,
    callback=_or_none,
    metavar="SPEC|none",
    help="A rival; repeat for several. By default SMO, IBk and RandomForest.",
)
@_options.filters
@click.option("--datasets", type=int, metavar="N", help="How many data sets to generate. By default 400.")
@click.option(
    "--data",
    multiple=True,
    callback=lambda context, option, paths: paths or None,
    metavar="PATH",
    help="Map this file or folder instead of generated data.",
)
@click.option("--keep-flagged", is_flag=True, help="Map also the files that their generator flagged.")
@click.option(
    "--real",
    multiple=True,
    callback=_or_none,
    metavar="PATH|none",
    help="Check the study on this file or folder. By default, on the built-in real data sets.",
)
@_options.treatments
@_options.metric
@_options.positive
@click.option("--measures", metavar="NAMES", help="Further measures or groups for the rules and the map.")
@click.option("--axes", metavar="X,Y", help="The maps' axes. By default, the measures that matter most.")
@_options.folds
@_options.timeout("600")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.no_cache
@_options.folder("wekagen-NAME, after the classifier")
@_options.output_format
def competence(output_format: str, **options: Any) -> None:
    """Find on what kind of data a classifier does well and badly, and why.

    Repeat the command to resume it.
    """
    study = wekagen.competence(**options)
    if output_format == "table":
        click.echo(f"{study}\n\nReport: {study.report}")
    else:
        show(output_format, study.results)
