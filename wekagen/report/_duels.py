"""The classifier under study against each other scheme, data set by data set."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wekagen.domains import Analysis, corrected_t_test
from wekagen.study import Tables


@dataclass(frozen=True)
class Duel:
    """Counts of data sets by the corrected t-test, and the mean difference in score."""

    data: Literal["map", "real"]
    against: str
    wins: int
    ties: int
    losses: int
    difference: float | None


def duels(analysis: Analysis) -> list[Duel]:
    return _duels(analysis.mapped, "map") + _duels(analysis.real, "real")


def _duels(tables: Tables, data: Literal["map", "real"]) -> list[Duel]:
    found = []
    for k in range(1, len(tables.schemes)) if len(tables) else ():
        outcome = corrected_t_test(tables.by_fold[:, 0], tables.by_fold[:, k])
        wins, ties, losses = (int(np.sum(outcome == code)) for code in (1, 0, -1))
        leads = tables.scores[:, 0] - tables.scores[:, k]
        difference = None if np.isnan(leads).all() else float(np.nanmean(leads))
        found.append(Duel(data, tables.labels[k], wins, ties, losses, difference))
    return found
