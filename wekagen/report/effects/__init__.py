"""Controlled experiments in words, pictures and tables. The `stress` and `competence` reports share them."""

from wekagen.report.effects._charts import effects_picture
from wekagen.report.effects._claims import (
    LEADING,
    finding_claims,
    leading_claims,
    record_text,
    tolerance_claims,
    where,
)
from wekagen.report.effects._sections import (
    curves_section,
    effect_files,
    effects_section,
    experiments_text,
    filters_section,
    findings_section,
)

__all__ = [
    "LEADING",
    "curves_section",
    "effect_files",
    "effects_picture",
    "effects_section",
    "experiments_text",
    "filters_section",
    "finding_claims",
    "findings_section",
    "leading_claims",
    "record_text",
    "tolerance_claims",
    "where",
]
