"""`LearnerCard`: what is known about a learner without its code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

# The kinds of `Measure.score_of`, and the classes that are of each kind.
_CLASSES = {
    "tree": "J48|REPTree|RandomTree|SimpleCart|DecisionTreeClassifier",
    "forest": "RandomForest|RandomForestClassifier|ExtraTreesClassifier",
    "stump": "DecisionStump|OneR",
    "linear": "SMO|Logistic|SimpleLogistic|SGD|LinearSVC|LogisticRegression|SGDClassifier|RidgeClassifier",
    "neighbour": "IBk|IB1|KStar|KNeighborsClassifier",
    "bayes": "NaiveBayes|GaussianNB",
}


@dataclass(frozen=True)
class LearnerCard:
    """A classifier, perhaps behind a filter that learns from the training rows only.

    Attributes
    ----------
    classifier, filter
        The full class name and the options given.
    options, filter_options
        The same with every default spelled out.
    digest
        A hash of all that decides its predictions: its settings and its code.
    handles
        What data it takes, as the names of Weka capabilities such as ``NOMINAL_CLASS``.
    typeable
        Whether `classifier` makes the same learner when it is given as a SPEC.
    has_own_code
        Whether any of its code is the user's, and not Weka's or an installed library's.
    ranks
        Whether it gives confidences, as AUC needs.
    """

    classifier: str
    filter: str | None = None
    options: str = ""
    filter_options: str | None = None
    digest: str = ""
    handles: tuple[str, ...] = ()
    typeable: bool = True
    has_own_code: bool = False
    ranks: bool = True

    @property
    def key(self) -> str:
        return f"{self.classifier} + {self.filter}" if self.filter else self.classifier

    @property
    def resembles(self) -> set[str]:
        """The kinds of quick learner that it is, or that it wraps."""
        line = f"{self.classifier} {self.options}"
        return {kind for kind, names in _CLASSES.items() if re.search(rf"\b({names})\b", line)}


def short_name(spec: str) -> str:
    """`spec` without the names of packages and modules."""
    spec = re.sub(r"\bweka\.([a-z]\w*\.)+(?=[A-Z])", "", spec)
    return re.sub(r"^python:(\w+\.)*(\w+)(\(\))?", r"\2", spec)


def labels_of(cards: Sequence[LearnerCard]) -> list[str]:
    """The learners as people call them. No two are the same."""
    short = [short_name(card.key) for card in cards]
    return [card.key if short.count(name) > 1 else name for card, name in zip(cards, short, strict=True)]
