"""scikit-learn estimators."""

import pickle
import random
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import cloudpickle
import numpy as np

from wekagen import bridge
from wekagen.dataset import Dataset, Floats, Ints
from wekagen.digests import object_digest, source_digest, values_digest
from wekagen.errors import InputError
from wekagen.learners import _specs
from wekagen.learners._card import LearnerCard
from wekagen.learners._encoding import encode
from wekagen.learners._learner import UNCLASSIFIED, Answers, Learner

_HANDLES = ("NOMINAL_CLASS", "NUMERIC_ATTRIBUTES", "BINARY_ATTRIBUTES", "MISSING_VALUES")
_SEED = 1  # as Weka's classifiers have by default


@dataclass(frozen=True)
class EstimatorLearner(Learner):
    """`packed` is the untrained estimator. It passes between wekagen's own processes, and is never stored."""

    packed: bytes = field(repr=False)

    @staticmethod
    def accepts(given: object) -> bool:
        return given.strip().startswith(_specs.PREFIX) if isinstance(given, str) else hasattr(given, "fit")

    @staticmethod
    def prepare(given: Any) -> None:
        if isinstance(given, type):
            raise InputError(f"Pass an estimator, as in {given.__name__}(), and not its class.")
        if isinstance(given, str) and not (call := _specs.parse(given)).module.startswith("sklearn."):
            _specs.find_class(call)  # the user's own module: workers must be able to import it too

    @classmethod
    def resolve(cls, given: Any) -> Self:
        from sklearn.base import clone

        typed = isinstance(given, str)
        estimator = clone(_specs.build(given) if typed else given, safe=False)
        spec = given.strip() if typed else _specs.spell(estimator)
        if not hasattr(estimator, "predict") or _tags(estimator).estimator_type not in ("classifier", None):
            raise InputError(f"{spec} is not a classifier.")
        digest = object_digest(estimator)
        if not typed and "__main__" not in spec:
            with suppress(InputError):
                typed = object_digest(clone(_specs.build(spec), safe=False)) == digest
        card = LearnerCard(
            spec,
            options=_specs.spell(estimator),
            digest=values_digest(digest, source_digest("learners")),
            handles=_HANDLES,
            typeable=typed,
        )
        return cls(card, None, cloudpickle.dumps(estimator))

    @cached_property
    def _template(self) -> Any:
        return pickle.loads(self.packed)

    def answer(self, train: Dataset, test: Dataset) -> Answers:
        from sklearn.base import clone

        estimator = clone(self._template, safe=False)
        weights_name = _weights_name(estimator)
        answers = Answers(np.full(len(test), UNCLASSIFIED), np.zeros((len(test), len(test.classes))))
        kept = np.arange(len(test))
        if self.filter:
            train, test, kept = bridge.filter_fold(train, test, self.filter)
        if not weights_name and np.ptp(train.weights):
            train = _weighted_sample(train)
        sparse = _tags(estimator).input_tags.sparse
        X, X_test = encode(train, test, takes_missing=_takes_missing(estimator), takes_sparse=sparse)
        codes, targets = _targets(train, estimator)
        y = np.empty(len(train.classes), targets.dtype)
        y[codes] = targets
        weights = {weights_name: train.weights} if weights_name and (train.weights != 1).any() else {}
        random.seed(_SEED)
        np.random.seed(_SEED)  # noqa: NPY002  (an estimator without a random_state draws from it)
        estimator.fit(X, y[train.y], **weights)
        if len(kept):
            said = np.ravel(estimator.predict(X_test))
            answers.predicted[kept] = codes[_positions(said, targets, len(kept))]
            learnt = codes[_positions(np.asarray(getattr(estimator, "classes_", targets)), targets)]
            confidence = _confidence(estimator, X_test, answers.predicted[kept, None] == learnt)
            answers.confidence[np.ix_(kept, learnt)] = confidence
        return answers


def _weighted_sample(train: Dataset) -> Dataset:
    """As many rows, drawn by their weights, as Weka's meta-classifiers do for one that takes no weights."""
    chances = train.weights / train.weights.sum()
    return train.take(np.random.default_rng(_SEED).choice(len(train), len(train), p=chances))


def _tags(estimator: Any) -> Any:
    from sklearn.base import BaseEstimator
    from sklearn.utils import get_tags

    return get_tags(estimator if isinstance(estimator, BaseEstimator) else BaseEstimator())


def _settings(estimator: Any) -> dict[str, Any]:
    return dict(estimator.get_params()) if hasattr(estimator, "get_params") else {}


def _takes_missing(estimator: Any) -> bool:
    """A pipeline does if all its steps do, as far as an imputer."""
    if hasattr(estimator, "refit") and hasattr(estimator, "estimator"):  # a search over settings
        return _takes_missing(estimator.estimator)
    if not hasattr(estimator, "steps"):
        return bool(_tags(estimator).input_tags.allow_nan)
    for _, step in estimator.steps:
        if hasattr(step, "transform") and "Imputer" in _specs.spell(step):
            return True
        if step not in (None, "passthrough") and not _takes_missing(step):
            return False
    return True


def _weights_name(estimator: Any) -> str | None:
    """The keyword by which `fit` takes the rows' weights, if it does."""
    from sklearn.utils.validation import has_fit_parameter

    if not hasattr(estimator, "steps"):
        return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None
    if any(hasattr(step, "fit_resample") for _, step in estimator.steps):  # the rows change on the way
        return None
    name, last = estimator.steps[-1]
    inner = _weights_name(last)
    return inner and f"{name}__{inner}"


def _targets(train: Dataset, estimator: Any) -> tuple[Ints, np.ndarray]:
    """The codes of the classes in `train`, and the rising values that stand for them in ``y``.

    Those are 0, 1 and so on, which every estimator takes, unless a setting such as `class_weight` names
    labels.
    """
    present = np.flatnonzero(train.class_counts)
    labels = np.array([train.classes[code] for code in present])
    if all(re.fullmatch(r"0|-?[1-9]\d{0,17}", label) for label in labels):
        labels = labels.astype(np.int64)
    order = np.argsort(labels)
    named = False
    for path, value in _settings(estimator).items():
        name = path.rpartition("__")[2]
        named |= name in ("class_weight", "sampling_strategy") and isinstance(value, dict)
        named |= name in ("constant", "pos_label") and value is not None
    return present[order], labels[order] if named else np.arange(len(present))


def _positions(values: np.ndarray, targets: np.ndarray, count: int | None = None) -> Ints:
    if not np.isin(values, targets).all() or count not in (None, len(values)):
        raise InputError("The estimator must predict one of the classes that it was given for each row.")
    return np.searchsorted(targets, values)


def _confidence(estimator: Any, X: Any, predicted: np.ndarray) -> Floats:
    """Probabilities; or margins squeezed between 0 and 1, which rank the rows as well; or the prediction."""
    if hasattr(estimator, "predict_proba"):
        return np.nan_to_num(estimator.predict_proba(X))
    pairwise = getattr(estimator, "decision_function_shape", None) == "ovo" and predicted.shape[1] > 2
    if not hasattr(estimator, "decision_function") or pairwise or predicted.shape[1] < 2:
        return predicted.astype(np.float64)
    margins = np.asarray(estimator.decision_function(X), np.float64)
    if margins.ndim == 1:
        margins = np.column_stack([-margins, margins])
    return 0.5 + np.arctan(margins) / np.pi
