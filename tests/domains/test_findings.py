"""Findings, on effects that a test chooses."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from tests.domains.made_up import experiments
from wekagen.domains import Explanation
from wekagen.report import effects

MAPPED, REAL = 30, 20


def planted(generated, real, noise=0.02, seed=0):
    """Two learners' effects on each data set."""
    means = np.repeat([generated, real], [MAPPED, REAL], axis=0)
    return means + np.random.default_rng(seed).normal(0, noise, means.shape)


@pytest.fixture(scope="module")
def made():
    return {
        "holds": planted([0, -0.11], [0, -0.1], 0.005),
        "reverses": planted([-0.07, 0], [0, -0.07]),
        "fades": planted([-0.05, 0], [-0.03, -0.03]),
        "tiny": planted([-0.04, -0.05], [-0.04, -0.05], 0.001),
        "real only": planted([-0.1, -0.1], [-0.3, 0]),
    }


def test_real_data_checks_findings_and_makes_none(made):
    explanation = Explanation(experiments(made, real=REAL))
    statuses = [(row["treatment"], row["status"]) for row in explanation.finding_rows()]
    assert statuses == [("holds", "confirmed"), ("reverses", "contradicted"), ("fades", "unconfirmed")]
    assert [one.effect.dose.treatment for one in explanation.tolerances(0)] == ["holds"]
    first, second, _, own = effects.leading_claims(explanation)
    assert (own.text, own.badge) == ("Real only costs J48 0.10.", "confirmed")
    assert (first.text, first.badge, first.tone) == (
        "Holds costs IBk 0.11 and J48 nothing.",
        "confirmed",
        "good",
    )
    assert first.evidence == "On 20 real data sets it costs IBk 0.10 and J48 nothing."
    assert (second.badge, second.tone) == ("contradicted", "bad")
    assert effects.record_text(explanation).endswith(
        "3 findings; 20 real data sets confirmed 1 and contradicted 1."
    )


def test_intervals_and_tests_equal_scipys(made):
    explanation = Explanation(experiments(made, real=REAL))
    duel = next(duel for duel in explanation.duels if duel.dose.treatment == "fades")
    for ours, part in ((duel.difference, made["fades"][:MAPPED]), (duel.real, made["fades"][MAPPED:])):
        test = stats.ttest_rel(*part.T)
        assert (ours.low, ours.high, ours.p) == pytest.approx((*test.confidence_interval(), test.pvalue))


def test_data_sets_from_one_source_count_as_one(made):
    results = experiments({"fades": made["fades"]})
    entries = tuple(
        replace(entry, ancestors=(f"source {i < MAPPED}",)) for i, entry in enumerate(results.main.entries)
    )
    related = replace(results, batches={"main": replace(results.main, entries=entries)})
    assert Explanation(results).findings and not Explanation(related).findings


def test_a_failed_run_leaves_its_data_set_out_of_both_sides():
    table = planted([-0.1, 0], [-0.3, 0], 0.001)
    table[MAPPED:, 1] = np.nan
    [finding] = Explanation(experiments({"partly": table})).findings
    assert finding.difference.count == MAPPED and finding.effect == pytest.approx(-0.1, abs=0.002)
