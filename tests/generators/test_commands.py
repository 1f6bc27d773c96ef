"""`generate` and `cover`, as users call them."""

import csv
import json
import shlex
from dataclasses import fields

import numpy as np
import pytest
from click.testing import CliRunner

import wekagen
from wekagen import InputError
from wekagen.cli import cli
from wekagen.generators import FAMILIES, Family, Grid, Recipe, make, random_recipe, shape
from wekagen.generators.families._family import Labelled
from wekagen.generators.treatments import choose_treatments, treat


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wekagen.generate(family="rules", rows=200, attributes=6, nominal=0.3, minority=0.3, output="my data.arff")


def invoke(line):
    """Run a command in this process, which spares a JVM."""
    return CliRunner().invoke(cli, shlex.split(line.removeprefix("wekagen ")), catch_exceptions=False)


@pytest.mark.parametrize(
    "options",
    [
        "--family spiral --noise 0.1 --seed 7",
        "--from 'my data.arff' --noise 0.1 --rows 120",
        "--from 'my data.arff' --rows 120 --treatment irrelevant=0.5 --seed 3",
        "--target N1=0.2 --rows 150 --overlap 0.5",
        "--target N1=0.2 --from 'my data.arff' --missing 0.05",
        "--like 'my data.arff' --measures F1,N1",
        "--target N1=max --method select --rows 100 --evaluations 60",
        "--target N1=max --method select --from 'my data.arff' --evaluations 60 --population 10",
        "--target N1=max --method evolve --from 'my data.arff' --evaluations 40 --setting paper",
    ],
)
def test_the_header_makes_the_same_bytes_again(options, tmp_path):
    assert invoke(f"generate {options} -o first.arff").exit_code == 0
    assert invoke(wekagen.read("first.arff").provenance["command"]).exit_code == 0
    assert (tmp_path / "again.arff").read_bytes() == (tmp_path / "first.arff").read_bytes()


def test_commands_of_random_and_tuned_recipes():
    rng = np.random.default_rng(3)
    made = [make(random_recipe(rng)) for _ in range(8)]
    for data in [*made, shape(random_recipe(rng, rows=150), "N1=0.2,F1=0.7", quick=True).data]:
        invoke(data.provenance["command"] + " --force")
        assert wekagen.read("again.arff").digest == data.digest


def test_every_field_of_a_recipe_is_an_option():
    assert {field.name for field in fields(Recipe)} <= {
        option.name for option in cli.commands["generate"].params
    }


def test_a_new_family_takes_one_definition(monkeypatch):
    def halves(rng, recipe, counts):
        labels = np.repeat(np.arange(len(counts)), counts)
        return Labelled(labels[:, None] + rng.random((recipe.rows, recipe.roles.informative)), labels)

    monkeypatch.setitem(FAMILIES, "halves", Family("halves", halves, odds=1e9, attributes=3))
    assert "halves" in invoke("generate --help").stdout
    assert random_recipe(np.random.default_rng(1)).family == "halves"
    data = wekagen.generate(family="halves", rows=100)
    assert (data.X.shape, wekagen.measure(data, measures="N3")["N3"]) == ((100, 3), 0)


@pytest.mark.parametrize("name", [treatment.name for treatment in choose_treatments()])
def test_a_treated_file_holds_what_the_treatment_gives(name):
    source = wekagen.read("my data.arff")
    assert invoke(f"generate --from 'my data.arff' --treatment {name}=0.8 --seed 4 -o x.arff").exit_code == 0
    written = wekagen.read("x.arff")
    assert written.digest == treat(source, f"{name}=0.8", seed=4).digest != source.digest
    assert (written.provenance["method"], written.provenance["parent"]) == ("treated", source.digest)
    assert not written.provenance.keys() & {"settings", "roles", "noisy_rows"}


def test_a_second_treatment_is_not_dropped_in_silence():
    assert (
        invoke("generate --from 'my data.arff' --treatment skew --treatment missing -o x.arff").exit_code == 2
    )


@pytest.mark.parametrize(
    ("options", "warns"),
    [
        ({"noise": 0.1}, True),
        ({"source": "my data.arff", "treatment": "label-noise=0.5"}, True),
        ({"noise": 0}, False),
        ({"source": "my data.arff", "treatment": "attribute-noise"}, False),
    ],
)
def test_wrong_labels_point_to_stress(options, warns, caplog):
    wekagen.generate(**options)
    assert ("wekagen stress" in caplog.text) == warns


def test_a_miss_exits_with_3_and_still_writes(run):
    line = "generate --target N1=0.1,N3=0.4 --rows 100 --evaluations 20 --format json -o x.arff"
    done = run(*line.split(), status=3)
    (record,) = json.loads(done.stdout)
    assert record["missed"]
    assert record["achieved"] == dict(wekagen.measure("x.arff", measures="N1,N3"))
    assert done.stderr.count("contradictory") == 1
    assert "Missed the target" in done.stderr


def test_a_csv_file_is_measured_as_it_was_written():
    data = wekagen.generate("F1=0.8,N1=0.4", rows=150, nominal=1, evaluations=30, output="x.csv")
    assert data.provenance["achieved"] == dict(wekagen.measure("x.csv", measures="F1,N1"))


def test_like_copies_shape_and_complexity_but_no_rows():
    model, copy = wekagen.read("my data.arff"), wekagen.generate(like="my data.arff", evaluations=300)
    assert copy.X.shape == model.X.shape
    assert (copy.nominal.sum(), copy.class_counts.tolist()) == (2, [60, 140])
    names = "F1,L2,N1,N2,N3"
    assert dict(wekagen.measure(copy, measures=names)) == pytest.approx(
        dict(wekagen.measure(model, measures=names)), abs=0.02
    )
    assert not {row.tobytes() for row in copy.X} & {row.tobytes() for row in model.X}


