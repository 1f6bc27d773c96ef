"""A competence study's results as plain files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from anyascii import anyascii

from wekagen.domains import Analysis
from wekagen.files import csv_text
from wekagen.report._report import json_text
from wekagen.report.competence import _sentences as sentences
from wekagen.study import Stored, Survey

_LONGEST_HEADER = 60  # MATLAB's names end at 63, and a number may follow


def map_files(stored: Stored, analysis: Analysis) -> dict[str, str]:
    return {
        "results.csv": csv_text(stored.result_rows()),
        "measures.csv": csv_text(stored.measure_rows()),
        "instance-space.csv": csv_text(_instance_space(analysis.survey)),
        "rules.json": json_text(rules_record(analysis)),
    }


def rules_record(analysis: Analysis) -> list[dict[str, Any]]:
    """Every question with its rules, as rules.json holds them."""
    keys = [card.key for card in analysis.survey.plan.panel]
    return [
        {
            "question": domain.question.kind,
            "title": sentences.heading(domain),
            "metric": analysis.survey.plan.metric,
            "classifier": keys[domain.question.subject],
            "against": [keys[k] for k in domain.question.others],
            "good_from": round(domain.question.good_from, 6),
            "bad_below": domain.question.bad_below,
            "rules": [
                asdict(rule) | {"text": sentences.rule_sentence(domain, rule)} for rule in domain.rules
            ],
            "on_real_data": list(map(asdict, domain.check(analysis.real))),
        }
        for domain in analysis.domains
    ]


def _instance_space(survey: Survey) -> Iterator[dict[str, Any]]:
    """The layout that MATILDA and its relatives read."""
    measured = [j for j, card in enumerate(survey.plan.measures) if card.role != "setting"]
    features = [f"feature_{survey.measures[j]}" for j in measured]
    headers = matlab_names(features + [f"algo_{label}" for label in survey.labels])
    for entry, values, scores in zip(survey.entries, survey.values[:, measured], survey.scores, strict=True):
        about = {"Instances": entry.name, "Source": entry.family if entry.role == "map" else "real"}
        yield about | dict(zip(headers, [*values.tolist(), *scores.tolist()], strict=True))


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
