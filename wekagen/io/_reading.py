"""`Reading`: what users say about their data that the data cannot."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from wekagen.errors import InputError, unknown

COLUMN_KINDS = ("numeric", "nominal", "date", "ignore")


@dataclass(frozen=True)
class Reading:
    """How to read data.

    Attributes
    ----------
    class_name
        An attribute's name, "first" or "last". By default the one named "class", or else the last.
    encoding
        Of text files. Text that is not valid in it is refused.
    columns
        "numeric", "nominal", "date" or "ignore" for any columns, by name.
    """

    class_name: str | None = None
    encoding: str = "utf-8"
    columns: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.columns, Mapping | None):
            raise InputError(
                f"columns must map names to kinds, as in {{'zip': 'nominal'}}, not {self.columns!r}."
            )
        for kind in self.kinds.values():
            if kind not in COLUMN_KINDS:
                raise unknown("kind of column", kind, COLUMN_KINDS)

    @property
    def kinds(self) -> dict[str, str]:
        return {str(name): kind for name, kind in (self.columns or {}).items()}

    def check_columns(self, names: Collection[str]) -> None:
        """Refuse a column that is not among `names`."""
        for name in self.kinds:
            if name not in names:
                raise unknown("column", name, names, hint="Give --column a name from the header.")

    @property
    def arguments(self) -> list[str]:
        """The words that say this on a command line."""
        words = [] if self.class_name is None else ["--class", self.class_name]
        if self.encoding != "utf-8":
            words += ["--encoding", self.encoding]
        for name, kind in self.kinds.items():
            words += ["--column", f"{name}={kind}"]
        return words


AS_FOUND = Reading()
