"""Every measure by name, the groups, and users' own measures."""

import inspect
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from wekagen.errors import InputError, unknown
from wekagen.measures import _dcol, _landmarks, _linear, _meta, _neighbourhood, _network, _overlap, _shape
from wekagen.measures._measure import Measure, Undefined
from wekagen.measures._workspace import Workspace

Names = str | Measure | Iterable[str | Measure]


def _of_minority(measure: Measure, by_class: Callable[[Workspace], Any]) -> Measure:
    return replace(
        measure,
        name=f"{measure.name}.minority",
        meaning=f"{measure.name} of the smallest class alone",
        function=lambda work: by_class(work)[work.counts == work.counts.min()].mean(),
        by_class=None,
    )


_DEFAULT = [
    measure for module in (_overlap, _linear, _neighbourhood, _network, _shape) for measure in module.MEASURES
]
_BUILT_IN = {
    "default": _DEFAULT,
    "minority": [_of_minority(measure, measure.by_class) for measure in _DEFAULT if measure.by_class],
    "dcol": list(_dcol.MEASURES),
    "meta": list(_meta.MEASURES),
    "landmark": list(_landmarks.MEASURES),
}
GROUPS = (*_BUILT_IN, "all")

_BY_NAME = {
    name.lower(): measure
    for group in _BUILT_IN.values()
    for measure in group
    for name in (measure.name, measure.alias or measure.name)
}
_registered: dict[str, Measure] = {}


def resolve(names: Names | None = None) -> list[Measure]:
    """The measures that `names` stands for, in order and each once.

    Parameters
    ----------
    names : str, Measure or a sequence of them, optional
        Measures and groups in any letter case; a string may hold several, with commas between.
        By default, the 22 measures of the group ``default``.
    """
    if names is None:
        names = "default"
    found: dict[str, Measure] = {}
    for item in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
        if isinstance(item, Measure):
            found[item.name] = item
        else:
            for name in filter(None, map(str.strip, str(item).split(","))):
                found.update((measure.name, measure) for measure in _look_up(name))
    if not found:
        raise InputError(f"No measure was named. Name some, or a group: {', '.join(GROUPS)}.")
    return list(found.values())


def _look_up(name: str) -> list[Measure]:
    key = name.lower()
    if measure := _BY_NAME.get(key) or _registered.get(key):
        return [measure]
    if key in _BUILT_IN:
        return _BUILT_IN[key]
    everything = [measure for group in (*_BUILT_IN.values(), _registered.values()) for measure in group]
    if key == "all":
        return everything
    known = [*GROUPS, *(measure.name for measure in everything), *(m.alias for m in everything if m.alias)]
    raise unknown("measure", name, known, hint="`wekagen measure --list` names them all.")


def register_measure[Function: Callable[..., Any]](
    name: str,
    function: Function | None = None,
    *,
    meaning: str | None = None,
    low: float = -math.inf,
    high: float = math.inf,
    harder: Literal["high", "low"] | None = None,
) -> Any:
    """Add a measure of your own, for use wherever a measure is named. It also works as a decorator.

    Parameters
    ----------
    name : str
        Letters, digits, dots and underscores. Registering it again replaces the earlier function.
    function : callable
        Takes a `Dataset`, or the arrays ``X, y`` (nominal values and classes as codes, NaN for a missing
        cell), and returns a number. None or NaN means that the measure is undefined on that data.
    meaning : str, optional
        By default, the first line of the function's docstring.
    low, high : float
        The range. A value outside it is reported as undefined.
    harder : {"high", "low"}, optional
        Which end of the range is the hard one.

    Returns
    -------
    callable
        `function`, unchanged.

    Examples
    --------
    >>> wekagen.register_measure("missing", lambda X, y: np.isnan(X).mean(), low=0, high=1)
    """
    if not isinstance(name, str) or not re.fullmatch(r"[^\W\d][\w.]*", name):
        raise InputError(
            f"A measure's name is a letter, then letters, digits, dots or underscores, not {name!r}."
        )
    if name.lower() in _BY_NAME or name.lower() in GROUPS:
        raise InputError(f"{name!r} is the name of a built-in measure or group. Choose another.")
    if not low < high:
        raise InputError(f"low must be less than high, but they are {low!r} and {high!r}.")
    if harder not in ("high", "low", None):
        raise InputError(f"harder must be 'high', 'low' or None, not {harder!r}.")

    def register(function: Function) -> Function:
        adapted = _adapt(name, function, low, high)
        described = meaning or (inspect.getdoc(function) or name).splitlines()[0].rstrip(".")
        _registered[name.lower()] = Measure(name, described, adapted, low, high, harder, as_saved=True)
        return function

    return register if function is None else register(function)


def _adapt(name: str, function: Callable[..., Any], low: float, high: float) -> Callable[[Workspace], float]:
    """A user's function as a function of a workspace. It gets copies, which it is free to alter."""
    takes_arrays = not _accepts(function, 1) or (_accepts(function, 2) and _second_parameter(function) == "y")
    if takes_arrays and not _accepts(function, 2):
        raise InputError(f"The measure {name!r} must be a function of a Dataset, or of X and y.")

    def adapted(work: Workspace) -> float:
        data = work.data
        if takes_arrays:
            result = function(data.X.copy(), data.y.copy())
        else:
            result = function(replace(data, values=data.values.copy(), weights=data.weights.copy()))
        try:
            value = math.nan if result is None else float(result)
        except TypeError, ValueError:
            raise InputError(
                f"The measure {name!r} must return a number, not a {type(result).__name__}."
            ) from None
        if not math.isfinite(value):
            raise Undefined(f"its function returned {result}")
        if not low - 1e-9 <= value <= high + 1e-9:
            raise Undefined(f"its function returned {value:g}, outside the range {low:g} to {high:g}")
        return value

    return adapted


def _accepts(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError, ValueError:
        return False
    return True


def _second_parameter(function: Callable[..., Any]) -> str:
    return "".join(list(inspect.signature(function).parameters)[1:2])
