"""The filters as samplers for scikit-learn and imbalanced-learn."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import _safe_indexing

from wekagen.dataset import Dataset, Ints, as_dataset
from wekagen.filters._result import FilterResult
from wekagen.filters._run import run_filter

_REFERENCE = """
    Parameters
    ----------
    similarity : {"dice", "cosine", "jaccard"}, default="dice"
    threshold : "auto" or float from 0 to 1, default="auto"
        The similarity from which two rows are alike. The automatic one limits what each class can lose;
        a number is obeyed whatever it costs.
    minority : label, optional
        By default, the class with the fewest rows.

    Attributes
    ----------
    sample_indices_, relabelled_indices_ : ndarray of int
        The positions in the input of the rows kept, and of those among them that were relabelled.
    threshold_ : float or None
        The threshold used; see `FilterResult`.
    minority_ : str
        The minority's label, as text.
    counts_ : dict
        For each label, as text, its rows `before`, `removed`, `relabelled` and `after`.

    References
    ----------
    Goya-Jorge, Galpert and Enríquez-Rodríguez (2015). Inclusión en Weka de filtros basados en conjuntos
    aproximados para bases desbalanceadas. GECONTEC 3(2).
    """


class _Sampler(BaseEstimator):
    _filter: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ == __name__:
            cls._filter = cls.__name__
            cls.__doc__ = f"{(cls.__doc__ or '').rstrip()}\n{_REFERENCE}"

    def __init__(
        self, *, similarity: str = "dice", threshold: float | str = "auto", minority: object = None
    ) -> None:
        self.similarity = similarity
        self.threshold = threshold
        self.minority = minority

    def fit(self, X: Any, y: Any = None) -> Self:
        """Decide as `fit_resample` does and set the attributes, without building the output."""
        self._decide(X, y)
        return self

    def fit_resample(self, X: Any, y: Any = None) -> Any:
        """Filter training data. The input is left as it is.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame of shape (rows, attributes), or Dataset
            Categorical, boolean and text columns are nominal. Cells may be missing.
        y : array or Series of shape (rows,)
            Leave it out if `X` is a Dataset, or a DataFrame that holds the class (named "class", or last).

        Returns
        -------
        X, y
            Of the types given, with dtypes, categories and pandas index kept. Without `y`, only `X`.
        """
        result = self._decide(X, y)
        if isinstance(X, Dataset):
            return result.data
        donors = result.label_sources[result.kept]
        rows = _safe_indexing(X.tocsr() if hasattr(X, "tocsr") else X, result.kept)
        if y is not None:
            return rows, _take_labels(y, donors, result.kept)
        column = result.source.class_index
        rows.isetitem(column, X.iloc[donors, column].array)
        return rows

    def _decide(self, X: Any, y: Any) -> FilterResult:
        result = run_filter(
            self._filter,
            as_dataset(X, _sort_text_labels(y)),
            similarity=self.similarity,
            threshold=self.threshold,
            minority=self.minority,
        )
        self.sample_indices_ = result.kept
        self.relabelled_indices_ = result.relabelled
        self.threshold_ = result.threshold
        self.minority_ = result.minority
        self.counts_ = result.counts
        return result


def _sort_text_labels(y: Any) -> Any:
    """Declare text labels in sorted order, so that a tie for the minority does not hang on the row order."""
    if y is None or hasattr(getattr(y, "dtype", None), "categories"):
        return y
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.dtype.kind not in "OU" or labels.shape[1:] not in ((), (1,)):
        return y
    import pandas as pd

    return pd.Categorical(labels.ravel()) if any(isinstance(v, str) for v in labels.flat) else y


def _take_labels(y: Any, donors: Ints, kept: Ints) -> Any:
    labels = _safe_indexing(y, donors)
    return labels.set_axis(y.index[kept]) if hasattr(y, "iloc") else labels


class PositiveRegion(_Sampler):
    """Remove every row that is alike to a row of another class, minority rows included.

    It edits noisy borders and is no cure for imbalance.

    >>> PositiveRegion(threshold=0.99).fit_resample([[0], [1], [50], [99]], ["rare", "a", "a", "rare"])
    ([[50], [99]], ['a', 'rare'])
    """


class CleanBoundaryMinority(_Sampler):
    """Remove the rows of other classes that are alike to a minority row. Try this filter first.

    >>> CleanBoundaryMinority(threshold=0.99).fit_resample([[0], [1], [99]], ["rare", "a", "a"])
    ([[0], [99]], ['rare', 'a'])
    """


class RelabelBoundaryMinority(_Sampler):
    """Give the minority's label to the rows of other classes that are alike to a minority row.

    >>> RelabelBoundaryMinority(threshold=0.99).fit_resample([[0], [1], [99]], ["rare", "a", "a"])
    ([[0], [1], [99]], ['rare', 'rare', 'a'])
    """
