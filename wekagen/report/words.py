"""Findings as plain sentences, for the terminal and for the report."""

from collections.abc import Sequence

import numpy as np

from wekagen.domains import TIE, VERDICTS, Analysis, Finding, Held, Rule, bootstrap, covered
from wekagen.files import safe_name
from wekagen.report.page import Claim
from wekagen.study import METRICS, Tables

FEW_REAL = 20
FEW_FOR_RULES = 30


def listing(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def key(finding: Finding) -> str:
    """What names a question in files and in calls."""
    question, labels = finding.question, finding.mapped.labels
    other = {"rival": labels[max(question.others, default=0)], "filter": labels[question.subject]}
    return other.get(question.kind, question.kind)


def file_key(finding: Finding) -> str:
    """`key` as part of a file's name, which no other question shares."""
    question, word = finding.question, safe_name(key(finding))
    alike = [label for label in finding.mapped.labels if safe_name(label).lower() == word.lower()]
    number = f"-{max(question.subject, *question.others)}" if len(alike) > 1 else ""
    return f"{'vs-' * (question.kind == 'rival')}{word}{number}"


def heading(finding: Finding) -> str:
    question, labels = finding.question, finding.mapped.labels
    return {
        "absolute": f"{labels[0]} on its own",
        "relative": f"{labels[0]} beside the best rival",
        "complexity": f"{labels[0]} beside the best rival, without the lead measures",
        "rival": f"{labels[0]} against {key(finding)}",
        "filter": f"{key(finding)} against plain {labels[0]}",
    }[question.kind]


def outcomes(finding: Finding) -> dict[str, str]:
    """What good and bad mean, as phrases whose subject is the classifier under study."""
    question, labels = finding.question, finding.mapped.labels
    if question.kind == "absolute":
        return {
            "good": f"scores {question.good_from:g} or more",
            "bad": f"scores under {question.bad_below:g}",
        }
    if question.kind == "filter":
        name = labels[question.subject].removeprefix(f"{labels[0]} + ")
        return {"good": f"gains over {TIE} from {name}", "bad": f"loses over {TIE} through {name}"}
    if question.kind == "rival":
        return {"good": f"beats {key(finding)} by over {TIE}", "bad": f"trails {key(finding)} by over {TIE}"}
    return {"good": f"is within {TIE} of the best", "bad": f"trails the best rival by over {TIE}"}


def conditions(rule: Rule, tables: Tables) -> str:
    """A bound that is only the edge of the map goes unsaid."""
    phrases = []
    for part in rule.conditions:
        column = tables.column(part.measure)
        low, high = (f"{v:,.0f}" if abs(v) >= 100 else f"{v:.3g}" for v in (part.low, part.high))
        bounds = low if low == high else f"from {low} to {high}"
        if low != high and part.low <= np.nanmin(column):
            bounds = f"at most {high}"
        elif low != high and part.high >= np.nanmax(column):
            bounds = f"at least {low}"
        phrases.append(f"{part.measure} is {bounds}")
    return " and ".join(phrases)


def glossary(rules: list[Rule], tables: Tables) -> dict[str, str]:
    """The meaning of each measure that `rules` use."""
    return {part.measure: tables.plan["measures"][part.measure] for rule in rules for part in rule.conditions}


def cautions(rule: Rule) -> list[str]:
    notes = [f"circular for {listing(list(rule.circular))}"] if rule.circular else []
    return notes + ([f"driven by the {rule.driven_by} data sets"] if rule.driven_by else [])


def rule_sentence(finding: Finding, rule: Rule) -> str:
    tables, question = finding.mapped, finding.question
    where = conditions(rule, tables)
    value = question.value(tables)
    base = question.holds(rule.verdict, value[~np.isnan(value)]).mean()
    notes = "".join(f"; {note}" for note in cautions(rule))
    return (
        f"Where {where}, {tables.labels[0]} {outcomes(finding)[rule.verdict]} on {rule.purity:.0%} of "
        f"{rule.count} data sets (overall {base:.0%}{notes})."
    )


def real_record(finding: Finding, rule: Rule, real: Tables) -> str | None:
    """How many of the real data sets that a rule covers deserve its verdict, as "3 of 4"."""
    value = finding.question.value(real)
    met = value[covered([rule], rule.verdict, real.measures, real.values) & ~np.isnan(value)]
    return f"{finding.question.holds(rule.verdict, met).sum()} of {len(met)}" if len(met) else None


def count(number: int, kind: str = "") -> str:
    return " ".join(filter(None, [f"{number:,}", kind, "data set" + "s" * (number != 1)]))


def overview(analysis: Analysis) -> str:
    tables = analysis.mapped
    whole = count(len(tables), "generated" if tables.plan["generated"] else "given")
    if not analysis.findings:
        return f"There is no map: {tables.labels[0]} has no score on any of the {whole}."
    shared, means = tables.shared_means()
    scores = [f"{label} {mean:.3f}" for label, mean in zip(tables.labels, means, strict=True) if mean == mean]
    where = whole if shared == len(tables) else f"the {shared:,} of {whole} on which all of them ran"
    text = f"On {where}, mean {METRICS[tables.plan['metric']]} is {listing(scores)}."
    if not shared:
        text = f"On none of the {whole} did every classifier run, so their means cannot be compared."
    if relative := analysis.finding("relative"):
        outcome = relative.question.outcome(tables)
        good, known = np.count_nonzero(outcome == 1), np.count_nonzero(~np.isnan(outcome))
        text += (
            f" {tables.labels[0]} {outcomes(relative)['good']} on {good:,} of {known:,} ({good / known:.0%})."
        )
    if not tables.plan["generated"] and (flagged := np.count_nonzero(tables.field("flags"))):
        text += f" Their generator flagged {flagged:,} of them, so the map may partly describe that search."
    return text


def answer(analysis: Analysis) -> tuple[list[Claim], dict[str, str]]:
    """The first good and bad rule of each question, and their glossary."""
    order = ["absolute", "filter", "rival", "complexity", "relative"]
    claims = []
    used = []
    for finding in sorted(analysis.findings, key=lambda finding: order.index(finding.question.kind)):
        firsts = [rule for v in VERDICTS for rule in [r for r in finding.main if r.verdict == v][:1]]
        for rule in firsts:
            record = real_record(finding, rule, analysis.real)
            badge = f"real data: {record or 'untested'}"
            claims.append(Claim(rule_sentence(finding, rule), badge=badge, tone=rule.verdict))
        used += firsts
    if analysis.findings and len(analysis.mapped) < FEW_FOR_RULES:
        too_few = f"{count(len(analysis.mapped))}: too few for rules. A map needs a few hundred."
        claims = claims or [Claim(too_few)]
    elif silent := [heading(f) for f in analysis.findings if not f.main and f.question.kind != "complexity"]:
        claims.append(Claim(f"No rule stands out from chance for {listing(silent, 'or')}."))
    return list(dict.fromkeys(claims)), glossary(used, analysis.tables)


def _held(held: list[Held]) -> str:
    parts = [
        f"{one.verdict} is right for {one.hits} of {one.count} ({one.purity:.0%}; base rate {one.base:.0%})"
        for one in held
        if one.count
    ]
    return f"the verdict {listing(parts)}" if parts else "none gets a verdict"


def real_check(analysis: Analysis) -> list[str]:
    """How the rules and the predictions held on real data, beside the trivial baselines."""
    real = analysis.real
    if not analysis.findings:
        return ["There is nothing to check."]
    if not len(real):
        return ["Nothing was checked on real data. Name real files with --real."]
    source = " that scikit-learn bundles" if real.plan["bundled"] else ""
    lines = [f"The map was checked on {count(len(real), 'real')}{source}."]
    if len(real) < FEW_REAL:
        lines[0] += " That is too few to confirm a map: check it on more with --real FOLDER."
    for finding in analysis.findings:
        if finding.main and (held := finding.check(real)):
            failed = [
                one.verdict for one in held if one.count and one.hits <= one.base * one.count < one.count
            ]
            doubt = f" The verdict {listing(failed)} does not beat the base rate." if failed else ""
            lines.append(f"{heading(finding)}: {_held(held)}.{doubt}")
    if records := analysis.records:
        model = records["model"]
        name = min(records.keys() & {"mean", "N3"}, key=lambda name: records[name].error.mean())
        trivial = {"mean": "the map's mean score", "N3": "the estimate 1 - N3"}[name]
        lines.append(
            f"Predicted scores are off by {model.error.mean():.3f} on average, against "
            f"{records[name].error.mean():.3f} for {trivial}: {_beats(model.error, records[name].error)}. "
            f"The closest landmarker alone is off by {records['landmarkers'].error.mean():.3f}."
        )
        if len(real.schemes) > 1:
            lines.append(
                f"The recommended classifier trails the best by {model.regret.mean():.3f}, against "
                f"{records[name].regret.mean():.3f} for always using the best single one: "
                f"{_beats(model.regret, records[name].regret)}."
            )
    return lines


def _beats(ours: np.ndarray, baseline: np.ndarray) -> str:
    gain = bootstrap(baseline - ours)
    if gain.value <= 0:
        return "the model does not beat that baseline"
    if len(ours) < FEW_REAL:
        return "better, but on too few data sets to be sure"
    return "the model is better" if gain.low > 0 else "better, but it could be chance"


def failures(tables: Tables) -> str | None:
    failed = [row["status"] for row in tables.result_rows() if row["status"] != "ok"]
    if not failed:
        return None
    counts = listing([f"{failed.count(status)} {status}" for status in dict.fromkeys(failed)])
    return f"{len(failed)} of {tables.scores.size} runs failed ({counts}); results.csv gives each cause."


def methods(analysis: Analysis) -> str:
    tables, plan = analysis.mapped, analysis.tables.plan
    versions = listing([f"{name} {version}" for name, version in plan["versions"].items()])
    made = f"The map rests on {len(tables):,} data sets given by the user."
    if plan["generated"]:
        aimed = np.count_nonzero(tables.field("method") == "shape")
        made = (
            f"We generated {len(tables):,} data sets from {len(set(tables.field('family')))} families; "
            f"{aimed} of them were tuned towards a target of N1 or F1."
        )
    tests = "Wilcoxon's test"
    if len(tables.schemes) > 2:
        tests = "Friedman's test and Wilcoxon's with Holm's adjustment"
    limit = f", with a limit of {plan['timeout']:g} s for each data set" if plan["timeout"] else ""
    return (
        f"{made} Each classifier was scored by {METRICS[plan['metric']]}, pooled over stratified "
        f"{plan['folds']}-fold cross-validation on the same folds{limit}. Filters saw the training folds "
        f"only. Every random choice came from seed {plan['seed']}. Interval rules follow Luengo and Herrera "
        "(2015); the main rules were chosen by greedy covering. Pairs were compared on each data set by the "
        f"corrected t-test (Nadeau and Bengio 2003), and over data sets by {tests} (Demšar 2006), at "
        "the 5% level. The rules and the predictive model never "
        f"saw the real data sets. Software: {versions}."
    )


def summary(analysis: Analysis) -> str:
    """The whole answer, for a terminal."""
    claims, meanings = answer(analysis)
    blocks: list[Sequence[str | None]] = [
        [overview(analysis), failures(analysis.tables)],
        [f"- {claim.text}" for claim in claims],
        [f"  {name}: {meaning}" for name, meaning in meanings.items()],
        real_check(analysis),
    ]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if block)
