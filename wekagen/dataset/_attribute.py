"""`Attribute`, and the arrays that hold values."""

import shlex
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Attribute:
    """One column.

    Attributes
    ----------
    name, kind
        As in an ARFF header.
    labels
        The text that each code stands for; empty for numbers and dates.
    layout
        A date's Java pattern, or the ARFF header of a relational attribute's bags.
    weight
        The attribute's ARFF weight.
    use
        Whether the user wants the column analysed. With None, `Dataset.usable` decides.
    """

    name: str
    kind: Literal["numeric", "nominal", "date", "string", "relational"] = "numeric"
    labels: tuple[str, ...] = ()
    layout: str = ""
    weight: float = 1.0
    use: bool | None = field(default=None, compare=False, repr=False)


class Column(NamedTuple):
    attribute: Attribute
    values: Floats


def column_option(name: str, kind: str) -> str:
    """What to type so that the column `name` is read as `kind`."""
    return "--column " + shlex.quote(f"{name}={kind}")
