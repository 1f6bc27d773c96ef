"""What a comparison found, for the first screen and the terminal."""

import math
from dataclasses import replace

import numpy as np
lazy from tabulate import tabulate

from wekagen.domains import ALPHA, Match, Paired, Scoreboard, mark_of
from wekagen.learners import short_name
from wekagen.report import _runs
from wekagen.report._words import count, listing
from wekagen.report.comparison._pictures import differences_picture, gains_picture, ranks_picture
from wekagen.report.comparison._sheets import TONES, data_names, scores_sheet
from wekagen.report.page import Claim, Claims, Lead, lead_text
from wekagen.study import METRICS

_MOST_CLAIMS = 4  # on the first screen
_LONGEST_LISTING = 120  # letters


def comparison_lead(board: Scoreboard) -> Lead:
    lead = _whole_lead(board)
    if len(lead.claims) > _MOST_CLAIMS:
        more = count(len(lead.claims) - _MOST_CLAIMS, "more", "finding")
        lead = replace(lead, summary=f"{lead.summary} The next section has {more}.")
    picture = gains_picture(board) or ranks_picture(board) or differences_picture(board)
    return replace(lead, claims=lead.claims[:_MOST_CLAIMS], picture=picture)


def further_claims(board: Scoreboard) -> Claims:
    """Those that the first screen has no room for."""
    return Claims(_whole_lead(board).claims[_MOST_CLAIMS:])


def comparison_text(board: Scoreboard) -> str:
    """The results table, and then every finding."""
    sheet = scores_sheet(board)
    headings = [heading.replace(" + ", "\n+ ") for heading in sheet.columns]
    table = tabulate(sheet.cells, headings, disable_numparse=True)
    return "\n\n".join([table, sheet.caption, lead_text(_whole_lead(board))])


def _whole_lead(board: Scoreboard) -> Lead:
    """Filters come first, since whoever names one wants to know if it helps."""
    plan = board.plan
    gains = [match for match in board.gains.values() if match.tests]
    rivals = [board.against_first[k] for k in plan.rivals if board.against_first[k].tests]
    claims = [_filter_claim(board, match) for match in _largest_first(gains)]
    claims += filter(None, [_rank_claim(board)])
    claims += [_rival_claim(board, match) for match in _largest_first(rivals)]
    return Lead(_summary(board), claims, warning=_runs.failure_warning(board.results))


def _largest_first(matches: list[Match]) -> list[Match]:
    return sorted(
        matches, key=lambda match: (match.count("tie") == len(match.tests), -abs(match.overall.mean))
    )


def _summary(board: Scoreboard) -> str:
    metric, means = METRICS[board.plan.metric].label, board.means[:, board.scored]
    shared = [i for i in board.distinct if not np.isnan(means[i]).any()]
    if not shared or not board.scored:
        return f"On no data set does every classifier have a score in {metric}."
    if len(shared) > 1:
        where = f"Averaged over {count(len(shared))}"
    else:
        where = f"On {data_names(board)[shared[0]]} (class '{board.entries[shared[0]].class_name}')"
    if len(shared) < len(board.distinct):
        where += ", where all have a score"
    averages = means[shared].mean(axis=0)
    order = np.argsort(-averages, kind="stable")
    scores = [f"{averages[k]:z.3f} for {board.plan.labels[board.scored[k]]}" for k in order]
    if len(listing(scores)) > _LONGEST_LISTING and len(scores) > 2:
        return f"{where}, {metric} runs from {scores[-1]} to {scores[0]}."
    return f"{where}, {metric} is {listing(scores)}."


def p_text(p: float) -> str:
    """Never rounded across the level of the tests."""
    if p < 0.001:
        return "p < 0.001"
    return f"p < {ALPHA}" if p < ALPHA <= round(p, 3) else f"p = {p:.3f}"


