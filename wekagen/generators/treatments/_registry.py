"""Treatments by name: the built-in ones, and the user's own."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from wekagen.dataset import Dataset
from wekagen.errors import InputError, check_count, check_number, unknown
from wekagen.generators.treatments import _columns, _numbers, _rows
from wekagen.generators.treatments._treatment import Draw, Treatment

_BUILT_IN = {one.name: one for one in (*_rows.TREATMENTS, *_columns.TREATMENTS, *_numbers.TREATMENTS)}
_registered: dict[str, Treatment] = {}


def register_treatment(
    name: str,
    function: Callable[[Dataset, float, np.random.Generator], Dataset],
    *,
    phrase: str | None = None,
    training_only: bool = False,
    needs_numbers: bool = False,
) -> None:
    """Make a treatment of your own known by `name`, for the `treatments` of `stress` and `competence`.

    Parameters
    ----------
    function
        Takes a Dataset, a level above 0 and at most 1, and a NumPy generator, and returns a Dataset.
    phrase : str, optional
        The subject of a sentence such as "... costs J48 0.03". By default the name.
    training_only : bool
        Apply it to each fold's training rows alone. One that changes labels or drops rows must be.
    needs_numbers : bool
        Apply it only where at least two attributes, and half of all, are numeric.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise InputError(f"A treatment's name is in lower-case letters, digits, - and _, not {name!r}.")
    if name in (*_BUILT_IN, "all", "none"):
        raise InputError(f"The name {name!r} is taken. Choose another for your treatment.")
    if not callable(function):
        raise InputError("A treatment is a function of a Dataset, a level and a random generator.")
    _registered[name] = Treatment(
        name,
        phrase or name,
        partial(_call_users, function),
        training_only=training_only,
        needs_numbers=needs_numbers,
    )


def _call_users(function: Callable[..., Dataset], data: Dataset, draw: Draw) -> Dataset:
    return function(replace(data, values=data.values.copy()), draw.level, draw.rng)


def choose_treatments(names: str | Iterable[str] | None = None) -> list[Treatment]:
    """The treatments named, with commas or in a list. "all", the default, is the built-in ones."""
    text = "all" if names is None else names if isinstance(names, str) else ",".join(names)
    known = _BUILT_IN | _registered
    chosen: dict[str, Treatment] = {}
    for name in filter(None, re.split(r"\s*,\s*", text.strip().lower())):
        if name == "all":
            chosen |= _BUILT_IN
        elif name in known:
            chosen[name] = known[name]
        elif name != "none":
            raise unknown("treatment", name, known)
    return list(chosen.values())


def treat(data: Dataset, treatment: str, seed: int = 1) -> Dataset:
    """All the rows of `data` under one treatment, given as ``NAME`` or ``NAME=LEVEL``."""
    name, equals, number = treatment.partition("=")
    chosen = choose_treatments(name)
    if len(chosen) != 1:
        raise InputError(f"Name one treatment, such as skew or skew=0.5, not {treatment!r}.")
    try:
        level = float(number) if equals else 1.0
    except ValueError:
        raise InputError(f"A treatment's level is a number from 0 to 1, not {number!r}.") from None
    check_number("A treatment's level", level, 0, 1)
    check_count("seed", seed, 0)
    [one] = chosen
    if not one.applies(int(np.count_nonzero(~data.nominal)), len(data.features)):
        raise InputError(f"{one.name} needs at least two numeric attributes, and at least half of all.")
    return one.apply(data, one.draw(data, level, seed))
