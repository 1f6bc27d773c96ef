"""The panel of a study: resolving what the user named, and refusing what can learn nothing."""

import logging
import platform
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product
from typing import Any

import numpy as np

from wekagen import bridge
from wekagen.dataset import Attribute, Dataset, sample_rows
from wekagen.digests import installed_version
from wekagen.errors import InputError
from wekagen.io import several
from wekagen.learners import Learner, LearnerCard, LearnerRequest, prepare, short_name
from wekagen.study._inputs import Input
from wekagen.study._run import Run
from wekagen.study._supplied import MOST_ROWS
from wekagen.study.pool import Failure, Job, Pool

_TRIAL_SECONDS = 5
_TRIAL_ROWS = 120

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Panel:
    learners: list[Learner]
    versions: dict[str, str]

    @property
    def cards(self) -> tuple[LearnerCard, ...]:
        return tuple(learner.card for learner in self.learners)

    def without(self, cards: set[LearnerCard]) -> list[Learner]:
        return [learner for learner in self.learners if learner.card not in cards]


def each_classifier(given: Any) -> list[Any]:
    """One classifier or many, as a list. A Pipeline or an ensemble is one, though it can be indexed."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        raise InputError("Give the classifiers as a list. They are named by their class and options.")
    is_one = isinstance(given, str) or hasattr(given, "fit") or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


def with_filters(classifiers: Any, filters: Any) -> list[LearnerRequest]:
    """Each classifier, alone and then behind each filter."""
    named = each_classifier(classifiers)
    if not named:
        raise InputError("Name at least one classifier.")
    return [LearnerRequest(one, spec) for one in named for spec in [None, *several(filters)]]


class PanelOrder:
    """Learners that have been asked for. Make it before the pool, whose workers inherit what it sets up."""

    def __init__(self, requests: Sequence[LearnerRequest]) -> None:
        self._requests = [(prepare(request), request) for request in requests]

    def resolve(self, pool: Pool, *, merge: bool = False, tell: bool = True) -> Panel:
        """One that is named twice counts once. With `merge`, so does one that is spelled in two ways."""
        found, weka = pool.call(partial(_resolve, self._requests))
        kept: dict[object, Learner] = {}
        for learner in _told_apart(found):
            same = kept.setdefault(learner.card.digest if merge else learner.card.key, learner)
            if same is not learner and merge and tell:
                log.warning(
                    "%s is left out: it is the same as %s.",
                    short_name(learner.card.key),
                    short_name(same.card.key),
                )
        versions = {"Weka": weka, "Python": platform.python_version()}
        versions |= {name: installed_version(name) for name in ("wekagen", "numpy", "scipy", "scikit-learn")}
        return Panel(list(kept.values()), versions)


def _resolve(requests: list[tuple[type[Learner], LearnerRequest]]) -> tuple[list[Learner], str]:
    learners, plain = [], {}
    for kind, request in requests:
        if id(request.classifier) not in plain:
            plain[id(request.classifier)] = kind.resolve(request.classifier)
        learner = plain[id(request.classifier)]
        learners.append(learner if request.filter is None else learner.behind(request.filter))
    return learners, bridge.weka_version()


def _told_apart(learners: list[Learner]) -> Iterator[Learner]:
    """Different estimators that are spelled alike, as two with a lambda are, get a number."""
    variants: dict[str, list[str]] = {}
    for learner in learners:
        card = learner.card
        known = variants.setdefault(card.key, [])
        if card.digest not in known:
            known.append(card.digest)
        if (number := known.index(card.digest) + 1) > 1 and not card.typeable:
            card = replace(card, classifier=f"{card.classifier} #{number}")
        yield replace(learner, card=card)


def try_learners(
    pool: Pool,
    learners: Sequence[Learner],
    inputs: Sequence[Input],
    *,
    generated: bool,
    timeout: float | None,
) -> None:
    """Refuse a learner that fails on every kind of data that it will meet. Weka checks some options late."""
    if not learners:
        return
    limit = min(timeout or _TRIAL_SECONDS, _TRIAL_SECONDS)
    causes: dict[int, str] = {}
    failing = list(range(len(learners)))
    samples = (sample_rows(one.load(), _TRIAL_ROWS, 0) for one in inputs)
    larger = (one.load() for one in inputs if one.entry.rows > _TRIAL_ROWS)
    for data in chain(_simple_problems() if generated else (), samples, larger):
        jobs = [
            Job(k, partial(Run(learners[k], min(10, len(data)), 1).carry_out, data, {0}), limit)
            for k in failing
        ]
        for k, result in pool.run(jobs):
            if isinstance(result, Failure) and result.status == "error":
                causes.setdefault(k, result.cause)
            else:
                failing.remove(k)
        if not failing:
            return
    where = "even a simple problem" if generated else "from any of the data sets"
    raise InputError(f"{learners[failing[0]].card.key} cannot learn {where}: {causes[failing[0]]}")


def _simple_problems() -> Iterator[Dataset]:
    """Numeric and nominal, with each number of classes that is generated and under the generators' labels."""
    for rows, classes in product((_TRIAL_ROWS, MOST_ROWS), range(2, 7)):
        y = np.arange(rows) % (classes + 1) % classes
        X = np.random.default_rng(0).integers(0, 3, (len(y), 8)) + (y[:, None] > 0)
        target = Attribute("class", "nominal", tuple(f"c{code + 1}" for code in range(classes)))
        yield Dataset.from_codes(X, y, [Attribute(f"x{j}") for j in range(8)], target)
        yield Dataset.from_codes(
            X, y, [Attribute(f"x{j}", "nominal", tuple("abcd")) for j in range(8)], target
        )
