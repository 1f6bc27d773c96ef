"""Reading a large CSV file against pandas, and the memory that a wide sparse file needs.

python scripts/benchmark_files.py [--only csv sparse]
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from scipy import sparse

import wekagen
from wekagen.dataset import as_dataset

ROWS = 100_000
SPARSE_SHAPE = 10_000, 20_000
WORDS_IN_A_ROW = 20


def tables() -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(1)
    exact = {f"exact{j}": rng.normal(size=ROWS) for j in range(8)}
    rounded = {f"rounded{j}": rng.normal(size=ROWS).round(3) for j in range(4)}
    counts = {f"count{j}": rng.integers(0, 1_000, ROWS) for j in range(3)}
    labels = {f"label{j}": rng.choice(["red", "green", "dark blue"], ROWS) for j in range(4)}
    tidy = pd.DataFrame(exact | rounded | counts | labels | {"class": rng.choice(["yes", "no"], ROWS)})
    names = pd.DataFrame({"name": [f"Doe, J. {i}" for i in range(ROWS)]})
    return {
        "15 numeric and 5 text columns": tidy,
        "the same, 5% of cells empty": tidy.mask(rng.random(tidy.shape) < 0.05),
        "the same, with a quoted name for each row": names.join(tidy),
    }


def csv(folder: Path) -> None:
    rows = []
    for name, table in tables().items():
        path = folder / "table.csv"
        table.to_csv(path, index=False)
        calls = {"wekagen": partial(wekagen.read, path), "pandas": partial(pd.read_csv, path)}
        ours, theirs = timing.side_by_side(calls, repeat_for=3).values()
        numbers = table.select_dtypes("number")
        exact = np.array_equal(ours.result.to_frame()[numbers.columns], numbers, equal_nan=True)
        rows.append(
            {
                "Table": name,
                "wekagen.read": timing.as_seconds(ours.seconds),
                "pandas.read_csv": timing.as_seconds(theirs.seconds),
                "Ratio": f"{ours.seconds / theirs.seconds:.2f}",
                "Ratio of CPU time": f"{ours.cpu_seconds / theirs.cpu_seconds:.2f}",
                "Every digit kept": "yes" if exact else "NO",
            }
        )
    timing.print_table(rows, f"Reading {ROWS:,} rows of CSV (pandas {pd.__version__})")


def sparse_memory(folder: Path) -> None:
    rng = np.random.default_rng(1)
    rows, width = SPARSE_SHAPE
    places = np.arange(rows).repeat(WORDS_IN_A_ROW), rng.integers(0, width, rows * WORDS_IN_A_ROW)
    X = sparse.coo_array((np.ones(rows * WORDS_IN_A_ROW), places), SPARSE_SHAPE)
    wekagen.write(as_dataset(X, rng.integers(0, 2, rows)), folder / "sparse.arff")
    run = timing.time_wekagen("evaluate", folder / "sparse.arff", "--classifier", "NaiveBayesMultinomial")
    row = {
        "Command": "evaluate --classifier NaiveBayesMultinomial",
        "Time": timing.as_seconds(run.seconds),
        "Peak memory, workers included": timing.as_megabytes(run.megabytes),
    }
    timing.print_table([row], f"A sparse ARFF file of {rows:,} x {width:,}")


def main() -> None:
    parts = {"csv": csv, "sparse": sparse_memory}
    options = timing.options_parser(__doc__, list(parts)).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            parts[part](Path(folder))


if __name__ == "__main__":
    main()
