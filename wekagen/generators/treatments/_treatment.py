"""`Treatment`, and how one is applied to a fold."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from wekagen.dataset import Dataset, Ints
from wekagen.errors import InputError


@dataclass(frozen=True)
class Draw:
    """One application of a treatment. `minority` is the code of the whole data set's smallest class."""

    level: float
    rng: np.random.Generator
    minority: int


def _as_level(level: float, impurity: float) -> str:
    return f"level {level:g}"


@dataclass(frozen=True)
class Treatment:
    """One controlled change.

    Attributes
    ----------
    name
    phrase
        The subject of a sentence such as "... costs J48 0.03", in the singular.
    function
        Makes the treated data set, and leaves its input alone.
    describe
        Says what a level does. It also gets the chance that two rows are of different classes.
    training_only
        Whether it sees only the training rows of a fold. Otherwise it must keep every row and label.
    needs_numbers
        Whether it applies only where at least two attributes, and half of all, are numeric.
    """

    name: str
    phrase: str
    function: Callable[[Dataset, Draw], Dataset] = field(repr=False)
    describe: Callable[[float, float], str] = field(default=_as_level, repr=False)
    training_only: bool = False
    needs_numbers: bool = False

    def applies(self, numeric: int, attributes: int) -> bool:
        return not self.needs_numbers or (numeric >= 2 and 2 * numeric >= attributes)

    def draw(self, data: Dataset, level: float, *seed: int) -> Draw:
        """The random numbers do not depend on the level, so that levels can nest."""
        rng = np.random.default_rng([zlib.crc32(self.name.encode()), *seed])
        return Draw(level, rng, data.minority)

    def apply(self, data: Dataset, draw: Draw) -> Dataset:
        treated = self.function(data, draw) if draw.level else data
        if not isinstance(treated, Dataset) or treated.classes != data.classes:
            raise InputError(f"The treatment {self.name} must return a Dataset with the same classes.")
        return treated

    def fold(self, data: Dataset, train: Ints, test: Ints, draw: Draw) -> tuple[Dataset, Dataset]:
        """The treated training and test rows. No test row is dropped, and no test label changes."""
        if self.training_only:
            treated = self.apply(data.take(train), draw)
            if treated.attributes != data.attributes:
                raise InputError(f"The treatment {self.name} of training rows must keep the columns.")
            return treated, data.take(test)
        treated = self.apply(data, draw)
        if not np.array_equal(treated.y, data.y):
            raise InputError(
                f"The treatment {self.name} changes labels or rows. Register it with training_only=True."
            )
        return treated.take(train), treated.take(test)
