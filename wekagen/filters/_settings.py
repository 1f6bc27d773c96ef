"""A filter and its options, checked before any data is read."""

from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

from wekagen import bridge
from wekagen.errors import InputError, unknown

NAMES = ("PositiveRegion", "CleanBoundaryMinority", "RelabelBoundaryMinority")
SIMILARITIES = ("dice", "cosine", "jaccard")
SCALINGS = ("rank", "range")
AUTO = "auto"


@dataclass(frozen=True)
class Settings:
    """`wekagen.apply_filter` explains each. The filter chooses for itself what is None."""

    name: str
    similarity: str
    scaling: str
    threshold: float | None
    share: float | None
    minority: object

    @classmethod
    def checked(
        cls,
        name: str,
        *,
        similarity: str = "dice",
        scaling: str = "rank",
        threshold: float | str = AUTO,
        share: float | None = None,
        minority: object = None,
    ) -> Self:
        """From what a user typed, in any letter case."""
        automatic = str(threshold).lower() == AUTO
        if share is not None and not automatic:
            raise InputError("Give a threshold or a share, not both.")
        return cls(
            _choice("rough-set filter", str(name).removeprefix(f"{bridge.FILTERS_PACKAGE}."), NAMES),
            _choice("similarity", similarity, SIMILARITIES),
            _choice("scaling", scaling, SCALINGS),
            None if automatic else _fraction(threshold, "threshold must be 'auto' or a number from 0 to 1"),
            None if share is None else _fraction(share, "share must be a number from 0 to 1, such as 0.05"),
            minority,
        )

    def find_minority(self, classes: tuple[str, ...]) -> int | None:
        """The position of the named minority among `classes`, which are text."""
        label = self.minority
        if label is None:
            return None
        spellings = [str(label)]
        if isinstance(label, bytes):
            spellings.append(label.decode())
        if isinstance(label, Real):
            spellings += [repr(float(label)), repr(float(label)).removesuffix(".0")]
        for spelling in spellings:
            if spelling in classes:
                return classes.index(spelling)
        if str(label) == AUTO:
            return None
        raise unknown("minority label", label, classes)


def _choice(kind: str, given: object, known: tuple[str, ...]) -> str:
    for choice in known:
        if choice.lower() == str(given).lower():
            return choice
    raise unknown(kind, given, known)


def _fraction(given: Any, rule: str) -> float:
    with suppress(TypeError, ValueError):
        if 0 <= float(given) <= 1:
            return float(given)
    raise InputError(f"{rule}, not {given!r}.")
