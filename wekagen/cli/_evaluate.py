"""`wekagen evaluate`."""

from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show, with_short_names

_PARTS = {"folds": "fold_scores", "confusion": "confusion", "predictions": "predictions"}


@click.command()
@_options.files
@_options.classifiers
@_options.filters
@_options.folds
@click.option(
    "--repeats", type=int, default=1, help="Average this many runs, with seeds from --seed upwards."
)
@_options.positive
@click.option(
    "--show",
    "part",
    type=click.Choice(["scores", *_PARTS], case_sensitive=False),
    default="scores",
    help="What to print: the scores, those of each fold, the confusion matrices, or each row's prediction.",
)
@_options.timeout("none")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.output_format
def evaluate(files: tuple[str, ...], part: str, output_format: str, **options: Any) -> None:
    """Cross-validate classifiers on files, with and without filters."""
    results = wekagen.evaluate(files, **options)
    results.check()
    rows = getattr(results, _PARTS[part]) if part in _PARTS else list(results)
    if output_format == "table":
        unused = {"cause"} | ({"repeat"} if options["repeats"] == 1 else set())
        unused |= {"status"} if all(row["status"] == "ok" for row in results) else set()
        rows = with_short_names([{key: row[key] for key in row if key not in unused} for row in rows])
    show(output_format, rows)
