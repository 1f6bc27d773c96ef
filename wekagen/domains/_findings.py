"""What a study's experiments show.

Findings are made on the map's data sets; real ones can only check them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

import numpy as np

from wekagen.domains._effects import WORTH, Effect, Experiment
from wekagen.domains._questions import TIE
from wekagen.domains._statistics import ALPHA, Paired, holm
from wekagen.study import Dose, Results

# Strict, so that two copies of one classifier get a finding in only one study of a hundred.
FINDING_ALPHA = 0.01

# "observed" is for the user's own files under `stress`, where there is no other data to check on.
Check = Literal["confirmed", "unconfirmed", "contradicted", "observed"]


@dataclass(frozen=True)
class Duel:
    """One treatment's effect on one learner minus that on a rival.

    Attributes
    ----------
    dose, learner, rival
    effect, rival_effect
        On the data sets where both ran.
    difference, adjusted_p
        The p-value is Holm's, over all the duels of the study.
    real, status
        The same difference on the real data sets, and what it says of this one.
    """

    dose: Dose
    learner: int
    rival: int
    effect: float
    rival_effect: float
    difference: Paired
    adjusted_p: float
    real: Paired | None
    status: Check

    @property
    def is_finding(self) -> bool:
        return self.adjusted_p < FINDING_ALPHA and abs(self.difference.mean) >= WORTH


@dataclass(frozen=True)
class Checked:
    """An effect, and what the real data says of the claim that is made about it."""

    effect: Effect
    status: Check


@dataclass(frozen=True)
class Standing:
    """The unfiltered learners from best to worst by mean score, under a dose and untouched."""

    dose: Dose
    order: list[int]
    untouched_order: list[int]


class Explanation:
    """The experiments of a `stress` or `competence` study.

    Attributes
    ----------
    source
        The data sets that findings are made on: the map's or, if there is no map, the user's files.
    check
        The real data sets that check them, if there are any.
    """

    def __init__(self, results: Results) -> None:
        self.results, self.plan = results, results.plan
        self.batch = results.batches.get("experiments", results.main)
        whole = Experiment.of("all", results, self.batch)
        mapped = [i for i, entry in enumerate(self.batch.entries) if entry.role == "map"]
        others = [i for i, entry in enumerate(self.batch.entries) if entry.role == "real"]
        real = whole.take("real", others)
        self.source = whole.take("generated" if self.plan.generated else "given", mapped) if mapped else real
        self.check = real if mapped and others else None
        self.files = [] if mapped else [whole.take(whole.batch.entries[i].name, [i]) for i in others]
        if len(self.files) == 1:
            [self.source], self.files = self.files, []
        self._can_check = bool(mapped)

    @property
    def experiments(self) -> list[Experiment]:
        return [self.source, *filter(None, [self.check]), *self.files]

    @property
    def plain(self) -> list[int]:
        """The positions of the learners without a filter."""
        return [k for k, card in enumerate(self.plan.panel) if not card.filter]

    @cached_property
    def duels(self) -> list[Duel]:
        """At the standard levels: the subject against each rival or, under `stress`, every pair."""
        pairs = [(self.plan.subject, rival) for rival in self.plan.rivals]
        if self.plan.kind == "stress":
            pairs = list(combinations(self.plain, 2))
        tested = []
        for dose in self.source.standard_doses:
            for learner, rival in pairs:
                if difference := self.source.difference(dose, learner, rival):
                    tested.append((dose, learner, rival, difference))
        adjusted = holm(np.array([difference.p for *_, difference in tested]))
        return [self._duel(*one, float(p)) for one, p in zip(tested, adjusted, strict=True)]

    def _duel(self, dose: Dose, learner: int, rival: int, difference: Paired, adjusted_p: float) -> Duel:
        means = self.source.means([(dose, learner), (None, learner), (dose, rival), (None, rival)])
        assert means
        real = self.check.difference(dose, learner, rival) if self.check else None
        effects = means[0] - means[1], means[2] - means[3]
        return Duel(
            dose, learner, rival, *effects, difference, adjusted_p, real, self._verdict(difference, real)
        )

    def _verdict(self, ours: Paired, real: Paired | None) -> Check:
        significant = bool(real and real.p < ALPHA)
        same_sign = bool(real and real.mean * ours.mean > 0)
        return self._status(confirmed=significant and same_sign, contradicted=significant and not same_sign)

    def _status(self, *, confirmed: bool, contradicted: bool) -> Check:
        if not self._can_check:
            return "observed"
        return "confirmed" if confirmed else "contradicted" if contradicted else "unconfirmed"

    @property
    def findings(self) -> list[Duel]:
        """The largest first."""
        return sorted((duel for duel in self.duels if duel.is_finding), key=lambda d: -abs(d.difference.mean))

    def losses(self, learner: int) -> list[Checked]:
        """The standard effects that are as sure and as large as a finding must be.

        The largest comes first.
        """
        effects = list(
            filter(None, (self.source.effect(dose, learner) for dose in self.source.standard_doses))
        )
        losses = []
        for effect, p in zip(effects, holm(np.array([effect.change.p for effect in effects])), strict=True):
            if p < FINDING_ALPHA and effect.change.mean <= -WORTH:
                real = self.check.effect(effect.dose, learner) if self.check else None
                losses.append(Checked(effect, self._verdict(effect.change, real.change if real else None)))
        return sorted(losses, key=lambda loss: loss.effect.change.mean)

    def tolerances(self, learner: int) -> Iterator[Checked]:
        """The treatments that surely cost a learner less than `TIE`."""
        for dose in self.source.standard_doses:
            if (effect := self.source.effect(dose, learner)) and effect.change.low > -TIE:
                real = self.check.effect(dose, learner) if self.check else None
                confirmed, contradicted = (
                    (real.change.low > -TIE, real.change.high < -TIE) if real else (False, False)
                )
                yield Checked(effect, self._status(confirmed=confirmed, contradicted=contradicted))

    def standings(self, experiment: Experiment) -> Iterator[Standing]:
        ran = [k for k in self.plain if experiment.means([(None, k)])]
        for dose in experiment.standard_doses if len(ran) > 1 else ():
            if means := experiment.means([(one, k) for one in (dose, None) for k in ran]):
                treated, untouched = np.reshape(means, (2, -1))
                orders = (
                    [ran[j] for j in np.argsort(-scores, kind="stable")] for scores in (treated, untouched)
                )
                yield Standing(dose, *orders)

    @cached_property
    def agreement(self) -> float | None:
        """The correlation between the standard effects on the two kinds of data."""
        pairs = []
        for dose in self.source.standard_doses if self.check else ():
            for k in self.plain:
                ours, real = self.source.effect(dose, k), self.check and self.check.effect(dose, k)
                if ours and real:
                    pairs.append((ours.change.mean, real.change.mean))
        varied = len(pairs) > 2 and np.ptp(pairs, axis=0).all()
        return float(np.corrcoef(np.transpose(pairs))[0, 1]) if varied else None

    def effect_rows(self) -> Iterator[dict[str, Any]]:
        """As `stress` prints them, and as effects.csv holds them."""
        for experiment in self.experiments:
            for effect in experiment.effects():
                card, change = self.plan.panel[effect.learner], effect.change
                yield {
                    "data": experiment.name,
                    "treatment": effect.dose.treatment,
                    "level": effect.dose.level,
                    "classifier": card.classifier,
                    "filter": card.filter,
                    "score": effect.score,
                    "effect": change.mean,
                    "low": change.low if np.isfinite(change.low) else None,
                    "high": change.high if np.isfinite(change.high) else None,
                    "datasets": change.count,
                    "untouched": effect.untouched,
                    "p": change.p,
                }

    def recovery_rows(self) -> Iterator[dict[str, Any]]:
        """What each filter wins back of each loss."""
        for experiment in self.experiments:
            for recovery in experiment.recoveries():
                card, gain = self.plan.panel[recovery.learner], recovery.gain
                yield {
                    "data": experiment.name,
                    "treatment": recovery.dose.treatment,
                    "level": recovery.dose.level,
                    "classifier": card.classifier,
                    "filter": card.filter,
                    "loss": recovery.loss,
                    "gain": gain.mean,
                    "low": gain.low if np.isfinite(gain.low) else None,
                    "high": gain.high if np.isfinite(gain.high) else None,
                    "share": recovery.share,
                    "untouched_gain": recovery.untouched_gain,
                }

    def finding_rows(self) -> Iterator[dict[str, Any]]:
        """As findings.json holds them."""
        for finding in self.findings:
            real = finding.real if self._can_check else finding.difference
            yield {
                "treatment": finding.dose.treatment,
                "classifier": self.plan.panel[finding.learner].classifier,
                "rival": self.plan.panel[finding.rival].classifier,
                "difference": finding.difference.mean,
                "real_difference": real and real.mean,
                "status": finding.status,
                "effect": finding.effect,
                "rival_effect": finding.rival_effect,
                "low": finding.difference.low,
                "high": finding.difference.high,
                "p": finding.adjusted_p,
                "datasets": finding.difference.count,
                "real_p": real and real.p,
                "real_datasets": real.count if real else 0,
            }
