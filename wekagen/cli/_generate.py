"""``wekagen generate``."""

from collections.abc import Callable
from typing import Any

import click

import wekagen
from wekagen.cli import _options
from wekagen.cli._output import show
lazy from wekagen.generators import FAMILIES, Recipe

MISSED = 3

_META_PARAMETERS: dict[str, tuple[type, str, str]] = {
    "rows": (int, "N", "Rows (500; for cover 300)."),
    "attributes": (int, "N", "Attributes besides the class (10; 2 for a pattern in a plane)."),
    "classes": (int, "N", "Classes (2)."),
    "minority": (float, "P", "The smallest class's share (balanced)."),
    "noise": (
        float,
        "P",
        "Share of rows with a wrong label (0). It also changes the labels that a later cross-validation "
        "tests on; `wekagen stress` changes training labels only.",
    ),
    "missing": (float, "P", "Share of cells that are missing (0)."),
    "nominal": (float, "P", "Share of attributes that are nominal (0)."),
    "levels": (int, "N", "Quantile bins of each nominal attribute (2 to 6, uneven)."),
    "redundant": (float, "P", "Share of attributes that mix informative ones (0)."),
    "irrelevant": (float, "P", "Share of attributes that are pure noise (0)."),
    "distribution": (str, "NAME", "gaussian, uniform or mixture."),
    "count-valued": (float, "P", "Share of numeric attributes that are counts (0)."),
    "tied": (float, "P", "Share of numeric attributes with few values or many zeros (0)."),
    "overlap": (float, "0..1", "Knob: blur of the class boundary (0.2)."),
    "separation": (float, "0..20", "Knob: deviations by which the classes move apart (0)."),
    "focus": (float, "0..1", "Knob: how much of the signal one attribute carries (0.2)."),
    "detail": (float, "0..1", "Knob: how intricate the concept is (0.3)."),
    "correlation": (float, "0..1", "Knob: correlation of the attributes (0.3)."),
    "skew": (float, "0..1", "Knob: length of their right tails (0)."),
    "clumping": (float, "0..1", "Knob: how tightly rows gather in small groups (0)."),
    "centring": (float, "0..1", "Knob: share of the class means' difference removed (0)."),
    "spread": (float, "-1..1", "Knob: width of the first class against the others (0)."),
    "flatness": (float, "-1..1", "Knob: how near the rows lie to a few axes (0)."),
    "tails": (float, "0..1", "Knob: how much each class is a dense core among outliers (0)."),
    "saturation": (float, "0..1", "Knob: how much values pile on a floor and a ceiling (0)."),
}


class _FamilyOption(click.Option):
    """Looks the families up only when its help is shown, since they need NumPy."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = f"One of {', '.join(FAMILIES)} ({Recipe.family})."
        return super().get_help_record(ctx)


def _numbers(context: click.Context, option: click.Parameter, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [int(n) if n.isdigit() else float(n) for n in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"give numbers with commas between, such as 1,2,7, not {text!r}.") from None


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that ``generate`` and ``cover`` share."""
    shared = [
        click.option(
            "--from",
            "source",
            metavar="PATH",
            multiple=True,
            callback=lambda context, option, paths: list(paths) or None,
            help="Start from real data instead of a family.",
        ),
        click.option("--family", cls=_FamilyOption, metavar="NAME"),
        *(
            click.option(f"--{name}", type=kind, metavar=metavar, help=text)
            for name, (kind, metavar, text) in _META_PARAMETERS.items()
        ),
        click.option(
            "--proportions", metavar="A,B,...", callback=_numbers, help="Relative size of each class."
        ),
        click.option("--evaluations", type=int, metavar="N", help="The most data sets to measure in full."),
        click.option(
            "--tune", metavar="KNOB,...", help="Knobs that may turn (all that you do not set), or none."
        ),
        click.option(
            "--edit-share",
            type=float,
            metavar="P",
            help="Share of rows that may move singly (0.2; for cover 0.5).",
        ),
        click.option(
            "--min-rows", type=int, metavar="N", help="The fewest rows that selection keeps (half)."
        ),
        click.option("--population", type=int, metavar="N", help="Subsets in each generation of selection."),
        *(_options.reading, _options.seed, _options.output_format, _options.force),
    ]
    for option in reversed(shared):
        command = option(command)
    return command


@click.command()
@click.option("-o", "--output", required=True, metavar="OUT.arff", help="The file to write.")
@click.option(
    "--target", multiple=True, metavar="N1=0.3,F1=max", help="A number, min or max for any measures."
)
@click.option(
    "--like", metavar="FILE", help="Copy the shape and complexity of this file, but none of its rows."
)
@click.option(
    "--treatment",
    multiple=True,
    metavar="NAME[=LEVEL]",
    help="Apply one treatment of `wekagen stress` to all the rows of --from, at a level from 0 to 1 (1).",
)
@click.option("--measures", metavar="NAME,...", help="What --like copies (F1,L2,N1,N2,N3).")
@click.option(
    "--method",
    metavar="shape|select|evolve",
    help="Tune the distribution and move rows (default), keep a subset of rows, or breed data sets.",
)
@click.option(
    "--tolerance", type=float, metavar="X", help="The largest miss that is a hit (0.01; 0.02 for --like)."
)
@click.option("--anti-learning", is_flag=True, help="Allow data on which neighbours do worse than chance.")
@click.option("--setting", metavar="focused|paper", help="The genetic search of evolve (focused).")
@search_options
def generate(target: tuple[str, ...], treatment: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Make a data set to order, with or without a complexity target.

    The file's header says how to make it again. If a target is missed, the closest data set is still
    written and the exit status is 3.
    """
    if len(treatment) > 1:
        raise click.UsageError("Give one --treatment. For another, run the command on its output.")
    options["treatment"] = treatment[0] if treatment else None
    data = wekagen.generate(",".join(target) if target else None, **options)
    found = data.provenance
    head = {"file": options["output"], "rows": len(data), "attributes": len(data.features)}
    head |= {"class": data.class_attribute.name, "seed": options["seed"]}
    keys = ("family", "method", "treatment", "command", "target", "achieved", "drift", "missed", "flags")
    rows = [
        {"measure": name, "target": goal, "achieved": found["achieved"][name], "drift": found["drift"][name]}
        | {"hit": "no" if name in found["missed"] else None if isinstance(goal, str) else "yes"}
        for name, goal in found.get("target", {}).items()
    ]
    if output_format == "table":
        click.echo(
            "Wrote {file}: {rows:,} rows, {attributes:,} attributes, class {class!r}, seed {seed}.".format(
                **head
            )
        )
        click.echo("\n" * bool(rows), nl=False)
    else:
        rows = [head | row for row in rows] or [head]
    show(output_format, [head | {key: found[key] for key in keys if key in found}], rows=rows)
    if found.get("missed"):
        raise click.exceptions.Exit(MISSED)
