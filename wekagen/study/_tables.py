"""A finished study as arrays, read from its store alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from wekagen.bridge import Scheme, short_name
from wekagen.dataset import Floats
from wekagen.errors import InputError
from wekagen.study._scores import METRICS
from wekagen.study._store import Store, open_store


@dataclass(frozen=True)
class Tables:
    """What a study found, with one row for each data set. NaN is an undefined measure or a failed run.

    Attributes
    ----------
    plan
        How it was made: settings, versions, the command, and each measure's meaning.
    schemes
        The classifier under study, then its rivals, then the first behind each filter.
    datasets
        Each one's ``name``, ``role`` ("map" or "real"), ``family``, ``method``, ``flags``, ``file``
        and ``digest``.
    measures, values
        The measures' names, and their values of shape (data sets, measures).
    scores, training : ndarray of shape (data sets, schemes)
        The study's metric on the test folds and on training rows.
    by_fold : ndarray of shape (data sets, schemes, folds)
    records
        For each data set and scheme, the ``status``, ``cause``, ``seconds`` and every metric.
    """

    plan: dict[str, Any]
    schemes: list[Scheme]
    datasets: list[dict[str, Any]]
    measures: list[str]
    values: Floats
    scores: Floats
    training: Floats
    by_fold: Floats
    records: list[list[dict[str, Any]]]

    def __len__(self) -> int:
        return len(self.datasets)

    @property
    def labels(self) -> list[str]:
        """The schemes as people call them."""
        short = [short_name(scheme.key) for scheme in self.schemes]
        return short if len(set(short)) == len(short) else [scheme.key for scheme in self.schemes]

    @property
    def rivals(self) -> list[int]:
        return [k for k, scheme in enumerate(self.schemes) if k and not scheme.filter]

    def column(self, measure: str) -> Floats:
        return self.values[:, self.measures.index(measure)]

    def field(self, name: str) -> np.ndarray:
        return np.array([dataset[name] for dataset in self.datasets], dtype=str)

    def take(self, mask: ArrayLike) -> Self:
        rows = np.flatnonzero(mask)
        return replace(
            self,
            datasets=[self.datasets[i] for i in rows],
            values=self.values[rows],
            scores=self.scores[rows],
            training=self.training[rows],
            by_fold=self.by_fold[rows],
            records=[self.records[i] for i in rows],
        )

    def shared_means(self) -> tuple[int, Floats]:
        """How many data sets were scored by every scheme that scored any, and each one's mean on those."""
        ran = ~np.isnan(self.scores).all(axis=0)
        rows = self.scores[~np.isnan(self.scores[:, ran]).any(axis=1)]
        return len(rows), rows.mean(axis=0) if len(rows) else np.full(len(self.schemes), np.nan)

    def result_rows(self) -> Iterator[dict[str, Any]]:
        """The rows of results.csv."""
        for dataset, records in zip(self.datasets, self.records, strict=True):
            for scheme, record in zip(self.schemes, records, strict=True):
                yield {"dataset": dataset["name"], "classifier": scheme.key, **record} | {
                    "filter": scheme.filter,
                    "role": dataset["role"],
                    "family": dataset["family"],
                }

    def measure_rows(self) -> Iterator[dict[str, Any]]:
        """The rows of measures.csv."""
        for dataset, values in zip(self.datasets, self.values.tolist(), strict=True):
            about = {key: dataset[key] for key in ("role", "family", "method", "flags", "file", "class")}
            measured = {name: v if v == v else None for name, v in zip(self.measures, values, strict=True)}
            reasons = "; ".join(f"{name}: {why}" for name, why in dataset["undefined"].items())
            yield {"dataset": dataset["name"]} | about | measured | {"undefined": reasons or None}


def read_tables(folder: Path) -> Tables:
    with open_store(folder) as store:
        if not store.fact("plan"):
            raise InputError(f"The study in {folder} is not finished. Repeat its command.")
        return gather(store)


def gather(store: Store) -> Tables:
    plan, datasets = store.fact("plan"), store.fact("datasets")
    metric, measures = plan["metric"], list(plan["measures"])
    shape = len(datasets), len(plan["panel"])
    values = np.full((len(datasets), len(measures)), np.nan)
    scores, training = np.full(shape, np.nan), np.full(shape, np.nan)
    by_fold = np.full((*shape, plan["folds"]), np.nan)
    records: list[list[dict[str, Any]]] = [[] for _ in datasets]
    for i, dataset in enumerate(datasets):
        measured = store.measures(dataset["digest"], plan["measure_setting"])
        values[i] = np.array([measured[name][0] for name in measures], np.float64)
        dataset["undefined"] = {name: measured[name][1] for name in measures if measured[name][0] is None}
        for k, member in enumerate(plan["panel"]):
            record = store.result(dataset["digest"], member["setting"])
            records[i].append({key: record.get(key) for key in ("status", *METRICS, "seconds", "cause")})
            if record["status"] == "ok":
                scores[i, k], training[i, k] = np.array([record[metric], record["training"][metric]], float)
                by_fold[i, k] = np.array(record["folds"][metric], np.float64)
    schemes = [Scheme(m["classifier"], m["filter"], m["options"], tuple(m["handles"])) for m in plan["panel"]]
    return Tables(plan, schemes, datasets, measures, values, scores, training, by_fold, records)
