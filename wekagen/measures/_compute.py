"""Working measures out."""

import functools
import html
import math
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count
from wekagen.measures._canonical import canonical
from wekagen.measures._limits import check_limits
from wekagen.measures._measure import Measure, Undefined
from wekagen.measures._registry import Names, resolve
from wekagen.measures._workspace import Workspace


@dataclass(frozen=True, eq=False, repr=False)
class Measurements(Mapping[str, float | None]):
    """Each measure's value by name, or None where it is undefined.

    Attributes
    ----------
    undefined
        The reason for each None.
    per_class
        If asked for, ``{measure: {class label: value}}`` for the measures that have such values.
    class_name
        The attribute that served as the class.
    """

    _values: dict[str, float | None]
    undefined: dict[str, str] = field(default_factory=dict)
    per_class: dict[str, dict[str, float | None]] = field(default_factory=dict)
    class_name: str = "class"

    def __getitem__(self, name: str) -> float | None:
        if name in self._values:
            return self._values[name]
        try:
            (measure,) = resolve(str(name))  # another letter case, or an alias
        except ValueError:
            raise KeyError(name) from None
        return self._values[measure.name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Measurements({', '.join(f'{name}={self._text(name)}' for name in self)})"

    def _repr_html_(self) -> str:
        rows = (
            f"<tr><th>{html.escape(name)}</th><td>{html.escape(self._text(name))}</td></tr>" for name in self
        )
        return f"<table><caption>Class: {html.escape(self.class_name)}</caption>{''.join(rows)}</table>"

    def _text(self, name: str) -> str:
        return f"undefined ({self.undefined[name]})" if self[name] is None else f"{self[name]:.4g}"


def compute(
    data: Dataset,
    measures: Names | None = None,
    *,
    seed: int = 1,
    threads: int | None = None,
    per_class: bool = False,
) -> Measurements:
    """Work out `measures` on `data`, which must be as `Dataset.usable` leaves it.

    Parameters
    ----------
    data : Dataset
    measures
        See `resolve`.
    seed : int
        For the measures that draw points or folds.
    threads : int, optional
        By default all cores, on data large enough to repay them. The values do not depend on it.
    per_class : bool
        Also fill `Measurements.per_class`.
    """
    chosen = resolve(measures)
    if not isinstance(seed, Integral):
        raise InputError(f"seed must be a whole number, not {seed!r}.")
    if threads is not None:
        check_count("threads", threads, 1)
    if np.count_nonzero(data.class_counts) < 2 or data.y.min() < 0:
        raise InputError("Measures need at least two classes, and a class for every row.")
    check_limits(chosen, data)
    needs = {need for measure in chosen for need in measure.needs}
    workspaces = {
        as_saved: Workspace(data if as_saved else canonical(data), needs, int(seed), threads)
        for as_saved in {measure.as_saved for measure in chosen}
    }
    result = Measurements({}, class_name=data.class_attribute.name)
    with _ONE_BLAS_THREAD, np.errstate(all="ignore"):
        for measure in chosen:
            work = workspaces[measure.as_saved]
            try:
                result._values[measure.name] = _value(measure, measure.function(work))
            except Undefined as reason:
                result._values[measure.name] = None
                result.undefined[measure.name] = str(reason)
            else:
                if per_class and measure.by_class:
                    values = dict(zip(work.labels, measure.by_class(work), strict=True))
                    _add_classes(result, measure, {k: values[k] for k in data.classes if k in values})
    return result


def _value(measure: Measure, value: Any) -> float:
    if math.isnan(value):
        raise Undefined("its formula gives 0/0 on this data")
    if math.isinf(value):
        raise Undefined("it is too large for a floating-point number")
    inside = float(min(max(value, measure.low), measure.high))
    return inside if abs(inside - value) < 1e-8 else float(value)  # only rounding is trimmed


def _add_classes(result: Measurements, measure: Measure, values: Mapping[str, float]) -> None:
    by_label = result.per_class[measure.name] = {}
    for label, value in values.items():
        try:
            by_label[label] = _value(measure, value)
        except Undefined as reason:
            by_label[label] = None
            result.undefined[f"{measure.name}[{label}]"] = str(reason)


class _OneBlasThread:
    """Holds BLAS to one thread while any thread measures: its sums would differ with the thread count."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    @functools.cached_property
    def _controller(self) -> Any:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = self._controller.limit(limits=1)
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


_ONE_BLAS_THREAD = _OneBlasThread()
