"""Effects and findings as plain sentences."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wekagen.domains import ALPHA, TIE, WORTH, Checked, Duel, Experiment, Explanation, Recovery
from wekagen.report._words import count, listing, sentence, short_path
from wekagen.report.page import Claim, Tone
from wekagen.study import Dose

LEADING = 4

_NOTHING = 0.005  # rounds to 0.00


def costs(effects: Mapping[str, float]) -> str:
    """Such as "costs SMO 0.11 and J48 nothing", from each learner's effect."""
    ordered = sorted(effects.items(), key=lambda item: item[1])
    losses = [
        f"{name} {-e:.2f}" if e <= -_NOTHING else f"{name} nothing" for name, e in ordered if e < _NOTHING
    ]
    gains = [f"{name} by {effect:.2f}" for name, effect in ordered if effect >= _NOTHING]
    parts = [f"{verb} {listing(items)}" for verb, items in (("costs", losses), ("helps", gains)) if items]
    return ", and ".join(parts)


def where(experiment: Experiment, datasets: int) -> str:
    """The data behind a number, to follow "on"."""
    return count(datasets, experiment.name) if experiment.pools_sets else short_path(experiment.name)


def _effects(experiment: Experiment, dose: Dose, learners: Sequence[int]) -> dict[str, float]:
    """On the data sets where all of them ran."""
    means = experiment.means([(one, k) for k in learners for one in (dose, None)]) or []
    labels = [experiment.plan.labels[k] for k in learners]
    return {label: means[2 * j] - means[2 * j + 1] for j, label in enumerate(labels) if means}


@dataclass(frozen=True)
class _Group:
    """Findings about the subject that one sentence can tell: one treatment, one direction and one status."""

    findings: list[Duel]

    @property
    def dose(self) -> Dose:
        return self.findings[0].dose

    @property
    def is_strength(self) -> bool:
        return self.findings[0].difference.mean > 0

    @property
    def rivals(self) -> list[int]:
        return [finding.rival for finding in self.findings]

    def claim(self, explanation: Explanation) -> Claim:
        first, labels = self.findings[0], explanation.plan.labels
        learners = [first.learner, *self.rivals]
        effects = {labels[first.learner]: first.effect} | {
            labels[f.rival]: f.rival_effect for f in self.findings
        }
        evidence = "No real data set could check it."
        if explanation.check and first.real and (real := _effects(explanation.check, self.dose, learners)):
            evidence = f"On {where(explanation.check, first.real.count)} it {costs(real)}."
        tone: Tone = "good" if self.is_strength else "bad"
        return Claim(
            sentence(f"{self.dose.phrase} {costs(effects)}"), badge=first.status, evidence=evidence, tone=tone
        )


def _groups(explanation: Explanation) -> list[_Group]:
    """The largest first."""
    together = defaultdict(list)
    for finding in explanation.findings:
        together[finding.dose, finding.difference.mean > 0, finding.status].append(finding)
    return [_Group(findings) for findings in together.values()]


def finding_claims(explanation: Explanation) -> list[Claim]:
    """Every finding of a `competence` study, or a sentence for each treatment of `stress`."""
    if explanation.plan.kind == "stress":
        return _treatment_claims(explanation)
    return [group.claim(explanation) for group in _groups(explanation)]


