"""The subject against each other learner, data set by data set."""

from dataclasses import dataclass

import numpy as np

from wekagen.domains._statistics import corrected_t_test
from wekagen.study import Survey


@dataclass(frozen=True)
class WinCount:
    """Counts of data sets by the corrected t-test, and the mean difference in score."""

    data: str
    against: str
    wins: int
    ties: int
    losses: int
    difference: float | None


def count_wins(survey: Survey, data: str) -> list[WinCount]:
    subject, counts = survey.plan.subject, []
    for k, label in enumerate(survey.labels):
        if k != subject and len(survey):
            outcome = corrected_t_test(survey.by_fold[:, subject], survey.by_fold[:, k])
            wins, ties, losses = (int(np.sum(outcome == code)) for code in (1, 0, -1))
            leads = survey.scores[:, subject] - survey.scores[:, k]
            difference = None if np.isnan(leads).all() else float(np.nanmean(leads))
            counts.append(WinCount(data, label, wins, ties, losses, difference))
    return counts
