"""Data and helpers that the filters' tests share."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.filters import reference
from wekagen import Attribute, Dataset, apply_filter
from wekagen.filters import NAMES, SCALINGS, SIMILARITIES

POSITIVE, CLEAN, RELABEL = NAMES
NAN = np.nan

EXAMPLE = Dataset.from_codes(
    np.transpose(
        [
            [0, 2, 8, 1, 3.5, 5, 8, 10, 0, 1, NAN, 7, 3, 2],
            [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, NAN, 0],
        ]
    ),
    [2, 2, 2, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, NAN],
    [Attribute("size"), Attribute("colour", "nominal", ("red", "blue"))],
    Attribute("class", "nominal", ("a", "b", "rare")),
)

AWKWARD_ARFF = """@relation 'odd one'
@attribute note string
@attribute Class {common,'the rare',unused}
@attribute x numeric {0.5}
@attribute day date yyyy-MM-dd
@attribute bag relational
@attribute z numeric
@end bag
@data
'first, é','the rare',0.30000000000000004,2020-01-01,'1\\n2',{2.5}
second,common,0.3000001,2020-01-01,'3'
third,?,0.3,2020-01-01,'4',{0.25}
?,common,Infinity,2021-06-01,?
fifth,common,1.0E-7,2022-01-01,'5',{3}
sixth,common,9,2023-01-01,'6'
"""


def nominal(name, count):
    return Attribute(name, "nominal", tuple(f"v{code}" for code in range(count)))


def mixed(seed, *, rows=80, numeric=3, levels=(2, 3), shares=(0.6, 0.25, 0.15), missing=0.05, grid=None):
    """Random overlapping classes. With `grid`, numbers take few values, which makes ties and duplicates."""
    rng = np.random.default_rng(seed)
    y = rng.choice(len(shares), rows, p=shares).astype(float)
    y[: len(shares)] = range(len(shares))
    numbers = rng.normal(size=(rows, numeric)) + y[:, None] / 2
    numbers = np.round(numbers * grid) if grid else numbers
    X = np.column_stack([numbers, *(rng.integers(count, size=rows) for count in levels)])
    X[rng.random(X.shape) < missing] = NAN
    y[len(shares) :][rng.random(rows - len(shares)) < missing] = NAN
    features = [Attribute(f"x{j}") for j in range(numeric)]
    features += [nominal(f"n{j}", count) for j, count in enumerate(levels)]
    return Dataset.from_codes(X, y, features, nominal("class", len(shares)))


def with_column(data, column, values):
    changed = data.values.copy()
    changed[:, column] = values
    return replace(data, values=changed)


def caught(name, data, **options):
    return list(apply_filter(name, data, **options).caught)


def assert_agrees(data, *, similarities=SIMILARITIES, scalings=SCALINGS, limits=({},), minority=None):
    """Compare every filter with the reference, and return how many rows they caught in all.

    Each of `limits` holds a threshold, a share or neither.
    """
    total = 0
    label = None if minority is None else data.classes[minority]
    labelled = np.flatnonzero(data.y >= 0)
    for similarity, scaling in product(similarities, scalings):
        matrix = reference.similarities(data, similarity, scaling)
        for name, limit in product(NAMES, limits):
            threshold, rows, to_rivals = reference.decide(name, data, matrix, minority=minority, **limit)
            result = apply_filter(name, data, similarity=similarity, scaling=scaling, minority=label, **limit)
            assert result.threshold == pytest.approx(threshold, abs=1e-13, rel=0), result
            assert [*result.removed, *result.relabelled] == list(labelled[rows]), result
            to_catcher = to_rivals[np.arange(len(to_rivals)), np.searchsorted(labelled, result.caught_by)]
            for scores in (result.scores, to_catcher):
                np.testing.assert_allclose(scores, to_rivals.max(axis=1), atol=1e-13, rtol=0)
            total += len(result.caught)
    return total