def leading_claims(explanation: Explanation) -> list[Claim]:
    """The largest weakness and strength, then one about each rival not yet named, then the next largest.

    Room that is left goes to the subject's own largest losses.
    """
    if explanation.plan.kind == "stress":
        return [*recovery_claims(explanation)[: LEADING // 2], *_treatment_claims(explanation)][:LEADING]
    groups = _groups(explanation)
    chosen = [g for strength in (False, True) for g in [g for g in groups if g.is_strength == strength][:1]]
    for rival in explanation.plan.rivals:
        if not any(rival in group.rivals for group in chosen):
            chosen += [group for group in groups if rival in group.rivals][:1]
    for group in groups:
        if all(group.dose != other.dose for other in chosen):
            chosen.append(group)
    claims = [group.claim(explanation) for group in groups if group in chosen[:LEADING]]
    told = {group.dose for group in chosen}
    losses = [loss for loss in explanation.losses(explanation.plan.subject) if loss.effect.dose not in told]
    return [*claims, *(_loss_claim(loss, explanation) for loss in losses)][:LEADING]


def _loss_claim(loss: Checked, explanation: Explanation) -> Claim:
    dose, label = loss.effect.dose, explanation.plan.labels[loss.effect.learner]
    evidence = "No real data set could check it."
    if explanation.check and (real := explanation.check.effect(dose, loss.effect.learner)):
        evidence = f"On {where(explanation.check, real.change.count)} it {costs({label: real.change.mean})}."
    text = sentence(f"{dose.phrase} {costs({label: loss.effect.change.mean})}")
    return Claim(text, badge=loss.status, evidence=evidence)


def _treatment_claims(explanation: Explanation) -> list[Claim]:
    """Those on which the learners differ come first, and then the most costly."""
    source, labels = explanation.source, explanation.plan.labels
    ranked = []
    for dose in source.standard_doses:
        found = list(filter(None, (source.effect(dose, k) for k in explanation.plain)))
        if not found:
            continue
        findings = [finding for finding in explanation.findings if finding.dose == dose]
        beyond_chance = [labels[effect.learner] for effect in found if effect.change.p < ALPHA]
        badge, evidence = "could be chance", "No classifier's change is significant."
        if findings:
            badge, evidence = "they differ", _who_loses_more(findings, labels)
        elif beyond_chance:
            badge, evidence = "significant", f"The change is significant for {listing(beyond_chance)}."
            evidence += " No difference between them stands out." * (len(found) > 1)
        text = sentence(f"{dose.phrase} {costs({labels[e.learner]: e.change.mean for e in found})}")
        size = abs(findings[0].difference.mean) if findings else max(abs(e.change.mean) for e in found)
        ranked.append(
            ((bool(findings), bool(beyond_chance), size), Claim(text, badge=badge, evidence=evidence))
        )
    return [claim for _, claim in sorted(ranked, key=lambda item: item[0], reverse=True)]


def _who_loses_more(findings: Sequence[Duel], labels: Sequence[str]) -> str:
    spared = defaultdict(list)
    for finding in findings:
        worse, better = (finding.learner, finding.rival)[:: 1 if finding.difference.mean < 0 else -1]
        spared[labels[worse]].append(labels[better])
    clauses = [f"{worse} than for {listing(others)}" for worse, others in spared.items()]
    return f"It is significantly worse for {'; for '.join(clauses)}."


def record_text(explanation: Explanation) -> str:
    """How many findings there are, and what real data made of them."""
    statuses = Counter(finding.status for finding in explanation.findings)
    if not explanation.duels:
        return ""
    if not statuses:
        return (
            f"Experiments on {count(len(explanation.source))} found no difference from the rivals that "
            "stands out from chance."
        )
    made = f"Controlled experiments gave {count(statuses.total(), noun='finding')}"
    if not explanation.check:
        return f"{made}, which no real data has checked."
    confirmed, contradicted = (statuses[status] or "none" for status in ("confirmed", "contradicted"))
    return (
        f"{made}; {count(len(explanation.check), 'real')} confirmed {confirmed} and contradicted "
        f"{contradicted}."
    )


def tolerance_claims(explanation: Explanation, learner: int) -> list[Claim]:
    """What surely costs a learner little, with a sentence for each verdict of the real data."""
    phrases = defaultdict(list)
    for tolerance in explanation.tolerances(learner):
        phrases[tolerance.status].append(tolerance.effect.dose.phrase)
    label = explanation.plan.labels[learner]
    claims = []
    for status in sorted(phrases):
        text = f"{label} tolerates {listing(phrases[status])}: it loses under {TIE}."
        claims.append(Claim(text, badge=status if explanation.check else "", tone="good"))
    return claims


def standing_claims(explanation: Explanation, learner: int) -> list[Claim]:
    """Under which treatments a learner has the best and the worst mean score of the panel."""
    label, standings = explanation.plan.labels[learner], list(explanation.standings(explanation.source))
    real = list(explanation.standings(explanation.check)) if explanation.check else []
    claims = []
    ends: list[tuple[int, str, Tone]] = [(0, "best", "good"), (-1, "worst", "bad")]
    for end, word, tone in ends if standings else ():
        here, there = (
            [s.dose.treatment for s in some if s.order[end] == learner] for some in (standings, real)
        )
        text = f"{label} never has the {word} mean score of the panel."
        if here:
            text = (
                f"{label} has the {word} mean score of the panel, by however little, under {listing(here)}."
            )
        evidence = (
            f"On real data it has under {listing(there)}."
            if there
            else "On real data it never has." * bool(real)
        )
        claims.append(Claim(text, evidence=evidence, tone=tone if here else "neutral"))
    return claims


def recovery_claims(explanation: Explanation) -> list[Claim]:
    """For each loss at a standard level that is worth it; what a filter surely wins most of comes first."""
    found = [one for one in explanation.source.recoveries() if one.dose.level == 1 and one.loss >= WORTH]
    found.sort(key=lambda one: (one.gain.p < ALPHA, one.gain.mean), reverse=True)
    return [_recovery_claim(one, explanation) for one in found]


def _recovery_claim(recovery: Recovery, explanation: Explanation) -> Claim:
    plan, gain = explanation.plan, recovery.gain
    plain = plan.labels[plan.unfiltered(recovery.learner)]
    name = plan.labels[recovery.learner].removeprefix(f"{plain} + ")
    does = f"wins back {gain.mean:.2f} of that ({recovery.share:.0%})"
    if gain.mean > recovery.loss:
        does = f"more than wins that back, with {gain.mean:.2f}"
    elif gain.mean < _NOTHING:
        does = f"costs another {-gain.mean:.2f}" if gain.mean <= -_NOTHING else "wins none of it back"
    significant = gain.p < ALPHA
    evidence = (
        f"The filter's gain has the interval {gain.low:+.3f} to {gain.high:+.3f}; "
        f"on untouched data it is {recovery.untouched_gain:+.3f}."
    )
    return Claim(
        sentence(f"{recovery.dose.phrase} costs {plain} {recovery.loss:.2f}, and {name} {does}"),
        badge="significant" if significant else "could be chance",
        evidence=evidence,
        tone="neutral" if not significant else "good" if gain.mean > 0 else "bad",
    )
