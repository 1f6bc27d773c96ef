"""The experiment of Goya-Jorge et al. (2015) on a folder of data sets, beside imbalanced-learn.

RandomForest runs alone, behind each filter with each similarity, and after SMOTE, ENN and random
undersampling. All use the same folds and change the training rows only. Prints Markdown tables.

    python scripts/reproduce_filters.py FOLDER [--quick]
"""

import argparse
import re
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, SMOTEN, SMOTENC
from imblearn.under_sampling import EditedNearestNeighbours, RandomUnderSampler
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

import wekagen
from wekagen import Dataset, bridge, io
from wekagen.filters import NAMES, SIMILARITIES
from wekagen.progress import progress_bar
from wekagen.study import Failure, Job, Pool, score

METRICS = {"g_mean": "G-mean", "auc": "AUC", "f1": "F1"}
PEERS = ("SMOTE", "ENN", "random undersampling")
BASELINE = "no filter"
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
        return replace(train, values=values, weights=np.r_[train.weights, np.ones(len(new))])
    if nominal.any():  # unequal values lie 1 apart
        one_hot = OneHotEncoder(sparse_output=False).fit_transform(X[:, nominal])
        X = np.hstack([X[:, ~nominal], one_hot / np.sqrt(2)])
    sampler = EditedNearestNeighbours() if peer == "ENN" else RandomUnderSampler(random_state=seed)
    sampler.fit_resample(X, train.y)
    return train.take(np.sort(sampler.sample_indices_))


def validate_peer(peer: str, data: Dataset, classifier: str, folds: int, seed: int) -> dict:
    """Cross-validate on the folds that `wekagen.evaluate` uses, and score as it does."""
    utils, tables = bridge.java("weka.core.Utils"), []
    for train, test in bridge.fold_rows(data, folds, seed):
        name, *options = utils.splitOptions(classifier)
        model = bridge.java("weka.classifiers.AbstractClassifier").forName(name, options)
        model.buildClassifier(bridge.to_instances(resample(peer, data.take(train), seed)))
        tables.append(bridge.java("wekagen.Folds").predict(model, bridge.to_instances(data.take(test))))
    return score(np.concatenate(tables).reshape(len(data), -1))


def run(datasets: dict[str, Dataset], classifier: str, filters: list[str], folds: int, repeats: int) -> list:
    """One record for each data set and method; for the peers, one for each repeat."""
    results = wekagen.evaluate(
        list(datasets.values()), classifier, filters=filters, folds=folds, repeats=repeats
    )
    names = [name for name in datasets for _ in [BASELINE, *filters]]
    records = [
        result | {"data": name, "method": bridge.short_name(result["filter"] or BASELINE)}
        for name, result in zip(names, results, strict=True)
    ]
    jobs = [
        Job((name, peer), partial(validate_peer, peer, data, records[0]["classifier"], folds, seed))
        for name, data in datasets.items()
        for peer in PEERS
        for seed in range(1, repeats + 1)
    ]
    with Pool() as pool, progress_bar("imbalanced-learn", len(jobs), show=True) as bar:
        for (name, peer), scores in pool.run(jobs):
            if isinstance(scores, Failure):
                bar.write(f"{peer} failed on {name}: {scores.cause}")
                scores = dict.fromkeys(METRICS)
            records.append(scores | {"data": name, "method": peer})
            bar.update()
    return records


def report(records: list[dict], methods: list[str]) -> None:
    scores = pd.DataFrame(records).set_index(["data", "method"])[list(METRICS)].astype(float)
    wide = scores.groupby(level=[0, 1]).agg(lambda repeats: repeats.mean(skipna=False)).unstack()
    if lost := list(wide.index[wide.isna().any(axis=1)]):
        print(f"Left out, because a method failed on them: {', '.join(lost)}\n")
    wide = wide.dropna()
    gains = wide["g_mean"].sub(wide["g_mean"][BASELINE], axis=0)
    summary = pd.DataFrame({title: wide[metric].mean() for metric, title in METRICS.items()})
    summary["G-mean gain"], summary["Worst gain"] = gains.mean(), gains.min()
    summary["Won/lost"] = (gains > TIE).sum().astype(str) + "/" + (gains < -TIE).sum().astype(str)
    print(f"Means over {len(wide)} data sets. A win or loss is a change in G-mean beyond {TIE}.\n")
    print(summary.loc[methods].rename_axis("Method").to_markdown(floatfmt=".3f"))
    for metric, title in METRICS.items():
        table = wide[metric][methods].rename(
            columns=partial(re.sub, "BoundaryMinority|Region| -similarity", "")
        )
        print(f"\n{table.rename_axis(title).to_markdown(floatfmt='.3f')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", metavar="FOLDER", help="folders or files of data sets")
    parser.add_argument("--classifier", default="RandomForest -I 30", help="default: %(default)s")
    parser.add_argument("--folds", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="the three smallest data sets, once")
    arguments = parser.parse_args()
    filters = [f"{name} -similarity {similarity}" for name in NAMES for similarity in SIMILARITIES]
    try:
        datasets = {str(path): data for path, data in io.load_each(arguments.paths)}
        if arguments.quick:
            datasets = dict(sorted(datasets.items(), key=lambda item: len(item[1]))[:3])
        repeats = 1 if arguments.quick else arguments.repeats
        records = run(datasets, arguments.classifier, filters, arguments.folds, repeats)
    except wekagen.WekagenError as error:
        parser.exit(2, f"Error: {error}\n")
    print(f"{arguments.classifier}, {repeats} x {arguments.folds}-fold cross-validation.")
    report(records, [BASELINE, *filters, *PEERS])


if __name__ == "__main__":
    main()
