"""All that is concluded from a `competence` study's survey. Each part is worked out on first use."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
lazy from scipy.stats import rankdata
lazy from sklearn.ensemble import ExtraTreesRegressor

from wekagen.dataset import Floats
from wekagen.domains._check import Held, check_verdicts, left_out_verdicts
from wekagen.domains._footprint import Axis, separation
from wekagen.domains._predict import Forecast, Predictor
from wekagen.domains._questions import Question, questions
from wekagen.domains._record import Errors, check_forecast
from wekagen.domains._rules import Rule, extract_rules, rule_measures, verdicts
from wekagen.domains._space import Space
from wekagen.domains._wins import WinCount, count_wins
from wekagen.errors import unknown
from wekagen.study import Survey

_CANDIDATES = 10  # for a map's axes; a measure that is mostly one value comes last


@dataclass(frozen=True)
class Domain:
    """A question, and the rules that the map's data sets give for it."""

    question: Question
    mapped: Survey

    @property
    def predicts_only(self) -> bool:
        """Whether its main rules may rest on stand-in learners."""
        return self.question.kind == "relative"

    @cached_property
    def main(self) -> list[Rule]:
        return extract_rules(self.mapped, self.question, main=True, stand_ins=self.predicts_only)

    @cached_property
    def intervals(self) -> list[Rule]:
        return extract_rules(self.mapped, self.question, main=False, stand_ins=self.predicts_only)

    @cached_property
    def by_stand_ins(self) -> list[Rule]:
        """For one rival or one filter, the further rules that stand-in learners give.

        They make no verdict.
        """
        if self.question.kind not in ("rival", "filter"):
            return []
        found = extract_rules(self.mapped, self.question, main=True, stand_ins=True)
        return [replace(rule, main=False) for rule in found if rule.stand_in]

    @property
    def stand_in_rules(self) -> list[Rule]:
        """Those that serve prediction and not explanation."""
        return self.main if self.predicts_only else self.by_stand_ins

    @property
    def rules(self) -> list[Rule]:
        return self.main + self.intervals + self.by_stand_ins

    def check(self, survey: Survey) -> list[Held]:
        """The frozen rules on any data sets."""
        return check_verdicts(verdicts(self.main, survey.measures, survey.values), survey, self.question)

    def check_left_out(self, kinds: np.ndarray) -> list[Held]:
        """Rules made without one family or method at a time, on the one left out.

        `kinds` gives each set's.
        """
        if len(set(kinds)) < 2:
            return []
        given = left_out_verdicts(self.mapped, self.question, kinds, stand_ins=self.predicts_only)
        return check_verdicts(given, self.mapped, self.question)

    @cached_property
    def importance(self) -> list[tuple[str, float, float]]:
        """Each measure, its importance in extra trees and its Spearman correlation; the weightiest first."""
        value = self.question.value(self.mapped)
        names = rule_measures(self.mapped)
        ranks = _ranks(np.column_stack([*map(self.mapped.column, names), value])[~np.isnan(value)])
        trees = ExtraTreesRegressor(100, min_samples_leaf=3, max_features=0.3, random_state=0)
        weights = trees.fit(ranks[:, :-1], value[~np.isnan(value)]).feature_importances_
        rows = zip(names, weights.tolist(), (ranks[:, -1] @ ranks[:, :-1]).tolist(), strict=True)
        return sorted(rows, key=lambda row: -row[1])

    @cached_property
    def axes(self) -> tuple[str, str]:
        """The two of the weightiest measures whose grid best tells good from bad."""
        survey = self.mapped
        names = [name for name, _, _ in self.importance]
        names.sort(
            key=lambda name: np.unique(survey.column(name), return_counts=True)[1].max() > len(survey) / 5
        )
        drawn = dict(zip(survey.measures, Space(survey).axes(survey.values).T, strict=True))
        axes = [Axis.of(name, name, drawn[name], survey.on_map) for name in names[:_CANDIDATES]]
        outcome = self.question.outcome(survey)
        x, y = max(combinations(axes, 2), key=lambda pair: separation(outcome, *pair))
        return x.name, y.name


def _ranks(columns: Floats) -> Floats:
    """Centred ranks of unit length, so that a dot product is Spearman's correlation. Undefined is central."""
    ranks = np.ma.masked_invalid(rankdata(columns, axis=0, nan_policy="omit"))
    centred = (ranks - ranks.mean(axis=0)).filled(0)
    return centred / np.linalg.norm(centred, axis=0).clip(1e-12)


class Analysis:
    """Rules and the model see the map's data sets only. The real ones serve to check them."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.on_map = survey.on_map
        self.mapped, self.real = survey.take(self.on_map), survey.take(~self.on_map)

    @cached_property
    def domains(self) -> list[Domain]:
        return [Domain(q, self.mapped) for q in questions(self.mapped)]

    @property
    def explaining(self) -> list[Domain]:
        """The questions whose rules are on complexity measures alone."""
        return [domain for domain in self.domains if not domain.predicts_only]

    @property
    def drawn(self) -> list[Domain]:
        """The questions that have a map of their own."""
        return [domain for domain in self.domains if domain.question.kind != "complexity"]

    @property
    def win_counts(self) -> list[WinCount]:
        return count_wins(self.mapped, "map") + count_wins(self.real, "real")

    def domain(self, kind: str) -> Domain | None:
        return next((domain for domain in self.domains if domain.question.kind == kind), None)

    @cached_property
    def space(self) -> Space:
        return Space(self.mapped)

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(self.mapped)

    @cached_property
    def forecast(self) -> Forecast:
        """For the real data sets, as `recommend` would give it."""
        return self.predictor.forecast(self.real.clues)

    @cached_property
    def records(self) -> dict[str, Errors]:
        """How the forecast and the baselines did on the real data sets."""
        return check_forecast(self.forecast, self.real, self.mapped) if len(self.real) else {}

    @cached_property
    def axes(self) -> dict[str, Axis]:
        """What a map can be drawn on, for every data set: each measure, and the projection."""
        space, axes = self.space, {}
        for card, values in zip(self.survey.plan.measures, space.axes(self.survey.values).T, strict=True):
            title = f"{'log10 ' if card.logarithmic else ''}{card.name}: {card.meaning}"
            axes[card.name] = Axis.of(card.name, title, values, self.on_map)
        for name, values in zip(("PC1", "PC2"), space.project(self.survey.values).T, strict=True):
            axes[name] = Axis.of(name, f"{name}: principal component of the measures", values, self.on_map)
        return axes

    def axis(self, name: str) -> Axis:
        for axis in self.axes.values():
            if axis.name.lower() == name.strip().lower():
                return axis
        raise unknown("axis", name, self.axes)
