"""The tables of a comparison."""

import math
from pathlib import PurePath

from wekagen.domains import Mark, Match, Paired, Scoreboard, mark_of
from wekagen.report._words import count, listing
from wekagen.report.page import Row, Sheet, Tone, Toned, Uncertain
from wekagen.study import METRICS

TONES: dict[Mark, Tone] = {"better": "good", "worse": "bad", "tie": "neutral"}
_SIGNS: dict[Mark, str] = {"better": "◦", "worse": "•", "tie": ""}  # as in the Experimenter's LaTeX
_MOST_NAMED = 5


def data_names(board: Scoreboard) -> list[str]:
    """Files by their names alone, where that tells them apart."""
    full = [entry.name for entry in board.entries]
    short = [
        PurePath(name.removesuffix(".gz")).stem if PurePath(name).suffix[1:].isalpha() else name
        for name in full
    ]
    return short if len(set(short)) == len(short) else full


def _record(match: Match) -> str:
    return f"{match.count('better')}/{match.count('tie')}/{match.count('worse')}"


def _score_cell(board: Scoreboard, entry: int, learner: int) -> Toned | None:
    mean, deviation = board.means[entry, learner], board.deviations[entry, learner]
    if math.isnan(mean):
        return None
    test = board.against_first[learner].tests.get(board.originals[entry])
    mark = mark_of(test) if test else "tie"
    spread = "" if math.isnan(deviation) else f"±{deviation:.3f}"
    return Toned(f"{mean:z.3f}{spread}{_SIGNS[mark]}", TONES[mark])


def scores_sheet(board: Scoreboard) -> Sheet:
    """The results table of a paper."""
    plan, names, labels = board.plan, data_names(board), board.plan.labels
    rows: list[Row] = [
        {"Data set": name} | {label: _score_cell(board, i, k) for k, label in enumerate(labels)}
        for i, name in enumerate(names)
    ]
    if board.ranking:
        ranks = zip(board.scored, board.ranking.ranks, strict=True)
        rows.append({"Data set": "Mean rank"} | {labels[k]: f"{rank:.2f}" for k, rank in ranks})
    others = [match for match in board.against_first if match.learner != plan.subject]
    if others and len(names) > 1:
        rows.append({"Data set": "Win/tie/loss"} | {labels[one.learner]: _record(one) for one in others})
    folds = count(board.protocol.folds * board.protocol.repeats, noun="fold")
    caption = f"Mean {METRICS[plan.metric].label} ± its standard deviation over {folds}."
    if others:
        caption += f" ◦ is better and • is worse than {labels[plan.subject]}, by the corrected t-test at 5%."
        if len(board.against_first[plan.subject].tests) < len(board.distinct):
            caption += f" Where {labels[plan.subject]} has no score, nothing is tested."
    for i, original in enumerate(board.originals):
        if i != original:
            caption += f" The data of {names[i]} is that of {names[original]}, and counts once."
    if pooled := [name for name, is_pooled in zip(names, board.pooled, strict=True) if is_pooled]:
        where = listing(pooled) if len(pooled) <= _MOST_NAMED else count(len(pooled))
        why = f"In {where} some folds lack a class"
        if METRICS[plan.metric].by_folds == "never":
            why = "A fold that misses a class scores 0"
        caption += (
            f" {why}, so each repeat is scored as a whole, and the deviation and the test use the jackknife."
        )
    return Sheet("scores", rows, caption)


def _test_cells(test: Paired, heading: str) -> Row:
    shown = Uncertain(test.mean, test.low, test.high) if math.isfinite(test.low) else test.mean
    return {heading: Toned(shown, TONES[mark_of(test)]), "p": test.p}


def differences_sheet(board: Scoreboard) -> Sheet:
    plan, labels = board.plan, board.plan.labels
    rows = []
    for i, name in enumerate(data_names(board)):
        for match in board.against_first:
            if match.learner != plan.subject and i in match.tests:
                row: Row = {"Data set": name, "Classifier": labels[match.learner]}
                rows.append(row | _test_cells(match.tests[i], "Difference"))
    caption = f"Each classifier's score minus that of {labels[plan.subject]}, with its 95% interval."
    return Sheet("differences", rows, caption, keys=2)


def gains_sheet(board: Scoreboard) -> Sheet:
    rows, labels = [], board.plan.labels
    for match in board.gains.values():
        for i, name in enumerate(data_names(board)):
            if test := match.tests.get(i):
                row: Row = {"Classifier": labels[match.learner], "Data set": name}
                row |= {"Without": board.means[i, match.rival], "With": board.means[i, match.learner]}
                verdict = {"better": "helps", "worse": "hurts", "tie": "unclear"}[mark_of(test)]
                verdict = "no change" if test.low == test.high == 0 else verdict
                rows.append(row | _test_cells(test, "Gain") | {"Verdict": verdict})
    caption = (
        f"The {METRICS[board.plan.metric].label} with the filter minus that of the same classifier without "
        "it, with its 95% interval."
    )
    return Sheet("filter-gains", rows, caption, keys=2)


def wins_sheet(board: Scoreboard) -> Sheet:
    labels, rows = board.plan.labels, []
    for k in board.scored:
        own = [match for match in board.matches if match.learner == k]
        row: Row = {"Classifier": labels[k]} | {labels[rival]: None for rival in board.scored}
        row |= {labels[match.rival]: _record(match) for match in own}
        balance = sum(match.count("better") - match.count("worse") for match in own)
        rows += [row | {"Wins minus losses": balance}] if own else []
    caption = (
        "On how many data sets the row's classifier wins/ties/loses against the column's. It wins or loses "
        "where the corrected t-test is significant at the 5% level."
    )
    return Sheet("wins-ties-losses", rows, caption)


def pairs_sheet(board: Scoreboard) -> Sheet:
    labels = [board.plan.labels[k] for k in board.scored]
    rows = [
        {"Classifier": labels[a], "Against": labels[b], "Median difference": difference, "Adjusted p": p}
        for (a, b), (difference, p) in (board.ranking.pairs if board.ranking else {}).items()
    ]
    caption = "Wilcoxon's signed-rank test over the data sets for each pair, with Holm's adjustment."
    return Sheet("pairs", rows, caption, keys=2)


def data_sheet(board: Scoreboard) -> Sheet:
    rows = [
        {"Data set": name, "Rows": entry.rows, "Attributes": entry.attributes, "Class": entry.class_name}
        | {"Classes": sum(map(bool, entry.class_counts)), "Positive": entry.positive(board.plan.positive)}
        for name, entry in zip(data_names(board), board.entries, strict=True)
    ]
    return Sheet("data-sets", rows, "The data sets, without any rows and columns that were set aside.")
