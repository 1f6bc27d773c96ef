"""Advice as the record that `recommend` gives."""

from dataclasses import asdict
from typing import Any

from wekagen.domains import Advice
from wekagen.report.competence._sentences import rule_sentence


def advice_record(advice: Advice) -> dict[str, Any]:
    return {
        "file": advice.name,
        "class": advice.class_name,
        "metric": advice.metric,
        "recommended": advice.recommended,
        "too_close_to_call": advice.too_close_to_call,
        "outside_map": advice.outside_because is not None,
        "outside_because": advice.outside_because,
        "classifiers": {key: asdict(prospect) for key, prospect in advice.prospects.items()},
        "rules": list(dict.fromkeys(rule_sentence(domain, rule) for domain, rule in advice.rules)),
    }
