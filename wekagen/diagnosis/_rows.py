"""How hard each row is."""

from dataclasses import dataclass

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.diagnosis import _models
from wekagen.diagnosis._columns import normal_scores, points
from wekagen.diagnosis._neighbours import find_neighbours, kinds
from wekagen.measures import Workspace
from wekagen.progress import progress_bar


@dataclass(frozen=True, eq=False)
class Rows:
    """One value for each usable row, in their order.

    Attributes
    ----------
    hardness
        One minus the probability that models which never saw the row give to its class.
    kind
        Safe, borderline, rare or outlier.
    predicted
        The class that those models find likeliest, as a position in ``data.classes``.
    enemy
        The position of its nearest row of another class.
    to_enemy
        The mean difference from that row over the attributes, from 0 to 1.
    model_weights
        The share of the forest, the linear model and the neighbours in the probabilities.
    """

    hardness: Floats
    kind: np.ndarray
    predicted: Ints
    enemy: Ints
    to_enemy: Floats
    model_weights: dict[str, float]


def judge_rows(work: Workspace, *, progress: bool) -> Rows:
    with progress_bar("Finding neighbours", work.rows, show=progress, unit="row") as bar:
        neighbours = find_neighbours(points(work.data), work, bar.update)
    models = {
        "forest": _models.forest(work),
        "linear": _models.linear(normal_scores(work.data).columns, work),
        "neighbours": (neighbours.near + neighbours.wide) / 2,
    }
    weights = _models.blend(list(models.values()), work.y)
    probabilities = np.tensordot(weights, list(models.values()), axes=1)
    codes = np.empty(work.classes, np.int64)
    codes[work.y] = work.data.y
    return Rows(
        hardness=np.clip(1 - probabilities[np.arange(work.rows), work.y], 0, 1),
        kind=kinds(neighbours.near, work.y),
        predicted=codes[probabilities.argmax(axis=1)],
        enemy=neighbours.enemy,
        to_enemy=neighbours.to_enemy / len(work.data.features),
        model_weights=dict(zip(models, weights.tolist(), strict=True)),
    )
