"""Advice from made-up studies, for measures and short runs that a test chooses."""

from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import survey
from wekagen.domains import Analysis, advise
from wekagen.study import Probe, ShortRun

J48, IBK = "weka.classifiers.trees.J48", "weka.classifiers.lazy.IBk"
NOT_RUN = ShortRun(unchecked="it is elsewhere")


def like_landmarkers(m, rng):
    m["attributes"], m["majority_share"] = np.full(300, 10.0), np.full(300, 0.5)
    m["rows"] = rng.integers(120, 780, 300).astype(float)
    for name in ("landmark.tree", "landmark.nn"):
        m[name] = 0.5 + 0.45 * m[name]
    return [m[name] + rng.normal(0, 0.015, 300) for name in ("landmark.tree", "landmark.nn")]


@pytest.fixture(scope="module")
def analysis():
    made = survey(300, like_landmarkers)
    return Analysis(replace(made, short=made.scores + np.random.default_rng(1).normal(0, 0.025, (300, 2))))


def ask(analysis, tree, nn, runs=(NOT_RUN, NOT_RUN), sample=None, **changes):
    row = dict(zip(analysis.survey.measures, analysis.mapped.values[0], strict=True))
    row |= {"landmark.tree": tree, "landmark.nn": nn} | changes
    values, sample_values = (np.array(list(one.values())) for one in (row, row | (sample or {})))
    runs = [run if isinstance(run, ShortRun) else ShortRun(run) for run in runs]
    return advise(analysis, Probe("file", "class", values, sample_values, runs))


def verdicts(advice):
    return [prospect.verdict for prospect in advice.prospects.values()]


def test_a_lead_is_clear_only_beyond_the_uncertainty_of_the_difference(analysis):
    clear, unsure, level = (ask(analysis, tree, 0.7) for tree in (0.8, 0.727, 0.71))
    assert (clear.recommended, clear.too_close_to_call, verdicts(clear)) == (J48, [], ["good", "bad"])
    assert (unsure.too_close_to_call, verdicts(unsure)) == ([J48, IBK], ["good", "unknown"])
    assert (level.too_close_to_call, verdicts(level)) == ([J48, IBK], ["good", "good"])


def test_a_short_run_that_flatly_disagrees_wins(analysis):
    advice = ask(analysis, 0.85, 0.7, runs=(0.5, 0.71))
    assert (advice.recommended, verdicts(advice)) == (IBK, ["bad", "good"])
    assert advice.prospects[J48].predicted == pytest.approx(0.5, abs=0.003)
    assert advice.prospects[IBK].predicted == pytest.approx(0.703, abs=0.004)


def test_a_prediction_without_a_short_run_says_so(analysis):
    tree, nn = ask(analysis, 0.8, 0.7, runs=(NOT_RUN, 0.7)).prospects.values()
    assert (tree.checked, tree.note, tree.short_run) == (False, "unchecked: it is elsewhere", None)
    assert (nn.checked, nn.note, nn.short_run) == (True, None, 0.7)


def test_a_large_file_gains_on_its_sample_unless_the_learner_learns_nothing(analysis):
    sample = {"rows": 1_000, "landmark.tree": 0.75, "landmark.nn": 0.85}
    tree, nn = ask(analysis, 0.9, 0.88, runs=(0.75, 0.5), sample=sample, rows=20_000).prospects.values()
    assert tree.predicted == pytest.approx(0.9, abs=0.01)
    assert nn.predicted == pytest.approx(0.5, abs=0.01)
    assert tree.low < 0.86  # it may gain less than its stand-in; the map alone would say 0.875


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"rows": 801}, "its number of rows is 801, and the map covers 100 to 800"),
        ({"rows": 99}, "its number of rows is 99, and the map covers 100 to 800"),
        ({"attributes": 51}, "its number of attributes is 51, and the map covers 2 to 50"),
        ({"classes": 7}, "its number of classes is 7, and the map covers 2 to 6"),
        ({"F1": np.nan}, "F1 is undefined on it"),
        ({"N2": 30}, "its measures are unlike those of every data set on the map"),
        ({"rows": 800}, None),
    ],
)
def test_outside_the_map(analysis, change, reason):
    advice = ask(analysis, 0.8, 0.7, **change)
    assert advice.outside_because == reason
    assert verdicts(advice) == (["unknown", "unknown"] if reason else ["good", "bad"])


def test_a_map_of_given_files_covers_their_sizes(analysis):
    given = Analysis(replace(analysis.survey, plan=replace(analysis.survey.plan, generated=False)))
    assert ask(given, 0.8, 0.7, attributes=11).outside_because.endswith("is 11, and the map covers 10")


def test_no_classifier_is_recommended_that_cannot_run(analysis):
    failed = ask(analysis, 0.9, 0.6, runs=(ShortRun(failed="no dates"), 0.6))
    assert (failed.recommended, failed.prospects[J48].predicted) == (IBK, None)
    assert failed.prospects[J48].note == "failed in its short run: no dates"
    three = ask(analysis, 0.9, 0.6, classes=3)
    assert three.recommended is None
    assert {prospect.note for prospect in three.prospects.values()} == {"cannot handle more than two classes"}


def test_a_short_run_answers_for_a_classifier_that_failed_on_the_map():
    def failing(m, rng):
        m |= dict.fromkeys(("N2", "N3", "N4", "F1", "F3", "L1", "L2", "L3", "T1", "LSC"), m["N1"])
        return [np.full(300, 0.7), np.where(m["N1"] > 0.5, np.nan, 0.9), np.full(300, np.nan)]

    made = Analysis(survey(300, failing, classifiers=("trees.J48", "lazy.IBk", "trees.Id3")))
    easy, hard = (made.survey.values[pick(made.survey.column("N1"))] for pick in (np.argmin, np.argmax))

    def on(values, *runs):
        return advise(made, Probe("file", "class", values, values, runs))

    assert on(easy, *[NOT_RUN] * 3).recommended == IBK and on(hard, *[NOT_RUN] * 3).recommended == J48
    assert on(hard, NOT_RUN, ShortRun(0.9), NOT_RUN).recommended == IBK
    *_, unmapped = on(easy, NOT_RUN, NOT_RUN, ShortRun(0.6)).prospects.values()
    assert unmapped.low < 0.6 < unmapped.high
    assert all(one.high - one.low > 0.005 for one in list(on(easy, *[NOT_RUN] * 3).prospects.values())[:2])
