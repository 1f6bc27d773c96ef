"""Meta-parameters for real data: applied to it with `derive`, or read off it with `options_like`."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Attribute, Dataset, Floats, Ints
from wekagen.errors import InputError, check_count, check_number
from wekagen.generators._lineage import descent, family_of, named
from wekagen.generators.families._make import blank, relabelled
from wekagen.generators.families._recipe import apportion, class_counts
from wekagen.generators.families._warp import standardised

FOR_REAL_DATA = ("rows", "attributes", "classes", "minority", "noise", "missing", "nominal", "levels")

_LEVELS = 4
_FEW_VALUES = 12


def derive(
    source: Dataset,
    *,
    seed: int = 1,
    rows: int | None = None,
    attributes: int | None = None,
    classes: int | None = None,
    minority: float | None = None,
    noise: float | None = None,
    missing: float | None = None,
    nominal: float | None = None,
    levels: int | None = None,
) -> Dataset:
    """A usable data set cut and altered to the meta-parameters given, which mean what they do in `Recipe`.

    Rows and attributes are drawn at random, and the largest classes are kept. Nothing is invented, so the
    source must have enough of each. The result records `source` as its ``parent``.
    """
    check_count("seed", seed, 0)
    rng = np.random.default_rng([seed, 4])
    data = replace(source, provenance={"family": family_of(source), **descent([source])})
    if classes is not None:
        check_count(f"For {source.name}, classes", classes, 2, int(np.count_nonzero(data.class_counts)))
        data = data.take(np.isin(data.y, np.argsort(-data.class_counts, kind="stable")[:classes]))
    if attributes is not None:
        check_count(f"For {source.name}, attributes", attributes, 1, len(data.features))
        drawn = rng.choice(len(data.features), attributes, replace=False)
        kept = sorted([*(drawn + (drawn >= data.class_index)).tolist(), data.class_index])
        data = replace(
            data,
            values=np.ascontiguousarray(data.values[:, kept]),
            attributes=tuple(data.attributes[j] for j in kept),
            class_index=kept.index(data.class_index),
        )
    data = _sampled(rng, data, rows, minority, noise or 0.0)
    if nominal is not None:
        data = _binned(rng, data, nominal, _LEVELS if levels is None else levels)
    elif levels is not None:
        raise InputError("levels sets the bins of attributes that are made nominal. Give --nominal too.")
    if missing is not None:
        check_number(f"For {source.name}, missing", missing, np.isnan(data.X).mean().round(4), 0.999)
        X = data.X.copy()
        blank(rng, X, missing)
        data = replace(data, values=np.insert(X, data.class_index, data.y, axis=1))
    return named(data, seed)


def class_shares(counts: Ints, minority: float | None) -> Floats:
    """The present shares or, with a `minority`, shares that rise from it in the order of the present ones."""
    if minority is None:
        return counts / counts.sum()
    return class_counts(10**9, len(counts), minority)[counts.argsort(kind="stable").argsort()] / 10**9


def capacity(counts: Ints, shares: Floats) -> int:
    """The most rows that can be taken in those shares."""
    return int((counts / np.maximum(shares, 1e-300)).min() + 1e-6)


def _sampled(
    rng: Generator, data: Dataset, rows: int | None, minority: float | None, noise: float
) -> Dataset:
    check_number("noise", noise, 0, 1)
    codes, truth, counts = np.unique(data.y, return_inverse=True, return_counts=True)
    shares = class_shares(counts, minority)
    total = capacity(counts, shares)
    if rows is not None:
        check_count(f"For {data.name} at this class balance, rows", rows, len(codes), total)
        total = rows
    while True:
        labels = np.repeat(np.arange(len(codes)), apportion(total, shares))
        if len(np.unique(labels)) < len(codes):
            raise InputError(
                f"With {total:,} rows a class is empty. Raise --rows or --minority, or lower --classes."
            )
        changed = relabelled(rng, labels, len(codes), noise)
        # A balance that was asked for holds after noise: then the changed labels are the true ones.
        wanted, labels = (labels, changed) if minority is None else (changed, labels)
        if (np.bincount(wanted, minlength=len(codes)) <= counts).all():
            break
        if rows is not None:
            raise InputError(
                f"{data.name} has too few rows of a class for this balance and noise. Lower --rows."
            )
        total -= 1 + total // 200
    chosen = np.empty(total, np.int64)
    for k in range(len(codes)):
        chosen[wanted == k] = rng.choice(np.flatnonzero(truth == k), np.sum(wanted == k), replace=False)
    order = chosen.argsort()
    sample = data.take(chosen[order])
    if not noise:
        return sample
    values, labels = sample.values.copy(), codes[labels[order]]
    values[:, sample.class_index] = labels
    noisy = np.flatnonzero(labels != sample.y)
    record = {"noisy_rows": noisy.tolist(), "true_codes": sample.y[noisy].tolist()}
    return replace(sample, values=values, provenance={**sample.provenance, **record})


def _binned(rng: Generator, data: Dataset, share: float, levels: int) -> Dataset:
    """Cut numeric attributes at their quantiles until `share` of all are nominal. Ties share a bin."""
    check_number(f"For {data.name}, nominal", share, np.floor(1e4 * data.nominal.mean()) / 1e4, 1)
    check_count("levels", levels, 2, len(data))
    more = max(0, round(share * len(data.features)) - int(data.nominal.sum()))
    values, attributes = data.values.copy(), list(data.attributes)
    for j in rng.choice(np.flatnonzero(~data.nominal), more, replace=False):
        j += j >= data.class_index
        known = ~np.isnan(values[:, j])
        ordered = np.sort(values[known, j])
        middle_rank = sum(np.searchsorted(ordered, values[known, j], side) for side in ("left", "right")) / 2
        values[known, j] = np.floor(levels * middle_rank / max(len(ordered), 1))
        attributes[j] = Attribute(attributes[j].name, "nominal", tuple(f"v{k + 1}" for k in range(levels)))
    return replace(data, values=values, attributes=tuple(attributes))


def options_like(data: Dataset) -> dict[str, Any]:
    """The `Recipe` fields that describe the shape of a usable data set."""
    counts = data.class_counts[data.class_counts > 0]
    options: dict[str, Any] = {
        "rows": len(data),
        "attributes": len(data.features),
        "classes": len(counts),
        "proportions": tuple(sorted(counts.tolist())),
        "nominal": round(float(data.nominal.mean()), 6),
        "missing": round(float(np.isnan(data.X).mean()), 7),
    }
    columns = [column[~np.isnan(column)] for column in data.X.T]
    distinct = np.array([len(np.unique(column)) for column in columns])
    if data.nominal.any():
        options["levels"] = max(2, round(np.median(distinct[data.nominal])))
    if numeric := [column for column, nominal in zip(columns, data.nominal, strict=True) if not nominal]:
        few = distinct[~data.nominal] <= _FEW_VALUES
        whole = np.array([np.array_equal(column, np.abs(np.floor(column))) for column in numeric])
        units = [column / (np.abs(column).max() or 1) for column in numeric if len(column)]
        skewness = [abs((standardised(column) ** 3).mean()) for column in units]
        options["tied"] = round(float(few.mean()), 3)
        options["count_valued"] = round(float((whole & ~few).mean()), 3)
        options["skew"] = round(min(float(np.median(skewness or 0.0)) / 3, 1), 2)
    return options
