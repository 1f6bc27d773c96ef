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


def with_short_runs(made, deviation):
    return replace(made, short=made.scores + np.random.default_rng(1).normal(0, deviation, made.scores.shape))


@pytest.mark.parametrize(("off_the_map", "off_in_runs"), [(0.06, 0.01), (0.01, 0.06), (0.03, 0.03)])
def test_the_map_and_the_short_run_are_weighed_by_their_records(off_the_map, off_in_runs):
    made = survey(600, lambda m, rng: [0.7 + rng.normal(0, off_the_map, 600)], real=300)
    records = Analysis(with_short_runs(made, off_in_runs)).records
    best_possible = np.sqrt(2 / np.pi) * (off_the_map**-2 + off_in_runs**-2) ** -0.5
    assert records["model"].error.mean() == pytest.approx(best_possible, rel=0.2)
    assert 0.84 < records["model"].inside.mean() < 0.96


def test_intervals_allow_for_a_family_that_the_map_never_saw():
    def by_family(m, rng):
        """A measure gives the family away, and each family has a score of its own."""
        m |= {name: np.full(200, 0.5) for name in m if name.startswith("landmark")}
        m["N1"] = m["family"] / 3
        return [np.array([0.6, 0.8, 0.6, 0.8])[m["family"]] + rng.normal(0, 0.005, 200)]

    forecast = Analysis(survey(200, by_family, real=8)).forecast
    assert (forecast.high - forecast.low).min() > 0.2


def test_the_margin_of_a_difference_is_narrow_where_errors_go_together():
    def panel(m, rng):
        shared, own = rng.normal(0, 0.05, (2, 600))
        return [0.7 + shared, 0.66 + shared + rng.normal(0, 0.005, 600), 0.66 + own]

    made = survey(600, panel, real=300, classifiers=("trees.J48", "trees.REPTree", "lazy.IBk"))
    analysis = Analysis(made)
    forecast, missed = analysis.forecast, analysis.forecast.predicted - analysis.real.scores
    assert forecast.leads_clearly(0, 1).all() and not forecast.leads_clearly(0, 2).any()
    for other in (1, 2):
        assert 0.84 < np.mean(abs(missed[:, 0] - missed[:, other]) <= forecast.margins[:, 0, other]) < 0.96
