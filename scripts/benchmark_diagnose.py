"""How well hardness finds wrong labels, and how long `wekagen diagnose` takes. Prints Markdown tables.

    python scripts/benchmark_diagnose.py [--only flips other speed large] [--pyhard PYTHON]

flips  a tenth of the labels flipped in ../shared/data/uci, beside a forest's out-of-fold confidence
other  the same on every fourth small set of ../shared/data/openml/real
speed  the whole command at 5,000 x 20
large  the whole command at 100,000 x 20

--pyhard adds a table beside PyHard on the UCI sets of up to 400 rows, which takes minutes. PyHard needs
NumPy 1, so install `pyhard "setuptools<80"` in another environment, and name that environment's Python.
"""

import logging
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import timing
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

import wekagen
from wekagen.io import load

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
FLIPPED = 0.1
PYHARD_ROWS = 400
SMALL_FILE = 150_000  # bytes

# PyHard's default pool, folds and metric, without its search for hyperparameters or its oversampling.
PYHARD = """
import sys, numpy as np, pandas as pd
from pyhard.classification import ClassifiersPool
pool = ClassifiersPool(pd.read_csv(sys.argv[1]))
names = "svc_linear svc_rbf random_forest gradient_boosting bagging logistic_regression mlp".split()
pool.run_all(n_folds=5, n_iter=1, algo_list=names, resampling="no")
np.savetxt(sys.argv[2], pool.estimate_ih())
"""


def flip(data: wekagen.Dataset, seed: int) -> tuple[wekagen.Dataset, np.ndarray]:
    """The data with some rows moved to another class, and which rows."""
    random = np.random.default_rng(seed)
    labels, present = data.y.astype(float), np.unique(data.y)
    for row in random.choice(len(data), round(FLIPPED * len(data)), replace=False):
        labels[row] = random.choice(present[present != data.y[row]])
    return data.with_column(data.class_index, labels), labels != data.y


def as_numbers(data: wekagen.Dataset) -> np.ndarray:
    """For the peers: an indicator for each nominal value, and medians in the gaps."""
    columns = []
    for column, nominal in zip(data.X.T, data.nominal, strict=True):
        known = column[~np.isnan(column)]
        if nominal:
            columns += [column == value for value in np.unique(known)]
        elif len(known):
            columns.append(np.nan_to_num(column, nan=np.median(known)))
    return np.column_stack(columns).astype(float)


def ours(data: wekagen.Dataset) -> np.ndarray:
    return wekagen.diagnose(data, jobs=1, progress=False).found.rows.hardness


def forest(data: wekagen.Dataset) -> np.ndarray:
    y = np.unique(data.y, return_inverse=True)[1]
    model, folds = RandomForestClassifier(random_state=1), KFold(5, shuffle=True, random_state=1)
    return (
        1 - cross_val_predict(model, as_numbers(data), y, cv=folds, method="predict_proba")[range(len(y)), y]
    )


def pyhard(python: str, data: wekagen.Dataset) -> np.ndarray | None:
    """None where PyHard fails."""
    import pandas as pd

    with tempfile.TemporaryDirectory() as folder:
        table, result = Path(folder, "data.csv"), Path(folder, "hardness.txt")
        pd.DataFrame(as_numbers(data)).assign(label=data.y).to_csv(table, index=False)
        try:
            timing.time_command(python, "-c", PYHARD, table, result)
        except SystemExit as failure:
            print(f"PyHard on {data.name}: {str(failure).strip().splitlines()[-1]}", file=sys.stderr)
            return None
        return np.loadtxt(result)


def flips(files: Sequence[Path], methods: dict[str, Callable], repeats: int, title: str) -> None:
    rows = []
    for path in files:
        noisy = [flip(load(path), seed) for seed in range(repeats)]
        row: dict[str, object] = {"Data set": path.stem}
        for name, method in methods.items():
            found = [(flipped, method(data)) for data, flipped in noisy]
            failed = any(hardness is None for _, hardness in found)
            row[name] = "fails" if failed else float(np.mean([roc_auc_score(*pair) for pair in found]))
        rows.append(row)
    complete = [row for row in rows if "fails" not in row.values()]
    means = {name: f"{np.mean([row[name] for row in complete]):.4f}" for name in methods}
    timing.print_table([*rows, {"Data set": f"mean of {len(complete)}"} | means], title)


def speed(rows: int, *, variants: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        X, y = make_classification(rows, 20, n_informative=8, flip_y=0.05, random_state=1)
        features = [wekagen.Attribute(f"x{j + 1}") for j in range(X.shape[1])]
        data = wekagen.Dataset.from_codes(X, y, features, wekagen.Attribute("class", "nominal", ("a", "b")))
        wekagen.write(data, folder / "data.arff")
        wekagen.diagnose(data.take(np.arange(200)))  # compiles the loops, if that is still to do
        runs: dict[str, tuple[list[object], dict[str, object]]] = {"diagnose": ([], {})}
        if variants:
            runs["diagnose -o"] = ["-o", folder / "report"], {}
            runs["diagnose, first run after installing"] = [], {"NUMBA_CACHE_DIR": folder / "compiled"}
        table = []
        for label, (options, variables) in runs.items():
            environment = variables | {"WEKAGEN_CACHE": folder / "cache"}
            done = timing.time_wekagen("diagnose", folder / "data.arff", *options, environment=environment)
            table.append(
                {
                    "Command": label,
                    "Time": timing.as_seconds(done.seconds),
                    "CPU": timing.as_seconds(done.cpu_seconds),
                    "Memory": timing.as_megabytes(done.megabytes),
                }
            )
    timing.print_table(table, f"{rows:,} rows and 20 attributes")


def main() -> None:
    parser = timing.options_parser(__doc__, ["flips", "other", "speed", "large"])
    parser.add_argument("--pyhard", metavar="PYTHON", help="a Python that has PyHard")
    parser.add_argument("--repeats", type=int, default=2, help="draws of the flipped rows")
    options = parser.parse_args()
    logging.getLogger("wekagen").setLevel(logging.ERROR)
    methods: dict[str, Callable] = {"wekagen": ours, "Random forest": forest}
    uci = sorted((SHARED / "uci").glob("*.arff"))
    if "flips" in options.only:
        flips(uci, methods, options.repeats, "AUROC for the flipped rows, UCI")
    if options.pyhard:
        few_rows = [path for path in uci if len(load(path)) <= PYHARD_ROWS]
        with_peer = methods | {"PyHard": partial(pyhard, options.pyhard)}
        flips(few_rows, with_peer, 1, "AUROC for the flipped rows, beside PyHard")
    if "other" in options.only:
        small = [p for p in sorted((SHARED / "openml/real").glob("*.arff")) if p.stat().st_size < SMALL_FILE]
        flips(small[1::4], methods, options.repeats, "AUROC for the flipped rows, OpenML")
    if "speed" in options.only:
        speed(5_000, variants=True)
    if "large" in options.only:
        speed(100_000, variants=False)


if __name__ == "__main__":
    main()
