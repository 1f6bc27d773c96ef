"""The filters as samplers for scikit-learn and imbalanced-learn."""

from typing import Any, ClassVar, Self

import numpy as np
from imblearn.base import BaseSampler
from sklearn.utils import _safe_indexing
lazy import pandas as pd

from wekagen.dataset import Dataset, Ints, as_dataset
from wekagen.errors import InputError
from wekagen.filters._result import FilterResult
from wekagen.filters._run import run_filter
from wekagen.filters._settings import Settings

_REFERENCE = """
    Parameters
    ----------
    similarity : {"dice", "cosine", "jaccard"}, default="dice"
    scaling : {"rank", "range"}, default="rank"
        How numbers are brought to one scale. Under "range", one outlier can mute an attribute.
    threshold : "auto" or float from 0 to 1, default="auto"
        The similarity from which two rows are alike. The automatic one limits what each class can lose;
        a number is obeyed, with a warning if it costs much.
    share : float from 0 to 1, optional
        In place of a threshold: catch up to this share of the rows outside the minority, the most alike
        first. For PositiveRegion it is a share of all rows.
    minority : label, optional
        By default, the class with the fewest rows.

    Attributes
    ----------
    sample_indices_, relabelled_indices_ : ndarray of int
        The positions in the input of the rows kept, and of those among them that were relabelled.
    caught_indices_, scores_, caught_by_ : ndarray
        The rows removed or relabelled; the score of each; and the row that caught it.
    threshold_ : float or None
        The threshold used; see `FilterResult`.
    minority_ : str
        The minority's label, as text.
    counts_ : dict
        For each label, as text, its rows `before`, `removed`, `relabelled` and `after`.
    sampling_strategy_ : dict
        The rows left in each class, by its label as text.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where every column is named by a string.

    References
    ----------
    Goya-Jorge, Galpert and Enríquez-Rodríguez (2015). Inclusión en Weka de filtros basados en conjuntos
    aproximados para bases desbalanceadas. GECONTEC 3(2).
    """


class _Sampler(BaseSampler):
    _filter: ClassVar[str]
    _sampling_type = "bypass"  # an ensemble is not to set a sampling_strategy: the data decides

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ == __name__:
            cls._filter = cls.__name__
            cls.__doc__ = f"{(cls.__doc__ or '').rstrip()}\n{_REFERENCE}"

    def __init__(
        self,
        *,
        similarity: str = "dice",
        scaling: str = "rank",
        threshold: float | str = "auto",
        share: float | None = None,
        minority: object = None,
    ) -> None:
        self.similarity = similarity
        self.scaling = scaling
        self.threshold = threshold
        self.share = share
        self.minority = minority

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        tags.sampler_tags.sample_indices = True
        return tags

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
            Or one column of 0 and 1 for each class.
            Leave it out if `X` is a Dataset, or a DataFrame that holds the class (named "class", or last).

        Returns
        -------
        X, y
            Of the types given, with dtypes, categories and pandas index kept. Without `y`, only `X`.
        """
        return self._fit_resample(X, y)  # the base class would refuse text, missing cells and Datasets

    def _fit_resample(self, X: Any, y: Any) -> Any:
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
        settings = Settings.checked(
            self._filter,
            similarity=self.similarity,
            scaling=self.scaling,
            threshold=self.threshold,
            share=self.share,
            minority=self.minority,
        )
        data = as_dataset(X, _sort_text_labels(_from_indicators(y)))
        result = run_filter(settings, data)
        self._note_features(X, data)
        self.caught_indices_, self.scores_, self.caught_by_ = result.caught, result.scores, result.caught_by
        self.sampling_strategy_ = {label: count["after"] for label, count in result.counts.items()}
        self.sample_indices_ = result.kept
        self.relabelled_indices_ = result.relabelled
        self.threshold_ = result.threshold
        self.minority_ = result.minority
        self.counts_ = result.counts
        return result

    def _note_features(self, X: Any, data: Dataset) -> None:
        self.n_features_in_ = len(data.features)
        named_frame = hasattr(X, "iloc") and all(isinstance(name, str) for name in X.columns)
        if named_frame or isinstance(X, Dataset):
            self.feature_names_in_ = np.array([feature.name for feature in data.features], object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_


def _from_indicators(y: Any) -> Any:
    """Labels, from the one column for each class that imbalanced-learn also takes."""
    if np.ndim(y) != 2 or np.shape(y)[1] == 1:
        return y
    indicators = np.asarray(y)
    if not np.isin(indicators, (0, 1)).all() or (indicators.sum(axis=1) != 1).any():
        raise InputError("Multilabel and multioutput targets are not supported. Give each row one class.")
    return indicators.argmax(axis=1)


def _sort_text_labels(y: Any) -> Any:
    """Declare text labels in sorted order, so that a tie for the minority does not hang on the row order."""
    if y is None or hasattr(getattr(y, "dtype", None), "categories"):
        return y
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.dtype.kind not in "OU" or labels.shape[1:] not in ((), (1,)):
        return y
    return pd.Categorical(labels.ravel()) if any(isinstance(v, str) for v in labels.flat) else y


def _take_labels(y: Any, donors: Ints, kept: Ints) -> Any:
    labels = _safe_indexing(y, donors)
    return labels.set_axis(y.index[kept]) if hasattr(y, "iloc") else labels


class PositiveRegion(_Sampler):
    """Remove every row that is alike to a row of another class, minority rows included.

    It edits noisy borders and is no cure for imbalance.

    >>> PositiveRegion(threshold=1).fit_resample([[0], [0], [50], [99]], ["rare", "a", "a", "rare"])
    ([[50], [99]], ['a', 'rare'])
    """


class CleanBoundaryMinority(_Sampler):
    """Remove the rows of other classes that are alike to a minority row. Try this filter first.

    >>> CleanBoundaryMinority(share=0.5).fit_resample([[0], [1], [99]], ["rare", "a", "a"])
    ([[0], [99]], ['rare', 'a'])
    """


class RelabelBoundaryMinority(_Sampler):
    """Give the minority's label to the rows of other classes that are alike to a minority row.

    >>> RelabelBoundaryMinority(share=0.5).fit_resample([[0], [1], [99]], ["rare", "a", "a"])
    ([[0], [1], [99]], ['rare', 'rare', 'a'])
    """
