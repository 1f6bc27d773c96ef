"""`wekagen recommend`."""

from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show
lazy from wekagen.learners import short_name


@click.command()
@_options.files
@click.option("--study", required=True, metavar="DIR", help="The folder that `wekagen competence` wrote.")
@click.option(
    "--no-short-runs",
    "short_runs",
    flag_value=False,
    default=True,
    show_default=False,
    help="Predict from the map alone, and load none of the study's classifiers.",
)
@_options.timeout("60")
@click.option("--jobs", type=click.IntRange(min=1), help="Cores for the short runs. By default up to three.")
@_options.reading
@_options.output_format
def recommend(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Predict each classifier's score on files, from a study's map and a short run of each."""
    advice = wekagen.recommend(files, **options)
    if output_format == "table":
        for one in advice:
            _tell(one)
        return
    rows = [
        {"file": one["file"], "class": one["class"], "classifier": spec, **numbers}
        | {"recommended": spec == one["recommended"], "outside_map": one["outside_map"]}
        for one in advice
        for spec, numbers in one["classifiers"].items()
    ]
    show(output_format, advice, rows=rows)


def _tell(advice: dict[str, Any]) -> None:
    click.echo(
        f"{advice['file']} (class {advice['class']}): predicted {advice['metric']}, with 90% intervals\n"
    )
    columns = ["predicted", "low", "high", "short_run", "verdict"]
    if any(one["note"] for one in advice["classifiers"].values()):
        columns.append("note")
    rows = []
    for spec, one in advice["classifiers"].items():
        rows.append({"classifier": short_name(spec)} | {column: one[column] for column in columns})
    show("table", rows)
    if close := advice["too_close_to_call"]:
        click.echo(f"\nToo close to call: {', '.join(map(short_name, close))}. The first is predicted ahead.")
    elif not advice["recommended"]:
        click.echo("\nNone of them can be recommended for this file.")
    else:
        click.echo(f"\nRecommended: {short_name(advice['recommended'])}.")
    if advice["outside_map"]:
        click.echo(
            f"This file lies outside the mapped region: {advice['outside_because']}. "
            "Check the predictions with `wekagen evaluate`."
        )
    click.echo("".join(f"- {rule}\n" for rule in advice["rules"]))
