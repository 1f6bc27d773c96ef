"""`Scoreboard`: every learner on every data set of a `compare` study, and the tests between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from wekagen.dataset import Floats
from wekagen.domains._statistics import ALPHA, Paired, Ranking, over_datasets, over_folds, rank_classifiers
from wekagen.study import FoldEstimates, Results, is_pooled

Mark = Literal["better", "worse", "tie"]


def mark_of(test: Paired) -> Mark:
    if test.p >= ALPHA:
        return "tie"
    return "better" if test.mean > 0 else "worse"


@dataclass(frozen=True)
class Match:
    """One learner against another, from the side of the first.

    Attributes
    ----------
    learner, rival
        Positions in the panel.
    tests
        The corrected t-test on each data set where both have a score, by the position of its original.
    """

    learner: int
    rival: int
    tests: dict[int, Paired]

    def count(self, mark: Mark) -> int:
        return sum(mark_of(test) == mark for test in self.tests.values())

    @property
    def overall(self) -> Paired:
        """The test on the only data set, or else the paired t-test over them. There must be one."""
        tests = list(self.tests.values())
        if len(tests) == 1:
            return tests[0]
        return over_datasets(np.array([test.mean for test in tests]), len(tests))


class Scoreboard:
    """The plan's metric over the folds of all repeats.

    Attributes
    ----------
    results, estimates, plan, entries, protocol
    means, deviations : ndarray of shape (data sets, learners)
        NaN where a learner has no score.
    pooled
        For each data set, whether some folds lack a class that the metric needs.
    originals, distinct
        For each data set, the position of the first with the same content; and those positions once each.
        A copy is no further evidence.
    scored
        The positions of the learners that have a score on any data set.
    """

    def __init__(self, results: Results, estimates: FoldEstimates) -> None:
        self.results, self.estimates, self.plan = results, estimates, results.plan
        self.entries, self.protocol = results.main.entries, results.main.protocol
        table = estimates.by_metric[self.plan.metric]
        self._folds = table.reshape(*table.shape[:2], -1)
        known = np.ma.masked_invalid(self._folds)
        self.means: Floats = known.mean(axis=2).filled(np.nan)
        self.deviations: Floats = known.std(axis=2, ddof=1).filled(np.nan)
        self.pooled = [is_pooled(entry, self.protocol.folds, self.plan.metric) for entry in self.entries]
        first: dict[str, int] = {}
        self.originals = [first.setdefault(entry.digest, i) for i, entry in enumerate(self.entries)]
        self.distinct = list(first.values())
        self.scored: list[int] = np.flatnonzero(~np.isnan(self.means).all(axis=0)).tolist()

    def match(self, learner: int, rival: int) -> Match:
        tests = {}
        for i in self.distinct:
            differences = self._folds[i, learner] - self._folds[i, rival]
            known = differences[~np.isnan(differences)]
            if len(known) > self.protocol.repeats:
                tests[i] = over_folds(known, self.protocol.folds)
            elif len(known):  # one fold in each repeat, as for a class of one row: too little for a test
                tests[i] = over_folds(known.mean(keepdims=True), self.protocol.folds)
        return Match(learner, rival, tests)

    @cached_property
    def against_first(self) -> list[Match]:
        """One for each learner, the first itself included."""
        return [self.match(k, self.plan.subject) for k in range(len(self.plan.panel))]

    @cached_property
    def gains(self) -> dict[int, Match]:
        """Each filtered learner against the same classifier without a filter."""
        filtered = [k for k, card in enumerate(self.plan.panel) if card.filter]
        return {k: self.match(k, self.plan.unfiltered(k)) for k in filtered}

    @cached_property
    def matches(self) -> list[Match]:
        """All against all."""
        return [self.match(a, b) for a in self.scored for b in self.scored if a != b]

    @cached_property
    def ranking(self) -> Ranking | None:
        """Of the `scored` learners, in that order."""
        return rank_classifiers(self.means[self.distinct][:, self.scored])

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each data set and learner, as `compare` gives them."""
        failures = {(one.entry, one.learner): one for _, one in self.results.failures()}
        for i, entry in enumerate(self.entries):
            for k, card in enumerate(self.plan.panel):
                row: dict[str, Any] = {"file": entry.name, "class": entry.class_name}
                row |= {"classifier": card.classifier, "filter": card.filter, "metric": self.plan.metric}
                row |= {"mean": _finite(self.means[i, k]), "sd": _finite(self.deviations[i, k])}
                row |= _test_cells(self.against_first[k].tests.get(self.originals[i]), "difference", "")
                row |= _test_cells(
                    self.gains[k].tests.get(self.originals[i]) if card.filter else None, "gain", "gain_"
                )
                row |= {"pooled": self.pooled[i], "positive": entry.positive(self.plan.positive)}
                failure = failures.get((i, k))
                yield row | {
                    "status": failure.status if failure else "ok",
                    "cause": failure and failure.cause,
                }

    def win_rows(self) -> Iterator[dict[str, Any]]:
        """One for each learner and rival."""
        for match in self.matches:
            card, rival = self.plan.panel[match.learner], self.plan.panel[match.rival]
            row: dict[str, Any] = {"classifier": card.classifier, "filter": card.filter}
            row |= {"rival": rival.classifier, "rival_filter": rival.filter}
            yield row | {
                "wins": match.count("better"),
                "ties": match.count("tie"),
                "losses": match.count("worse"),
            }

    def rank_rows(self) -> Iterator[dict[str, Any]]:
        """One for each ranked learner."""
        if self.ranking:
            for k, rank in zip(self.scored, self.ranking.ranks, strict=True):
                card = self.plan.panel[k]
                row = {"classifier": card.classifier, "filter": card.filter}
                yield row | {"rank": rank, "datasets": self.ranking.count}


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _test_cells(test: Paired | None, name: str, prefix: str) -> dict[str, Any]:
    keys = [name, *(prefix + key for key in ("low", "high", "p", "mark"))]
    if test is None:
        return dict.fromkeys(keys)
    values = [test.mean, _finite(test.low), _finite(test.high), test.p, mark_of(test)]
    return dict(zip(keys, values, strict=True))
