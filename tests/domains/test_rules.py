from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import tables
from wekagen.domains import Analysis, footprint
from wekagen.report import words


def planted(m, rng):
    return [np.where(m["N1"] < 0.3, 0.95, 0.6)]


def test_the_planted_rule_is_found():
    good, bad = Analysis(tables(400, planted)).finding("absolute").main
    assert (good.verdict, bad.verdict) == ("good", "bad") and min(good.purity, bad.purity) > 0.98
    assert good.conditions[0].measure == bad.conditions[0].measure == "N1"
    assert good.conditions[0].high == pytest.approx(0.3, abs=0.02)
    assert bad.conditions[0].low == pytest.approx(0.3, abs=0.02)


def test_the_planted_intervals_are_found_exactly():
    made = tables(400, planted)
    n1 = made.column("N1")
    rules = Analysis(made).finding("absolute").rules
    spans = {(rule.verdict, c.measure, c.low, c.high) for rule in rules for c in rule.conditions}
    assert ("good", "N1", n1.min(), n1[n1 < 0.3].max()) in spans
    assert ("bad", "N1", n1[n1 >= 0.3].min(), n1.max()) in spans
    assert {measure for _, measure, _, _ in spans} == {"N1"}


@pytest.mark.parametrize("count", [40, 400])
def test_shuffled_scores_give_almost_no_rules(count):
    def shuffled(m, rng):
        return [rng.permutation(planted(m, rng)[0]), rng.normal(0.7, 0.15, count)]

    findings = [f for seed in range(6) for f in Analysis(tables(count, shuffled, seed=seed)).findings]
    assert len(findings) == 24
    assert sum(len(finding.rules) for finding in findings) <= 4


def test_a_rule_over_two_measures_holds_on_other_data_and_is_marked_circular():
    def corner(m, rng):
        return [np.where((m["N3"] > 0.5) & (m["F1"] < 0.5), 0.8, 0.6), np.full(600, 0.7)]

    analysis = Analysis(tables(600, corner, real=200))
    finding = analysis.finding("rival")
    rule = finding.main[0]
    assert {c.measure for c in rule.conditions} == {"N3", "F1"}
    assert (rule.circular, rule.driven_by) == (("IBk",), None)
    for held in (*finding.check(analysis.real), *finding.check_left_out("family")):
        assert held.purity > 0.85 and held.count > 0.8 * held.base * held.total
    assert set(finding.axes) == {"N3", "F1"}


def test_a_rule_that_only_detects_a_family_is_marked_and_fails_without_it():
    def one_family(m, rng):
        m["T4"][m["family"] == 0] /= 5
        return [np.where(m["family"] == 0, 0.95, 0.6)]

    finding = Analysis(tables(400, one_family)).finding("absolute")
    assert finding.main[0].driven_by == "f0"
    assert finding.check_left_out("family")[0].hits == 0


def test_overfitting_bars_a_good_interval():
    made = tables(400, planted)
    overfits = replace(made, training=np.where(made.scores > 0.9, 1.0, 0.6))
    assert Analysis(made).finding("absolute").intervals
    assert not Analysis(overfits).finding("absolute").intervals


def test_a_sparse_cell_is_unknown_not_bad():
    analysis = Analysis(tables(300, planted))
    cells = footprint(
        analysis.tables, analysis.findings[0].question, analysis.axis("n1"), analysis.axis("F1")
    )
    assert sum(cell["count"] for cell in cells) == 300
    assert {cell["verdict"] for cell in cells if cell["count"] < 5} == {"unknown"}
    assert {cell["verdict"] for cell in cells if cell["count"] >= 5 and cell["x_to"] < 0.3} == {"good"}
    assert {cell["verdict"] for cell in cells if cell["count"] >= 5 and cell["x_from"] > 0.3} == {"bad"}


def test_the_text_says_when_the_map_fails_on_real_data():
    def reversed_on_real(m, rng):
        flipped = np.arange(300) >= 240
        return [np.where((m["N1"] < 0.3) != flipped, 0.95, 0.6)]

    said = " ".join(words.real_check(Analysis(tables(300, reversed_on_real, real=60))))
    assert "does not beat the base rate" in said and "the model does not beat that baseline" in said


def test_means_are_compared_on_the_same_data_sets():
    def partial(m, rng):
        return [np.array([0.6, 0.6, np.nan, np.nan]), np.array([0.7, 0.5, 1, 1])]

    said = words.overview(Analysis(tables(4, partial)))
    assert "the 2 of 4 generated data sets" in said and "J48 0.600 and IBk 0.600" in said and "1 of 2" in said
