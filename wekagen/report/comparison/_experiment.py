"""experiment.arff, with the columns that the Analyse tab of Weka's Experimenter looks for by name."""

from collections.abc import Sequence

import numpy as np

from wekagen import io
from wekagen.dataset import Attribute, Dataset, Floats
from wekagen.domains import Scoreboard
from wekagen.learners import LearnerCard
from wekagen.report.comparison._sheets import data_names

# Only where Weka's column means the same. Its areas and F-measure are of the first class, not the smallest.
_WEKA_NAMES = {"accuracy": "Percent_correct", "kappa": "Kappa_statistic"}


def experiment_arff(board: Scoreboard) -> bytes:
    """One row for each fold of each run. Those of a learner that failed have missing scores."""
    protocol, panel = board.protocol, board.plan.panel
    shape = len(board.entries), len(panel), protocol.repeats, protocol.folds
    entry, learner, repeat, fold = np.indices(shape).reshape(4, -1)
    rows = np.array([one.rows for one in board.entries])[entry]
    tested = rows // protocol.folds + (fold < rows % protocol.folds)
    columns = [
        _key("Key_Dataset", data_names(board), entry),
        _key("Key_Run", [str(protocol.seed + n) for n in range(protocol.repeats)], repeat),
        _key("Key_Fold", [str(n + 1) for n in range(protocol.folds)], fold),
        _key("Key_Scheme", [_scheme(card) for card in panel], learner),
        _key("Key_Scheme_options", [_options(card) for card in panel], learner),
        _key("Key_Scheme_version_ID", [card.digest[:8] for card in panel], learner),
        (Attribute("Number_of_training_instances"), rows - tested),
        (Attribute("Number_of_testing_instances"), tested),
    ]
    for metric, table in board.estimates.by_metric.items():
        scale = 100 if metric == "accuracy" else 1
        columns.append((Attribute(_WEKA_NAMES.get(metric, metric.capitalize())), scale * table.ravel()))
    attributes, values = zip(*columns, strict=True)
    data = Dataset(np.column_stack(values), attributes, len(attributes) - 1, name="wekagen compare")
    return io.encode(data, "experiment.arff")


def _key(name: str, texts: Sequence[str], positions: np.ndarray) -> tuple[Attribute, Floats]:
    """A nominal column whose rows hold the `texts` at these `positions`."""
    labels = tuple(dict.fromkeys(texts))
    codes = np.array([labels.index(text) for text in texts], np.float64)
    return Attribute(name, "nominal", labels), codes[positions]


def _scheme(card: LearnerCard) -> str:
    return card.classifier if card.classifier.startswith("python:") else card.classifier.partition(" ")[0]


def _options(card: LearnerCard) -> str:
    """Those that the user gave, so that two learners never share a key."""
    return card.key.removeprefix(_scheme(card)).strip()
