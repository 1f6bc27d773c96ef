"""`wekagen explore` and `wekagen weka-package`."""

import logging
from typing import Any

import click

import wekagen
from wekagen.cli import _options


@click.command()
@click.argument("file", required=False)
@_options.reading
def explore(file: str | None, **reading: Any) -> None:
    """Open Weka Explorer with the rough-set filters loaded.

    FILE is ARFF, KEEL, CSV or TSV. The filters are under Choose > filters > supervised > instance.
    """
    wekagen.explore(file, **reading)


@click.command("weka-package")
@click.option("-o", "--output", default="wekagen.zip", metavar="ZIP", help="The file to write.")
@_options.force
def weka_package(output: str, force: bool) -> None:
    """Pack the rough-set filters for a Weka that is already installed."""
    path = wekagen.weka_package(output, force=force)
    logging.getLogger("wekagen").info(
        "Wrote %s. In Weka choose Tools > Package manager > File/URL, pick it, and restart Weka.", path
    )
