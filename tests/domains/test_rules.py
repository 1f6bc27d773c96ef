from dataclasses import replace

import numpy as np
import pytest

from tests.domains.made_up import survey
from wekagen.domains import Analysis, footprint
from wekagen.report.competence import _sentences as sentences
from wekagen.report.competence._prediction import record_sentences


def planted(m, rng):
    return [np.where(m["N1"] < 0.3, 0.95, 0.6)]


def test_the_planted_rule_is_found():
    good, bad = Analysis(survey(400, planted)).domain("absolute").main
    assert (good.verdict, bad.verdict) == ("good", "bad") and min(good.purity, bad.purity) > 0.98
    assert good.conditions[0].measure == bad.conditions[0].measure == "N1"
    assert good.conditions[0].high == pytest.approx(0.3, abs=0.02)
    assert bad.conditions[0].low == pytest.approx(0.3, abs=0.02)


def test_the_planted_intervals_are_found_exactly():
    made = survey(400, planted)
    n1 = made.column("N1")
    rules = Analysis(made).domain("absolute").rules
    spans = {(rule.verdict, c.measure, c.low, c.high) for rule in rules for c in rule.conditions}
    assert ("good", "N1", n1.min(), n1[n1 < 0.3].max()) in spans
    assert ("bad", "N1", n1[n1 >= 0.3].min(), n1.max()) in spans
    assert {measure for _, measure, _, _ in spans} == {"N1"}


@pytest.mark.parametrize("count", [40, 400])
def test_shuffled_scores_give_almost_no_rules(count):
    def shuffled(m, rng):
        return [rng.permutation(planted(m, rng)[0]), rng.normal(0.7, 0.15, count)]

    domains = [f for seed in range(6) for f in Analysis(survey(count, shuffled, seed=seed)).domains]
    assert len(domains) == 24
    assert sum(len(domain.rules) for domain in domains) <= 4


def test_a_rule_over_two_measures_holds_on_other_data_and_is_marked_circular():
    def corner(m, rng):
        return [np.where((m["N3"] > 0.5) & (m["F1"] < 0.5), 0.8, 0.6), np.full(600, 0.7)]

    analysis = Analysis(survey(600, corner, real=200))
    domain = analysis.domain("rival")
    rule = domain.main[0]
    assert {c.measure for c in rule.conditions} == {"N3", "F1"}
    assert (rule.circular, rule.driven_by) == (("IBk",), None)
    for held in (*domain.check(analysis.real), *domain.check_left_out(domain.mapped.families)):
        assert held.purity > 0.85 and held.count > 0.8 * held.base * held.total
    assert set(domain.axes) == {"N3", "F1"}


def test_a_rule_that_only_detects_a_family_is_marked_and_fails_without_it():
    def one_family(m, rng):
        m["T4"][m["family"] == 0] /= 5
        return [np.where(m["family"] == 0, 0.95, 0.6)]

    domain = Analysis(survey(400, one_family)).domain("absolute")
    assert domain.main[0].driven_by == "f0"
    assert domain.check_left_out(domain.mapped.families)[0].hits == 0


def test_overfitting_bars_a_good_interval():
    made = survey(400, planted)
    overfits = replace(made, training=np.where(made.scores > 0.9, 1.0, 0.6))
    assert Analysis(made).domain("absolute").intervals
    assert not Analysis(overfits).domain("absolute").intervals


def test_a_sparse_cell_is_unknown_not_bad():
    analysis = Analysis(survey(300, planted))
    cells = footprint(analysis.survey, analysis.domains[0].question, analysis.axis("n1"), analysis.axis("F1"))
    assert sum(cell["count"] for cell in cells) == 300
    assert {cell["verdict"] for cell in cells if cell["count"] < 5} == {"unknown"}
    assert {cell["verdict"] for cell in cells if cell["count"] >= 5 and cell["x_to"] < 0.3} == {"good"}
    assert {cell["verdict"] for cell in cells if cell["count"] >= 5 and cell["x_from"] > 0.3} == {"bad"}


def test_the_text_says_when_the_map_fails_on_real_data():
    def reversed_on_real(m, rng):
        flipped = np.arange(300) >= 240
        return [np.where((m["N1"] < 0.3) != flipped, 0.95, 0.6)]

    analysis = Analysis(survey(300, reversed_on_real, real=60))
    domain = analysis.domain("absolute")
    assert "no better than the base rate" in sentences.held_sentence(domain, domain.check(analysis.real))
    assert "the model is no better than that baseline" in record_sentences(analysis)[0]


def test_a_rule_about_the_subject_alone_says_how_the_rivals_do_there():
    domain = Analysis(survey(400, lambda m, rng: [*planted(m, rng), planted(m, rng)[0] + 0.02])).domain(
        "absolute"
    )
    assert "There it averages 0.95, beside IBk 0.97." in sentences.rule_sentence(domain, domain.main[0])


@pytest.mark.parametrize(
    "subject", ["trees.REPTree", "meta.Bagging -W weka.classifiers.trees.J48", "rules.JRip"]
)
def test_rules_on_stand_ins_serve_prediction_only(subject):
    def by_stand_in(m, rng):
        return [np.where(m["lead.tree"] > 0.5, 0.9, 0.6), np.full(400, 0.75)]

    analysis = Analysis(survey(400, by_stand_in, classifiers=(subject, "lazy.IBk")))
    assert not any(domain.main or domain.intervals for domain in analysis.explaining)
    for kind in ("relative", "rival"):
        rule = analysis.domain(kind).stand_in_rules[0]
        assert rule.stand_in and bool(rule.circular) == ("JRip" not in subject)


def test_the_subject_is_a_parameter():
    made = survey(400, lambda m, rng: [np.full(400, 0.7), *planted(m, rng)])
    analysis = Analysis(replace(made, plan=replace(made.plan, subject=1)))
    assert sentences.heading(analysis.domain("rival")) == "IBk against J48"
    assert analysis.domain("absolute").main[0].conditions[0].measure == "N1"
    assert analysis.win_counts[0].against == "J48"


def test_means_are_compared_on_the_same_data_sets():
    def partial(m, rng):
        return [np.array([0.6, 0.6, np.nan, np.nan]), np.array([0.7, 0.5, 1, 1])]

    analysis = Analysis(survey(4, partial))
    said = sentences.overview(analysis) + sentences.near_the_best(analysis)
    assert "the 2 of 4 generated data sets" in said and "J48 0.600 and IBk 0.600" in said and "1 of 2" in said
