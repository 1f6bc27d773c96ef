"""The protocol of a learner."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from wekagen import bridge
from wekagen.dataset import Dataset, Floats, Ints
from wekagen.digests import values_digest
from wekagen.learners._card import LearnerCard

UNCLASSIFIED = -1


class Answers(NamedTuple):
    """For each test row, a class code or `UNCLASSIFIED`, and a confidence in each class or NaN."""

    predicted: Ints
    confidence: Floats


@dataclass(frozen=True)
class Learner(ABC):
    """A checked classifier that can be sent to a worker.

    `resolve` and `answer` run there, so that the card describes the code that makes the predictions.
    """

    card: LearnerCard
    filter: bridge.Scheme | None

    @staticmethod
    @abstractmethod
    def accepts(given: object) -> bool:
        """Whether what the user named is a learner of this kind."""

    @staticmethod
    def prepare(given: Any) -> None:
        """Do in the user's own process what workers depend on, before any starts. By default, nothing."""
        return

    @classmethod
    @abstractmethod
    def resolve(cls, given: Any) -> Self:
        """The learner, without a filter. Raises `InputError` if there is no such learner."""

    @abstractmethod
    def answer(self, train: Dataset, test: Dataset) -> Answers:
        """Learn from `train`, behind any `filter`, and classify `test` without seeing its labels."""

    def answer_within(self, data: Dataset) -> Callable[[bridge.Fold], Answers]:
        """`answer` for any fold of `data`. A kind of learner may prepare the data once for all of them."""
        return lambda fold: self.answer(data.take(fold.train), data.take(fold.test))

    def behind(self, spec: str) -> Self:
        """The same learner behind a Weka filter."""
        scheme = bridge.resolve_scheme("filter", spec)
        card = replace(
            self.card,
            filter=scheme.spec,
            filter_options=scheme.options,
            digest=values_digest(self.card.digest, scheme.digest),
            handles=scheme.handles,
        )
        return replace(self, card=card, filter=scheme)
