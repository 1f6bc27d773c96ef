"""From what a user names to a `Learner`."""

from typing import Any, NamedTuple

from wekagen.errors import InputError
from wekagen.learners._estimator import EstimatorLearner
from wekagen.learners._learner import Learner
from wekagen.learners._weka import WekaLearner

# The first that accepts what was named takes it.
KINDS: list[type[Learner]] = [EstimatorLearner, WekaLearner]


class LearnerRequest(NamedTuple):
    """A learner as the user named it: a SPEC or an estimator, and perhaps the SPEC of a filter."""

    classifier: Any
    filter: str | None = None


def prepare(request: LearnerRequest) -> type[Learner]:
    """The kind of learner that is asked for. Call it in the user's process, before workers start."""
    for kind in KINDS:
        if kind.accepts(request.classifier):
            kind.prepare(request.classifier)
            return kind
    raise InputError(
        "A classifier is one string, as typed in Weka, or a scikit-learn estimator, "
        f"not {type(request.classifier).__name__} {request.classifier!r:.60}."
    )
