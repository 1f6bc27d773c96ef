"""`Generated`: a data set, measured afresh against its target."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

lazy import pandas as pd

from wekagen.dataset import Dataset
from wekagen.files import safe_name
from wekagen.generators._lineage import command, family_of, named, noted
from wekagen.generators.families import Recipe
from wekagen.generators.search._guards import Spacing, chance_ceiling, flags, on_halves
from wekagen.generators.search._target import Target, Values
from wekagen.measures import compute


@dataclass(frozen=True, eq=False)
class Generated:
    """The outcome of a search. The data's ``provenance`` repeats all of this, so it travels with the file.

    Attributes
    ----------
    data
    target, achieved
        By measure. `achieved` is what ``wekagen measure`` gives for the finished data.
    halves
        Each measure's mean over random halves of the rows.
    missed
        The measures that are further from their target than the tolerance.
    flags
        The guards that the data trips ("anti-learning", "drift", "leak", "near-duplicates", "few-rows",
        "small-class"), each with a sentence.
    reasons
        After a miss: what is known about its cause.
    """

    data: Dataset
    target: dict[str, float | str]
    achieved: dict[str, float | None]
    halves: dict[str, float | None]
    missed: list[str]
    flags: dict[str, str]
    reasons: list[str]

    @property
    def hit(self) -> bool:
        return not self.missed

    @property
    def drift(self) -> dict[str, float | None]:
        """The value on halves minus the value on all rows."""
        pairs = {name: (half, self.achieved[name]) for name, half in self.halves.items()}
        return {name: None if a is None or b is None else a - b for name, (a, b) in pairs.items()}

    @property
    def warnings(self) -> list[str]:
        """All that a user must be told: the misses, their causes and the flags."""
        misses = []
        for name in self.missed:
            value = self.achieved[name]
            misses.append(
                f"{name} is {'undefined' if value is None else f'{value:.4g}'}, not {self.target[name]}"
            )
        headline = [f"Missed the target: {'; '.join(misses)}."] if misses else []
        return [*headline, *self.reasons, *self.flags.values()]

    def _repr_html_(self) -> str:
        table = pd.DataFrame({"target": self.target, "achieved": self.achieved, "drift": self.drift})
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in (repr(self.data), *self.warnings))
        return lines + table.to_html()


def assess(
    data: Dataset, target: Target, notes: Mapping[str, Any], *, seed: int, spacing: Spacing | None = None
) -> Generated:
    """Measure `data` in full, run the guards, and record both with `notes` in its provenance."""
    values = compute(data, [*target.measures, "N3"])
    achieved = {name: values[name] for name in target.goals}
    halves = on_halves(data, target.measures, seed)
    missed = target.missed(achieved, len(data))
    reasons = (target.contradictions() or [_why_missed(data, target, values, missed)]) if missed else []
    tripped = flags(data, values, halves, spacing)
    result = Generated(data, target.goals, achieved, halves, missed, tripped, reasons)
    record = {"target": target.goals, "achieved": achieved, "drift": result.drift, "missed": missed}
    return replace(result, data=named(noted(data, {**notes, **record, "flags": list(tripped)}), seed))


def _why_missed(data: Dataset, target: Target, values: Values, missed: list[str]) -> str:
    ceiling = chance_ceiling(data.class_counts)
    too_low = [name for name in missed if target.number(name) > (values[name] or 0)]
    if {"N1", "N2", "N3"}.intersection(too_low) and ceiling - 0.03 < (values["N3"] or 0) <= ceiling:
        return (
            "It is out of reach unless nearest neighbours do worse than guessing. If you want such data, "
            "add --anti-learning."
        )
    return (
        "It is out of reach of this search. Try more --evaluations, another --family or --method, or "
        "fix fewer options."
    )


def made_from(
    source: Recipe | Dataset, origin: Mapping[str, Any] | None, options: Mapping[str, Any]
) -> dict[str, Any]:
    """The ``family`` and ``command`` of a search with these `options` from `source`.

    `origin` holds the options that gave `source`, if it is more than a recipe or a file of its name.
    """
    if isinstance(source, Recipe):
        family, plain = source.family, source.options
    else:
        family, plain = family_of(source), {"source": f"{safe_name(source.name)}.arff"}
    return {"family": family, "command": command({**(plain if origin is None else origin), **options})}
