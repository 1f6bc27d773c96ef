"""`wekagen explore`, `wekagen weka-package` and `wekagen packages`."""

import logging
from dataclasses import asdict
from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show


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


@click.group()
def packages() -> None:
    """List or install Weka packages, which add classifiers and filters."""


@packages.command("list")
@_options.output_format
def list_packages(output_format: str) -> None:
    """List the installed Weka packages."""
    installed = wekagen.list_packages()
    show(output_format, [asdict(package) for package in installed])
    if not installed:
        logging.getLogger("wekagen").info("No Weka package is installed.")


@packages.command("install")
@click.argument("source", metavar="NAME|FILE.zip")
@_options.output_format
def install_package(source: str, output_format: str) -> None:
    """Install a package from Weka's repository, or offline from a zip file.

    A package is a program: install only one that you trust.
    """
    show(output_format, [asdict(package) for package in wekagen.install_package(source)])
