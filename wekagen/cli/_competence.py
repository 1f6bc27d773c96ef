"""`wekagen competence` and `wekagen recommend`."""

from typing import Any

import click

from wekagen.cli import _options
from wekagen.cli._output import show


def _or_none(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...] | None:
    """Nothing given leaves the default, and the word "none" is the empty choice."""
    return tuple(value for value in values if value.lower() != "none") if values else None


@click.command()
@click.option(
    "--classifier",
    required=True,
    metavar="SPEC",
    help='The classifier to study, such as J48, "IBk -K 3" or "python:sklearn.svm.SVC(C=10)".',
)
@click.option(
    "--against",
    multiple=True,
    callback=_or_none,
    metavar="SPEC|none",
    help="A rival; repeat for several. By default SMO, IBk and RandomForest.",
)
@_options.filters
@click.option("--datasets", type=int, metavar="N", help="How many data sets to generate. By default 400.")
@click.option(
    "--data",
    multiple=True,
    callback=lambda context, option, paths: paths or None,
    metavar="PATH",
    help="Map this file or folder instead of generated data.",
)
@click.option("--keep-flagged", is_flag=True, help="Map also the files that their generator flagged.")
@click.option(
    "--real",
    multiple=True,
    callback=_or_none,
    metavar="PATH|none",
    help="Check the study on this file or folder. By default, on the built-in real data sets.",
)
@_options.treatments
@_options.metric
@_options.positive
@click.option("--measures", metavar="NAMES", help="Further measures or groups for the rules and the map.")
@click.option("--axes", metavar="X,Y", help="The maps' axes. By default, the measures that matter most.")
@_options.folds
@_options.timeout("600")
@_options.seed
@_options.reading
@_options.jobs
@_options.scheduler
@_options.no_cache
@_options.folder("wekagen-NAME, after the classifier")
@_options.output_format
def competence(output_format: str, **options: Any) -> None:
    """Find on what kind of data a classifier does well and badly, and why.

    Repeat the command to resume it.
    """
    import wekagen

    study = wekagen.competence(**options)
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
    from wekagen.learners import short_name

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
