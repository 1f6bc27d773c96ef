"""``wekagen cover``."""

from typing import Any

import click

import wekagen
from wekagen.cli._generate import search_options
from wekagen.cli._output import show


@click.command()
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write.")
@click.option(
    "--axes", required=True, metavar="N1,N2", help="Two or three measures; N1=0:0.6 limits an axis."
)
@click.option(
    "--method",
    default="map",
    metavar="map|emogen",
    help="Fill an archive by shaping, or pool the fronts of row selection.",
)
@click.option("--bins", type=int, metavar="N", help="Cells along each axis (20; 10 with three axes).")
@click.option("--real", multiple=True, metavar="PATH", help="Real data sets to mark in the picture.")
@click.option(
    "--seconds", type=float, metavar="S", help="Stop searching after this long; such runs do not repeat."
)
@click.option(
    "--anti-learning/--no-anti-learning",
    default=True,
    help="Keep, flagged, data on which neighbours do worse than chance.",
)
@search_options
def cover(real: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Make a data set for every reachable cell of a complexity space."""
    result = wekagen.cover(real=list(real) or None, **options)
    if output_format == "table":
        click.echo(f"{result!r}\nThe data sets, measures.csv and space.png are in {options['output']}.")
    else:
        show(output_format, result.table)
