"""Time the rough-set filters beside imbalanced-learn's TomekLinks, and print Markdown tables.

The data are scikit-learn's make_classification, with a minority of 5%. Each figure comes from a process of
its own, and memory is that process's peak, imports and Java's uncollected garbage included. A first call
includes starting Java.

    python scripts/benchmark_filters.py [--quick]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from tabulate import tabulate

import wekagen
from wekagen import bridge, filters

PEER = "TomekLinks"
CLEAN = "CleanBoundaryMinority"
SECONDS_OF_REPEATS = 2

PEER_ON_FILES = """
import sys, pandas as pd
from imblearn.under_sampling import TomekLinks
table = pd.read_csv(sys.argv[1])
X, y = TomekLinks(n_jobs=-1).fit_resample(table.drop(columns="class"), table["class"])
X.join(y).to_csv(sys.argv[2], index=False)
"""


def make(rows: int, attributes: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_classification

    return make_classification(
        rows,
        attributes,
        n_informative=attributes // 2,
        n_redundant=0,
        weights=[0.95],
        flip_y=0,
        random_state=0,
    )


def time_calls(name: str, rows: int, attributes: int) -> None:
    """In a child process: print the seconds of the first `fit_resample`, and of the best one."""
    if name == PEER:
        from imblearn.under_sampling import TomekLinks

        sampler = TomekLinks(n_jobs=-1)
    else:
        sampler = getattr(filters, name)()
    X, y = make(rows, attributes)
    times = []
    while sum(times[1:]) < SECONDS_OF_REPEATS and len(times) < 30 and sum(times) < 5 * SECONDS_OF_REPEATS:
        began = time.perf_counter()
        sampler.fit_resample(X, y)
        times.append(time.perf_counter() - began)
    print(json.dumps([times[0], min(times)]))


def watch(*command: object) -> tuple[str, float, float]:
    """A command's output, its seconds, and its peak memory in MB."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        began, peak = time.perf_counter(), 0
        child = psutil.Popen(list(map(str, command)), stdout=output, stderr=messages)
        while child.poll() is None:
            with suppress(psutil.Error):  # it has just ended
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.01)
        seconds = time.perf_counter() - began
        for stream in (output, messages):
            stream.seek(0)
        if child.returncode:
            raise subprocess.SubprocessError(messages.read())
        return output.read(), seconds, peak / 1e6


def in_python(cases: list[tuple[int, int, tuple[str, ...]]]) -> None:
    table = []
    for rows, attributes, names in cases:
        peer = None
        for name in names:
            output, _, memory = watch(sys.executable, __file__, "--child", name, rows, attributes)
            first, best = json.loads(output)
            peer = (first, best) if name == PEER else peer
            ratios = [f"{peer[0] / first:.2f}x", f"{peer[1] / best:.2f}x"] if peer else ["", ""]
            table.append([f"{rows:,} x {attributes}", name, first, best, *ratios, round(memory)])
    headers = [
        "Data",
        "fit_resample",
        "First call (s)",
        "Best call (s)",
        "Speed-up, first",
        "Speed-up, best",
        "MB",
    ]
    print(tabulate(table, headers, "github", floatfmt=".3f"), end="\n\n", flush=True)


def on_files(sizes: list[int], folder: Path) -> None:
    from wekagen.dataset import as_dataset

    table = []
    class_path = os.pathsep.join(map(str, bridge.class_path()))
    java = [bridge.java_home() / "bin" / "java", *bridge.jvm_flags(), "-cp", class_path]
    ours = [sys.executable, "-m", "wekagen", "filter", CLEAN, "--force"]
    arff, csv, out = folder / "in.arff", folder / "in.csv", folder / "out"
    commands = {
        f"a script with pandas and {PEER}, CSV": [sys.executable, "-c", PEER_ON_FILES, csv, out],
        "wekagen filter, CSV": [*ours, csv, "-o", out.with_suffix(".csv")],
        "wekagen filter, ARFF": [*ours, arff, "-o", out.with_suffix(".arff")],
        "Weka's command line, ARFF": [
            *java,
            f"{bridge.FILTERS_PACKAGE}.{CLEAN}",
            "-c",
            "last",
            "-i",
            arff,
            "-o",
            out,
        ],
    }
    for rows in sizes:
        X, y = make(rows, 20)
        for path in (arff, csv):
            wekagen.write(as_dataset(X.round(6), y), path, force=True)
        for name, command in commands.items():
            _, seconds, memory = watch(*command)
            table.append([f"{rows:,} x 20", name, seconds, round(memory)])
    print(tabulate(table, ["Data", f"{CLEAN}, file to file", "Seconds", "MB"], "github", floatfmt=".2f"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="smaller data")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        time_calls(arguments.child[0], *map(int, arguments.child[1:]))
        return
    pair, everything = (PEER, CLEAN), (PEER, *filters.NAMES)
    if arguments.quick:
        in_python([(20_000, 20, everything)])
    else:
        growth = [(rows, 20, (CLEAN,)) for rows in (200_000, 400_000)]
        in_python([(1_000, 20, pair), (100_000, 20, everything), *growth, (500_000, 4, pair)])
    with tempfile.TemporaryDirectory() as folder:
        on_files([1_000] if arguments.quick else [1_000, 100_000], Path(folder))


if __name__ == "__main__":
    main()
