"""The numeric settings of a recipe. A generated data set records them, as the truth about itself."""

from dataclasses import dataclass

from wekagen.dataset import Dataset

MAX_SEPARATION = 20.0


@dataclass(frozen=True)
class TrueSetting:
    """A field of `Recipe`, what it means, and its range."""

    field: str
    meaning: str
    low: float = 0.0
    high: float = 1.0

    @property
    def name(self) -> str:
        """What it is called among measures."""
        return f"true.{self.field}"


SETTINGS = (
    TrueSetting("noise", "share of rows that were given a wrong label"),
    TrueSetting("irrelevant", "share of attributes that are pure noise"),
    TrueSetting("redundant", "share of attributes that are noisy mixtures of others"),
    TrueSetting("overlap", "blur of the class boundary"),
    TrueSetting(
        "separation", "standard deviations by which the classes were moved apart", high=MAX_SEPARATION
    ),
    TrueSetting("detail", "intricacy of the concept"),
    TrueSetting("focus", "concentration of the signal on one attribute"),
    TrueSetting("correlation", "strength of the factors that attributes share"),
    TrueSetting("skew", "length of the attributes' right tails"),
    TrueSetting("clumping", "tightness of small groups of rows of one class"),
    TrueSetting("centring", "share of the difference between class means that was removed"),
    TrueSetting("spread", "width of the first class against the others", low=-1),
    TrueSetting("flatness", "nearness of the rows to a few principal axes", low=-1),
    TrueSetting("tails", "variation in how far rows lie from their class mean"),
    TrueSetting("saturation", "piling of values on a floor and a ceiling"),
    TrueSetting("minority", "share of rows in the smallest class"),
    TrueSetting("missing", "share of cells that were blanked"),
    TrueSetting("nominal", "share of attributes that were made nominal"),
    TrueSetting("count_valued", "share of numeric attributes that are counts"),
    TrueSetting("tied", "share of numeric attributes with few values or many zeros"),
)


def true_settings(data: Dataset) -> dict[str, float]:
    """The settings, by name, that a family's data set was finally made with. Empty for other data.

    After shaping, they are those of the tuned recipe. A set that was selected, bred or derived from other
    data has none, since no recipe describes its rows.
    """
    recorded = data.provenance.get("settings")
    if not isinstance(recorded, dict):  # a header is text that anyone can edit
        return {}
    found = {}
    for setting in SETTINGS:
        value = recorded.get(setting.field)
        if isinstance(value, int | float) and setting.low <= value <= setting.high:
            found[setting.name] = float(value)
    return found
