"""The map's questions and rules as plain sentences."""

import numpy as np

from wekagen.domains import TIE, VERDICTS, Analysis, Domain, Held, Rule, covered
from wekagen.errors import InputError, unknown
from wekagen.files import safe_name
from wekagen.learners import short_name
from wekagen.report._words import count, listing
from wekagen.report.page import Claim
from wekagen.study import METRICS, Survey

FEW_REAL = 20
FEW_FOR_RULES = 30


def key(domain: Domain) -> str:
    """What names a question in files and in calls."""
    question, labels = domain.question, domain.mapped.labels
    other = {"rival": labels[max(question.others, default=0)], "filter": labels[question.subject]}
    return other.get(question.kind, question.kind)


def choose_domain(analysis: Analysis, against: str | None) -> Domain:
    """By a rival, a filter, "absolute" or "relative"; by default the last, if there are rivals."""
    if not analysis.domains:
        raise InputError(overview(analysis))
    own = f"{analysis.survey.subject} + "
    known = {key(domain).removeprefix(own): domain for domain in analysis.domains}
    name = against or ("relative" if "relative" in known else "absolute")
    for label, domain in known.items():
        if short_name(label).lower() == short_name(name).removeprefix(own).lower():
            return domain
    raise unknown("rival", name, known)


def file_key(domain: Domain) -> str:
    """`key` as part of a file's name, which no other question shares."""
    question, word = domain.question, safe_name(key(domain))
    alike = [label for label in domain.mapped.labels if safe_name(label).lower() == word.lower()]
    number = f"-{max(question.subject, *question.others)}" if len(alike) > 1 and question.others else ""
    return f"{'vs-' * (question.kind == 'rival')}{word}{number}"


def heading(domain: Domain) -> str:
    subject = domain.mapped.subject
    return {
        "absolute": f"{subject} on its own",
        "relative": f"{subject} beside the best rival",
        "complexity": f"{subject} beside the best rival (by complexity alone)",
        "rival": f"{subject} against {key(domain)}",
        "filter": f"{key(domain)} against plain {subject}",
    }[domain.question.kind]


def outcomes(domain: Domain) -> dict[str, str]:
    """What good and bad mean, as phrases whose subject is the classifier under study."""
    question = domain.question
    if question.kind == "absolute":
        return {
            "good": f"scores {question.good_from:g} or more",
            "bad": f"scores under {question.bad_below:g}",
        }
    if question.kind == "filter":
        name = key(domain).removeprefix(f"{domain.mapped.subject} + ")
        return {"good": f"gains over {TIE} from {name}", "bad": f"loses over {TIE} through {name}"}
    if question.kind == "rival":
        return {"good": f"leads {key(domain)} by over {TIE}", "bad": f"trails {key(domain)} by over {TIE}"}
    return {"good": f"is within {TIE} of the best", "bad": f"trails the best rival by over {TIE}"}


def conditions(rule: Rule, survey: Survey) -> str:
    """A bound that is only the edge of the map goes unsaid."""
    phrases = []
    for part in rule.conditions:
        column = survey.column(part.measure)
        low, high = (f"{v:,.0f}" if abs(v) >= 100 else f"{v:.3g}" for v in (part.low, part.high))
        bounds = low if low == high else f"from {low} to {high}"
        if low != high and part.low <= np.nanmin(column):
            bounds = f"at most {high}"
        elif low != high and part.high >= np.nanmax(column):
            bounds = f"at least {low}"
        phrases.append(f"{part.measure} is {bounds}")
    return " and ".join(phrases)


def glossary(rules: list[Rule], survey: Survey) -> dict[str, str]:
    """The meaning of each measure that `rules` use."""
    return {part.measure: survey.card(part.measure).meaning for rule in rules for part in rule.conditions}


def cautions(rule: Rule) -> list[str]:
    notes = ["rests on stand-in learners"] if rule.stand_in else []
    notes += [f"circular for {listing(list(rule.circular))}"] if rule.circular else []
    return notes + ([f"driven by the {rule.driven_by} data sets"] if rule.driven_by else [])


def rule_sentence(domain: Domain, rule: Rule) -> str:
    return " ".join(filter(None, [_statement(domain, rule), _rivals_there(domain, rule), _caution(rule)]))


def _statement(domain: Domain, rule: Rule) -> str:
    survey, question = domain.mapped, domain.question
    value = question.value(survey)
    base = question.holds(rule.verdict, value[~np.isnan(value)]).mean()
    return (
        f"Where {conditions(rule, survey)}, {survey.subject} {outcomes(domain)[rule.verdict]} on "
        f"{rule.purity:.0%} of {count(rule.count)}, against {base:.0%} of all."
    )


def _rivals_there(domain: Domain, rule: Rule) -> str:
    """A rule about the subject alone may only say that the data is easy, or hard, for everyone."""
    plan, means = domain.mapped.plan, rule.panel_means
    rivals = [f"{plan.labels[k]} {means[k]:.2f}" for k in plan.rivals if means[k] is not None]
    if domain.question.others or not rivals:
        return ""
    return f"There it averages {rule.mean:.2f}, beside {listing(rivals)}."


