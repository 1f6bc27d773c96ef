import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import f_oneway
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from wekagen import Attribute, Dataset, InputError
from wekagen.diagnosis import RELATIVE_ERROR, _attributes, _models, _standing, examine, known_sets
from wekagen.diagnosis._columns import points
from wekagen.diagnosis._neighbours import NEAR, WIDE, find_neighbours, kinds
from wekagen.io import BUILT_IN
from wekagen.measures import Workspace, compute, distance


def table(X, y, nominal=()):
    X = np.asarray(X, float)
    features = [
        Attribute(f"x{j}", "nominal", tuple(map(str, range(100)))) if j in nominal else Attribute(f"x{j}")
        for j in range(X.shape[1])
    ]
    labels = tuple(f"c{k}" for k in range(max(y) + 1))
    return Dataset.from_codes(X, y, features, Attribute("class", "nominal", labels))


def blobs(rows=300, attributes=4, gap=5.0):
    y = np.arange(rows) % 2
    X = np.random.default_rng(0).normal(size=(rows, attributes))
    X[:, 0] += gap * y
    return X, y


@st.composite
def awkward_tables(draw):
    """Few rows with many ties, gaps, constant columns, and classes of one row or none."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, attributes = draw(st.integers(2, 45)), draw(st.integers(1, 4))
    X = random.integers(draw(st.sampled_from([1, 3, 50])), size=(rows, attributes)).astype(float)
    X[random.random(X.shape) < draw(st.sampled_from([0, 0.3, 1]))] = np.nan
    y = random.integers(draw(st.integers(2, 6)), size=rows)
    y[:2] = 1, 0
    return table(X, y, nominal=range(draw(st.integers(0, attributes))))


@given(awkward_tables())
def test_neighbours_equal_a_plain_search(data):
    work, rows = Workspace(data, (), 1, 1), points(data)
    found = find_neighbours(rows, work, lambda _: None)
    for i in range(len(data)):
        others = np.delete(np.arange(len(data)), i)
        lengths = np.array([distance(rows[i], rows[other]) for other in others])
        enemies = work.y[others] != work.y[i]
        assert found.enemy[i] == others[enemies][lengths[enemies].argmin()]
        for size, shares in ((NEAR, found.near), (WIDE, found.wide)):
            size = min(size, len(others))
            inside, tied = lengths < np.sort(lengths)[size - 1], lengths == np.sort(lengths)[size - 1]
            places = inside + tied * (size - inside.sum()) / tied.sum()
            assert shares[i] == pytest.approx(np.bincount(work.y[others], places, work.classes) / size)


@given(awkward_tables())
@pytest.mark.filterwarnings("error")
def test_awkward_data_gets_numbers_in_range(data):
    found = examine(data, threads=1)
    assert np.all((found.rows.hardness >= 0) & (found.rows.hardness <= 1))
    assert np.all(data.y[found.rows.enemy] != data.y)
    assert np.all(data.class_counts[found.rows.predicted] > 0)
    assert np.isfinite(found.plane.coordinates).all()
    assert all(0 <= a.signal <= 1 and 0 <= a.overlap <= 1 for a in found.attributes)
    assert all(place is None or 0 <= place <= 100 for place in found.percentiles.values())
    assert sum(sum(summary.kinds.values()) for summary in found.classes) == len(data)


def test_kinds_follow_the_five_nearest_rows():
    near = np.array([[friends, 5 - friends] for friends in range(6)]) / 5
    assert list(kinds(near, np.zeros(6, int))) == ["outlier", "rare", *["borderline"] * 2, *["safe"] * 2]


def test_one_wild_value_changes_hardly_any_row():
    X, y = blobs()
    before = examine(table(X, y)).rows
    X[1, 0] = 1e12
    after = examine(table(X, y)).rows
    assert np.mean(before.kind == after.kind) > 0.97
    assert np.abs(before.hardness - after.hardness).mean() < 0.01


def test_the_linear_model_equals_scikit_learns():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(200, 3)), random.integers(3, size=200)
    X[:, 0] += y
    weights = _models._fit(X, y, np.full((3, 1), 2.0), start=np.zeros((3, 3)))
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(X, y)
    assert weights == pytest.approx(theirs.coef_.T, abs=0.01)


def test_flipped_labels_are_the_hardest_rows():
    X, y = blobs()
    flipped = np.arange(len(y)) % 15 == 0
    found = examine(table(X, y ^ flipped))
    assert roc_auc_score(flipped, found.rows.hardness) > 0.99
    assert set(found.rows.kind[found.hardest_first[:10]]) <= {"outlier", "rare"}


def test_no_row_vouches_for_itself():
    random = np.random.default_rng(0)
    found = examine(table(random.normal(size=(200, 150)), np.arange(200) % 2))
    assert found.rows.hardness.mean() == pytest.approx(0.5, abs=0.04)
    assert not any(attribute.significant for attribute in found.attributes)
    assert found.interaction is None
    assert abs(roc_auc_score(found.data.y, found.plane.coordinates[:, 0]) - 0.5) < 0.2


def test_a_chessboard_is_easy_and_names_its_pair():
    X = np.random.default_rng(0).uniform(-1, 1, size=(600, 3))
    found = examine(table(X, (X[:, 0] * X[:, 2] > 0).astype(int)))
    assert found.rows.model_weights["linear"] < 0.15
    assert np.median(found.rows.hardness) < 0.15
    assert (found.interaction.first, found.interaction.second) == ("x0", "x2")
    assert {*found.plane.leading[0], *found.plane.leading[1]} == {"x0", "x2"}


def test_the_attribute_with_the_signal_leads():
    found = examine(table(*blobs()))
    best, *rest = found.attributes
    assert (best.name, best.significant) == ("x0", True) and best.signal > 0.9 and best.overlap < 0.05
    assert all(not other.significant and other.overlap > 0.8 for other in rest)
    assert found.plane.leading[0] == ("x0",)
    assert found.interaction is None


def test_the_test_of_a_signal_is_the_analysis_of_variance_on_two_classes():
    random = np.random.default_rng(0)
    bins, y = random.integers(4, size=80), random.integers(2, size=80)
    ours = _attributes._association(_attributes._cross_table(bins, y))
    assert ours.p == pytest.approx(f_oneway(*(y[bins == b] for b in range(4))).pvalue)


def test_twins_of_different_classes_are_counted():
    X = [[1, np.nan], [1, np.nan], [1, np.nan], [2, 0], [2, 0], [3, 0]]
    assert examine(table(X, [0, 0, 1, 1, 1, 0])).contradicted == 3


def test_threads_change_nothing():
    data = table(*blobs(rows=1500, attributes=16, gap=1))
    one, two = examine(data, threads=1).rows, examine(data, threads=2).rows
    assert np.array_equal(one.hardness, two.hardness) and np.array_equal(one.enemy, two.enemy)


def test_only_the_pairwise_measures_take_a_sample(monkeypatch):
    monkeypatch.setattr(_standing, "SAMPLE_ROWS", 100)
    X, y = blobs(rows=400)
    y[:2] = 2
    data = table(X, y)
    found = examine(data)
    exact = compute(data)
    assert "N1" in found.measured.sampled and 100 <= found.measured.sample_rows <= 102
    for name in exact.keys() - found.measured.sampled:
        assert found.measured.values[name] == exact[name]
    assert len(found.rows.hardness) == 400


def test_too_many_classes_are_refused():
    with pytest.raises(InputError, match="201 classes"):
        examine(table(np.zeros((201, 1)), np.arange(201)))


def test_the_table_of_the_built_in_sets_is_current():
    """If not, run scripts/write_built_in_table.py."""
    assert [known.name for known in known_sets()] == [source.name for source in BUILT_IN]
    for known, source in zip(known_sets(), BUILT_IN, strict=True):
        data = source.load()
        assert (known.rows, known.attributes, known.classes) == (*data.X.shape, len(data.classes))
        recorded = dict(known.values)
        relative_error = recorded.pop(RELATIVE_ERROR)
        if len(data) <= 1500:
            assert dict(compute(data)) == pytest.approx(recorded, rel=1e-4, abs=1e-9), known.name
        if len(data) <= 250:
            found = examine(data)
            assert found.relative_error == pytest.approx(relative_error, abs=0.01), known.name
            assert found.similar[0].known.name == known.name


def test_percentiles_count_the_easier_sets():
    values = sorted(known.values["N1"] for known in known_sets())
    assert _standing.percentile("N1", 0) == 0 and _standing.percentile("N1", 1) == 100
    assert _standing.percentile("N1", values[3]) == pytest.approx(100 * 3.5 / len(values))
