"""`Run`: one cross-validation, as a worker carries it out."""

import logging
import sys
import time
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, partial
from logging.handlers import BufferingHandler
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wekagen import bridge
from wekagen.dataset import Dataset
from wekagen.digests import values_digest
from wekagen.learners import Learner
from wekagen.study._predictions import TRAINING, Predictions

if TYPE_CHECKING:  # a data class would load even a lazy import that a field names
    from wekagen.generators.treatments import Treatment

# Raise it when a change to this file, to bridge/_training.py or to Training.java changes any prediction.
_VERSION = 2

log = logging.getLogger("wekagen")


class Done(NamedTuple):
    """The predictions of some folds, the time spent training and testing, and any first warning."""

    predictions: Predictions
    seconds: float
    warning: str | None = None


@dataclass(frozen=True)
class Treating:
    """A treatment at one level, with a digest of its code."""

    treatment: Treatment
    level: float
    code: str


@dataclass(frozen=True)
class Run:
    """All that decides a result, besides the data.

    Treated and untouched runs of one seed share their folds.
    """

    learner: Learner
    folds: int
    seed: int
    treating: Treating | None = None
    training_rows: int = 0

    def key(self, data_digest: str) -> str:
        treating = self.treating and (self.treating.treatment.name, self.treating.level, self.treating.code)
        protocol = self.folds, self.seed, self.training_rows
        return values_digest("run", _VERSION, data_digest, treating, self.learner.card.digest, protocol)

    def carry_out(self, data: Dataset, only: Container[int]) -> Done:
        """Train and test on `only` some of the folds.

        Nobody reads a worker's log, so a warning is passed on.
        """
        heard = BufferingHandler(sys.maxsize)
        heard.setLevel(logging.WARNING)
        log.addHandler(heard)
        try:
            done = self._folds(data, only)
        finally:
            log.removeHandler(heard)
        return done._replace(warning=heard.buffer[0].getMessage() if heard.buffer else None)

    def _folds(self, data: Dataset, only: Container[int]) -> Done:
        """Each fold draws its treatment anew."""
        parts, seconds = [], 0.0
        untreated = cache(partial(self.learner.answer_within, data))
        for number, fold in enumerate(bridge.each_fold(data, self.folds, self.seed)):
            if number not in only:
                continue
            seen = fold.train[: self.training_rows if number == 0 else 0]  # shuffled, so a fair sample
            asked = np.concatenate([fold.test, seen])
            if self.treating:
                treatment = self.treating.treatment
                draw = treatment.draw(data, self.treating.level, self.seed, number, int(data.digest[:8], 16))
                answer = partial(self.learner.answer, *treatment.fold(data, fold.train, asked, draw))
            else:
                answer = partial(untreated(), bridge.Fold(fold.train, asked))
            began = time.perf_counter()
            predicted, confidence = answer()
            seconds += time.perf_counter() - began
            folds = np.repeat([number, TRAINING], [len(fold.test), len(seen)])
            parts.append(Predictions(asked, folds, data.y[asked], predicted, data.weights[asked], confidence))
        return Done(Predictions.join(parts), seconds)
