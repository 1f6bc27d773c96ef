"""`Generated`: a data set, measured afresh against its target."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wekagen.dataset import Dataset
from wekagen.generators._guards import Spacing, chance_ceiling, flags, on_halves
from wekagen.generators._target import Target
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
        misses = [
            f"{name} is {'undefined' if value is None else f'{value:.4g}'}, not {self.target[name]}"
            for name, value in self.achieved.items()
            if name in self.missed
        ]
        return (
            [f"Missed the target: {'; '.join(misses)}."] * bool(misses)
            + self.reasons
            + [*self.flags.values()]
        )

    def _repr_html_(self) -> str:
        import pandas as pd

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
    reasons = target.contradictions() if missed else []
    ceiling = chance_ceiling(data.class_counts)
    if missed and not reasons:
        wants_more = any(
            target.number(name) > (values[name] or 0) for name in missed if name in ("N1", "N2", "N3")
        )
        if wants_more and ceiling - 0.03 < (values["N3"] or 0) <= ceiling:
            reasons.append(
                "It is out of reach unless nearest neighbours do worse than guessing. If you want such data, "
                "add --anti-learning."
            )
        else:
            reasons.append(
                "It is out of reach of this search. Try more --evaluations, another --family or --method, or "
                "fix fewer options."
            )
    result = Generated(
        data, target.goals, achieved, halves, missed, flags(data, values, halves, spacing), reasons
    )
    record = {"target": target.goals, "achieved": achieved, "drift": result.drift, "missed": missed}
    provenance = {**data.provenance, **notes, **record, "flags": list(result.flags)}
    return replace(result, data=replace(data, provenance=provenance))
