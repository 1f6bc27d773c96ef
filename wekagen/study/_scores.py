"""Scores from predictions. Rows count by their weights, as in Weka."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekagen.bridge import Predictions
from wekagen.dataset import Floats

METRICS = {
    "accuracy": "accuracy",
    "balanced_accuracy": "balanced accuracy",
    "kappa": "kappa",
    "g_mean": "G-mean",
    "auc": "AUC",
    "f1": "F1",
}


def score(table: Floats, totals: np.ndarray | None = None) -> dict[str, float | None]:
    """Every metric of one table of `Predictions`, over the classes that it holds.

    With two classes F1 is that of the smaller one by `totals`, the weight of each class in the whole data
    set; with more, F1 and AUC are means over the classes. A row left unclassified counts as wrong, but
    as in Weka it takes no part in kappa.
    """
    actual, weights, chances = table[:, 0].astype(np.int64), table[:, 1], table[:, 2:]
    classes = chances.shape[1]
    chances = np.where(np.isnan(chances), 0, chances)
    predicted = np.where(chances.max(axis=1) > 0, chances.argmax(axis=1), classes)
    sizes = np.bincount(actual, weights, classes)
    present = np.flatnonzero(sizes)
    if not len(present):
        return dict.fromkeys(METRICS)
    hits = np.bincount(actual, weights * (actual == predicted), classes)
    calls = np.bincount(predicted, weights, classes + 1)[:classes]
    recalls = hits[present] / sizes[present]

    answered = np.bincount(actual, weights * (predicted < classes), classes)
    luck = answered @ calls / answered.sum() ** 2 if answered.any() else np.nan
    kappa = 1.0 if luck >= 1 else (hits.sum() / (answered.sum() or np.nan) - luck) / (1 - luck)

    totals = sizes if totals is None else totals
    targets = np.flatnonzero(totals)
    if len(targets) == 2:
        targets = targets[[np.argmin(totals[targets])]]
    targets = targets[sizes[targets] > 0]
    f1 = 2 * hits[targets] / (sizes[targets] + calls[targets])
    areas = [_area(actual == c, weights, chances[:, c]) for c in targets] if len(present) > 1 else []
    values = (
        hits.sum() / sizes.sum(),
        recalls.mean(),
        kappa,
        np.exp(np.log(recalls).mean()) if recalls.all() else 0.0,
        np.mean(areas) if areas else np.nan,
        f1.mean() if len(f1) else np.nan,
    )
    return {name: None if np.isnan(v) else float(v) for name, v in zip(METRICS, values, strict=True)}


def _area(positive: Any, weights: Floats, chances: Floats) -> float:
    """The area under the ROC curve. Equal probabilities count half."""
    level = np.unique(chances, return_inverse=True)[1]
    above, below = np.bincount(level, weights * positive), np.bincount(level, weights * ~positive)
    return float(above @ (np.cumsum(below) - below / 2) / (above.sum() * below.sum()))


def summarise(parts: Sequence[Predictions]) -> dict[str, Any]:
    """One cross-validation from its `parts`: the pooled metrics, and the same by fold and in training."""
    folds = [table for part in parts for table in part.folds]
    pooled = np.concatenate(folds)
    totals = np.bincount(pooled[:, 0].astype(np.int64), pooled[:, 1], pooled.shape[1] - 2)
    by_fold = [score(table, totals) for table in folds]
    training = next(part.training for part in parts if part.training is not None)
    return score(pooled) | {
        "seconds": sum(part.seconds for part in parts),
        "folds": {metric: [scores[metric] for scores in by_fold] for metric in METRICS},
        "training": score(training, totals),
    }
