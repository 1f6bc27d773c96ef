"""Weka classifiers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wekagen import bridge
from wekagen.dataset import Dataset, Floats
from wekagen.learners._card import LearnerCard
from wekagen.learners._learner import UNCLASSIFIED, Answers, Learner


@dataclass(frozen=True)
class WekaLearner(Learner):
    scheme: bridge.Scheme

    @staticmethod
    def accepts(given: object) -> bool:
        return isinstance(given, str)

    @classmethod
    def resolve(cls, given: Any) -> Self:
        scheme = bridge.resolve_scheme("classifier", given)
        card = LearnerCard(
            scheme.spec,
            options=scheme.options,
            digest=scheme.digest,
            handles=scheme.handles,
            has_own_code=scheme.has_own_code,
        )
        return cls(card, None, scheme)

    def answer(self, train: Dataset, test: Dataset) -> Answers:
        return _answers(bridge.classify(train, test, self.scheme, self.filter))

    def answer_within(self, data: Dataset) -> Callable[[bridge.Fold], Answers]:
        classify = bridge.classify_within(data, self.scheme, self.filter)
        return lambda fold: _answers(classify(fold))


def _answers(chances: Floats) -> Answers:
    return Answers(np.where(chances.max(axis=1) > 0, chances.argmax(axis=1), UNCLASSIFIED), chances)
