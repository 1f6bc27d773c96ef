"""What a column means: numbers, dates or labels. Files, sheets and frames share these rules.

A column that could mean two things is refused, with the option that settles it.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wekagen.dataset._attribute import Attribute, Column, Floats, column_option
from wekagen.dataset._dates import DATE, date_column, parse_dates
from wekagen.dataset._numbers import is_number, readings, spelled
from wekagen.dataset._texts import Texts
from wekagen.errors import InputError

# Numbers and text still need a meaning. A `Column` has one, which only the user can overrule.
Raw = Floats | Texts | Column

_FEW_CODES = 10
_MANY_NAMES = 10_000
_CODE = re.compile(r"[A-Z].*\d.*|\d+[ /-]?[A-Z][A-Z\d]*|\d+[/-]\d+")
_BOUND = re.compile(r"[<>≤≥]=? ?[-+.,\d]+([eE][-+]?\d+)?")
_MAY_BE_NUMBER_OR_DATE = re.compile(r"\0(?:[^A-Za-z\0]|[A-Za-z]{3,9}\.? \d|(?i:inf))")


@dataclass(frozen=True)
class Origin:
    """Where a table came from.

    Attributes
    ----------
    source
        Its name in messages.
    place
        Names a row in messages, such as "line 7".
    decimal
        The decimal mark of the columns that are numbers already.
    semicolons
        Whether they part the cells, so that 1.234 may well be a whole number.
    from_python
        Whether a program made it, and so means its labels as it spells them.
    """

    source: str
    place: Callable[[int], str] = "row {}".format
    decimal: str = "."
    semicolons: bool = False
    from_python: bool = False


@dataclass
class TextColumn:
    """One column of text on its way to a meaning. What the user should know is added to `notes`."""

    name: str
    texts: Texts
    origin: Origin
    notes: list[str] = field(default_factory=list)

    @cached_property
    def _known(self) -> Texts:
        """The cells that count if the column holds numbers or dates."""
        return self.texts.without_gaps()

    @cached_property
    def _is_words(self) -> bool:
        return bool(self.texts.distinct) and not (
            _MAY_BE_NUMBER_OR_DATE.search(self.texts.joined) and self._known.distinct
        )

    @cached_property
    def readings(self) -> dict[str, Floats]:
        """The different numbers under each decimal mark that fits them all."""
        return {} if self._is_words else readings(self._known.distinct)

    def typed(self, kind: str | None, marks: set[str], *, is_class: bool) -> Column:
        """The column as the `kind` that the user gave, if any. `marks` are the table's decimal marks."""
        if kind == "ignore":
            return self._as_spelled(self.texts)
        if kind == "date":
            return self._dates()
        if kind == "numeric":
            return self._forced_numbers(marks)
        if kind == "nominal" or is_class:
            return self._declared_labels(marks, forced=kind == "nominal", is_class=is_class)
        if self.readings:
            return Column(Attribute(self.name), self._known.meaning(self._numbers(marks)))
        if not self._is_words:
            if all(map(DATE.fullmatch, self._known.distinct)):
                return self._dates()
            self._check_strays()
        return self._labels()

    def _refuse(self, text: str, why: str) -> InputError:
        return InputError(
            f"{self.origin.place(self.texts.first_row(text))}, column {self.name!r}: {text!r} {why}"
        )

    def _option(self, kind: str) -> str:
        return column_option(self.name, kind)

    def _numbers(self, marks: set[str]) -> Floats:
        """Where 1.234 could be read two ways, the rest of the table decides."""
        first, *others = self.readings.values()
        if not others or np.array_equal(first, others[0]):
            return first
        if len(marks) == 1:
            return self.readings[next(iter(marks))]
        example = next(text for text in self._known.distinct if "." in text or "," in text)
        if "." in example and not self.origin.semicolons:
            return self.readings["."]
        decimal = f", or if the point is decimal give {self._option('numeric')}" if "." in example else ""
        raise self._refuse(
            example,
            f"could hold a decimal mark or a thousands separator. Save it without the latter{decimal}.",
        )

    @property
    def has_points(self) -> bool:
        """Whether all its cells are numbers, and some have a point."""
        return "." in self.readings and any("." in text for text in self._known.distinct)

    def _forced_numbers(self, marks: set[str]) -> Column:
        numbers = self.texts.respelled([text if is_number(text) else None for text in self.texts.distinct])
        if strays := [text for text in self._known.distinct if not is_number(text)]:
            if not numbers.distinct:
                raise self._refuse(strays[0], "is not a number, and nor is any other cell.")
            count = self._known.counts.sum() - numbers.counts.sum()
            self.notes.append(f"took {count:,} cell(s) of {self.name!r}, such as {strays[0]!r}, as missing")
        cleaned = replace(self, texts=numbers)
        if not cleaned.readings:
            raise cleaned._mixed_marks()
        return cleaned.typed(None, marks, is_class=False)

    def _mixed_marks(self) -> InputError:
        odd = next(text for text in self._known.distinct if "," in text)
        return self._refuse(odd, "has a decimal comma, but other cells have a point. Use one of them.")

    def _dates(self) -> Column:
        def refuse(text: str, why: str) -> InputError:
            return self._refuse(text, f"{why}. Write dates as YYYY-MM-DD, or give {self._option('ignore')}.")

        return date_column(self.name, self._known.meaning(parse_dates(self._known.distinct, refuse)))

    def _check_strays(self) -> None:
        """A few codes such as 2, 3 and 5more are labels. A word among measurements is a mistake."""
        cells, counts = self._known.distinct, self._known.counts
        for kind, fits in (("numbers", is_number), ("dates", DATE.fullmatch)):
            fit = np.array([bool(fits(cell)) for cell in cells])
            if fit.all():
                raise self._mixed_marks()
            fitting = [cell for cell, ok in zip(cells, fit, strict=True) if ok]
            strays = [cell for cell, ok in zip(cells, fit, strict=True) if not ok]
            share = counts[fit].sum() / counts.sum()
            measured = len(fitting) > _FEW_CODES or not all(map(str.isdigit, fitting))
            if kind == "numbers" and share > 0.5 and _are_codes(fitting, strays):
                self.notes.append(
                    f"read {self.name!r} as labels, since it holds codes such as {strays[0]!r} "
                    f"({self._option('numeric')} takes those as missing)"
                )
                return
            bounded = kind == "numbers" and measured and all(map(_BOUND.fullmatch, strays))
            outnumbered = kind == "numbers" and share > 0.1 and _are_measurements(fitting, strays)
            if bounded or outnumbered or share > (0.5 if measured else 0.95):
                fix = f"{self._option('numeric')} to take such cells as missing, or " * (kind == "numbers")
                raise self._refuse(
                    strays[0], f"stands among {kind}. Correct it, or give {fix}{self._option('nominal')}."
                )

    def _declared_labels(self, marks: set[str], *, forced: bool, is_class: bool) -> Column:
        """A class or a nominal column. Labels that are all numbers are put in order."""
        if not self.readings or (is_class and self.origin.from_python):
            return self._as_spelled(self.texts) if forced else self._labels()
        cells, numbers = self._known.distinct, next(iter(self.readings.values()))
        if not forced and not _are_few(self._known.meaning(numbers)):
            return Column(Attribute(self.name), self._known.meaning(self._numbers(marks)))
        numbers = self.readings.get("," if marks == {","} else ".", numbers)
        labels = [re.sub(r"^\+|(?<=\d)[.,]0\Z", "", cell) for cell in cells]
        if len(set(labels)) > len(set(numbers.tolist())):
            if not forced:
                self.notes.append(f"labels of {self.name!r} that spell one number in two ways stay apart")
        elif not any(re.match(r"0\d", label) for label in labels):
            labels = list(map(spelled, numbers))
        ordered = dict.fromkeys(label for _, label in sorted(zip(numbers.tolist(), labels, strict=True)))
        codes = {label: code for code, label in enumerate(ordered)}
        values = self._known.meaning([codes[label] for label in labels])
        return Column(Attribute(self.name, "nominal", tuple(codes)), values)

    def _labels(self) -> Column:
        """Labels that differ only in letter case or a last full stop are one, unless they may be codes."""
        cells = self.texts.distinct
        if len(cells) == len(self.texts.codes) > _MANY_NAMES:  # a name for each row, which no analysis sees
            return self._as_spelled(self.texts)
        folded = unicodedata.normalize("NFKC", self.texts.joined).casefold().replace(".\0", "\0")
        keys = folded.split("\0")[1:-1]
        if len(keys) != len(cells) or len(set(keys)) == len(cells):
            return self._as_spelled(self.texts)
        spelling: dict[str, str] = {}
        firsts = [spelling.setdefault(key, cell) for key, cell in zip(keys, cells, strict=True)]
        first, other = next(pair for pair in zip(firsts, cells, strict=True) if pair[0] != pair[1])
        apart = f"{self._option('nominal')} keeps them apart"
        if max(map(len, cells)) >= 3:
            self.notes.append(f"took {first!r} and {other!r} in {self.name!r} as one label ({apart})")
            return self._as_spelled(self.texts.respelled(firsts))
        if self.origin.from_python:
            return self._as_spelled(self.texts)
        raise self._refuse(other, f"may or may not mean {first!r}. Spell them alike; {apart}.")

    def _as_spelled(self, texts: Texts) -> Column:
        attribute = Attribute(self.name, "nominal", tuple(texts.distinct))
        return Column(attribute, texts.meaning(np.arange(len(texts.distinct))))


