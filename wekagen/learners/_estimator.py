"""scikit-learn estimators."""

import logging
import pickle
import random
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
lazy from sklearn.base import BaseEstimator, clone
lazy from sklearn.utils import get_tags
lazy from sklearn.utils.validation import has_fit_parameter

from wekagen import bridge
from wekagen.dataset import Dataset, Floats, Ints
from wekagen.digests import describe_object, source_digest, values_digest
from wekagen.errors import InputError
from wekagen.learners import _specs
from wekagen.learners._card import LearnerCard
from wekagen.learners._encoding import encode
from wekagen.learners._learner import UNCLASSIFIED, Answers, Learner
from wekagen.packing import pack

_HANDLES = ("NOMINAL_CLASS", "NUMERIC_ATTRIBUTES", "BINARY_ATTRIBUTES", "MISSING_VALUES")
_SEED = 1  # as Weka's classifiers have by default

log = logging.getLogger("wekagen")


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
        typed = isinstance(given, str)
        estimator = clone(_specs.build(given) if typed else given, safe=False)
        spec = given.strip() if typed else _specs.spell(estimator)
        if not hasattr(estimator, "predict") or _tags(estimator).estimator_type not in ("classifier", None):
            raise InputError(f"{spec} is not a classifier.")
        described = describe_object(estimator)
        if not typed and "__main__" not in spec:
            with suppress(InputError):
                typed = describe_object(clone(_specs.build(spec), safe=False)) == described
        card = LearnerCard(
            spec,
            options=_specs.spell(estimator),
            digest=values_digest(described.digest, source_digest("learners")),
            handles=_HANDLES,
            typeable=typed,
            has_own_code=described.has_own_code,
            ranks=hasattr(estimator, "predict_proba") or hasattr(estimator, "decision_function"),
        )
        return cls(card, None, pack(estimator))

    @cached_property
    def _template(self) -> Any:
        return pickle.loads(self.packed)

    def answer(self, train: Dataset, test: Dataset) -> Answers:
        answers = Answers(np.full(len(test), UNCLASSIFIED), np.zeros((len(test), len(test.classes))))
        kept = np.arange(len(test))
        if self.filter:
            train, test, kept = bridge.filter_fold(train, test, self.filter)
        if len(kept):
            answers.predicted[kept], answers.confidence[kept] = self._answer_any_way(train, test)
        return answers

    def _answer_any_way(self, train: Dataset, test: Dataset) -> Answers:
        """It gets the labels themselves, which its settings may name.

        If it fails on those, 0, 1 and so on.
        """
        if not _weights_name(self._template) and np.ptp(train.weights):
            train = _weighted_sample(train)
        sparse = _tags(self._template).input_tags.sparse
        X, X_test = encode(train, test, takes_missing=_takes_missing(self._template), takes_sparse=sparse)
        labelled = _Targets.of(train)
        try:
            return self._fit_and_predict(X, X_test, train, labelled)
        except Exception as error:
            try:
                numbered = _Targets(labelled.codes, np.arange(len(labelled.codes)))
                return self._fit_and_predict(X, X_test, train, numbered)
            except Exception as again:
                raise (again if type(again) is not type(error) else error) from None

    def _fit_and_predict(self, X: Any, X_test: Any, train: Dataset, targets: _Targets) -> Answers:
        estimator = clone(self._template, safe=False)
        y = np.empty(len(train.classes), targets.values.dtype)
        y[targets.codes] = targets.values
        name = _weights_name(estimator)
        weights = {name: train.weights} if name and (train.weights != 1).any() else {}
        random.seed(_SEED)
        np.random.seed(_SEED)  # noqa: NPY002  (an estimator without a random_state draws from it)
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always", UserWarning)
            estimator.fit(X.copy(), y[train.y], **weights)
            predicted = targets.codes_of(np.ravel(estimator.predict(X_test.copy())))
            if len(predicted) != X_test.shape[0]:
                raise InputError("The estimator must predict one class for each row.")
            learnt = targets.codes_of(np.asarray(getattr(estimator, "classes_", targets.values)))
            confidence = np.zeros((len(predicted), len(train.classes)))
            confidence[:, learnt] = _confidence(estimator, X_test.copy(), len(learnt))
        for warning in heard:
            if issubclass(warning.category, UserWarning):  # as that it did not converge
                log.warning(
                    "%s: %s", warning.category.__name__, str(warning.message).strip().partition("\n")[0]
                )
        return Answers(predicted, confidence)


