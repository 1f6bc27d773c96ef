"""Time the measures beside pymfe and problexity, and print Markdown tables.

Each figure comes from a process of its own. Memory is that process's peak, imports included, with the part
that the call added in brackets. Times are warm: the program has already run once on a small data set.

    python scripts/benchmark_measures.py [--quick]
"""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil
from tabulate import tabulate

PEERS = ("pymfe", "problexity")
SECONDS_OF_REPEATS = 1.0


def make(rows: int, attributes: int = 20, classes: int = 2, nominal: bool = False) -> dict[str, np.ndarray]:
    from sklearn.datasets import make_classification

    informative = 2 if classes == 2 else 8
    X, y = make_classification(rows, attributes, n_informative=informative, n_classes=classes, random_state=0)
    return {"X": np.digitize(X, [-0.7, 0, 0.7]) if nominal else X, "y": y}


def program(name: str, measures: str, jobs: int | None) -> Callable[[np.ndarray, np.ndarray], object]:
    """Whole numbers in X are nominal codes. problexity has no nominal type, and takes them as numbers."""
    if name == "pymfe":
        from pymfe.mfe import MFE

        def run(X: np.ndarray, y: np.ndarray) -> object:
            nominal = list(range(X.shape[1])) if X.dtype.kind == "i" else None
            return MFE(groups=["complexity"], random_state=1).fit(X, y, cat_cols=nominal).extract()

        return run
    if name == "problexity":
        from problexity import ComplexityCalculator

        return lambda X, y: ComplexityCalculator().fit(X.astype(float), y)
    import wekagen

    def ours(X: np.ndarray, y: np.ndarray) -> object:
        if X.dtype.kind != "i":
            return wekagen.measure(X, y, measures, jobs=jobs)
        features = [wekagen.Attribute(f"x{j}", "nominal", tuple("abcd")) for j in range(X.shape[1])]
        data = wekagen.Dataset.from_codes(X, y, features, wekagen.Attribute("class", "nominal", ("0", "1")))
        return wekagen.measure(data, measures=measures, jobs=jobs)

    return ours


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # getrusage would include the parent's peak
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def child(file: str, name: str, measures: str, jobs: int | None) -> None:
    warnings.simplefilter("ignore")
    run, (X, y) = program(name, measures, jobs), np.load(file).values()
    run(X[:100, :20], y[:100])
    before = psutil.Process().memory_info().rss / 1e6
    times: list[float] = []
    while sum(times) < SECONDS_OF_REPEATS:
        start = time.perf_counter()
        run(X, y)
        times.append(time.perf_counter() - start)
    print(json.dumps([float(np.median(times)), peak_megabytes(), peak_megabytes() - before]))


def timed(file: Path, name: str, measures: str = "default", jobs: int | None = None) -> list[float] | None:
    """Seconds, peak megabytes and those added by the call, or None for a peer that is absent or fails."""
    if importlib.util.find_spec(name) is None:
        return None
    command = [sys.executable, __file__, "--child", json.dumps([str(file), name, measures, jobs])]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode and name == "wekagen":
        raise SystemExit(done.stderr)
    return None if done.returncode else json.loads(done.stdout.splitlines()[-1])


def cell(result: list[float] | None) -> str:
    return "no result" if result is None else f"{result[0]:.3g} s, {result[1]:,.0f} MB (+{result[2]:,.0f})"


def table(title: str, rows: list[dict[str, str]]) -> None:
    print(
        f"{title}\n\n{tabulate(rows, headers='keys', tablefmt='github', disable_numparse=True)}\n", flush=True
    )


def beside_peers(file: Path, cases: dict[str, tuple]) -> None:
    rows = []
    for label, shape in cases.items():
        np.savez(file, **make(*shape))
        ours, peers = timed(file, "wekagen"), {peer: timed(file, peer) for peer in PEERS}
        row = {
            "data": label,
            "wekagen": cell(ours),
            "wekagen, one core": cell(timed(file, "wekagen", jobs=1)),
        }
        row |= {peer: cell(result) for peer, result in peers.items()}
        if ours and any(peers.values()):
            seconds, memory, added = np.min(list(filter(None, peers.values())), axis=0)
            row |= {
                "faster by": f"{seconds / ours[0]:.1f}x",
                "share of memory": f"{ours[1] / memory:.0%} ({ours[2] / added:.0%})",
            }
        rows.append(row)
    table("The 22 default measures, against the better peer:", rows)


def alone(file: Path, cases: list[tuple[int, str]]) -> None:
    rows = []
    for size, measures in cases:
        np.savez(file, **make(size))
        rows.append(
            {
                "data": f"{size:,} x 20",
                "measures": measures,
                "wekagen": cell(timed(file, "wekagen", measures)),
            }
        )
    table("Other groups and sizes:", rows)


def command_line(folder: Path) -> None:
    from wekagen.dataset import as_dataset
    from wekagen.io import write

    file = folder / "data.arff"
    write(as_dataset(*make(768, 8).values()), file)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    rows = []
    for label, arguments in (
        ("`wekagen --help`", ["--help"]),
        ("`wekagen measure` on 768 x 8, first run after installing", ["measure", str(file)]),
        ("the same, later runs", ["measure", str(file)]),
    ):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "wekagen", *arguments], env=environment, check=True, capture_output=True
        )
        rows.append({"command": label, "time": f"{time.perf_counter() - start:.2f} s"})
    table("The command line:", rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="small data only")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        child(*json.loads(options.child))
        return
    cases: dict[str, tuple] = {"500 x 20": (500,)}
    others = [(500, "dcol"), (350, "landmark")]
    if not options.quick:
        cases |= {
            "5,000 x 20": (5_000,),
            "500 x 1,000": (500, 1_000),
            "1,000 x 20, nominal": (1_000, 20, 2, True),
            "1,000 x 20, ten classes": (1_000, 20, 10),
        }
        others += [(5_000, "dcol"), (5_000, "landmark"), (20_000, "default"), (100_000, "N1,N2,N3")]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "data.npz"
        np.savez(file, **make(100))
        timed(
            file, "wekagen", "default,dcol,landmark"
        )  # compile, so that no memory figure holds the compiler
        beside_peers(file, cases)
        alone(file, others)
        if not options.quick:
            command_line(Path(folder))


if __name__ == "__main__":
    main()
