"""Numbers as people write them: with either decimal mark, thousands separators, a currency sign or %."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wekagen.dataset._attribute import Floats

_UNIT = r"\s?[$€£¥%]\s?"
_NUMBER = {
    mark: re.compile(
        rf"(?i)[+\-\u2212]?({_UNIT})?-?(([1-9]\d{{0,2}}([{group}'\u2019\s]\d{{3}})+|\d+)(\{mark}\d*)?|\{mark}\d+"
        rf"|(?a:inf(inity)?))(e[+-]?\d+)?({_UNIT})?"
    )
    for mark, group in (".,", ",.")
}


def decimal_marks(cell: str) -> list[str]:
    """The decimal marks under which `cell` is a number."""
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def readings(cells: Sequence[str]) -> dict[str, Floats]:
    """The numbers under each decimal mark that fits every cell."""
    joined = "".join(cells)
    found = {}
    if "_" not in joined:
        with suppress(ValueError):
            found["."] = np.array(cells, np.float64)
    if found and "." not in joined:
        return found | {",": found["."]}
    for mark, pattern in _NUMBER.items():
        if mark not in found and all(map(pattern.fullmatch, cells)):
            found[mark] = np.array([_number(cell, mark) for cell in cells], np.float64)
    return found


def _number(cell: str, mark: str) -> float:
    digits = re.sub(rf"[^\w+\-{mark}]", "", cell.replace("\u2212", "-")).replace(mark, ".")
    number = float(re.sub(r"^[+-]-", "-", digits))
    return number / 100 if "%" in cell else number


def spelled(number: float) -> str:
    """A number as a label."""
    return repr(float(number) + 0.0).removesuffix(".0")
