"""``wekagen measure``."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from wekagen.cli import _options
from wekagen.cli._output import show
lazy from wekagen.api._measure import measure_files
lazy from wekagen.measures import Measure, Measurements, resolve


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option(
    "--measures",
    multiple=True,
    metavar="NAME,...",
    help="Measures, or the groups default, minority, dcol, meta, landmark and all.",
)
@click.option("--per-class", is_flag=True, help="Also give neighbourhood and linear measures for each class.")
@click.option("--list", "list_only", is_flag=True, help="Describe the measures instead.")
@_options.reading
@_options.seed
@_options.jobs
@_options.output_format
def measure(
    files: tuple[str, ...], measures: tuple[str, ...], list_only: bool, output_format: str, **options: Any
) -> None:
    """Measure how hard data sets are. A FILE may be a folder."""
    if not files and not list_only:
        raise click.UsageError("Name a file or a folder to measure, or describe the measures with --list.")
    chosen = resolve(measures or ("all" if list_only else None))
    if list_only:
        _describe(chosen, output_format)
        return
    results = measure_files(files, chosen, **options)
    if output_format == "table" and len(results) == 1:
        _show_one(*results.popitem(), chosen)
    else:
        _show_many(results, output_format)


def _describe(chosen: list[Measure], output_format: str) -> None:
    records = [
        {
            "name": m.name,
            "meaning": m.meaning,
            "low": m.low if math.isfinite(m.low) else None,
            "high": m.high if math.isfinite(m.high) else None,
            "harder": m.harder,
            "alias": m.alias or None,
        }
        for m in chosen
    ]
    rows = [{"measure": m.name, "range": m.range, "harder": m.harder, "meaning": m.meaning} for m in chosen]
    show(output_format, records, rows=rows if output_format == "table" else None)


def _show_one(path: Path, result: Measurements, chosen: list[Measure]) -> None:
    click.echo(f"{path} (class: {result.class_name})\n")
    labels = list(next(iter(result.per_class.values()), ()))
    rows = [
        {"measure": m.name, "value": result[m.name]}
        | {
            f"[{label}]": result.per_class[m.name][label] if m.name in result.per_class else ""
            for label in labels
        }
        | {"harder": m.harder, "meaning": m.meaning}
        for m in chosen
    ]
    show("table", rows)
    _explain({path: result})


def _show_many(results: Mapping[Path, Measurements], output_format: str) -> None:
    records, rows = [], []
    for path, result in results.items():
        head: dict[str, Any] = {"file": str(path), "class": result.class_name}
        per_class = {"per_class": result.per_class} if result.per_class else {}
        records.append(head | {"measures": dict(result), "undefined": result.undefined} | per_class)
        by_label = {f"{name}[{k}]": v for name, values in result.per_class.items() for k, v in values.items()}
        rows.append(head | dict(result) | by_label)
    show(output_format, records, rows=rows)
    if output_format != "json":
        _explain(results)


def _explain(results: Mapping[Path, Measurements]) -> None:
    for path, result in results.items():
        for reason in dict.fromkeys(result.undefined.values()):
            names = ", ".join(name for name, why in result.undefined.items() if why == reason)
            click.echo(f"{path}: no value for {names}: {reason}.", err=True)
