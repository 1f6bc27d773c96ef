"""Domains of competence: rules, footprints, statistics and prediction. It reads a study's tables only."""

from wekagen.domains._analysis import Analysis, Finding
from wekagen.domains._check import Errors, Estimate, Held, bootstrap, errors, groups
from wekagen.domains._footprint import KNOWN, Axis, footprint
from wekagen.domains._predict import MIN_DATASETS
from wekagen.domains._questions import TIE, VERDICTS, Question
from wekagen.domains._rules import Condition, Rule, covered
from wekagen.domains._statistics import Ranking, corrected_t_test, rank_classifiers

__all__ = [
    "KNOWN",
    "MIN_DATASETS",
    "TIE",
    "VERDICTS",
    "Analysis",
    "Axis",
    "Condition",
    "Errors",
    "Estimate",
    "Finding",
    "Held",
    "Question",
    "Ranking",
    "Rule",
    "bootstrap",
    "corrected_t_test",
    "covered",
    "errors",
    "footprint",
    "groups",
    "rank_classifiers",
]
