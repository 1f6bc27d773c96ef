"""Checks on the options of an order. One that would be ignored is refused, since that would mislead."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from wekagen.errors import InputError, unknown
from wekagen.generators.families import Recipe
from wekagen.measures import resolve

log = logging.getLogger("wekagen")


def recipe_options(options: Mapping[str, Any], *, measure_hint: str) -> dict[str, Any]:
    """The options that are set, in a fixed order. Each must be a field of `Recipe`.

    `measure_hint` says where a measure belongs, and may use its ``{name}`` and ``{value}``.
    """
    known = [field.name for field in fields(Recipe)]
    for name, value in options.items():
        if name in known:
            continue
        try:
            (measure,) = resolve(name)
        except ValueError:
            raise unknown("option", name, known) from None
        hint = measure_hint.format(name=measure.name, value=value)
        raise InputError(f"{measure.name} is a measure, not an option. {hint}")
    if options.get("proportions") is not None and options.get("classes") is None:
        options = {**options, "classes": np.size(options["proportions"])}
    return {name: options[name] for name in known if options.get(name) is not None}


def refuse(options: Mapping[str, Any], why: str) -> None:
    """Refuse the first option that is set."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"--{name.replace('_', '-')} {why}.")


def check_method(method: str, methods: Mapping[str, Iterable[str]], order: object) -> None:
    """Refuse an unknown method, and options of `order` that `methods` lists under another one."""
    if method not in methods:
        raise unknown("method", method, methods)
    for other, names in methods.items():
        if other != method:
            refuse({name: getattr(order, name) for name in names}, f"belongs to --method {other}")


def warn_of_noise() -> None:
    log.warning(
        "The noise also changes the labels that a later cross-validation tests on, so scores fall even "
        "for a classifier that resists it. To add noise to training labels only, use `wekagen stress`."
    )
