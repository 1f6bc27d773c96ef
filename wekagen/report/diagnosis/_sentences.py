"""A diagnosis in plain sentences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wekagen.diagnosis import KINDS, Examination, known_sets
from wekagen.report._words import count, listing, sentence
from wekagen.report.page import Claim, Tone, percentage

_HARD_FROM, _EASY_UNTIL = 200 / 3, 100 / 3  # percentiles
_FEW_ROWS = 50
_WIDE = 0.1  # columns for each row, from which a plane fits much of any labelling
_NAMED = 3
_LEAKING = 0.95
_WORTH_SAYING = 0.01  # of the rows, or of the cells


@dataclass(frozen=True)
class _Trait:
    """One way of being hard, the measure that stands for it, and its words."""

    measure: str
    hard: str
    easy: str
    fact: Callable[[Examination, float], str]


def _class_sizes(found: Examination, _: float) -> str:
    counts = found.data.class_counts[found.data.class_counts > 0]
    return f"the largest class has {count(int(counts.max()), noun='row')} and the smallest {counts.min():,}"


def _shape(found: Examination, columns_per_row: float) -> str:
    columns = count(round(columns_per_row * len(found.data)), noun="column")
    nominal = " (nominal values become columns)" if found.data.nominal.any() else ""
    return f"{len(found.data):,} rows stand against {columns}{nominal}"


_TRAITS = (
    _Trait(
        "N1",
        "The classes are mixed among near rows",
        "Near rows share their class",
        lambda _, value: f"{percentage(value)} of the rows lie on a boundary between classes",
    ),
    _Trait(
        "L2",
        "Straight boundaries fit badly",
        "Straight boundaries fit well",
        lambda _, value: f"a plane between two classes misplaces {percentage(value)} of its training rows",
    ),
    _Trait(
        "F1",
        "The classes' means lie close",
        "The classes' means lie far apart",
        lambda _, value: f"up to {percentage(1 - value)} of an attribute's variance is between classes",
    ),
    _Trait("T2", "Rows are few for this width", "Rows are plenty for this width", _shape),
    _Trait("C1", "The classes are unequal in size", "The classes are alike in size", _class_sizes),
)


def summary(found: Examination, name: str) -> str:
    data = found.data
    attributes = count(len(data.features), noun="attribute")
    return (
        f"{name} has {len(data):,} rows, {attributes} and {len(found.classes)} classes "
        f"(class: {data.class_attribute.name}). Models that have not seen a row get "
        f"{percentage(found.error)} wrong, against {percentage(found.guessing_error)} for always guessing "
        f"the largest class. By that ratio it is harder than {found.error_percentile:.0f}% of "
        f"{len(known_sets())} real data sets."
    )


def warning(found: Examination) -> str | None:
    if found.measured.sampled:
        return (
            f"{listing(found.measured.sampled)} were measured on a sample of {found.measured.sample_rows:,} "
            "rows. All else, each row's hardness included, uses every row."
        )
    if len(found.data) < _FEW_ROWS:
        return f"With only {len(found.data)} rows, every figure here is rough."
    return None


def traits(found: Examination) -> list[Claim]:
    """A sentence for each way of being hard, the hardest first. Its tone is neutral in the middle third."""
    placed = []
    for trait in _TRAITS:
        value, place = found.measured.values[trait.measure], found.percentiles[trait.measure]
        if value is None or place is None:
            continue
        tone: Tone = "bad" if place >= _HARD_FROM else "good" if place <= _EASY_UNTIL else "neutral"
        fact = trait.fact(found, value)
        if trait.measure == "L2" and tone == "good" and (found.measured.values["T2"] or 0) > _WIDE:
            tone, fact = "neutral", f"{fact}, which says little where rows are so few"
        text = {"bad": f"{trait.hard}: {fact}", "good": f"{trait.easy}: {fact}"}.get(tone, fact)
        badge = f"{trait.measure}: harder than {place:.0f}%"
        placed.append((place, Claim(sentence(text), badge=badge, tone=tone)))
    return [claim for _, claim in sorted(placed, key=lambda pair: -pair[0])]


def reasons(found: Examination) -> list[Claim]:
    """The whole answer."""
    return [*_striking(found), *about_attributes(found), *about_rows(found), _similar(found)]


def headlines(found: Examination) -> list[Claim]:
    """As much of the answer as a first screen holds."""
    return [*_striking(found)[:2], about_attributes(found)[0], about_rows(found)[0]]


def about_attributes(found: Examination) -> list[Claim]:
    return list(filter(None, [_leak(found), _interaction(found), _signal(found), _gaps(found)]))


def about_rows(found: Examination) -> list[Claim]:
    return list(filter(None, [_kinds(found), _contradictions(found)]))


def _striking(found: Examination) -> list[Claim]:
    """The hard traits and then the easy ones, each from the most extreme; else the hardest."""
    claims = traits(found)
    hard = [claim for claim in claims if claim.tone == "bad"]
    easy = [claim for claim in reversed(claims) if claim.tone == "good"]
    return hard + easy or claims[:1]


def _signal(found: Examination) -> Claim:
    carriers = [attribute for attribute in found.attributes if attribute.significant]
    if not carriers:
        return Claim("No attribute by itself says more about the class than chance would.", tone="bad")
    strongest = listing([f"{a.name} ({percentage(a.signal)})" for a in carriers[:_NAMED]])
    text = f"The attributes that explain most about the class are {strongest}."
    if len(carriers) == 1:
        text = f"Only {strongest} by itself explains more of the class than chance would."
    elif idle := len(found.attributes) - len(carriers):
        text += f" For {idle:,} of the {len(found.attributes):,}, any signal could be chance."
    if others := [a for a in found.attributes if a not in carriers[:_NAMED]]:
        worst = max(others, key=lambda attribute: attribute.overlap)
        text += f" The classes overlap most on {worst.name} ({percentage(worst.overlap)})."
    return Claim(text)


def _leak(found: Examination) -> Claim | None:
    best = found.attributes[0]
    if not best.significant or best.signal < _LEAKING:
        return None
    return Claim(f"{best.name} all but decides the class. Check that it is known before the class is.")


def _interaction(found: Examination) -> Claim | None:
    if not (pair := found.interaction):
        return None
    return Claim(
        f"{pair.first} and {pair.second} explain {percentage(pair.together)} together but "
        f"{percentage(pair.apart)} apart, so a learner that weighs one attribute at a time may miss them.",
        tone="bad",
    )


def _gaps(found: Examination) -> Claim | None:
    share = float(np.mean([attribute.missing for attribute in found.attributes]))
    if share < _WORTH_SAYING:
        return None
    worst = max(found.attributes, key=lambda attribute: attribute.missing)
    return Claim(
        f"{percentage(share)} of the cells are missing, most in {worst.name} ({percentage(worst.missing)})."
    )


def _contradictions(found: Examination) -> Claim | None:
    if found.contradicted < _WORTH_SAYING * len(found.data):
        return None
    return Claim(
        f"{found.contradicted:,} rows equal a row of another class in every attribute, so no classifier can "
        "get them all right.",
        tone="bad",
    )


def _kinds(found: Examination) -> Claim:
    shares = [f"{percentage(float(np.mean(found.rows.kind == kind)))} {kind}" for kind in KINDS]
    text = f"The rows are {listing(shares)}."
    worst = max(found.classes, key=lambda summary: summary.hardness)
    if worst.mistaken_for is not None:
        instead = f", most often for {worst.mistaken_for}" if len(found.classes) > 2 else ""
        text += (
            f" The hardest class is {worst.label}: the models mistake {percentage(worst.error)} of its "
            f"{count(worst.rows, noun='row')}{instead}."
        )
    return Claim(text)


def _similar(found: Examination) -> Claim:
    names = [similar.known.name for similar in found.similar]
    return Claim(f"By its measures, the most similar real data sets are {listing(names)}.")


def methods(found: Examination) -> str:
    weights = found.rows.model_weights
    return (
        "A row's hardness is one minus the probability of its class under models that did not learn from "
        f"it: a random forest (out of bag, weight {weights['forest']:.2f}), ridge logistic regression (ten "
        f"folds, {weights['linear']:.2f}) and the 5 and 15 nearest rows ({weights['neighbours']:.2f}). A row "
        "is safe if 4 or 5 of its five nearest rows share its class, borderline with 2 or 3, rare with 1 and "
        "an outlier with none, after Napierała and Stefanowski. An attribute's signal is Goodman and "
        "Kruskal's tau on its values, or on up to ten bins of its numbers, adjusted for chance. The measures "
        f"are those of Lorena et al. (2019), each placed among {len(known_sets())} real data sets from "
        "independent sources."
    )