def test_what_the_user_sets_is_not_tuned():
    knobs = wekagen.generate("N1=0.1", rows=150, overlap=0.5, skew=0, evaluations=40).provenance["knobs"]
    assert "separation" in knobs
    assert not knobs.keys() & {"overlap", "skew", "rows", "minority"}


def test_size_and_balance_turn_only_for_measures_of_them():
    data = wekagen.generate("C2=0.6", rows=200, evaluations=150)
    assert data.provenance["missed"] == []
    assert len(data) == 200


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "select"}, "needs --target"),
        ({"target": "N1=0.2", "like": "my data.arff"}, "either"),
        ({"target": "N1=0.2", "method": "shap"}, "Did you mean shape"),
        ({"target": "N1=0.2", "min_rows": 50}, "belongs to --method select"),
        ({"target": "N1=0.2", "method": "evolve", "noise": 0.1}, "does not apply to evolve"),
        ({"target": "N1=0.2", "rows": 50_000}, "A search takes"),
        ({"target": "N1=0.2", "evaluations": 0}, "evaluations must be"),
        ({"target": "N1=0.2", "tune": "overlapp"}, "Did you mean overlap"),
        ({"target": "N1=0.2", "method": "select", "source": "my data.arff", "rows": 900}, "rows must be"),
        ({"source": "my data.arff", "irrelevant": 0.5}, "synthetic"),
        ({"treatment": "skew"}, "Name one with --from"),
        ({"source": "my data.arff", "treatment": "skew", "target": "N1=0.2"}, "does not go with --treatment"),
        ({"source": "my data.arff", "treatment": "skwe"}, "Did you mean skew"),
        ({"source": "my data.arff", "treatment": "skew=2"}, "from 0 to 1"),
        ({"source": "my data.arff", "treatment": ["skew", "missing"]}, "Name one treatment"),
        ({"source": "nowhere.arff"}, "No such file"),
        ({"N1": 0.3}, r"write target=\{'N1': 0.3\}"),
        ({"row": 10}, "Did you mean rows"),
        ({"output": "my data.arff"}, "exists"),
        ({"output": "x.txt"}, "format"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        wekagen.generate(**options)


def test_cover_writes_one_file_for_each_cell(tmp_path):
    line = "cover --axes N1,N2 --bins 8 --from 'my data.arff' --evaluations 500 -o map"
    assert "of 64 cells" in invoke(line).stdout
    with (tmp_path / "map/measures.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) >= 20
    assert {path.name for path in (tmp_path / "map").glob("*.arff")} == {row["file"] for row in rows}
    for row in rows:
        n1, n2 = wekagen.measure(tmp_path / "map" / row["file"], measures="N1,N2").values()
        assert (n1, n2) == (float(row["N1"]), float(row["N2"]))
        assert row["file"] == f"cell-{min(int(8 * n1), 7):02d}-{int(8 * n2):02d}.arff"
        assert int(row["edited_rows"]) <= 100
    assert any("anti-learning" in row["flags"] for row in rows)
    assert not any("near-duplicates" in row["flags"] for row in rows)
    picture = (tmp_path / "map/space.svg").read_text(encoding="utf-8")
    assert picture.count("state: not reached") == 64 - len(rows)
    assert "rules-1" in picture
    assert (tmp_path / "map/space.png").read_bytes().startswith(b"\x89PNG")


def test_cover_repeats_and_replaces_only_its_own_files(tmp_path):
    (tmp_path / "again").mkdir()
    for name in ("notes.txt", "cell-99-99.arff"):
        (tmp_path / "again" / name).touch()
    with pytest.raises(InputError, match="not empty"):
        wekagen.cover("N1,N2", output="again")
    first = wekagen.cover(
        "N1=0:0.8,N2", bins=4, rows=100, evaluations=150, anti_learning=False, output="first"
    )
    assert "anti-learning" not in first.summary["flags"]
    invoke(next(iter(first.datasets.values())).provenance["command"] + " --force")
    one, two = ({p.name: p.read_bytes() for p in (tmp_path / name).iterdir()} for name in ("first", "again"))
    assert two == one | {"notes.txt": b""}


def test_emogen_pools_subsets_from_all_orientations():
    source = wekagen.read("my data.arff")
    result = wekagen.cover("N1,F1", source=source, method="emogen", evaluations=800, population=10)
    for name, value in wekagen.measure(source, measures="N1,F1").items():
        assert min(row[name] for row in result.table) < value < max(row[name] for row in result.table)
    for data in result.datasets.values():
        np.testing.assert_array_equal(data.values, source.values[data.provenance["source_rows"]])


def test_three_axes_and_an_unbounded_one():
    result = wekagen.cover("N1,F3,dcol.F1", bins=4, rows=100, evaluations=150)
    assert np.isfinite(result.grid.ranges).all()
    assert len({name.split("-")[3] for name in result.datasets}) > 1
    assert result._repr_html_().count("<svg") == 1


@pytest.mark.parametrize(
    ("axes", "bins"),
    [("N1", 20), ("N1,N1", 20), ("N1,N2", 1), ("N1,N2,N3", 50), ("N1=0.5:0.2,N2", 5), ("N1=3,N2", 5)],
)
def test_bad_axes(axes, bins):
    with pytest.raises(InputError, match=r"ax[ie]s"):
        Grid.of(axes, bins)