def _evidence(noun: str, test: Paired) -> str:
    opening = noun.capitalize() if test.count == 1 else f"Mean {noun}"
    digits = 5 if 0 < max(abs(test.low), abs(test.high)) < 0.002 else 3
    mean, low, high = (f"{value:+z.{digits}f}" for value in (test.mean, test.low, test.high))
    if not math.isfinite(test.low):
        return f"{opening} {mean}, from too few folds for a test."
    return f"{opening} {mean}, 95% interval {low} to {high}, {p_text(test.p)}."


def _claim(board: Scoreboard, match: Match, text: str, noun: str) -> Claim:
    """With several data sets, the badge is of the mean over them."""
    mark, sets = mark_of(match.overall), list(match.tests)
    badge = "not significant" if mark == "tie" else "significant"
    if len(sets) > 1:
        badge = "unclear on average" if mark == "tie" else f"{mark} on average"
    elif len(board.distinct) > 1:
        text = f"{text} Both ran only on {data_names(board)[sets[0]]}."
    return Claim(text, badge=badge, evidence=_evidence(noun, match.overall), tone=TONES[mark])


def _filter_claim(board: Scoreboard, match: Match) -> Claim:
    name, classifier = short_name(str(board.plan.panel[match.learner].filter)), board.plan.labels[match.rival]
    if 1 < len(match.tests) == match.count("tie"):
        text = f"{name} makes no clear difference to {classifier} on any one of {count(len(match.tests))}."
    elif len(match.tests) > 1:
        helps, hurts, sets = match.count("better"), match.count("worse"), count(len(match.tests))
        text = f"{name} helps {classifier} on {helps or 'none'} of {sets}, and hurts it on {hurts or 'none'}."
    else:
        verb = {"better": "helps", "worse": "hurts", "tie": "makes no clear difference to"}
        text = f"{name} {verb[mark_of(match.overall)]} {classifier}."
    return _claim(board, match, text, "gain")


def _rival_claim(board: Scoreboard, match: Match) -> Claim:
    name, first = board.plan.labels[match.learner], board.plan.labels[match.rival]
    if 1 < len(match.tests) == match.count("tie"):
        text = f"{name} ties with {first} on each of {count(len(match.tests))}."
    elif len(match.tests) > 1:
        wins, losses, sets = match.count("better"), match.count("worse"), count(len(match.tests))
        text = f"{name} wins against {first} on {wins or 'none'} of {sets}, and loses on {losses or 'none'}."
    else:
        verb = {"better": "is better than", "worse": "is worse than", "tie": "does not clearly differ from"}
        text = f"{name} {verb[mark_of(match.overall)]} {first}."
    return _claim(board, match, text, "difference")


def _rank_claim(board: Scoreboard) -> Claim | None:
    """Who ranks first, and whom it is clearly ahead of."""
    if not (ranking := board.ranking):
        return None
    labels, best = [board.plan.labels[k] for k in board.scored], min(ranking.ranks)
    top = [k for k, rank in enumerate(ranking.ranks) if rank == best]
    evidence = f"Mean rank {best:.2f} over {count(ranking.count)}"
    if len(top) > 1:
        return Claim(f"{listing([labels[k] for k in top])} share the first rank.", evidence=f"{evidence}.")
    behind = [
        labels[a + b - top[0]]
        for (a, b), (difference, p) in ranking.pairs.items()
        if top[0] in (a, b) and p < ALPHA and (difference if a == top[0] else -difference) >= 0
    ]
    if not behind:
        text = f"{labels[top[0]]} ranks first, but over all the data sets it is clearly ahead of no other."
        return Claim(text, badge="not significant", evidence=f"{evidence}; Wilcoxon's test, adjusted.")
    whom = listing(behind) if len(behind) <= 3 else count(len(behind), noun="other")
    text = f"{labels[top[0]]} ranks first, and over all the data sets it is clearly ahead of {whom}."
    return Claim(text, badge="significant", evidence=f"{evidence}; Wilcoxon's test, adjusted.", tone="good")
