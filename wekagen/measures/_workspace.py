"""What the measures of one data set share."""

import functools
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import Any, cast

import numpy as np
lazy from joblib import cpu_count

from wekagen.dataset import Dataset, Floats, Ints

_WORK_WORTH_THREADS = 3e7  # arithmetic operations


def shared[Step: Callable[..., Any]](step: Step) -> Step:
    """Run `step` once for each workspace and value of its further arguments."""

    @functools.wraps(step)
    def once(work: Workspace, *arguments: object) -> Any:
        key = (step, *arguments)
        if key not in work.done:
            work.done[key] = step(work, *arguments)
        return work.done[key]

    return cast(Step, once)


class Workspace:
    """One data set and the finished steps on it.

    Attributes
    ----------
    y, counts
        The classes that have rows, numbered in order of first appearance, so that no result depends on
        what they are called or on how they are declared.
    labels
        What those classes are called.
    needs
        The optional parts of shared steps that the requested measures use.
    """

    def __init__(self, data: Dataset, needs: Iterable[str], seed: int, threads: int | None) -> None:
        self.data = data
        self.needs = frozenset(needs)
        self.seed = seed
        self.threads = threads
        self.done: dict[tuple[object, ...], Any] = {}
        self.rows = len(data)
        codes, first, inverse = np.unique(data.y, return_index=True, return_inverse=True)
        order = first.argsort()
        self.y: Ints = order.argsort()[inverse]
        self.counts: Ints = np.bincount(self.y)
        self.labels = [data.classes[code] for code in codes[order]]
        self.classes = len(codes)

    @property
    @shared
    def members(self) -> list[Ints]:
        """The rows of each class."""
        return np.split(self.y.argsort(kind="stable"), self.counts.cumsum()[:-1])

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(self.classes), 2))

    def class_sums(self, values: Any) -> Floats:
        """The sum in each class of one value for each row."""
        return cast(Floats, np.bincount(self.y, values, self.classes))

    def class_means(self, values: Any) -> Floats:
        return self.class_sums(values) / self.counts

    def random(self, purpose: str) -> np.random.Generator:
        """A stream of its own for each purpose, so that a value does not depend on what else is asked."""
        return np.random.default_rng([self.seed % 2**64, zlib.crc32(purpose.encode())])

    def threads_for(self, cost: float) -> int:
        """How many threads `cost` operations repay."""
        return 1 if cost < _WORK_WORTH_THREADS else self.threads or cores()

    def map[Item, Result](
        self, task: Callable[[Item], Result], items: Sequence[Item], *, cost: float
    ) -> list[Result]:
        """`task` on each item, on threads if `cost` operations repay them. A task starts no shared step."""
        if len(items) < 2 or self.threads_for(cost) == 1:
            return [task(item) for item in items]
        with ThreadPoolExecutor(self.threads_for(cost)) as pool:
            return list(pool.map(task, items))


@functools.cache
def cores() -> int:
    """The cores that this process may use."""
    return cpu_count()