def _are_codes(numbers: list[str], strays: list[str]) -> bool:
    """Whether the strays are like ticket or part numbers, and too many or too long to be typing mistakes."""
    codes = sum(bool(_CODE.fullmatch(stray)) for stray in strays)
    long_and_whole = all(map(str.isdigit, numbers)) and np.median(list(map(len, numbers))) >= 4
    return codes >= max(len(strays) / 2, 1 if long_and_whole else 3)


def _are_measurements(numbers: list[str], strays: list[str]) -> bool:
    """Whether the numbers cannot be labels, even if most cells say "not tested" or (0.42)."""
    return sum(not number.isdigit() for number in numbers) > _FEW_CODES and not _are_codes(numbers, strays)


def _are_few(numbers: Floats) -> bool:
    """Whether a class of these numbers is nominal."""
    known = numbers[~np.isnan(numbers)]
    distinct = np.unique(known)
    whole = np.array_equal(distinct, np.floor(distinct))
    return len(distinct) <= (max(20, len(known) / 4) if whole else max(2, np.sqrt(len(known))))


def number_column(name: str, numbers: Floats, kind: str | None = None, *, is_class: bool = False) -> Column:
    """Numbers stay numeric, unless they are declared nominal or are a class of few different ones."""
    if kind != "nominal" and not (is_class and kind is None and _are_few(numbers)):
        return Column(Attribute(name), numbers)
    known = ~np.isnan(numbers)
    labels, codes = np.unique(numbers[known], return_inverse=True)
    values = np.full(len(numbers), np.nan)
    values[known] = codes
    return Column(Attribute(name, "nominal", tuple(map(spelled, labels))), values)


def reopened(raw: Raw, kind: str | None) -> Raw:
    """`raw` in the form from which the `kind` that the user gave can be made."""
    if isinstance(raw, Column):
        attribute, values = raw
        if kind in (None, "ignore", attribute.kind):
            return raw
        if kind == "nominal" and attribute.kind == "string":
            return Column(replace(attribute, kind="nominal"), values)
        if attribute.kind in ("nominal", "string", "relational"):
            return Texts.of(np.nan_to_num(values, nan=-1).astype(np.int64), attribute.labels)
        raw = values
    if kind == "date" and isinstance(raw, np.ndarray):  # such as 20210131
        return reopened(number_column("", raw, "nominal"), kind)
    return raw
