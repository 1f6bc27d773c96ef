"""The experiment of Goya-Jorge et al. (2015) on a folder of data sets, beside imbalanced-learn.

Weka's RandomForest runs alone, behind each filter, and after SMOTE, ENN and random undersampling. All use
the same folds and change the training rows only. Prints Markdown tables.

    python scripts/reproduce_filters.py FOLDER [--only Clean ENN] [--quick]
"""

import logging
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import timing
from imblearn.metrics import geometric_mean_score
from imblearn.over_sampling import SMOTE, SMOTEN, SMOTENC
from imblearn.under_sampling import EditedNearestNeighbours, RandomUnderSampler
from joblib import Parallel, delayed
from sklearn.impute import SimpleImputer
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

import wekagen
from wekagen import Dataset, bridge, filters, io

FILTERS = {
    "PositiveRegion": filters.PositiveRegion,
    "Clean": filters.CleanBoundaryMinority,
    "Clean-cosine": partial(filters.CleanBoundaryMinority, similarity="cosine"),
    "Clean-range": partial(filters.CleanBoundaryMinority, scaling="range"),
    "Clean-share-0.2": partial(filters.CleanBoundaryMinority, share=0.2),
    "Relabel": filters.RelabelBoundaryMinority,
}
PEERS = ("SMOTE", "ENN", "undersampling")
BASELINE = "no filter"
METRICS = ("G-mean", "AUC", "F1")
TIE = 0.01


def resample(peer: str, train: Dataset, seed: int) -> Dataset:
    """Resample by imbalanced-learn, which like our filters seeks neighbours in a scaled, filled copy."""
    nominal = train.nominal
    filled = SimpleImputer(keep_empty_features=True).fit_transform(train.X)
    scaler = MinMaxScaler().fit(filled)
    X = np.where(nominal, np.nan_to_num(train.X, nan=-1), scaler.transform(filled))
    if peer == "SMOTE":
        kind = SMOTEN if nominal.all() else partial(SMOTENC, nominal.tolist()) if nominal.any() else SMOTE
        neighbours = min(5, train.class_counts[train.class_counts > 0].min() - 1)
        rows, y = kind(k_neighbors=int(neighbours), random_state=seed).fit_resample(X, train.y)
        new = np.where(nominal, np.where(rows < 0, np.nan, rows), scaler.inverse_transform(rows))[len(X) :]
        values = np.vstack([train.values, np.insert(new, train.class_index, y[len(X) :], axis=1)])
        weights = np.r_[train.weights, np.ones(len(new))]
        return Dataset(values, train.attributes, train.class_index, weights)
    if nominal.any():  # unequal values lie 1 apart
        one_hot = OneHotEncoder(sparse_output=False).fit_transform(X[:, nominal])
        X = np.hstack([X[:, ~nominal], one_hot / np.sqrt(2)])
    sampler = EditedNearestNeighbours() if peer == "ENN" else RandomUnderSampler(random_state=seed)
    sampler.fit_resample(X, train.y)
    return train.take(np.sort(sampler.sample_indices_))


def validate(method: str, data: Dataset, classifier: str, folds: int, seed: int) -> list[float]:
    """The `METRICS` of one cross-validation's pooled predictions. AUC and F1 are the minority's."""
    probabilities = np.empty((len(data), len(data.classes)))
    for train_rows, test_rows in StratifiedKFold(folds, shuffle=True, random_state=seed).split(
        data.X, data.y
    ):
        train = data.take(train_rows)
        if method in FILTERS:
            train = FILTERS[method]().fit_resample(train)
        elif method in PEERS:
            train = resample(method, train, seed)
        name, *options = bridge.java("weka.core.Utils").splitOptions(classifier)
        model = bridge.java("weka.classifiers.AbstractClassifier").forName(name, options)
        model.buildClassifier(bridge.to_instances(train))
        probabilities[test_rows] = model.distributionsForInstances(bridge.to_instances(data.take(test_rows)))
    predicted = probabilities.argmax(axis=1)
    minority = np.where(data.class_counts > 0, data.class_counts, len(data)).argmin()
    return [
        geometric_mean_score(data.y, predicted, labels=np.unique(data.y)),
        roc_auc_score(data.y == minority, probabilities[:, minority]),
        f1_score(data.y == minority, predicted == minority),
    ]


def report(scores: pd.DataFrame, methods: list[str]) -> None:
    means = scores.groupby(["data", "method"]).mean().unstack()
    gains = means["G-mean"].sub(means["G-mean"][BASELINE], axis=0)
    summary = pd.DataFrame({metric: means[metric].mean() for metric in METRICS})
    summary["G-mean gain"], summary["Worst gain"] = gains.mean(), gains.min()
    summary["Won/lost"] = (gains > TIE).sum().astype(str) + "/" + (gains < -TIE).sum().astype(str)
    print(f"Means over {len(means)} data sets. A win or loss is a change in G-mean beyond {TIE}.\n")
    print(summary.loc[methods].rename_axis("Method").to_markdown(floatfmt=".3f"))
    for metric in METRICS:
        print(f"\n{means[metric][methods].rename_axis(metric).to_markdown(floatfmt='.3f')}")


def main() -> None:
    parser = timing.options_parser(__doc__, [*FILTERS, *PEERS], quick="the three smallest data sets, once")
    parser.add_argument("paths", nargs="+", metavar="FOLDER", help="folders or files of data sets")
    parser.add_argument("--classifier", default="RandomForest -I 30", help="default: %(default)s")
    parser.add_argument("--folds", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=2, help="default: %(default)s")
    arguments = parser.parse_args()
    try:
        datasets = {path.stem: data for path, data in io.load_each(arguments.paths)}
    except wekagen.WekagenError as error:
        parser.exit(2, f"Error: {error}\n")
    if arguments.quick:
        datasets = dict(sorted(datasets.items(), key=lambda item: len(item[1]))[:3])
        arguments.repeats = 1
    logging.getLogger("wekagen").setLevel(logging.ERROR)  # each fold would repeat what loading said
    methods = [BASELINE, *arguments.only]
    runs = list(product(datasets, methods, range(1, arguments.repeats + 1)))
    scores = Parallel(n_jobs=-1, prefer="threads")(
        delayed(validate)(method, datasets[name], arguments.classifier, arguments.folds, seed)
        for name, method, seed in runs
    )
    print(f"{arguments.classifier}, {arguments.repeats} x {arguments.folds}-fold cross-validation.")
    report(
        pd.DataFrame(scores, pd.MultiIndex.from_tuples(runs, names=["data", "method", "seed"]), METRICS),
        methods,
    )


if __name__ == "__main__":
    main()
