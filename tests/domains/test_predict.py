from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import survey
from wekagen.domains import Analysis, errors


def learnable(m, rng):
    noise = rng.normal(0, 0.01, (2, len(m["N1"])))
    return [
        0.3 + 0.6 * m["landmark.tree"] + noise[0],
        0.3 + 0.3 * (m["landmark.nn"] + m["landmark.bayes"]) + noise[1],
    ]


@pytest.fixture(scope="module")
def analysis():
    return Analysis(survey(800, learnable, real=400))


def test_the_model_beats_its_landmarker_and_its_intervals_hold(analysis):
    records = analysis.records
    assert records["model"].error.mean() < 0.011 < records["landmarkers"].error.mean()
    assert 0.85 < records["model"].inside.mean() < 0.95
    assert records["model"].regret.mean() < records["mean"].regret.mean() / 10


def test_real_scores_never_reach_the_model_or_the_rules(analysis):
    scores = np.where(analysis.on_map[:, None], analysis.survey.scores, 0.1)
    other = Analysis(replace(analysis.survey, scores=scores))
    np.testing.assert_array_equal(other.forecast.predicted, analysis.forecast.predicted)
    assert [f.rules for f in other.domains] == [f.rules for f in analysis.domains]


def test_advice(analysis):
    def advise(**changes):
        row = dict(zip(analysis.survey.measures, analysis.mapped.values[0], strict=True))
        row |= {f"landmark.{name}": 0.5 for name in ("tree", "nn", "bayes")}
        return analysis.advise(np.array(list((row | changes).values())))

    clear = advise(**{"landmark.tree": 0.9})
    assert (clear["recommended"], clear["too_close_to_call"]) == ("weka.classifiers.trees.J48", [])
    assert [c["verdict"] for c in clear["classifiers"].values()] == ["good", "bad"]
    assert len(advise()["too_close_to_call"]) == 2
    far = advise(rows=1e6)
    assert far["outside_map"] and {c["verdict"] for c in far["classifiers"].values()} == {"unknown"}
    assert advise(F1=np.nan)["outside_map"] and not clear["outside_map"]


def test_errors_by_hand():
    scores = np.array([[0.9, 0.8, 0.89], [0.5, 0.7, 0.6]])
    found = errors(np.array([[0.8, 0.9, 0.8], [0.5, 0.7, 0.6]]), scores, np.zeros(3), 0)
    np.testing.assert_allclose([found.error, found.leads, found.regret], [[0.29 / 3, 0], [0.5, 1], [0.1, 0]])


def test_equal_predictions_are_told_apart_without_the_real_scores():
    scores, usual = np.array([[0.9, 0.6, 0.5]]), np.array([0.7, 0.8, 0.9])
    assert errors(np.array([[0.8, 0.8, 0.1]]), scores, usual, 0).regret == pytest.approx([0.3])
    assert errors(np.full((1, 3), 0.8), scores, usual, 0).regret == pytest.approx([0.4])


def test_the_baseline_is_in_the_studys_metric():
    made = survey(60, lambda m, rng: [m["landmark.nn.balanced"]], real=20)
    balanced = Analysis(replace(made, plan=replace(made.plan, metric="balanced_accuracy")))
    assert balanced.records["neighbour"].error.max() == 0 < Analysis(made).records["neighbour"].error.min()
    assert "neighbour" not in Analysis(replace(made, plan=replace(made.plan, metric="kappa"))).records


def test_no_classifier_is_recommended_that_cannot_run(analysis):
    def failing(m, rng):
        m |= dict.fromkeys(("N2", "N3", "N4", "F1", "F3", "L1", "L2", "L3", "T1", "LSC"), m["N1"])
        return [np.full(300, 0.7), np.where(m["N1"] > 0.5, np.nan, 0.9)]

    made = Analysis(survey(300, failing))
    easy, hard = (
        made.advise(made.survey.values[pick(made.survey.column("N1"))]) for pick in (np.argmin, np.argmax)
    )
    assert (easy["recommended"], hard["recommended"]) == (
        "weka.classifiers.lazy.IBk",
        "weka.classifiers.trees.J48",
    )
    assert all(c["high"] - c["low"] > 0.005 for c in easy["classifiers"].values())
    three = np.where(np.array(analysis.survey.measures) == "classes", 3, analysis.mapped.values[0])
    assert {c["note"] for c in analysis.advise(three)["classifiers"].values()} == {
        "cannot handle more than two classes"
    }
