"""Rules that say where a classifier is good or bad, and how they fare on other data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from wekagen.dataset import Floats
from wekagen.domains._intervals import find_intervals
from wekagen.domains._questions import VERDICTS, Mask, Question, Verdict, margin
from wekagen.domains._statistics import wilson
from wekagen.study import Survey

MIN_SUPPORT = 0.15
MIN_MEMBERS = 5
MIN_PURITY = 0.5
MAX_MAIN = 3

# How unlikely under shuffled scores the record of a rule of one, or two, measures must be. Many are tried.
_LUCK = {1: 1e-5, 2: 2e-7}
# A main rule must be pure enough to close this share of the gap between the base rate and certainty.
_AMBITION = 0.35
# The share of all data sets that a main rule must gain, and what a second measure must add to that.
_WORTH = 0.01
_MEMORISES = 0.99


@dataclass(frozen=True)
class Condition:
    """``low <= measure <= high``. It never reaches past the map, where nothing is known."""

    measure: str
    low: float
    high: float


@dataclass(frozen=True)
class Rule:
    """Where all `conditions` hold, expect `verdict`.

    Attributes
    ----------
    count, support
        How many of the map's data sets meet the conditions, and their share of all.
    purity, purity_low, purity_high
        The share of those that deserve the verdict, with its 95% Wilson interval.
    mean, training
        Their mean of the question's quantity, and the subject's mean score on training rows.
    main
        Whether it is one of the few rules that together give the verdicts.
    circular
        The classifiers of the question that one of its measures is itself a score of.
    stand_in
        Whether it rests on the scores of quick stand-in learners. Then it predicts, but explains little.
    panel_means
        Every learner's mean score on those data sets.
    driven_by
        A family or generator without which the rule would keep under half its lead over the base rate.
    """

    verdict: Verdict
    conditions: tuple[Condition, ...]
    count: int
    support: float
    purity: float
    purity_low: float
    purity_high: float
    mean: float
    training: float | None
    main: bool
    circular: tuple[str, ...]
    driven_by: str | None
    stand_in: bool
    panel_means: tuple[float | None, ...]


def meet(conditions: Sequence[Condition], measures: list[str], values: Floats) -> Mask:
    """Which rows of `values` meet all the conditions. An undefined measure meets none."""
    columns = [values[:, measures.index(condition.measure)] for condition in conditions]
    return np.all([(c.low <= v) & (v <= c.high) for c, v in zip(conditions, columns, strict=True)], axis=0)


def verdicts(rules: Sequence[Rule], measures: list[str], values: Floats) -> np.ndarray:
    """Each row's verdict by main `rules`: good, bad, or unknown where they are silent or disagree."""
    good, bad = (covered(rules, verdict, measures, values) for verdict in VERDICTS)
    return np.select([good & ~bad, bad & ~good], VERDICTS, "unknown")


def covered(rules: Sequence[Rule], verdict: Verdict, measures: list[str], values: Floats) -> Mask:
    masks = [meet(rule.conditions, measures, values) for rule in rules if rule.verdict == verdict]
    return np.any([np.zeros(len(values), bool), *masks], axis=0)


def rule_measures(survey: Survey, *, stand_ins: bool = False) -> list[str]:
    """Rules speak of what can be measured on any data.

    Contrasts between `stand_ins` say more about who wins.
    """
    roles = ("complexity", "fact", "contrast") if stand_ins else ("complexity", "fact")
    return [card.name for card in survey.plan.measures if card.role in roles]


def extract_rules(survey: Survey, question: Question, *, main: bool, stand_ins: bool) -> list[Rule]:
    """The main rules, of one or two measures; or else every interval rule."""
    survey = survey.take(~np.isnan(question.value(survey)))
    if len(survey) < 2 * MIN_MEMBERS:
        return []
    with threadpool_limits(1):  # the matrices are small
        searches = (_Search(survey, question, verdict, stand_ins=stand_ins) for verdict in VERDICTS)
        return [rule for search in searches for rule in search.rules(main)]


