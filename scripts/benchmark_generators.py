"""How closely, how fast and how honestly the generators hit targets, and how much of a space they cover.

Targets are the measures of real data sets. The generated sets are balanced, start from the default family
and know nothing else about the real ones.

    python scripts/benchmark_generators.py [--quick] [--only three ten large halves cover] [--data FOLDER]

The full run takes about ten minutes, most of it the ten targets and the three covers.
"""

import argparse
import logging
import time
from pathlib import Path

import numpy as np
from tabulate import tabulate

import wekagen
from wekagen.io import load_each

THREE = ["F1", "N1", "N3"]
TEN = ["F1", "F3", "F4", "L2", "N1", "N3", "N4", "T1", "ClsCoef", "Hubs"]
PARTS = ["three", "ten", "large", "halves", "cover"]


def timed(call, *arguments, **options):
    started = time.perf_counter()
    return call(*arguments, progress=False, **options), time.perf_counter() - started


def hit_targets(label, real, names, **options):
    """A row of the table: errors are means over the measures of one target."""
    errors, seconds, drifts = [], [], []
    for seed, data in enumerate(real, 1):
        target = dict(wekagen.measure(data, measures=names))
        made, took = timed(wekagen.generate, target, seed=seed, attributes=20, **options)
        achieved = wekagen.measure(made, measures=names)
        errors.append(np.mean([abs(achieved[name] - target[name]) for name in names]))
        drifts.append(abs(made.provenance["drift"]["N1"]))
        seconds.append(took)
    return {
        "Targets": label,
        "Runs": len(real),
        "Median error": np.median(errors),
        "Mean error": np.mean(errors),
        "Worst": max(errors),
        "Mean N1 drift": np.mean(drifts),
        "Median s": round(float(np.median(seconds)), 2),
        "Longest s": round(max(seconds), 2),
    }


def on_halves(diabetes, seeds):
    """N1 on halves that this script draws itself, unstratified."""
    rng = np.random.default_rng(0)
    for label, options in (("default family", {}), ("diabetes", {"source": diabetes})):
        misses = {}
        for goal in (0.1, 0.2, 0.3, 0.4, 0.5):
            made = [wekagen.generate({"N1": goal}, seed=seed, progress=False, **options) for seed in seeds]
            halves = [data.take(rng.permutation(len(data))[::2]) for data in made for _ in range(5)]
            misses[goal] = np.array([wekagen.measure(half, measures="N1")["N1"] for half in halves]) - goal
        row = {f"N1 on halves at {goal}": goal + miss.mean() for goal, miss in misses.items()}
        yield {"Source": label, **row, "Mean miss of a half": np.abs(list(misses.values())).mean()}


def covers(diabetes, evaluations):
    def row(label, **options):
        result, took = timed(wekagen.cover, "N1,N2", **options)
        summary = result.summary
        counts = {
            flag: summary["flags"].get(flag, 0) for flag in ("drift", "anti-learning", "near-duplicates")
        }
        head = {
            "Cover of N1 x N2": label,
            "Cells of 400": summary["filled"],
            "Unflagged": summary["unflagged"],
        }
        return head | counts | {"Seconds": round(took, 1)}

    yield row("map, families", evaluations=evaluations)
    yield (ours := row("map, diabetes", source=diabetes, evaluations=evaluations))
    yield row("emogen, diabetes, same time", source=diabetes, method="emogen", seconds=ours["Seconds"])


def show(rows):
    if rows := list(rows):
        print(tabulate(rows, "keys", "github", floatfmt=".3g"), end="\n\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared/data")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--quick", action="store_true", help="few targets and small budgets")
    options = parser.parse_args()
    quick, diabetes = options.quick, options.data / "uci" / "diabetes.arff"
    if not diabetes.exists():
        parser.error(f"{options.data} must hold the folders uci (with diabetes.arff) and imbalanced")
    logging.getLogger("wekagen").setLevel(logging.ERROR)
    real = [data for _, data in load_each([options.data / "uci", options.data / "imbalanced"])][:30]
    wekagen.generate(dict.fromkeys(TEN, 0.3), rows=100, evaluations=30, progress=False)  # compile and import

    runs = {
        "three": ("F1, N1, N3 at 350 x 20", real[:: 6 if quick else 1], THREE, {"rows": 350}),
        "ten": ("Ten measures at 350 x 20", real[:: 30 if quick else 3], TEN, {"rows": 350}),
        "large": ("F1, N1, N3 at 5,000 x 20", [wekagen.read(diabetes)], THREE, {"rows": 5000}),
    }
    if quick:
        runs["ten"][3]["evaluations"] = 300
        del runs["large"]
    show(hit_targets(*run[:3], **run[3]) for part, run in runs.items() if part in options.only)
    if "halves" in options.only:
        show(on_halves(diabetes, range(1, 2 if quick else 6)))
    if "cover" in options.only:
        show(covers(diabetes, 400 if quick else None))


if __name__ == "__main__":
    main()
