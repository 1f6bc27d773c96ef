"""The sections of a comparison's report, and its files."""

from wekagen.domains import Scoreboard
from wekagen.files import csv_text
from wekagen.report import _runs
from wekagen.report._report import Report
from wekagen.report._words import count, listing
from wekagen.report.comparison import _sheets
from wekagen.report.comparison._experiment import experiment_arff
from wekagen.report.comparison._lead import comparison_lead, further_claims, p_text
from wekagen.report.comparison._pictures import ranks_picture
from wekagen.report.page import Blocks, FoldOut, Link, Links, Page, Paragraph, Section, Sheet
from wekagen.study import Stored

_LONGEST_TITLE = 50  # letters of the classifiers' names


def comparison_report(stored: Stored, board: Scoreboard) -> Report:
    lead, ranks = comparison_lead(board), ranks_picture(board)
    differences = FoldOut("Each difference, with its interval", [_sheets.differences_sheet(board)])
    ranking = [None if ranks == lead.picture else ranks, _ranks_text(board), _sheets.pairs_sheet(board)]
    sections = [
        Section("findings", "More findings", [further_claims(board)]),
        Section("scores", "Scores", [_sheets.scores_sheet(board), differences]),
        Section("filters", "Does the filter help?", [_sheets.gains_sheet(board)], short="Filters"),
        Section("wins", "Wins, ties and losses", [_sheets.wins_sheet(board)]),
        Section("ranks", "Ranks", ranking),
        _runs.failed_runs(board.results),
        _methods(board),
    ]
    files: dict[str, str | bytes] = {
        "comparison.csv": csv_text(board.rows()),
        "results.csv": csv_text(stored.result_rows()),
        "experiment.arff": experiment_arff(board),
    }
    return Report(Page(_title(board), lead, sections), files)


def _title(board: Scoreboard) -> str:
    plain = [
        label for label, card in zip(board.plan.labels, board.plan.panel, strict=True) if not card.filter
    ]
    who = listing(plain) if len(listing(plain)) <= _LONGEST_TITLE else count(len(plain), noun="classifier")
    names = _sheets.data_names(board)
    return f"{who} on {names[0] if len(names) == 1 else count(len(names))}"


def _ranks_text(board: Scoreboard) -> Paragraph | None:
    if not (ranking := board.ranking):
        return None
    text = f"Classifiers are ranked on each of the {count(ranking.count)} where all have a score; 1 is best. "
    if ranking.friedman is not None:
        text += f"Friedman's test that all rank alike gives {p_text(ranking.friedman)}. "
    return Paragraph(
        f"{text}Nemenyi's critical difference (CD) is {ranking.critical_difference:.2f}. The bars of the "
        "diagram follow the tests below instead, since a difference of mean ranks depends on the others."
    )


def _methods(board: Scoreboard) -> Section:
    plan = board.plan
    tests = (
        "On each data set, two classifiers were compared by the corrected resampled t-test (Nadeau and "
        "Bengio 2003), two-sided at the 5% level, as in Weka's Experimenter. As there, these tests are not "
        "adjusted for their number."
    )
    if len(board.entries) > 1:
        tests += " The interval of a mean over the data sets is that of the paired t-test on them."
    files = [
        Link("comparison.csv", "each mean, deviation, difference and gain, with every digit"),
        Link("experiment.arff", "each fold's scores, for the Analyse tab of Weka's Experimenter"),
        Link("results.csv", "every run's scores"),
    ]
    blocks: Blocks = [
        Paragraph(" ".join([_runs.scoring_text(plan, board.protocol), tests, _runs.software_text(plan)])),
        Sheet("classifiers", _runs.panel_rows(board.results), "The panel."),
        _sheets.data_sheet(board),
        _runs.repeat_command(plan),
        Links(files),
    ]
    return Section("methods", "Methods", blocks)
