"""What a filter did."""

import html
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
lazy import pandas as pd

from wekagen.dataset import Dataset, Floats, Ints


@dataclass(frozen=True, eq=False, repr=False)
class FilterResult:
    """One run of a rough-set filter. Rows are given by their position in the input, from 0.

    Attributes
    ----------
    filter, similarity, scaling : str
        What was run.
    threshold : float or None
        The threshold used. One that the filter chose may lie just above 1, where it catches nothing, and
        is None if no attribute varies or the named minority has no rows.
    share : float or None
        The share that was asked for.
    minority : str
        The minority's label.
    caught : ndarray of int
        The rows removed or relabelled, ascending.
    scores, caught_by : ndarray
        For each of them, its highest similarity to a row that can catch it, and the first such row.
    relabels : bool
        Whether caught rows get the minority's label. If not, they are removed.
    source : Dataset
        The input.
    """

    filter: str
    similarity: str
    scaling: str
    threshold: float | None
    share: float | None
    minority: str
    caught: Ints
    scores: Floats
    caught_by: Ints
    relabels: bool
    source: Dataset

    @property
    def removed(self) -> Ints:
        """The rows taken out."""
        return self.caught[:0] if self.relabels else self.caught

    @property
    def relabelled(self) -> Ints:
        """The rows given the minority's label."""
        return self.caught if self.relabels else self.caught[:0]

    @cached_property
    def kept(self) -> Ints:
        """The rows of the input that are in the output, relabelled ones included."""
        return np.delete(np.arange(len(self.source)), self.removed)

    @cached_property
    def label_sources(self) -> Ints:
        """For each row of the input, a row that holds its new label: itself, unless it was relabelled."""
        sources = np.arange(len(self.source))
        sources[self.relabelled] = np.argmax(self.source.y == self.source.classes.index(self.minority))
        return sources

    @cached_property
    def data(self) -> Dataset:
        """The output, with the input's header, order, weights and values."""
        data = self.source.take(self.kept)
        labels = self.source.columns([data.class_index])[self.label_sources[self.kept], 0]
        data = data.with_column(data.class_index, labels)
        provenance: dict[str, Any] = {"filtered": self._settings()}
        if self.source.provenance:  # its recipe and measures no longer describe these rows
            provenance["before_filtering"] = self.source.provenance
        return replace(data, provenance=provenance)

    @cached_property
    def counts(self) -> dict[str, dict[str, int]]:
        """For each class label, its rows `before`, `removed`, `relabelled` (away from it) and `after`."""
        labels, y = self.source.classes, self.source.y
        before = self.source.class_counts
        removed = np.bincount(y[self.removed], minlength=len(labels))
        relabelled = np.bincount(y[self.relabelled], minlength=len(labels))
        after = before - removed - relabelled
        after[labels.index(self.minority)] += len(self.relabelled)
        columns = {"before": before, "removed": removed, "relabelled": relabelled, "after": after}
        return {label: {key: int(v[c]) for key, v in columns.items()} for c, label in enumerate(labels)}

    def caught_rows(self) -> list[dict[str, Any]]:
        """Each caught `row` with its old `label`, its `score` and its `caught_by`, highest score first."""
        labels, y = self.source.classes, self.source.y
        order = np.argsort(-self.scores, kind="stable")
        columns = (column[order].tolist() for column in (self.caught, self.scores, self.caught_by))
        return [
            {"row": row, "label": labels[y[row]], "score": score, "caught_by": other}
            for row, score, other in zip(*columns, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        """The settings, the counts and the caught rows, as JSON values."""
        totals = {"removed": len(self.removed), "relabelled": len(self.relabelled)}
        return self._settings() | totals | {"classes": self.counts, "caught": self.caught_rows()}

    def _settings(self) -> dict[str, Any]:
        return {
            "filter": self.filter,
            "similarity": self.similarity,
            "scaling": self.scaling,
            "threshold": self.threshold,
            "share": self.share,
            "class": self.source.class_attribute.name,
            "minority": self.minority,
        }

    def __repr__(self) -> str:
        return (
            f"{self.filter} on class {self.source.class_attribute.name!r} (minority {self.minority!r}), "
            f"{self.similarity} on {self.scaling}s, threshold {self.threshold!r}: "
            f"removed {len(self.removed):,} and relabelled {len(self.relabelled):,} "
            f"of {len(self.source):,} rows"
        )

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(repr(self))}</p>{pd.DataFrame(self.counts).T.to_html()}"
