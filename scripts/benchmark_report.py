"""Time a study that is repeated when finished, and so only writes its report.

python scripts/benchmark_report.py [--datasets 60]
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--datasets", type=int, default=60)
    count = parser.parse_args().datasets
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "study")
        command = ["competence", "--classifier", "J48", "--datasets", count, "-o", folder]
        timing.time_wekagen(*command)
        runs = {"Nothing has changed": timing.time_wekagen(*command)}
        shutil.rmtree(folder / "figures")
        (folder / "report.html").unlink()
        runs["The report and its figures were deleted"] = timing.time_wekagen(*command)
    rows = [
        {"Case": case, "Time": timing.as_seconds(run.seconds), "CPU": timing.as_seconds(run.cpu_seconds)}
        for case, run in runs.items()
    ]
    timing.print_table(rows, f"Repeating a finished study of {count} data sets")


if __name__ == "__main__":
    main()
