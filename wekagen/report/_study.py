"""A competence study's folder: its report, and its results as plain files."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from anyascii import anyascii

from wekagen.domains import Analysis
from wekagen.files import csv_text
from wekagen.report import words
from wekagen.report._sections import competence_page
from wekagen.report.page import write_page
from wekagen.study import Tables

_LONGEST_HEADER = 60  # MATLAB's names end at 63, and a number may follow


def write_study(folder: Path, analysis: Analysis, axes: Sequence[str] = ()) -> list[str]:
    """Write all that is drawn from the store, and name the files. `axes` overrides each map's own."""
    tables = analysis.tables
    files = {
        "results.csv": csv_text(tables.result_rows()),
        "measures.csv": csv_text(tables.measure_rows()),
        "instance-space.csv": csv_text(_instance_space(tables)),
        "rules.json": json.dumps(rules_record(analysis), indent=1, allow_nan=False) + "\n",
    }
    return write_page(folder, competence_page(analysis, axes), files)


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
    headers = matlab_names([f"feature_{m}" for m in tables.measures] + [f"algo_{a}" for a in tables.labels])
    for dataset, values, scores in zip(
        tables.datasets, tables.values.tolist(), tables.scores.tolist(), strict=True
    ):
        source = dataset["family"] if dataset["role"] == "map" else "real"
        yield {"Instances": dataset["name"], "Source": source} | dict(
            zip(headers, values + scores, strict=True)
        )


def matlab_names(headers: Sequence[str]) -> list[str]:
    """Distinct names of ASCII letters, digits and underscores."""
    names: list[str] = []
    for header in headers:
        name = stem = re.sub(r"[^A-Za-z0-9]+", "_", anyascii(header))[:_LONGEST_HEADER].rstrip("_")
        number = 1
        while name in names:
            number += 1
            name = f"{stem}_{number}"
        names.append(name)
    return names
