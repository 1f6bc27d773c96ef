"""Time studies as whole processes, starting from an empty cache. Prints Markdown tables.

default   the default J48 study; another for NaiveBayes; the first again, and again without its report
stress    `stress` on one file with J48, IBk and NaiveBayes
peer      measuring and evaluating 100 generated files, beside plain_study.py

python scripts/benchmark_study.py [--only default stress peer] [--file diabetes.arff] [--keep FOLDER]
"""

import csv
import json
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import timing

import wekagen
from wekagen.study._generated import generate_one

PEER_FILES = 100
WITHOUT_REPORT = """
import sys, wekagen, wekagen.api._kept as kept
kept.write_study = lambda *_: None
output, *files = sys.argv[1:]
study = wekagen.competence("J48", data=files, keep_flagged=True, real=[], treatments=[], output=output)
study.results.to_frame().to_csv(study.folder / "accuracies.csv")
"""


def show(runs: dict[str, timing.CommandTiming]) -> None:
    timing.print_table(
        {"run": name, "time": timing.as_seconds(run.seconds), "memory": timing.as_megabytes(run.megabytes)}
        for name, run in runs.items()
    )


def default(folder: Path) -> None:
    def study(classifier: str) -> timing.CommandTiming:
        return timing.time_wekagen("competence", "--classifier", classifier, "-o", folder / classifier)

    first, second, again = study("J48"), study("NaiveBayes"), study("J48")
    shutil.rmtree(folder / "J48" / "figures")
    (folder / "J48" / "report.html").unlink()
    runs = {"the default J48 study": first, "then NaiveBayes, in a new folder": second}
    show(runs | {"J48 again": again, "J48 again, with its report and figures deleted": study("J48")})
    print(f"The second study took {second.seconds / first.seconds:.0%} of the first one's time.\n")


def stress(folder: Path, file: Path | None) -> None:
    if not file:
        wekagen.write(wekagen.generate(rows=768, attributes=8, minority=0.35), file := folder / "data.arff")
    panel = [f"--classifier={name}" for name in ("J48", "IBk", "NaiveBayes")]
    show({f"`stress` on {file.name}": timing.time_wekagen("stress", file, *panel, "-o", folder / "stress")})


def peer(folder: Path) -> None:
    files = [folder / "files" / f"{number:03d}.arff" for number in range(1, PEER_FILES + 1)]
    for number, file in enumerate(files, 1):
        wekagen.write(generate_one(1, number), file)
    ours = timing.time_python("-c", WITHOUT_REPORT, folder / "given", *files)
    plain = timing.time_python(Path(__file__).with_name("plain_study.py"), "--measure", *files)
    with (folder / "given" / "accuracies.csv").open() as table:
        accuracies = [float(row["accuracy"]) for row in csv.DictReader(table)]
    np.testing.assert_allclose(accuracies, json.loads(plain.output), atol=1e-12)
    show({f"measuring and evaluating {PEER_FILES} files": ours, "plain script, the same files": plain})
    print(
        f"{timing.as_ratio(plain.seconds, ours.seconds)} faster; all {len(accuracies)} accuracies are "
        "identical."
    )


def main() -> None:
    parser = timing.options_parser(__doc__, ["default", "stress", "peer"])
    parser.add_argument("--file", type=Path, help="for stress; by default a generated one of 768 x 8")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the studies and the cache")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=not options.keep)
        os.environ["WEKAGEN_CACHE"] = str(folder / "cache")
        if "default" in options.only:
            default(folder)
        if "stress" in options.only:
            stress(folder, options.file)
        if "peer" in options.only:
            peer(folder)


if __name__ == "__main__":
    main()
