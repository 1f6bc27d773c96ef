"""`Recipe`: everything that decides a synthetic data set."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Ints, check_size
from wekagen.errors import InputError, check_count, check_number, unknown
from wekagen.generators.families._concepts import CONCEPTS
from wekagen.generators.families._family import Family
from wekagen.generators.families._planar import PATTERNS
from wekagen.generators.families._settings import SETTINGS

FAMILIES = {family.name: family for family in (*CONCEPTS, *PATTERNS)}
DISTRIBUTIONS = ("gaussian", "uniform", "mixture")
MAX_CLASSES = 1000


class Roles(NamedTuple):
    """How many attributes have each role."""

    informative: int
    redundant: int
    irrelevant: int


@dataclass(frozen=True)
class Recipe:
    """The meta-parameters of a synthetic data set. All are plain JSON values; shares run from 0 to 1.

    Attributes
    ----------
    family
        The kind of concept; one of `FAMILIES`.
    seed, rows, attributes, classes
        The counts are exact. `attributes` leaves out the class.
    minority
        The smallest class's share of the rows, after noise; the other shares rise in equal steps.
        None balances the classes.
    proportions
        Instead of `minority`: the relative size of every class.
    noise
        The share of rows whose label differs from the true one.
    missing
        The share of cells, outside the class, that are missing.
    nominal, levels
        The share of attributes that are nominal, and the number of quantile bins of each. With None,
        each has two to six bins of uneven size.
    redundant, irrelevant
        The shares of attributes that are noisy mixtures of informative ones, and that are pure noise.
    distribution
        "gaussian", "uniform" or "mixture". None is the family's own.
    correlation, skew
        How strongly attributes share common factors, and how long their right tails are.
    count_valued, tied
        The shares of numeric attributes that are counts, and that take few values or pile up at zero.
    overlap
        0 leaves the concept's boundary sharp; at 1 the concept says nothing about the label.
    separation
        Moves the classes apart by this many standard deviations, up to 20.
    focus
        0 spreads the signal evenly over the informative attributes; 1 puts nearly all on one.
    detail
        How intricate the concept is: its leaves, clusters, cells, turns or waves.
    clumping
        How tightly rows of one class gather in small groups, as repeated readings of a subject do.
    centring
        The share of the difference between the class means that is taken away.
    spread
        From -1 to 1: the first class is from a fifth as wide as the others to five times as wide.
    flatness
        From -1 to 1: above 0 the rows lie near ever fewer principal axes; below 0 correlation is removed.
    tails
        How much rows differ in their distance from the class mean: a dense core among outliers.
    saturation
        How much informative attributes pile up on a floor and a ceiling that every class reaches.
    """

    family: str = "latent"
    seed: int = 1
    rows: int = 500
    attributes: int = 10
    classes: int = 2
    minority: float | None = None
    noise: float = 0.0
    missing: float = 0.0
    nominal: float = 0.0
    levels: int | None = None
    redundant: float = 0.0
    irrelevant: float = 0.0
    distribution: str | None = None
    correlation: float = 0.3
    skew: float = 0.0
    count_valued: float = 0.0
    tied: float = 0.0
    overlap: float = 0.2
    separation: float = 0.0
    focus: float = 0.2
    detail: float = 0.3
    clumping: float = 0.0
    centring: float = 0.0
    spread: float = 0.0
    flatness: float = 0.0
    tails: float = 0.0
    saturation: float = 0.0
    proportions: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(value := getattr(self, field.name), np.generic):
                object.__setattr__(self, field.name, value.item())
        if self.family not in FAMILIES:
            raise unknown("family", self.family, FAMILIES)
        if self.distribution not in (None, *DISTRIBUTIONS):
            raise unknown("distribution", self.distribution, DISTRIBUTIONS)
        check_count("seed", self.seed, 0)
        check_count("classes", self.classes, 2, MAX_CLASSES)
        check_count("rows", self.rows, self.classes)
        check_count("attributes", self.attributes, 1)
        check_size(self.rows, self.attributes)
        if self.levels is not None:
            check_count("levels", self.levels, 2, self.rows)
        for setting in SETTINGS:
            if setting.field != "minority":  # its range depends on the classes, so `counts` checks it
                check_number(setting.field, getattr(self, setting.field), setting.low, setting.high)
        if self.proportions is not None:
            object.__setattr__(self, "proportions", tuple(np.ravel(self.proportions).tolist()))
            if len(self.proportions) != self.classes or self.minority is not None:
                raise InputError(
                    f"Give one proportion for each of the {self.classes} classes, and no minority."
                )
            for proportion in self.proportions:
                check_number("A proportion", proportion, 1e-12, 1e12)
        if not self.counts.all():
            raise InputError(f"With {self.rows} rows the smallest class is empty. Raise --rows or its share.")
        needed = self.concept.fewest_informative
        if self.roles.informative < needed:
            raise InputError(
                f"The {self.family} family needs {needed} informative attribute(s). Raise --attributes, "
                "or lower --redundant and --irrelevant."
            )
        if self.missing == 1:
            raise InputError("missing=1 would leave no values. Choose a smaller share.")

    @property
    def concept(self) -> Family:
        """The record of its family."""
        return FAMILIES[self.family]

    @property
    def counts(self) -> Ints:
        """The rows of each class."""
        if self.proportions is not None:
            return apportion(self.rows, self.proportions)
        return class_counts(self.rows, self.classes, self.minority)

    @property
    def roles(self) -> Roles:
        redundant = round(self.redundant * self.attributes)
        irrelevant = round(self.irrelevant * self.attributes)
        return Roles(self.attributes - redundant - irrelevant, redundant, irrelevant)

    @property
    def settings(self) -> dict[str, float]:
        """The value of each of `SETTINGS`, by field."""
        values = {setting.field: getattr(self, setting.field) for setting in SETTINGS}
        if self.minority is None:
            values["minority"] = self.counts.min() / self.rows
        return {field: float(value) for field, value in values.items()}

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of ``wekagen.generate`` that make this: the size, and what is not default."""
        always = ("family", "seed", "rows", "attributes")
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.name in always or getattr(self, field.name) != field.default
        }


def apportion(total: int, shares: Any) -> Ints:
    """Whole numbers in the given proportions that sum to `total`, by largest remainder."""
    quotas = np.round(total * np.asarray(shares, np.float64) / np.sum(shares), 9)
    counts = np.floor(quotas).astype(np.int64)
    counts[np.argsort(counts - quotas, kind="stable")[: total - counts.sum()]] += 1
    return counts


def class_counts(rows: int, classes: int, minority: float | None) -> Ints:
    """The rows of each class, the smallest class first."""
    if minority is None:
        return np.sort(apportion(rows, np.ones(classes)))
    check_number(f"With {classes} classes, minority", minority, 0, 1 / classes)
    return np.sort(apportion(rows, np.linspace(minority, 2 / classes - minority, classes)))
