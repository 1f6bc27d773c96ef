"""Time the rough-set filters beside imbalanced-learn's TomekLinks, and print Markdown tables.

The data are scikit-learn's make_classification, with a minority of 5%. The parts are:

    target   100,000 x 20: the three filters and TomekLinks take turns in one process, after a warm-up
    shapes   the same for 1,000 x 20 and 500,000 x 4
    growth   time and memory from 100,000 to 400,000 rows, each in a process of its own
    files    whole commands, from file to file

TomekLinks may use every core. At 20 attributes it compares all pairs, and at 4 it searches a tree: each is
its faster way there. Between them, scikit-learn's choice of a tree slows it, and would flatter the filters.

    python scripts/benchmark_filters.py [--only target] [--quick]
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import timing
from imblearn.under_sampling import TomekLinks
from sklearn.datasets import make_classification

import wekagen
from wekagen import bridge, filters
from wekagen.dataset import as_dataset

PEER = "TomekLinks"
CLEAN = "CleanBoundaryMinority"
WARM_UP_ROWS = 20_000

PEER_ON_FILES = """
import sys, pandas as pd
from imblearn.under_sampling import TomekLinks
table = pd.read_csv(sys.argv[1])
X, y = TomekLinks(n_jobs=-1).fit_resample(table.drop(columns="class"), table["class"])
X.join(y).to_csv(sys.argv[2], index=False)
"""


def make(rows: int, attributes: int) -> tuple[np.ndarray, np.ndarray]:
    shape = {"n_informative": attributes // 2, "n_redundant": 0, "weights": [0.95], "flip_y": 0}
    return make_classification(rows, attributes, **shape, random_state=0)


def beside_peer(rows: int, attributes: int, repeat_for: float) -> list[dict]:
    samplers = {PEER: TomekLinks(n_jobs=-1)} | {name: getattr(filters, name)() for name in filters.NAMES}
    X, y = make(rows, attributes)
    for sampler in samplers.values():
        sampler.fit_resample(X[:WARM_UP_ROWS], y[:WARM_UP_ROWS])
    calls = {name: partial(sampler.fit_resample, X, y) for name, sampler in samplers.items()}
    timings = timing.side_by_side(calls, repeat_for)
    return [
        {
            "Data": f"{rows:,} x {attributes}",
            "fit_resample": name,
            "Calls": len(taken.times),
            "Median": timing.as_seconds(taken.seconds),
            "Range": f"{min(taken.times):.3g} to {timing.as_seconds(max(taken.times))}",
            "Faster by": timing.as_ratio(timings[PEER].seconds, taken.seconds),
            "In CPU time": timing.as_ratio(timings[PEER].cpu_seconds, taken.cpu_seconds),
        }
        for name, taken in timings.items()
    ]


def alone(rows: int) -> dict:
    setup = f"from benchmark_filters import filters, make; X, y = make({rows}, 20)"
    taken = timing.time_fresh(setup, f"filters.{CLEAN}().fit_resample(X, y)")
    return {
        "Data": f"{rows:,} x 20",
        "First call, which starts Java": timing.as_seconds(taken.first_seconds),
        "Second call": timing.as_seconds(taken.seconds),
        "Peak memory": timing.as_megabytes(taken.megabytes),
    }


def on_files(rows: int) -> list[dict]:
    X, y = make(rows, 20)
    with tempfile.TemporaryDirectory() as folder:
        arff, csv, out = (Path(folder, name) for name in ("in.arff", "in.csv", "out"))
        for path in (arff, csv):
            wekagen.write(as_dataset(X.round(6), y), path)
        weka = [*bridge.java_command(), f"{bridge.FILTERS_PACKAGE}.{CLEAN}", "-c", "last"]
        timings = {
            f"a script with pandas and {PEER}, CSV": timing.time_python("-c", PEER_ON_FILES, csv, out),
            "wekagen filter, CSV": timing.time_wekagen("filter", CLEAN, csv, "-o", f"{out}.csv"),
            "wekagen filter, ARFF": timing.time_wekagen("filter", CLEAN, arff, "-o", f"{out}.arff"),
            "Weka's command line, ARFF": timing.time_command(*weka, "-i", arff, "-o", out),
        }
    return [
        {
            "Data": f"{rows:,} x 20",
            f"{CLEAN}, file to file": name,
            "Time": timing.as_seconds(taken.seconds),
            "Memory": timing.as_megabytes(taken.megabytes),
        }
        for name, taken in timings.items()
    ]


def main() -> None:
    parts = ["target", "shapes", "growth", "files"]
    arguments = timing.options_parser(__doc__, parts, quick="a tenth of the rows, once").parse_args()
    large, patience = (10_000, 0) if arguments.quick else (100_000, 1)
    if "target" in arguments.only:
        timing.print_table(beside_peer(large, 20, repeat_for=45 * patience))
    if "shapes" in arguments.only:
        timing.print_table(beside_peer(1_000, 20, 2 * patience) + beside_peer(5 * large, 4, 15 * patience))
    if "growth" in arguments.only:
        timing.print_table([alone(rows) for rows in (large, 2 * large, 4 * large)], title=CLEAN)
    if "files" in arguments.only:
        timing.print_table(on_files(1_000) + on_files(large))


if __name__ == "__main__":
    main()
