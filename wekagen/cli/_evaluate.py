"""`wekagen evaluate`."""

from typing import Any

import click

from wekagen.cli import _options
from wekagen.cli._output import show


@click.command()
@_options.files
@click.option(
    "--classifier",
    "classifiers",
    multiple=True,
    required=True,
    metavar="SPEC",
    help='A Weka classifier, such as J48 or "IBk -K 3". Repeat for several.',
)
@_options.filters
@_options.folds
@click.option(
    "--repeats", type=int, default=1, help="Average this many runs, with seeds from --seed upwards."
)
@click.option("--timeout", type=float, metavar="S", help="Stop a classifier on one file after S seconds.")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.output_format
def evaluate(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Cross-validate Weka classifiers on files, with and without filters."""
    import wekagen
    from wekagen.bridge import short_name

    results = wekagen.evaluate(files, **options)
    if results and all(result["status"] == "error" for result in results):
        raise wekagen.InputError(f"No classifier could run: {results[0]['cause']}")
    rows = list(results)
    if output_format == "table":
        unused = {"cause"} | (set() if options["filters"] else {"filter"})
        unused |= {"status"} if all(row["status"] == "ok" for row in rows) else set()
        rows = [{key: value for key, value in row.items() if key not in unused} for row in rows]
        for row in rows:
            row.update({key: short_name(row[key]) for key in ("classifier", "filter") if row.get(key)})
    show(output_format, results, rows=rows)
