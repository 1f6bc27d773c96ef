"""`Judge`: measures a search's candidates, within a budget."""

import time
from typing import Any, Self

from wekagen.dataset import Dataset, Floats
from wekagen.errors import InputError, check_count
from wekagen.generators.search._guards import chance_ceiling
from wekagen.generators.search._target import Target, Values
from wekagen.measures import check_limits, compute, resolve
from wekagen.progress import progress_bar

_MOST_ROWS = 20_000
_MOST_CELLS = 2_000_000


def check_searchable(target: Target, data: Dataset) -> None:
    """Refuse data that is too large to measure hundreds of times, or too small to search."""
    if not 4 <= len(data) <= _MOST_ROWS or data.X.size > _MOST_CELLS:
        raise InputError(
            f"A search takes from 4 to {_MOST_ROWS:,} rows and up to {_MOST_CELLS:,} cells, not "
            f"{len(data):,} rows of {len(data.features):,} attributes. Set --rows or --attributes."
        )
    check_limits(target.measures, data)


class Judge:
    """Counts full evaluations of the measures, and shows them on a progress bar. Use it in ``with``.

    Only `evaluations` keeps a run repeatable: `seconds` ends it wherever it happens to be.
    """

    def __init__(
        self,
        target: Target,
        evaluations: int,
        *,
        anti_learning: bool,
        progress: bool,
        seconds: float | None = None,
    ) -> None:
        check_count("evaluations", evaluations, 1)
        self.target = target
        self.evaluations = evaluations
        self.anti_learning = anti_learning
        self.used = 0
        self._measures = resolve([*target.measures, "N3"] if not anti_learning else target.measures)
        self._started, self._seconds = time.monotonic(), seconds
        total, unit = (evaluations, " data sets") if seconds is None else (100, "%")
        self._bar = progress_bar("Searching", total, show=True, unit=unit) if progress else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    @property
    def spent(self) -> float:
        """The share of the budget that is gone."""
        if self._seconds is None:
            return self.used / self.evaluations
        return max(self.used / self.evaluations, (time.monotonic() - self._started) / self._seconds)

    @property
    def options(self) -> dict[str, Any]:
        """The options of ``wekagen generate`` that it stands for."""
        return {
            "evaluations": self.evaluations,
            "tolerance": self.target.tolerance,
            "anti_learning": self.anti_learning,
        }

    def count(self, evaluations: int = 1) -> None:
        """Spend evaluations."""
        self.used += evaluations
        if self._bar is not None:
            self._bar.update(min(round(self.spent * self._bar.total), self._bar.total) - self._bar.n)

    def measure(self, data: Dataset) -> Values:
        self.count()
        return compute(data, self._measures)

    def ceiling(self, data: Dataset) -> float:
        """The highest N3 allowed."""
        return 1.0 if self.anti_learning else chance_ceiling(data.class_counts)

    def violation(self, data: Dataset, values: Values) -> float:
        """How far N3 is above that."""
        return 0.0 if self.anti_learning else max(0.0, (values["N3"] or 0.0) - self.ceiling(data))

    def loss(self, data: Dataset, values: Values, weights: Floats | None = None) -> float:
        """The target's loss. Data that trips the anti-learning guard loses to all that does not."""
        violation = self.violation(data, values)
        return self.target.loss(values, weights) + (1 + violation if violation else 0.0)
