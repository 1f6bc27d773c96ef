"""`wekagen competence` and `wekagen recommend`."""

from typing import Any

import click

from wekagen.cli import _options
from wekagen.cli._output import show


@click.command()
@click.option(
    "--classifier", required=True, metavar="SPEC", help='The classifier to map, such as J48 or "IBk -K 3".'
)
@click.option(
    "--against",
    multiple=True,
    metavar="SPEC",
    help="A rival; repeat for several. By default SMO, IBk and RandomForest.",
)
@_options.filters
@click.option("--datasets", type=int, metavar="N", help="How many data sets to generate. By default 400.")
@click.option(
    "--data", multiple=True, metavar="PATH", help="Map this file or folder instead of generated data."
)
@click.option(
    "--real",
    multiple=True,
    metavar="PATH",
    help="Check the map on this file or folder. By default, on scikit-learn's four.",
)
@click.option("--metric", default="balanced_accuracy", help="Or accuracy, kappa, g_mean, auc, f1.")
@click.option("--measures", metavar="NAMES", help="Further measures or groups for the rules and the map.")
@click.option("--axes", metavar="X,Y", help="The figures' axes. By default, the measures that matter most.")
@_options.folds
@click.option(
    "--timeout",
    type=float,
    default=600,
    metavar="S",
    help="Stop a classifier on one data set after S seconds.",
)
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@click.option(
    "-o", "--output", metavar="DIR", help="The study's folder. By default wekagen-NAME, after the classifier."
)
@_options.force
@_options.output_format
def competence(output_format: str, **options: Any) -> None:
    """Map on what kind of data a classifier does well and badly. Repeat the command to resume it."""
    import wekagen

    study = wekagen.competence(**{name: value for name, value in options.items() if value != ()})
    if output_format == "table":
        click.echo(f"{study}\n\nReport: {study.report}")
    else:
        show(output_format, study.results)


@click.command()
@_options.files
@click.option("--study", required=True, metavar="DIR", help="The folder that `wekagen competence` wrote.")
@_options.reading
@_options.output_format
def recommend(files: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Predict each classifier's score on files from a study's map, without running any."""
    import wekagen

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
    from wekagen.bridge import short_name

    click.echo(
        f"{advice['file']} (class {advice['class']}): predicted {advice['metric']}, with 90% intervals\n"
    )
    rows = [{"classifier": short_name(spec), **numbers} for spec, numbers in advice["classifiers"].items()]
    noted = any(row["note"] for row in rows)
    show("table", [{key: value for key, value in row.items() if noted or key != "note"} for row in rows])
    if close := advice["too_close_to_call"]:
        click.echo(f"\nToo close to call: {', '.join(map(short_name, close))}. The first is slightly ahead.")
    elif not advice["recommended"]:
        click.echo("\nNone of them can be recommended for this file.")
    else:
        click.echo(f"\nRecommended: {short_name(advice['recommended'])}.")
    if advice["outside_map"]:
        click.echo("This file lies outside the mapped region. Check the predictions with `wekagen evaluate`.")
    click.echo("".join(f"- {rule}\n" for rule in advice["rules"]))