class _Search:
    """The rules of one verdict."""

    def __init__(self, survey: Survey, question: Question, verdict: Verdict, *, stand_ins: bool) -> None:
        self.survey, self.question, self.verdict = survey, question, verdict
        self.value = question.value(survey)
        self.deserved = question.holds(verdict, self.value)
        self.base = float(self.deserved.mean())
        self.measures = rule_measures(survey, stand_ins=stand_ins)
        self.log_factorial = np.log(np.arange(len(survey) + 1).clip(1)).cumsum()
        self.groups = [survey.families, survey.methods]

    def rules(self, main: bool) -> list[Rule]:
        if not 0 < self.base < 1:
            return []
        if main:
            return [self._rule(conditions, main) for conditions in self._main()]
        found = [
            part for part in self._intervals() if self._admits(*self._tally(self._members([part])), size=1)
        ]
        return sorted((self._rule((part,), main) for part in found), key=lambda rule: -rule.purity_low)

    def _members(self, conditions: Sequence[Condition]) -> Mask:
        return meet(conditions, self.survey.measures, self.survey.values)

    def _tally(self, members: Mask) -> tuple[int, int]:
        return int(self.deserved[members].sum()), int(members.sum())

    def _admits(self, hits: ArrayLike, count: ArrayLike, *, size: int) -> Mask:
        """Whether rules have enough support and purity, and a record that luck does not explain."""
        hits, count = np.asarray(hits, np.int32), np.asarray(count, np.int32)
        total, deserving = len(self.survey), int(self.deserved.sum())

        def ways(n: Any, k: Any) -> Floats:
            return np.asarray(self.log_factorial[n] - self.log_factorial[k] - self.log_factorial[n - k])

        admitted = np.array(count >= max(MIN_MEMBERS, MIN_SUPPORT * total))
        admitted &= hits >= max(MIN_PURITY, self.base) * count
        hits, count = hits[admitted], count[admitted]
        luck = ways(deserving, hits) + ways(total - deserving, count - hits) - ways(total, count)
        admitted[admitted] = luck < np.log(_LUCK[size])  # the hypergeometric probability
        return admitted

    def _intervals(self) -> Iterator[Condition]:
        sign = 1 if self.verdict == "good" else -1
        gain = sign * (self.value - self.value.mean()) - margin(self.value)
        elements, guards = self.deserved, [self.deserved - MIN_PURITY]
        training = self.survey.training[:, self.question.subject]
        if self.question.kind == "absolute" and training.mean() < _MEMORISES:
            gap = training - self.value  # good needs little overfitting, and bad needs much
            guards.append(sign * (gap.mean() - gap))
            elements = elements & (guards[-1] >= -1e-9)
        for name in self.measures:
            for low, high in find_intervals(self.survey.column(name), gain, elements, guards):
                yield Condition(name, low, high)

    def _main(self) -> Iterator[tuple[Condition, ...]]:
        """Greedy covering: each rule adds the most data sets that deserve the verdict, and few others."""
        halves = [half for name in self.measures for half in self._halves(name, 10)]
        if not halves:
            return
        members = np.array([self._members([half]) for half in halves], np.float32)  # its sums are exact

        def tally(rows: Mask) -> tuple[np.ndarray, np.ndarray]:
            """The hits and the members among `rows`, for every pair of halves."""
            right, wrong = members[:, rows & self.deserved], members[:, rows & ~self.deserved]
            hits = right @ right.T
            return hits, hits + wrong @ wrong.T

        left = np.ones(len(self.survey), bool)
        hits, count = tally(left)
        admitted = np.triu(self._admits(hits, count, size=2))
        np.fill_diagonal(admitted, self._admits(hits.diagonal(), count.diagonal(), size=1))
        pairs = np.nonzero(admitted)
        price = _WORTH * len(self.survey)
        wanted = max(MIN_PURITY, self.base + _AMBITION * (1 - self.base))
        for _ in range(MAX_MAIN if admitted.any() else 0):
            worth = hits[pairs] - wanted * count[pairs] - price * (pairs[0] != pairs[1])
            if worth.max() < 2 * price:
                return
            chosen = list(dict.fromkeys(halves[index[worth.argmax()]] for index in pairs))
            for i in range(len(chosen)):
                chosen[i] = self._refine(
                    chosen[i], chosen[:i] + chosen[i + 1 :], left * (self.deserved - wanted)
                )
            left &= ~self._members(chosen)
            hits, count = tally(left)
            first, last = chosen[0], chosen[-1]
            if first.measure == last.measure:
                chosen = [Condition(first.measure, max(first.low, last.low), min(first.high, last.high))]
            yield tuple(chosen)

    def _refine(self, half: Condition, others: list[Condition], gains: Floats) -> Condition:
        """Move a cut from its decile to the percentile that gains the most, the rule's other half held."""
        upper = half.high == np.nanmax(self.survey.column(half.measure))
        near = [half, *(h for h in self._halves(half.measure, 100) if (h.high == half.high) == upper)]
        members = np.array([self._members([candidate, *others]) for candidate in near])
        admitted = self._admits(
            (members & self.deserved).sum(axis=1), members.sum(axis=1), size=1 + len(others)
        )
        return near[int(np.where(admitted, (members @ gains).round(9), -np.inf).argmax())]

    def _halves(self, name: str, parts: int) -> Iterator[Condition]:
        """A measure's range, cut at each quantile, rounded to two digits."""
        column = self.survey.column(name)
        if len(known := column[~np.isnan(column)]):
            cuts = np.quantile(known, np.arange(1, parts) / parts, method="closest_observation")
            low, high = float(known.min()), float(known.max())
            for cut in dict.fromkeys(float(f"{cut:.2g}") for cut in cuts):
                if low <= cut < high:
                    yield Condition(name, low, cut)
                if low < cut <= high:
                    yield Condition(name, cut, high)

    def _rule(self, conditions: tuple[Condition, ...], main: bool) -> Rule:
        members = self._members(conditions)
        hits, count = self._tally(members)
        low, high = wilson(hits, count)
        training = float(self.survey.training[members, self.question.subject].mean())
        return Rule(
            self.verdict,
            conditions,
            count,
            count / len(members),
            hits / count,
            float(low),
            float(high),
            float(self.value[members].mean()),
            None if np.isnan(training) else training,
            main,
            self._circular(conditions),
            self._driver(members, hits / count),
            any(self.survey.card(part.measure).role == "contrast" for part in conditions),
            tuple(np.ma.masked_invalid(self.survey.scores[members]).mean(axis=0).tolist()),
        )

    def _circular(self, conditions: Sequence[Condition]) -> tuple[str, ...]:
        kinds = {kind for part in conditions for kind in self.survey.card(part.measure).score_of}
        involved = (self.question.subject, *self.question.others)
        return tuple(self.survey.labels[k] for k in involved if kinds & self.survey.plan.panel[k].resembles)

    def _driver(self, members: Mask, purity: float) -> str | None:
        for groups in self.groups:
            [(group, _)] = Counter(groups[members & self.deserved]).most_common(1)
            rest = groups != group
            if rest.sum() < 4 * MIN_MEMBERS:  # too little else to compare with
                continue
            hits, count = self._tally(members & rest)
            if count < MIN_MEMBERS or hits / count - self.deserved[rest].mean() < (purity - self.base) / 2:
                return str(group)
        return None
