"""Controlled experiments with real Weka."""

import csv
import json
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

import wekagen
from tests.report.browser import SCREENS, check_report
from tests.report.pdflatex import check_tables
from wekagen import InputError
from wekagen.domains import Explanation
from wekagen.generators import Recipe, make


def blobs(seed, rows=120, attributes=4, minority=0.5):
    """A draw from one fixed population."""
    rng = np.random.default_rng(seed)
    y = (np.arange(rows) < minority * rows).astype(int)
    return rng.normal(size=(rows, attributes)) + 1.1 * y[:, None], y


@pytest.fixture
def stress(tmp_path, jobs):
    return lambda *arguments, **options: wekagen.stress(
        *arguments, **{"levels": 1, "output": tmp_path / "s"} | options
    )


def test_j48_is_unmoved_by_skew_and_smo_is_not(stress):
    study = stress(None, ["J48", "SMO"], treatments="skew", datasets=14)
    tree, linear = study.effects
    assert tree["low"] > -0.01 and tree["high"] < 0.01 and linear["high"] < -0.02
    [finding] = study.findings
    assert finding["difference"] == pytest.approx(tree["effect"] - linear["effect"])
    assert (finding["status"], finding["real_difference"], tree["data"]) == ("unconfirmed", None, "generated")


def test_a_planted_weakness_is_found_and_confirmed(study):
    from sklearn.naive_bayes import GaussianNB

    class LastColumns(GaussianNB):
        """Sees only the last four attributes, which are all of them until some are added."""

        def fit(self, X, y):
            return super().fit(X[:, -4:], y)

        def predict(self, X):
            return super().predict(X[:, -4:])

        def predict_proba(self, X):
            return super().predict_proba(X[:, -4:])

    sets = {"data": [blobs(seed) for seed in range(8)], "real": [blobs(seed) for seed in range(8, 14)]}
    found, _ = study(
        LastColumns(), against="NaiveBayes", treatments="irrelevant,few-rows,attribute-noise", **sets
    )
    [finding] = found.findings
    assert (finding["treatment"], finding["status"]) == ("irrelevant", "confirmed") and finding[
        "difference"
    ] < -0.2
    assert "- Adding irrelevant attributes costs LastColumns 0.3" in str(found)


def test_one_classifier_under_two_seeds_gives_no_finding(stress):
    """Twenty trials, each with its own pair of seeds and every treatment."""
    sets = [make(Recipe("linear", seed=seed, rows=60, attributes=3, overlap=0.3)) for seed in range(8)]
    panel = [f"RandomTree -S {seed}" for seed in range(1, 8)]
    whole = stress(sets, panel).explanation.results
    trials = []
    for first, second in [(a, b) for a in range(7) for b in range(a)][:20]:
        places = {first: 0, second: 1}
        runs = [
            replace(run, learner=places[run.learner]) for run in whole.main.outcomes if run.learner in places
        ]
        plan = replace(whole.plan, panel=(whole.plan.panel[first], whole.plan.panel[second]))
        trials.append(
            Explanation(replace(whole, plan=plan, batches={"main": replace(whole.main, outcomes=runs)}))
        )
    assert all(len(trial.duels) == 12 for trial in trials)
    assert sum(not trial.findings for trial in trials) >= 19


def test_a_single_files_intervals_hold_the_truth(stress):
    """The truth is the mean effect over many files from one population."""
    files = {f"draw {seed}": blobs(seed, rows=90) for seed in range(40)}
    study = stress(files, ["J48", "NaiveBayes"], treatments="label-noise,rotation,outliers", repeats=5)
    truth = {(row["treatment"], row["classifier"]): row["effect"] for row in study if row["data"] == "real"}
    held = defaultdict(list)
    for row in (row for row in study if row["data"] in files):
        key = row["treatment"], row["classifier"]
        held[key].append(row["low"] <= truth[key] <= row["high"])
        assert row["high"] - row["low"] < 0.7
    assert len(held) == 6 and min(map(np.mean, held.values())) >= 0.9


