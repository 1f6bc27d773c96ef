"""What a study's results mean: effects, findings, rules, footprints, statistics and prediction.

It reads finished results only, and returns numbers.
"""

from wekagen.domains._advice import Advice, advise, check_can_advise, prepare_advice
from wekagen.domains._analysis import Analysis, Domain
from wekagen.domains._check import Estimate, Held, bootstrap, groups
from wekagen.domains._comparison import Mark, Match, Scoreboard, mark_of
from wekagen.domains._effects import WORTH, Effect, Experiment, Recovery
from wekagen.domains._findings import FINDING_ALPHA, Checked, Duel, Explanation, Standing
from wekagen.domains._footprint import KNOWN, Axis, footprint
from wekagen.domains._predict import Forecast
from wekagen.domains._questions import TIE, VERDICTS, Question
from wekagen.domains._record import Errors, errors
from wekagen.domains._rules import Condition, Rule, covered, verdicts
from wekagen.domains._statistics import (
    ALPHA,
    Paired,
    Ranking,
    corrected_t_test,
    over_folds,
    rank_classifiers,
    wilson,
)
from wekagen.domains._wins import WinCount

__all__ = [
    "ALPHA",
    "FINDING_ALPHA",
    "KNOWN",
    "TIE",
    "VERDICTS",
    "WORTH",
    "Advice",
    "Analysis",
    "Axis",
    "Checked",
    "Condition",
    "Domain",
    "Duel",
    "Effect",
    "Errors",
    "Estimate",
    "Experiment",
    "Explanation",
    "Forecast",
    "Held",
    "Mark",
    "Match",
    "Paired",
    "Question",
    "Ranking",
    "Recovery",
    "Rule",
    "Scoreboard",
    "Standing",
    "WinCount",
    "advise",
    "bootstrap",
    "check_can_advise",
    "corrected_t_test",
    "covered",
    "errors",
    "footprint",
    "groups",
    "mark_of",
    "over_folds",
    "prepare_advice",
    "rank_classifiers",
    "verdicts",
    "wilson",
]