def _caution(rule: Rule) -> str:
    return f"Caution: {'; '.join(cautions(rule))}." if cautions(rule) else ""


def real_record(domain: Domain, rule: Rule, real: Survey) -> str | None:
    """How many of the real data sets that a rule covers deserve its verdict, as "3 of 4"."""
    value = domain.question.value(real)
    met = value[covered([rule], rule.verdict, real.measures, real.values) & ~np.isnan(value)]
    return f"{domain.question.holds(rule.verdict, met).sum()} of {len(met)}" if len(met) else None


def rule_claim(domain: Domain, rule: Rule, real: Survey) -> Claim:
    return Claim(
        _statement(domain, rule),
        badge=f"real data: {real_record(domain, rule, real) or 'untested'}",
        evidence=" ".join(filter(None, [_rivals_there(domain, rule), _caution(rule)])),
        tone=rule.verdict,
    )


def first_rules(rules: list[Rule]) -> list[Rule]:
    """The first good one and the first bad one."""
    return [rule for verdict in VERDICTS for rule in [r for r in rules if r.verdict == verdict][:1]]


def silence(analysis: Analysis) -> Claim | None:
    """For the questions that no rule on complexity answers."""
    silent = [heading(domain) for domain in analysis.explaining if not domain.main]
    if silent and len(analysis.mapped) < FEW_FOR_RULES:
        return Claim(f"{count(len(analysis.mapped))}: too few for rules. A map needs a few hundred.")
    return Claim(f"No rule stands out from chance for {listing(silent, 'or')}.") if silent else None


def overview(analysis: Analysis) -> str:
    survey = analysis.mapped
    whole = count(len(survey), "generated" if survey.plan.generated else "given")
    if not analysis.domains:
        return f"There is no map: {survey.subject} has no score on any of the {whole}."
    shared, means = survey.shared_means()
    if not shared:
        return f"On none of the {whole} did every classifier run, so their means cannot be compared."
    scores = [f"{label} {mean:.3f}" for label, mean in zip(survey.labels, means, strict=True) if mean == mean]
    where = whole if shared == len(survey) else f"the {shared:,} of {whole} on which all of them ran"
    return f"On {where}, mean {METRICS[survey.plan.metric].label} is {listing(scores)}."


def near_the_best(analysis: Analysis) -> str:
    if not (relative := analysis.domain("relative")):
        return ""
    outcome = relative.question.outcome(analysis.mapped)
    good, known = np.count_nonzero(outcome == 1), np.count_nonzero(~np.isnan(outcome))
    return (
        f"{analysis.mapped.subject} {outcomes(relative)['good']} on {good:,} of {known:,} "
        f"({good / known:.0%})."
    )


def flagged(survey: Survey) -> str | None:
    if survey.plan.generated or not (number := sum(bool(entry.flags) for entry in survey.entries)):
        return None
    return f"Their generator flagged {number:,} of the data sets, so the map may partly describe that search."


def real_opening(real: Survey) -> str:
    if not len(real):
        return "Nothing was checked on real data. Name real files with --real."
    source = ", which come with wekagen" if real.plan.bundled else ""
    few = " That is too few to confirm a map: check it on more with --real FOLDER." * (len(real) < FEW_REAL)
    return f"The rules were checked on {count(len(real), 'real')}{source}.{few}"


def held_sentence(domain: Domain, held: list[Held]) -> str:
    """How a question's verdicts fared, beside their base rates."""
    parts = [
        f"{one.verdict} is right for {one.hits} of {one.count} ({one.purity:.0%}; base rate {one.base:.0%})"
        for one in held
        if one.count
    ]
    failed = [one.verdict for one in held if one.count and one.hits <= one.base * one.count < one.count]
    doubt = f" The verdict {listing(failed)} is no better than the base rate." if failed else ""
    return f"{heading(domain)}: {f'the verdict {listing(parts)}' if parts else 'none gets a verdict'}.{doubt}"


def map_text(survey: Survey) -> str:
    """For the methods."""
    made = f"The map rests on {count(len(survey))} given by the user."
    if survey.plan.generated:
        made = (
            f"We generated {count(len(survey))} from {len(set(survey.families))} families; "
            f"{np.count_nonzero(survey.methods == 'shape')} of them were tuned towards a target of N1 or F1."
        )
    return made


def tests_text(survey: Survey) -> str:
    tests = (
        "Friedman's test and Wilcoxon's with Holm's adjustment"
        if len(survey.labels) > 2
        else "Wilcoxon's test"
    )
    return (
        "Interval rules follow Luengo and Herrera (2015); the main rules were chosen by greedy covering. "
        "Pairs were compared on each data set by the corrected t-test (Nadeau and Bengio 2003), and over "
        f"data sets by {tests} (Demšar 2006), at the 5% level. No finding, rule or prediction was made from "
        "the real data sets."
    )
