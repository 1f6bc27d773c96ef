"""Options that mean the same in every command."""

from collections.abc import Callable
from typing import Any

import click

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
no_cache = click.option(
    "--no-cache",
    "cache",
    flag_value=False,
    default=True,
    show_default=False,
    help="Neither use nor fill the cache of results on generated and built-in data.",
)
metric = click.option(
    "--metric",
    default="balanced_accuracy",
    help="Or accuracy, kappa, g_mean, auc, f1, recall, precision, pr_auc.",
)
positive = click.option(
    "--positive",
    metavar="LABEL",
    help="The class that recall, precision, F1 and AUC are of. By default the smallest.",
)
classifiers = click.option(
    "--classifier",
    "classifiers",
    multiple=True,
    required=True,
    metavar="SPEC",
    help='Such as J48, "IBk -K 3" or "python:sklearn.svm.SVC(C=10)". Repeat for several.',
)
treatments = click.option(
    "--treatment",
    "treatments",
    multiple=True,
    callback=lambda context, option, names: names or None,
    metavar="NAME",
    help="Run only this treatment; repeat for several. By default all: label-noise, few-rows, imbalance, "
    "irrelevant, redundant, missing, interaction, rotation, skew, outliers, attribute-noise, coarse.",
)


def timeout[Command: Callable[..., None]](default: str) -> Callable[[Command], Command]:
    def seconds(context: click.Context, option: click.Parameter, text: Any) -> float | None:
        return None if text.lower() == "none" else click.FLOAT.convert(text, option, context)

    about = "Stop a classifier on one data set after S seconds."
    return click.option("--timeout", default=default, callback=seconds, metavar="S|none", help=about)


def folder[Command: Callable[..., None]](default: str) -> Callable[[Command], Command]:
    """Add -o and --force, for a command that keeps a study."""
    output = click.option("-o", "--output", metavar="DIR", help=f"The study's folder. By default {default}.")
    return lambda command: output(force(command))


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


def reading[Command: Callable[..., None]](command: Command) -> Command:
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
