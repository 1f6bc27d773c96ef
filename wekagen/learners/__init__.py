"""Weka classifiers and scikit-learn estimators behind one protocol, each with an optional Weka filter.

A kind of learner is a subclass of `Learner`, listed in `_kinds.KINDS`. Its `LearnerCard` is the part that a
study stores.
"""

from wekagen.learners._card import LearnerCard, labels_of, short_name
from wekagen.learners._kinds import LearnerRequest, prepare
from wekagen.learners._learner import Answers, Learner

__all__ = [
    "Answers",
    "Learner",
    "LearnerCard",
    "LearnerRequest",
    "labels_of",
    "prepare",
    "short_name",
]
