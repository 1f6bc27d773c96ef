"""`wekagen filter`."""

import logging
from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


@click.command("filter")
@click.argument("name")
@click.argument("file")
@click.option("--similarity", default="dice", metavar="dice|cosine|jaccard", help="How rows are compared.")
@click.option("--scaling", default="rank", metavar="rank|range", help="How numbers are scaled.")
@click.option(
    "--threshold",
    default="auto",
    metavar="auto|0..1",
    help="The similarity from which rows are alike. Only auto limits what a class can lose.",
)
@click.option(
    "--share",
    metavar="0..1",
    help="In place of a threshold: catch up to this share of the rows outside the minority "
    "(for PositiveRegion, of all rows).",
)
@click.option("--minority", metavar="LABEL", help="The minority class. By default, the smallest.")
@click.option("-o", "--output", metavar="OUT", help="The .arff, .csv or .tsv file. Without it, only report.")
@click.option("--caught", is_flag=True, help="List the caught rows, with their scores, not the counts.")
@_options.reading
@_options.output_format
@_options.force
def filter_command(name: str, file: str, output_format: str, caught: bool, **options: Any) -> None:
    """Remove or relabel the rows where classes overlap.

    \b
    NAME is one of:
      CleanBoundaryMinority    remove other classes' rows that are alike to a
                               minority row (try this first)
      RelabelBoundaryMinority  give those rows the minority's label
      PositiveRegion           remove every row alike to one of another class

    Filter training data only. To learn whether a filter helps, use 'wekagen compare --filter'.
    """
    result = wekagen.apply_filter(name, file, **options)
    record = {"file": file, "output": options["output"]} | result.to_dict()
    if output_format == "table":
        click.echo(f"{result!r}\n")
    rows = [{"label": label} | count for label, count in result.counts.items()]
    if caught:
        rows = record["caught"]
        if output_format == "table":  # which would round them to 1.0000
            rows = [row | {"score": f"{row['score']:.8f}"} for row in rows]
    elif output_format == "csv":
        settings = {key: value for key, value in record.items() if key not in (*rows[0], "classes", "caught")}
        rows = [settings | row for row in rows]
    show(output_format, [record], rows=rows)
    if options["output"] is None:
        logging.getLogger("wekagen").info("Nothing was written. Name a file with -o.")
