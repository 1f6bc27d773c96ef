"""Options that mean the same in every command."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

seed = click.option("--seed", type=int, default=1, help="Seed of every random choice.")
_class_name = click.option(
    "--class",
    "class_name",
    metavar="NAME|first|last",
    help="The class attribute. By default the one named 'class', or else the last.",
)
_encoding = click.option("--encoding", default="utf-8", help="Encoding of the input files.")
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="How to print the results.",
)
force = click.option("--force", is_flag=True, help="Replace existing output.")
jobs = click.option("--jobs", type=click.IntRange(min=1), help="Cores to use. By default, all.")
files = click.argument("files", nargs=-1, required=True, metavar="FILE...")
folds = click.option("--folds", type=int, default=10, help="Folds of the stratified cross-validation.")
filters = click.option(
    "--filter",
    "filters",
    multiple=True,
    metavar="SPEC",
    help='Also run each classifier behind this filter, such as "CleanBoundaryMinority -similarity cosine".',
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the cluster of this Dask scheduler.")


def _columns(
    context: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> dict[str, str] | None:
    kinds = {}
    for text in texts:
        name, equals, kind = text.rpartition("=")
        if not equals:
            raise click.BadParameter(f"give a name and a kind, such as {text}=nominal.")
        kinds[name] = kind.lower()
    return kinds or None


def reading(command: Command) -> Command:
    """Add --class, --encoding and --column, which arrive as `class_name`, `encoding` and `columns`."""
    columns = click.option(
        "--column",
        "columns",
        multiple=True,
        callback=_columns,
        metavar="NAME=KIND",
        help="Read a column as numeric, nominal or date, or ignore it. Repeat for several.",
    )
    return _class_name(_encoding(columns(command)))
