"""Time a study beside plain_study.py on the same files, and see how it grows. Prints Markdown tables.

Every time is a whole process. Memory is the peak sum over the process and its workers. The like-for-like run
is given the files, and its report is switched off. Run any study first, so that the measures are compiled.

    python scripts/benchmark_study.py [--datasets 400]
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from tabulate import tabulate

STUDY = ["-m", "wekagen", "competence", "--classifier", "J48"]
WITHOUT_REPORT = """
import sys, wekagen, wekagen.api._competence as call
call.write_study = lambda *_: []
wekagen.competence("J48", data=sys.argv[2:], real=[], output=sys.argv[1])
"""


def run(*arguments: object) -> tuple[float, float, str]:
    """A Python process's seconds, peak megabytes and output."""
    with tempfile.TemporaryFile("w+") as output:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=subprocess.DEVNULL
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))
            time.sleep(0.25)
        if process.returncode:
            raise SystemExit(f"Failed: {arguments}")
        output.seek(0)
        return time.perf_counter() - began, peak / 1e6, output.read()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--datasets", type=int, default=400)
    count = parser.parse_args().datasets
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = (run(*STUDY, "--datasets", n, "-o", folder / str(n)) for n in (count // 10, count))
        again = run(*STUDY, "--datasets", count, "-o", folder / str(count))
        files = sorted((folder / str(count)).glob("*/*.arff"))
        alike = run("-c", WITHOUT_REPORT, folder / "given", *files)
        plain = run(Path(__file__).with_name("plain_study.py"), "--measure", *files)
        with (folder / str(count) / "results.csv").open() as table:
            ours = sorted(csv.DictReader(table), key=lambda row: (row["role"], row["dataset"]))
    np.testing.assert_allclose([float(row["accuracy"]) for row in ours], json.loads(plain[2]), atol=1e-12)
    rows = {
        f"`competence`, {count // 10} data sets": small,
        f"`competence`, {count} data sets": large,
        "the same again, with nothing left to run": again,
        f"measuring and evaluating its {len(files)} files": alike,
        f"plain script, the same {len(files)} files": plain,
    }
    cells = [[label, f"{seconds:.0f} s", f"{memory:,.0f} MB"] for label, (seconds, memory, _) in rows.items()]
    print(tabulate(cells, ["run", "time", "memory"], "github"))
    print(f"\n{plain[0] / alike[0]:.2f}x faster; {plain[0] / large[0]:.2f}x with generating and the report.")
    print(f"All {len(ours):,} accuracies are identical.")
    print(f"Ten times the data sets took {large[0] / small[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
