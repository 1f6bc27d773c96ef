"""Cross-validating schemes on data sets, spread over a pool."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from wekagen import bridge
from wekagen.bridge import Scheme
from wekagen.dataset import Attribute, Dataset
from wekagen.errors import InputError, check_count, check_number
from wekagen.study._pool import Job, Pool
from wekagen.study._scores import summarise
from wekagen.study._worker import Failure

_TRIAL_SECONDS = 5

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Protocol:
    """How to cross-validate. `timeout` is in seconds, for one classifier on one data set."""

    folds: int = 10
    seed: int = 1
    timeout: float | None = None

    def __post_init__(self) -> None:
        check_count("folds", self.folds, 2)
        check_count("seed", self.seed, 0, 2**31 - 1)
        if self.timeout is not None:
            check_number("timeout", self.timeout, 0.001, 4e6)

    def check(self, data: Dataset) -> None:
        if len(data) < self.folds:
            raise InputError(f"{len(data)} rows are fewer than {self.folds} folds. Lower --folds.")
        counts = data.class_counts
        if scarce := [
            label for label, count in zip(data.classes, counts, strict=True) if 0 < count < self.folds
        ]:
            few = ", ".join(map(repr, scarce[:3])) + ", ..." * (len(scarce) > 3)
            log.warning(
                "%s: fewer rows than folds in class %s, so all but accuracy are shaky.", data.name, few
            )


def resolve_panel(pool: Pool, pairs: Iterable[tuple[str, str | None]]) -> tuple[list[Scheme], str]:
    """The schemes of (classifier, filter) SPECs, and the version of Weka that will run them."""
    schemes, version = pool.call(partial(_resolve, list(pairs)))
    return schemes, version


def _resolve(pairs: list[tuple[str, str | None]]) -> tuple[list[Scheme], str]:
    return [bridge.resolve_scheme(*pair) for pair in pairs], bridge.weka_version()


def try_panel(pool: Pool, schemes: Sequence[Scheme], protocol: Protocol) -> None:
    """Refuse a scheme that can learn nothing. Weka checks many options only when it trains."""
    timeout = min(protocol.timeout or _TRIAL_SECONDS, _TRIAL_SECONDS)
    for scheme, outcome in pool.run(Job(scheme, partial(_try, scheme), timeout) for scheme in schemes):
        if isinstance(outcome, Failure) and outcome.status == "error":
            raise InputError(f"{scheme.key} cannot learn even a simple two-class problem: {outcome.cause}")


def _try(scheme: Scheme) -> None:
    y = np.arange(120) % 3 == 0
    X = np.random.default_rng(0).integers(0, 3, (len(y), 8)) + y[:, None]

    def learn(*kind: Any) -> None:
        features = [Attribute(f"x{j}", *kind) for j in range(X.shape[1])]
        data = Dataset.from_codes(X, y, features, Attribute("class", "nominal", ("a", "b")))
        bridge.cross_validate(data, scheme, 10, 1, [0])

    try:
        learn("numeric")
    except InputError as error:
        try:
            learn("nominal", tuple("abcd"))
        except InputError:
            raise error from None


def validation_jobs(tag: Any, data: Dataset, scheme: Scheme, protocol: Protocol, parts: int = 1) -> list[Job]:
    """One cross-validation as jobs, with its folds dealt into `parts`. `collect` joins them again."""
    shares = np.array_split(range(protocol.folds), min(parts, protocol.folds))
    run = partial(bridge.cross_validate, data, scheme, protocol.folds, protocol.seed)
    return [
        Job(_Part(tag, i, len(shares)), partial(run, share.tolist()), protocol.timeout)
        for i, share in enumerate(shares)
    ]


@dataclass(frozen=True)
class _Part:
    tag: Any
    index: int
    count: int


def collect(outcomes: Iterable[tuple[Any, Any]]) -> Iterator[tuple[Any, Any]]:
    """Turn the outcomes of `validation_jobs` into records with a status. Other outcomes pass through."""
    arrived: dict[Any, dict[int, Any]] = defaultdict(dict)
    for part, outcome in outcomes:
        if not isinstance(part, _Part):
            yield part, outcome
            continue
        arrived[part.tag][part.index] = outcome
        if len(arrived[part.tag]) == part.count:
            parts = [result for _, result in sorted(arrived.pop(part.tag).items())]
            if failure := next((result for result in parts if isinstance(result, Failure)), None):
                yield part.tag, {"status": failure.status, "cause": failure.cause}
            else:
                yield part.tag, {"status": "ok", "cause": None} | summarise(parts)
