"""Small pieces of English that all reports use."""

from collections.abc import Sequence
from pathlib import PurePath


def listing(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def count(number: int, kind: str = "", noun: str = "data set") -> str:
    return " ".join(filter(None, [f"{number:,}", kind, noun + "s" * (number != 1)]))


def short_path(name: str) -> str:
    """A data set's name without the folders that it lies in."""
    return PurePath(name).name or name


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
