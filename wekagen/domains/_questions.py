"""What "good" and "bad" mean: in absolute terms, beside the best rival, or beside one other learner."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Floats
from wekagen.study import Survey

TIE = 0.02
FLOOR = 0.9
MARGIN = 0.1

Verdict = Literal["good", "bad"]
Mask = NDArray[np.bool_]
VERDICTS: tuple[Verdict, Verdict] = ("good", "bad")

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Question:
    """A quantity, one for each data set, and the bounds that judge it. Real data is judged by the same.

    Attributes
    ----------
    kind
        "absolute" (the score), "relative" (minus the best rival's), "complexity" (the same, but no rule may
        use a stand-in learner's score), "rival" (minus one rival's) or "filter" (filtered minus plain).
    subject, others
        Positions in the panel: whose score, minus the best of which.
    good_from, bad_below
    """

    kind: Literal["absolute", "relative", "complexity", "rival", "filter"]
    subject: int
    others: tuple[int, ...]
    good_from: float
    bad_below: float

    def value(self, survey: Survey) -> Floats:
        """NaN where the subject, or all the others, failed."""
        own = survey.scores[:, self.subject]
        return own - np.fmax.reduce(survey.scores[:, self.others], axis=1) if self.others else own

    def outcome(self, survey: Survey) -> Floats:
        """1 for good, -1 for bad, 0 for neither, and NaN without a value."""
        value = self.value(survey)
        return np.where(np.isnan(value), np.nan, 1.0 * self.holds("good", value) - self.holds("bad", value))

    def holds(self, verdict: Verdict, value: Floats) -> Mask:
        return (
            value >= self.good_from - _ROUNDING if verdict == "good" else value < self.bad_below - _ROUNDING
        )


def margin(value: Floats) -> float:
    """How far from the overall mean an interval's mean must lie."""
    return min(MARGIN, float(np.std(value)) / 2)


def questions(survey: Survey) -> list[Question]:
    """All that can be asked of this panel."""
    asked = []
    subject, rivals = survey.plan.subject, survey.plan.rivals
    scores = survey.scores[~np.isnan(survey.scores[:, subject]), subject]
    if len(scores):
        good_from = round(min(FLOOR, float(scores.mean()) + margin(scores)), 3)
        bad_below = min(good_from, round(float(scores.mean()) - margin(scores), 3))
        asked.append(Question("absolute", subject, (), good_from, bad_below))
    if rivals:
        asked.append(Question("relative", subject, tuple(rivals), -TIE, -TIE))
        asked.append(replace(asked[-1], kind="complexity"))
    beyond_tie = TIE + 2 * _ROUNDING
    for k, card in enumerate(survey.plan.panel):
        if k in rivals:
            asked.append(Question("rival", subject, (k,), beyond_tie, -TIE))
        elif card.filter:
            asked.append(Question("filter", k, (survey.plan.unfiltered(k),), beyond_tie, -TIE))
    return [question for question in asked if not np.isnan(question.value(survey)).all()]