def test_treatments_keep_every_test_row_and_label(stress):
    data = make(Recipe("latent", rows=90, attributes=6, classes=3, nominal=0.3, missing=0.1))
    seen = defaultdict(list)
    for row in stress(data, "NaiveBayes", repeats=1).predictions:
        seen[row["treatment"]].append((row["row"], row["fold"], row["actual"]))
    assert len(seen) == 13 and all(rows == seen[None] for rows in seen.values())
    assert [actual for *_, actual in seen[None]] == [data.classes[code] for code in data.y]


def test_a_treatment_that_does_not_apply_is_no_effect_of_zero(stress):
    nominal = wekagen.generate(rows=90, attributes=4, nominal=1)
    study = stress({"words": nominal, "numbers": blobs(0)}, "OneR", treatments="skew,missing")
    counts = {(row["data"], row["treatment"]): row["datasets"] for row in study}
    assert (counts["real", "skew"], counts["real", "missing"]) == (1, 2) and ("words", "skew") not in counts
    with pytest.raises(InputError, match="numeric attributes"):
        stress(nominal, "OneR", treatments="skew")


def test_it_resumes_and_a_users_treatment_is_never_stale(stress, jobs):
    def blank(share):
        def function(data, level, rng):
            data.values[rng.random(len(data)) < share * level, : data.class_index] = 0
            return data

        wekagen.register_treatment("blank", function, phrase="blanking rows")
        jobs.clear()
        return stress(blobs(0), "NaiveBayes", treatments="blank", repeats=1)

    assert blank(0)[0]["effect"] == 0 and len(jobs) == 2
    assert blank(0)[0]["effect"] == 0 and not jobs
    assert "- Blanking rows costs NaiveBayes 0.3" in str(blank(1)) and len(jobs) == 1


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    files = {f"<b>第{seed}_$": blobs(seed, rows=200, attributes=3, minority=0.3) for seed in range(5)}
    options = {"filters": "SpreadSubsample -M 1", "treatments": ["imbalance", "outliers"], "levels": 2}
    return wekagen.stress(files, ["SMO", "J48"], **options, output=tmp_path_factory.mktemp("stress"))


def test_a_filter_wins_back_what_imbalance_costs(reported):
    wanted = {
        "data": "real",
        "treatment": "imbalance",
        "level": 1,
        "classifier": "weka.classifiers.functions.SMO",
    }
    [row] = [row for row in reported.won_back if wanted.items() <= row.items()]
    plain, filtered = (row for row in reported if wanted.items() <= row.items())
    assert row["gain"] == pytest.approx(filtered["score"] - plain["score"]) and row["low"] > 0
    assert row["share"] == pytest.approx(row["gain"] / -plain["effect"])
    assert "Class imbalance costs SMO 0." in str(reported).split("\n- ")[1]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_report_in_a_browser(reported, screen):
    check_report(reported.report, screen)


def test_the_folder(reported, tmp_path):
    check_tables(reported.folder, tmp_path)
    with (reported.folder / "effects.csv").open(encoding="utf-8") as table:
        assert [float(row["effect"]) for row in csv.DictReader(table)] == [row["effect"] for row in reported]
    assert json.loads((reported.folder / "findings.json").read_text()) == reported.findings
    assert wekagen.open_study(reported.folder).effects == reported.effects


def test_the_command(run, tmp_path):
    wekagen.write(make(Recipe("linear", rows=60, attributes=3)), tmp_path / "data.csv")
    rows = json.loads(
        run("stress", "data.csv", "--classifier=OneR", "--treatment=missing", "--format=json").stdout
    )
    assert [(row["data"], row["level"], row["filter"]) for row in rows] == [
        ("data.csv", n / 4, None) for n in (1, 2, 3, 4)
    ]
    assert (tmp_path / "wekagen-stress-data" / "figures" / "effect-curves.pdf").is_file()
    assert "Did you mean rotation" in run("stress", "--classifier=J48", "--treatment=rotate", status=2).stderr
