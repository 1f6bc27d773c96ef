"""The errors that users are meant to see. Each message is one line naming the cause and the fix."""

import difflib
from collections.abc import Iterable
from numbers import Integral, Real


class WekagenError(Exception):
    """Work that cannot be done. The command line prints the message and exits with status 2."""


class InputError(WekagenError, ValueError):
    """A file, name or option that cannot be used."""


def unknown(kind: str, name: object, known: Iterable[str], *, hint: str = "") -> InputError:
    """The error for a name that is not among `known`: it offers the nearest one, else `hint`, else all."""
    folded = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(str(name).lower(), folded, n=1)
    if nearest:
        hint = f"Did you mean {folded[nearest[0]]}?"
    return InputError(f"Unknown {kind} {name!r}. " + (hint or f"Choose from: {', '.join(folded.values())}."))


def check_count(name: str, value: object, low: int, high: int | None = None) -> None:
    """Refuse a `value` that is not a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or int(value) < low or (high is not None and int(value) > high):
        allowed = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise InputError(f"{name} must be a whole number {allowed}, not {value!r}.")


def check_number(name: str, value: object, low: float, high: float) -> None:
    """Refuse a `value` that is not a number from `low` to `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
