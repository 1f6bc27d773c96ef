"""The command line: parsing and printing only. Each command is one call of the Python interface.

A command module imports nothing heavy at its top, so that ``wekagen --help`` answers at once.
"""

import atexit
import gc
import io
import logging
import sys
from typing import NoReturn

import click

from wekagen.cli._compare import compare
from wekagen.cli._competence import competence
from wekagen.cli._cover import cover
from wekagen.cli._diagnose import diagnose
from wekagen.cli._evaluate import evaluate
from wekagen.cli._filter import filter_command
from wekagen.cli._generate import generate
from wekagen.cli._measure import measure
from wekagen.cli._recommend import recommend
from wekagen.cli._stress import stress
from wekagen.cli._weka import explore, packages, weka_package
from wekagen.errors import WekagenError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="wekagen")
def cli() -> None:
    """Find out on what kind of data a Weka classifier works."""


cli.add_command(competence)
cli.add_command(stress)
cli.add_command(compare)
cli.add_command(recommend)
cli.add_command(evaluate)
cli.add_command(filter_command)
cli.add_command(explore)
cli.add_command(weka_package)
cli.add_command(packages)
cli.add_command(measure)
cli.add_command(diagnose)
cli.add_command(generate)
cli.add_command(cover)


def main() -> NoReturn:
    """Run a command. Bad input ends in one line on standard error and status 2."""
    gc.set_threshold(100_000)  # numba makes many objects and little garbage
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected, it would take the system's code page
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    messages = logging.getLogger("wekagen")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    messages.propagate = False
    try:
        sys.exit(cli.main(prog_name="wekagen", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        extra = "unexpected extra" in error.format_message()
        _fail(error.format_message() + ". Repeat the option for each value, or name a folder." * extra)
    except WekagenError as error:
        _fail(str(error))
    except MemoryError:
        _fail("This machine ran out of memory. Use a smaller data set or fewer --jobs.")
    except click.Abort:
        click.echo("Stopped.", err=True)
        sys.exit(130)


def _fail(message: str) -> NoReturn:
    click.echo(f"Error: {' '.join(message.split())}", err=True)
    sys.exit(2)