class _Targets(NamedTuple):
    """The `codes` of the training rows' classes, and the rising `values` that stand for them in ``y``."""

    codes: Ints
    values: np.ndarray

    @classmethod
    def of(cls, train: Dataset) -> _Targets:
        """Their labels, as whole numbers where they all are."""
        present = np.flatnonzero(train.class_counts)
        labels = np.array([train.classes[code] for code in present])
        if all(re.fullmatch(r"0|-?[1-9]\d{0,17}", label) for label in labels):
            labels = labels.astype(np.int64)
        return cls(present[np.argsort(labels)], np.sort(labels))

    def codes_of(self, said: np.ndarray) -> Ints:
        known = dict(zip(self.values.tolist(), self.codes.tolist(), strict=True))
        if not known.keys() >= set(said.tolist()):
            raise InputError("The estimator must predict one of the classes that it was given.")
        return np.array([known[value] for value in said.tolist()], np.int64)


def _weighted_sample(train: Dataset) -> Dataset:
    """As many rows, drawn by their weights, as Weka's meta-classifiers do for one that takes no weights."""
    chances = train.weights / train.weights.sum()
    return train.take(np.random.default_rng(_SEED).choice(len(train), len(train), p=chances))


def _tags(estimator: Any) -> Any:
    return get_tags(estimator if isinstance(estimator, BaseEstimator) else BaseEstimator())


def _settings(estimator: Any) -> dict[str, Any]:
    return dict(estimator.get_params()) if hasattr(estimator, "get_params") else {}


def _takes_missing(estimator: Any) -> bool:
    """A pipeline does if all its steps do, as far as an imputer."""
    if hasattr(estimator, "refit") and hasattr(estimator, "estimator"):  # a search over settings
        return _takes_missing(estimator.estimator)
    if not _specs.is_pipeline(estimator):
        return bool(_tags(estimator).input_tags.allow_nan)
    for _, step in estimator.steps:
        if hasattr(step, "transform") and "Imputer" in _specs.spell(step):
            return True
        if step not in (None, "passthrough") and not _takes_missing(step):
            return False
    return True


def _weights_name(estimator: Any) -> str | None:
    """The keyword by which `fit` takes the rows' weights, if it does."""
    if not _specs.is_pipeline(estimator):
        return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None
    if any(hasattr(step, "fit_resample") for _, step in estimator.steps):  # the rows change on the way
        return None
    name, last = estimator.steps[-1]
    inner = _weights_name(last)
    return inner and f"{name}__{inner}"


def _confidence(estimator: Any, X: Any, classes: int) -> Floats | float:
    """Probabilities, or margins squeezed between 0 and 1, which rank the rows as well.

    NaN if it has neither.
    """
    if hasattr(estimator, "predict_proba"):
        return np.nan_to_num(estimator.predict_proba(X))
    settings = _settings(getattr(estimator, "best_estimator_", estimator))
    shapes = [value for name, value in settings.items() if name.endswith("decision_function_shape")]
    by_pairs = classes > 2 and "ovo" in shapes
    if not hasattr(estimator, "decision_function") or by_pairs or classes < 2:
        return np.nan
    margins = np.asarray(estimator.decision_function(X), np.float64)
    if margins.ndim == 1:
        margins = np.column_stack([-margins, margins])
    return 0.5 + np.arctan(margins) / np.pi
