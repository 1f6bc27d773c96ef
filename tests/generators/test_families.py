"""The contract of the meta-parameters, for every family and for real data."""

import dataclasses
import json

import arff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekagen
from wekagen import InputError
from wekagen.generators import FAMILIES, Recipe, derive, make, random_recipe
from wekagen.generators.families._recipe import apportion
from wekagen.measures import compute

MIXED = Recipe("rules", rows=400, attributes=8, classes=3, minority=0.2, nominal=0.25, tied=0.3, missing=0.02)


@pytest.mark.parametrize("family", FAMILIES)
@given(
    rows=st.integers(40, 200),
    attributes=st.integers(6, 14),
    classes=st.integers(2, 5),
    shares=st.tuples(*[st.floats(0, 0.3)] * 5),
    distribution=st.sampled_from([None, "gaussian", "uniform", "mixture"]),
)
def test_meta_parameters_are_exact(family, rows, attributes, classes, shares, distribution):
    named = dict(zip(("noise", "missing", "nominal", "redundant", "irrelevant"), shares, strict=True))
    data = make(Recipe(family, rows, rows, attributes, classes, 0.1, distribution=distribution, **named))
    assert data.X.shape == (rows, attributes)
    assert np.abs(data.class_counts - rows * np.linspace(0.1, 2 / classes - 0.1, classes)).max() < 1
    assert len(data.provenance["noisy_rows"]) == round(named["noise"] * rows)
    assert np.isnan(data.X).sum() == round(named["missing"] * rows * attributes)
    assert data.nominal.sum() == round(named["nominal"] * attributes)
    for role in ("redundant", "irrelevant"):
        assert data.provenance["roles"].count(role) == round(named[role] * attributes)
    assert data.usable().digest == data.digest


def test_largest_remainder():
    assert apportion(10, [0.26, 0.27, 0.47]).tolist() == [2, 3, 5]
    assert make(Recipe(rows=100, classes=3, proportions=(7, 1, 2))).class_counts.tolist() == [70, 10, 20]


def test_the_recorded_noisy_rows_are_those_on_the_wrong_side():
    data = make(Recipe("linear", attributes=1, overlap=0, detail=0, noise=0.1, minority=0.3))
    clean = np.ones(len(data), bool)
    clean[data.provenance["noisy_rows"]] = False
    cut = data.X[clean & (data.y == 0), 0].min()
    assert data.X[clean & (data.y == 1), 0].max() < cut
    assert np.array_equal((data.X[:, 0] >= cut) == (data.y == 0), clean)


def test_roles_tell_the_truth():
    data = make(Recipe("linear", rows=4000, attributes=9, redundant=0.3, irrelevant=0.3, separation=1))
    roles = np.array(data.provenance["roles"])
    with_class = np.abs([np.corrcoef(column, data.y)[0, 1] for column in data.X.T])
    assert with_class[roles == "irrelevant"].max() < 0.05 < with_class[roles != "irrelevant"].min()
    informative = np.column_stack([data.X[:, roles == "informative"], np.ones(len(data))])
    unexplained = np.linalg.lstsq(informative, data.X[:, roles == "redundant"])[1] / len(data)
    assert unexplained.max() < 0.1


def test_levels_are_quantile_bins():
    data = make(Recipe(rows=200, attributes=3, nominal=1, levels=5))
    assert [np.bincount(column.astype(int)).tolist() for column in data.X.T] == [[40] * 5] * 3


@pytest.mark.parametrize(("distribution", "kurtosis"), [("gaussian", 3), ("uniform", 1.8)])
def test_distribution(distribution, kurtosis):
    X = make(Recipe("linear", rows=20_000, attributes=3, distribution=distribution)).X
    assert (X**4).mean() / (X**2).mean() ** 2 == pytest.approx(kurtosis, abs=0.1)


@pytest.mark.parametrize("family", FAMILIES)
def test_overlap_runs_from_learnable_to_chance(family):
    easy, hard = (compute(make(Recipe(family, attributes=2, overlap=o)), "N3")["N3"] for o in (0, 1))
    assert easy < 0.3
    assert hard == pytest.approx(0.5, abs=0.08)


def test_random_recipes_are_varied_plain_and_fit_for_ten_folds():
    rng = np.random.default_rng(0)
    recipes = [random_recipe(rng) for _ in range(300)]
    assert {recipe.family for recipe in recipes} == set(FAMILIES)
    assert {0.0, 1.0} < {recipe.nominal for recipe in recipes}
    assert 0.7 < np.mean([recipe.classes == 2 for recipe in recipes]) < 0.95
    for recipe in recipes:
        assert Recipe(**json.loads(json.dumps(dataclasses.asdict(recipe)))) == recipe
        assert make(recipe).class_counts.min() >= 10
    fixed = {"rows": 120, "classes": 4, "irrelevant": 0.5, "attributes": 10}
    assert all(fixed.items() <= dataclasses.asdict(random_recipe(rng, **fixed)).items() for _ in range(30))


@pytest.mark.parametrize("family", FAMILIES)
def test_files_load_in_weka_and_liac_arff(family, tmp_path):
    path = tmp_path / "made.arff"
    data = wekagen.generate(family=family, attributes=6, nominal=0.3, missing=0.1, rows=60, output=path)
    assert wekagen.read(path).digest == data.digest
    with path.open(encoding="utf-8") as stream:
        cells = arff.load(stream, encode_nominal=True)["data"]
    np.testing.assert_array_equal(np.array(cells, float), data.values)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"family": "spirall"}, "Did you mean spiral"),
        ({"minority": 0.6}, "from 0 to 0.5"),
        ({"minority": 0.0001}, "smallest class is empty"),
        ({"irrelevant": 0.5, "redundant": 0.5}, "informative"),
        ({"family": "wave", "attributes": 1}, "needs 2 informative"),
        ({"noise": float("nan")}, "noise must be"),
        ({"rows": 10**8}, "over the limit"),
        ({"proportions": (1, 2, 3)}, "one proportion for each"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_recipes(options, message):
    with pytest.raises(InputError, match=message):
        Recipe(**options)


def test_real_data_takes_the_meta_parameters():
    data = derive(
        make(MIXED), rows=150, attributes=7, classes=2, minority=0.3, noise=0.1, missing=0.2, nominal=0.6
    )
    assert data.X.shape == (150, 7)
    assert data.class_counts.tolist() == [0, 45, 105]
    assert np.isnan(data.X).sum() == 210
    assert data.nominal.sum() == 4
    assert len(data.provenance["noisy_rows"]) == 15


def test_noise_on_real_data_changes_only_the_recorded_labels():
    source = make(MIXED)
    noisy = derive(source, noise=0.1)
    np.testing.assert_array_equal(noisy.X, source.X)
    assert np.flatnonzero(noisy.y != source.y).tolist() == noisy.provenance["noisy_rows"]
    assert len(noisy.provenance["noisy_rows"]) == 40


@pytest.mark.parametrize("options", [{"rows": 401}, {"classes": 4}, {"missing": 0.01}, {"nominal": 0.1}])
def test_real_data_is_never_invented(options):
    with pytest.raises(InputError, match=f"{next(iter(options))} must be"):
        derive(make(MIXED), **options)
