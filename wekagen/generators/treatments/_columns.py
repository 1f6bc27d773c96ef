"""The treatments of attributes of any kind."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekagen.dataset import Attribute, Dataset, Floats, check_size
from wekagen.generators.treatments._treatment import Draw, Treatment

_FEWEST_IRRELEVANT = 10
_REPEATS = 10
_BLANKED = 0.3


def with_features(data: Dataset, X: Floats, features: Sequence[Attribute]) -> Dataset:
    """The same rows, labels and weights under other features. A class that was last stays last."""
    at = len(features) if data.class_index == len(data.features) else data.class_index
    attributes = (*features[:at], data.class_attribute, *features[at:])
    return replace(data, values=np.insert(X, at, data.y, axis=1), attributes=attributes, class_index=at)


def _added(data: Dataset, kinds: Sequence[Attribute], stem: str) -> list[Attribute]:
    """The features, and then one like each of `kinds` under a name that is not taken."""
    check_size(len(data), len(data.attributes) + len(kinds))
    while any(attribute.name.startswith(stem) for attribute in data.attributes):
        stem = f"_{stem}"
    return [*data.features, *(replace(kind, name=f"{stem}{j + 1}") for j, kind in enumerate(kinds))]


def _irrelevant(data: Dataset, draw: Draw) -> Dataset:
    most = max(_FEWEST_IRRELEVANT, 2 * len(data.features))
    sources = draw.rng.integers(len(data.features), size=most)[: math.ceil(most * draw.level)]
    features = _added(data, [data.features[j] for j in sources], "irrelevant")
    shuffled = [draw.rng.permutation(data.X[:, j]) for j in sources]
    return with_features(data, np.column_stack([data.X, *shuffled]), features)


def _redundant(data: Dataset, draw: Draw) -> Dataset:
    chosen = draw.rng.permutation(len(data.features))[: max(1, round(len(data.features) / 5))]
    sources = np.tile(chosen, math.ceil(_REPEATS * draw.level))
    features = _added(data, [data.features[j] for j in sources], "copy")
    return with_features(data, np.hstack([data.X, data.X[:, sources]]), features)


def _missing(data: Dataset, draw: Draw) -> Dataset:
    blanked = draw.rng.random(data.X.shape) < _BLANKED * draw.level
    return with_features(data, np.where(blanked, np.nan, data.X), data.features)


def _interaction(data: Dataset, draw: Draw) -> Dataset:
    mirrored = draw.rng.random(len(data)) < draw.level / 2
    X = data.X.copy()
    for column, attribute in zip(X.T, data.features, strict=True):
        if np.isnan(column).all():
            continue
        if attribute.kind == "nominal":
            column[mirrored] = (column[mirrored] + 1) % len(attribute.labels)
        else:
            column[mirrored] = 2 * np.nanmean(column) - column[mirrored]
    features = _added(data, [Attribute("", "nominal", ("no", "yes"))], "mirrored")
    return with_features(data, np.column_stack([X, mirrored]), features)


TREATMENTS = (
    Treatment(
        "irrelevant",
        "adding irrelevant attributes",
        _irrelevant,
        lambda level, _: (
            f"shuffled copies of random columns are added: {2 * level:g} for each attribute, "
            f"and at least {math.ceil(_FEWEST_IRRELEVANT * level)}"
        ),
    ),
    Treatment(
        "redundant",
        "repeating attributes",
        _redundant,
        lambda level, _: f"a fifth of the attributes each get {math.ceil(_REPEATS * level)} copies",
    ),
    Treatment(
        "missing",
        "blanking cells",
        _missing,
        lambda level, _: f"{_BLANKED * level:.0%} of the cells are blanked at random",
    ),
    Treatment(
        "interaction",
        "an interaction between attributes",
        _interaction,
        lambda level, _: f"{level / 2:.0%} of the rows are mirrored, and a new attribute says which",
    ),
)
