"""What a generated data set knows of itself: its true settings, its sources and its name."""

from dataclasses import fields, replace

import pytest

import wekagen
from wekagen.generators import SETTINGS, Recipe, derive, make, shape, true_settings
from wekagen.measures import resolve

RECIPE = Recipe("rules", rows=120, attributes=8, classes=3, noise=0.1, irrelevant=0.25, spread=-0.5)
SOURCE = make(Recipe(rows=150, attributes=4))


def test_every_share_and_knob_of_a_recipe_is_a_setting_and_no_measure():
    numbers = {field.name for field in fields(Recipe) if field.type in (float, float | None)}
    assert {setting.field for setting in SETTINGS} == numbers
    for setting in SETTINGS:
        with pytest.raises(wekagen.InputError, match="Unknown"):
            resolve(setting.name)


def test_true_settings_survive_a_file(tmp_path):
    wekagen.write(make(RECIPE), tmp_path / "made.arff")
    found = true_settings(wekagen.read(tmp_path / "made.arff"))
    assert list(found) == [setting.name for setting in SETTINGS]
    expected = {"noise": 0.1, "irrelevant": 0.25, "spread": -0.5, "overlap": 0.2, "minority": 1 / 3}
    assert {name: found[f"true.{name}"] for name in expected} == expected


@pytest.mark.parametrize("quick", [True, False])
def test_true_settings_are_those_after_shaping(quick):
    data = shape(RECIPE, "N1=0.75", quick=quick, evaluations=20).data
    knobs = data.provenance["knobs"]
    assert knobs["overlap"] > RECIPE.overlap
    assert true_settings(data) == true_settings(make(replace(RECIPE, **knobs)))


def test_data_that_no_recipe_describes_has_no_true_settings():
    others = [
        replace(SOURCE, provenance={}),
        replace(SOURCE, provenance={"settings": "by hand"}),
        replace(SOURCE, provenance={"settings": {"noise": "some", "overlap": 7}}),
        derive(SOURCE, noise=0.2),
        shape(SOURCE, "N1=0.1", quick=True).data,
        wekagen.generate("N1=max", method="select", rows=100, evaluations=30),
    ]
    assert [true_settings(data) for data in others] == [{}] * len(others)


@pytest.mark.parametrize("method", [None, "shape", "select", "evolve"])
def test_a_derived_set_knows_its_parent(method, tmp_path):
    search = {"target": "N1=max", "method": method, "evaluations": 20} if method else {}
    wekagen.generate(source=SOURCE, rows=110, output=tmp_path / "child.arff", **search)
    child = wekagen.read(tmp_path / "child.arff")
    assert child.provenance["parent"] == SOURCE.digest
    grandchild = wekagen.generate(source=child, noise=0.1)
    assert grandchild.provenance["parent"] == child.digest
    assert grandchild.provenance["ancestors"] == [child.digest, SOURCE.digest]


def test_lineage_from_several_sources():
    sources = [SOURCE, make(Recipe("linear", rows=120, attributes=3, separation=3))]
    bred = wekagen.generate("N1=max", source=sources, method="evolve", evaluations=10)
    assert bred.provenance["ancestors"] == [source.digest for source in sources]
    parents = {source.provenance["family"]: source.digest for source in sources}
    covered = wekagen.cover("N1,F1", source=sources, bins=4, evaluations=40).datasets.values()
    assert {data.provenance["family"]: data.provenance["parent"] for data in covered} == parents


def test_sets_from_one_seed_have_different_relation_names():
    made = [wekagen.generate(rows=100, noise=noise) for noise in (0, 0.1)]
    made += [wekagen.generate(source=SOURCE, noise=noise) for noise in (0.1, 0.2)]
    made += [wekagen.generate({"N1": goal}, rows=100, tune="none", evaluations=3) for goal in (0.3, 0.6)]
    assert len({data.name for data in [*made, SOURCE]}) == 7
    assert wekagen.generate(rows=100).name == made[0].name
