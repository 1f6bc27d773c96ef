"""Two guesses at one score, the map's and a short run's, weighed by how far each tends to be off."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from wekagen.dataset import Floats

_NORMAL = np.sqrt(np.pi / 2)  # a normal error's deviation, over its mean size
_PRIOR_SETS = 10


class _Case(NamedTuple):
    """With this `chance`, the map's error has `times` its usual deviation, and `plus` on top."""

    chance: float
    times: float
    plus: float


# The map rests on stand-ins. Now and then they are far off, and on data with a quirk that they do not share
# with the learner they say nothing at all. So a short run that flatly disagrees with the map wins.
_CASES = (_Case(0.83, 0.8, 0), _Case(0.15, 2, 0), _Case(0.02, 1, 0.5))


@dataclass(frozen=True)
class Guess:
    """A score for each data set, and the standard deviation of its error. NaN is no guess."""

    score: Floats
    deviation: Floats


def weigh(by_map: Guess, by_run: Guess) -> Guess:
    """The posterior, for a normal error of the run and a heavy-tailed one of the map.

    Where there is only one of the two, it stands.
    """
    gap, run_variance = by_map.score - by_run.score, by_run.deviation**2
    weights, shifts, variances = [], [], []
    for case in _CASES:
        total = run_variance + (case.times * by_map.deviation + case.plus) ** 2
        trust = run_variance / total
        weights.append(case.chance * np.exp(-(gap**2) / (2 * total)) / np.sqrt(total))
        shifts.append(trust * gap)
        variances.append((1 - trust) * run_variance)
    shift = np.average(shifts, axis=0, weights=weights)
    variance = np.average(np.array(variances) + (shifts - shift) ** 2, axis=0, weights=weights)
    score, deviation = by_run.score + shift, np.sqrt(variance)
    for alone, other in ((by_map, by_run), (by_run, by_map)):
        score = np.where(np.isnan(other.score), alone.score, score)
        deviation = np.where(np.isnan(other.score), alone.deviation, deviation)
    return Guess(score, deviation)


@dataclass(frozen=True)
class Spread:
    """The deviation of a guess's error: a `constant`, and a `multiple` of the score's sampling error."""

    constant: float
    multiple: float

    def at(self, noise: Floats) -> Floats:
        return self.constant + self.multiple * noise

    def learn(self, errors: Floats, noise: Floats) -> Self:
        """The spread of these errors, with this one counted as a few more. NaN is no error."""
        known = ~np.isnan(errors)
        if not known.any():
            return self
        sizes, noise = _NORMAL * np.abs(errors[known]), noise[known]
        multiple, constant = np.linalg.lstsq(np.column_stack([noise, np.ones(len(noise))]), sizes)[0]
        if constant < 0:
            multiple, constant = sizes.sum() / noise.sum(), 0
        elif multiple < 0:
            multiple, constant = 0, sizes.mean()
        share = len(sizes) / (len(sizes) + _PRIOR_SETS)
        return type(self)(
            share * constant + (1 - share) * self.constant, share * multiple + (1 - share) * self.multiple
        )
