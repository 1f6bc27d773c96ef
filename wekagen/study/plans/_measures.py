"""What a `competence` study measures, and the axes of its maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wekagen.errors import InputError
from wekagen.generators import SETTINGS
from wekagen.measures import GROUPS, Measure, Names, resolve, space_measures, study_measures
from wekagen.study._records import Entry, MeasureCard


@dataclass(frozen=True)
class MeasureChoice:
    """All the `measures`; the names of the `extra` ones that were asked for, and of the user's `own`."""

    measures: list[Measure]
    extra: tuple[str, ...]
    own: frozenset[str]
    axes: tuple[str, ...]

    @classmethod
    def of(cls, metric: str, extra: Names | None, axes: str | Sequence[str] | None) -> Self:
        standard = study_measures(metric)
        chosen = resolve([*standard, *(resolve(extra) if extra else ())])
        names = ["PC1", "PC2", *(measure.name for measure in chosen), *(setting.name for setting in SETTINGS)]
        known = {name.lower(): name for name in names}
        axis_names = []
        for name in map(str.strip, axes.split(",") if isinstance(axes, str) else axes or ()):
            found = [] if name.lower() in known else resolve(name)
            axis_names += [measure.name for measure in found] or [known[name.lower()]]
            chosen = resolve([*chosen, *found])
        if axes and (len(axis_names) != 2 or axis_names[0] == axis_names[1]):
            raise InputError("--axes takes two different measures, as in N1,F1.")
        added = tuple(measure.name for measure in chosen[len(standard) :])
        built_in = {measure.name for measure in resolve([group for group in GROUPS if group != "all"])}
        return cls(chosen, added, frozenset(added) - built_in, tuple(axis_names))

    @property
    def standard(self) -> list[Measure]:
        """Those that every study takes."""
        return [measure for measure in self.measures if measure.name not in self.extra]

    def cards(self, entries: Sequence[Entry]) -> tuple[MeasureCard, ...]:
        """The measures, and then the true settings that any of the data sets has."""
        spanning = {measure.name for measure in space_measures()}
        cards = [MeasureCard.of(measure, spans_map=measure.name in spanning) for measure in self.measures]
        for setting in SETTINGS:
            if any(setting.name in entry.settings for entry in entries):
                cards.append(MeasureCard(setting.name, f"as generated, the {setting.meaning}", "setting"))
            elif setting.name in self.axes:
                raise InputError(f"Only generated data sets have a {setting.name}. Choose other --axes.")
        return tuple(cards)
