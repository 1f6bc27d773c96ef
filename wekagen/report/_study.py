"""Writing a study's folder: the report, its figures and its tables."""

import base64
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from wekagen.domains import Analysis, Finding
from wekagen.files import csv_text, safe_name, write_file
from wekagen.report import _charts, _sheets, words
from wekagen.report._export import Spec, render, vega_bundle
from wekagen.report._map import map_chart
from wekagen.study import Tables

_SHOWN_ROWS = 200

Plane = tuple[Finding, str, str]


def rules_record(analysis: Analysis) -> list[dict[str, Any]]:
    """Every question with its rules, as rules.json holds them."""
    keys = [scheme.key for scheme in analysis.tables.schemes]
    return [
        {
            "question": finding.question.kind,
            "title": words.heading(finding),
            "metric": analysis.tables.plan["metric"],
            "classifier": keys[finding.question.subject],
            "against": [keys[k] for k in finding.question.others],
            "good_from": round(finding.question.good_from, 6),
            "bad_below": finding.question.bad_below,
            "rules": [asdict(rule) | {"text": words.rule_sentence(finding, rule)} for rule in finding.rules],
            "on_real_data": list(map(asdict, finding.check(analysis.real))),
        }
        for finding in analysis.findings
    ]


def _instance_space(tables: Tables) -> Iterator[dict[str, Any]]:
    """The layout that MATILDA and its relatives read."""
    for dataset, values, scores in zip(
        tables.datasets, tables.values.tolist(), tables.scores.tolist(), strict=True
    ):
        yield (
            {
                "Instances": dataset["name"],
                "Source": dataset["family"] if dataset["role"] == "map" else "real",
            }
            | {f"feature_{name}": value for name, value in zip(tables.measures, values, strict=True)}
            | {f"algo_{name}": score for name, score in zip(tables.labels, scores, strict=True)}
        )


def write_study(folder: Path, analysis: Analysis, axes: Sequence[str] = ()) -> list[str]:
    """Write all that is drawn from the store, and name the files. `axes` overrides each map's own."""
    tables = analysis.tables
    with ThreadPoolExecutor(2) as background:
        bundle = background.submit(vega_bundle)
        drawn = [finding for finding in analysis.findings if finding.question.kind != "complexity"]
        planes = [(f, axes[0], axes[1]) if axes else (f, *f.axes) for f in drawn]
        projections = [(f, "PC1", "PC2") for f in drawn if f.question.kind in ("absolute", "relative")]
        duels = _sheets.duels(analysis)
        specs = _figures(analysis, duels, planes, projections)
        rendering = background.submit(render, list(specs.values()), ("svg", "pdf"))
        others = _other_sheets(analysis, [*planes, *projections])
        sheets = {sheet.name: sheet for sheet in [duels, *others] if sheet.rows}
        figures = dict(zip(specs, rendering.result(), strict=True))
    files: dict[str, str | bytes] = {
        "results.csv": csv_text(tables.result_rows()),
        "measures.csv": csv_text(tables.measure_rows()),
        "instance-space.csv": csv_text(_instance_space(tables)),
        "rules.json": json.dumps(rules_record(analysis), indent=1, allow_nan=False) + "\n",
    }
    for name, sheet in sheets.items():
        files |= {f"tables/{name}.csv": csv_text(sheet.plain_rows), f"tables/{name}.tex": sheet.latex()}
    for name, formats in figures.items():
        files |= {f"figures/{name}.{suffix}": content for suffix, content in formats.items()}
    live = None
    for finding, x, y in planes[:1]:
        live = map_chart(analysis, finding, analysis.axis(x), analysis.axis(y), interactive=True)
    images = {name: base64.b64encode(formats["svg"]).decode() for name, formats in figures.items()}
    script = bundle.result().replace("</script", r"<\/script")
    files["report.html"] = _page(analysis, sheets=sheets, images=images, live=live, vega=script)
    for name, content in files.items():
        write_file(folder / name, content)
    return list(files)


def _other_sheets(analysis: Analysis, planes: list[Plane]) -> list[_sheets.Sheet]:
    return [
        _sheets.predictions(analysis),
        _sheets.real_rules(analysis),
        _sheets.left_out(analysis),
        _sheets.rules(analysis.findings, analysis.real, main=True),
        _sheets.rules(analysis.findings, analysis.real, main=False),
        _sheets.combinations(analysis.findings),
        _sheets.footprints(analysis, planes),
        *_sheets.rankings(analysis),
        _sheets.importance(analysis),
        _sheets.panel(analysis),
        _sheets.failures(analysis.tables),
    ]


def _figures(
    analysis: Analysis, duels: _sheets.Sheet, planes: list[Plane], projections: list[Plane]
) -> dict[str, Spec]:
    specs = {
        "predictions": _charts.predictions(analysis),
        "wins-ties-losses": _charts.duels(duels, analysis.tables.labels[0]),
        "critical-difference": _charts.critical_difference(analysis),
    }
    specs |= {_name("importance", finding): _charts.importance(finding) for finding, _, _ in projections}
    for prefix, some in (("map", planes), ("projection", projections)):
        for finding, x, y in some:
            specs[_name(prefix, finding)] = map_chart(analysis, finding, analysis.axis(x), analysis.axis(y))
    return {name: spec for name, spec in specs.items() if spec}


def _name(prefix: str, finding: Finding) -> str:
    question, word = finding.question, safe_name(words.key(finding))
    alike = [label for label in finding.mapped.labels if safe_name(label).lower() == word.lower()]
    number = f"-{max(question.subject, *question.others)}" if len(alike) > 1 else ""
    return f"{prefix}-{'vs-' * (question.kind == 'rival')}{word}{number}"


def _page(analysis: Analysis, **parts: Any) -> str:
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader("wekagen.report", ""), autoescape=True, trim_blocks=True)
    return templates.get_template("report.html").render(
        subject=analysis.tables.labels[0],
        plan=analysis.tables.plan,
        overview=words.overview(analysis),
        failed=words.failures(analysis.tables),
        answer=words.answer(analysis),
        real_check=words.real_check(analysis),
        outside=int(analysis.forecast.outside.sum()),
        methods=words.methods(analysis),
        shown_rows=_SHOWN_ROWS,
        **parts,
    )
