"""How closely, how fast and how honestly the generators hit targets, and how much of a space they cover.

Targets are the measures of real data sets. The generated sets are balanced, start from the default family
and know nothing else about the real ones.

    python scripts/benchmark_generators.py [--quick] [--only PART...] [--data FOLDER]

`--only three four ten` takes about a minute and a half, and the three covers most of the rest.
"""

import logging
from functools import partial
from pathlib import Path

import numpy as np
import timing

import wekagen
from wekagen.io import load_each

THREE = ["F1", "N1", "N3"]
FOUR = ["F1", "F3", "N3", "L2"]
TEN = ["F1", "F3", "F4", "L2", "N1", "N3", "N4", "T1", "ClsCoef", "Hubs"]
PARTS = ["three", "four", "ten", "large", "halves", "cover"]


def hit_targets(real, measures_by_label, rows):
    """A row of the table for each label, whose runs take turns. An error is the mean miss of a run."""
    runs = {label: [] for label in measures_by_label}
    for seed, data in enumerate(real, 1):
        calls = {}
        for label, names in measures_by_label.items():
            target = dict(wekagen.measure(data, measures=names))
            calls[label] = partial(
                wekagen.generate, target, seed=seed, rows=rows, attributes=20, progress=False
            )
        for label, run in timing.side_by_side(calls).items():
            runs[label].append(run)
    for label, timings in runs.items():
        errors, drifts = [], []
        for run in timings:
            target = run.result.provenance["target"]
            achieved = wekagen.measure(run.result, measures=list(target))
            errors.append(np.mean([abs(achieved[name] - target[name]) for name in target]))
            drifts.append(abs(run.result.provenance["drift"]["N3"]))
        seconds = [run.seconds for run in timings]
        yield {
            "Targets": f"{label} at {rows:,} x 20",
            "Runs": len(real),
            "Median error": np.median(errors),
            "Mean error": np.mean(errors),
            "Worst": max(errors),
            "Mean N3 drift": np.mean(drifts),
            "Median s": np.median(seconds),
            "Mean s": np.mean(seconds),
            "Longest s": max(seconds),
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
        run = timing.time_call(partial(wekagen.cover, "N1,N2", progress=False, **options))
        summary = run.result.summary
        counts = {
            flag: summary["flags"].get(flag, 0) for flag in ("drift", "anti-learning", "near-duplicates")
        }
        head = {
            "Cover of N1 x N2": label,
            "Cells of 400": summary["filled"],
            "Unflagged": summary["unflagged"],
        }
        return head | counts | {"Seconds": run.seconds}

    yield row("map, families", evaluations=evaluations)
    ours = row("map, diabetes", source=diabetes, evaluations=evaluations)
    yield ours
    yield row("emogen, diabetes, same time", source=diabetes, method="emogen", seconds=ours["Seconds"])


def main():
    parser = timing.options_parser(__doc__, PARTS, quick="few targets and small budgets")
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared/data")
    options = parser.parse_args()
    quick, diabetes = options.quick, options.data / "uci" / "diabetes.arff"
    if not diabetes.exists():
        parser.error(f"{options.data} must hold the folders uci (with diabetes.arff) and imbalanced")
    logging.getLogger("wekagen").setLevel(logging.ERROR)
    real = [data for _, data in load_each([options.data / "uci", options.data / "imbalanced"])][:30]
    wekagen.generate(dict.fromkeys(TEN, 0.3), rows=100, evaluations=30, progress=False)  # compile and import

    table, few = [], {}
    if "three" in options.only:
        few["F1, N1, N3"] = THREE
    if "four" in options.only:
        few["F1, F3, N3, L2"] = FOUR
    table += hit_targets(real[:: 6 if quick else 1], few, 350)
    if "ten" in options.only:
        table += hit_targets(real[:: 30 if quick else 3], {"Ten measures": TEN}, 350)
    if "large" in options.only and not quick:
        table += hit_targets([wekagen.read(diabetes)], {"F1, N1, N3": THREE}, 5000)
    timing.print_table(table)
    if "halves" in options.only:
        timing.print_table(on_halves(diabetes, range(1, 2 if quick else 6)))
    if "cover" in options.only:
        timing.print_table(covers(diabetes, 400 if quick else None))


if __name__ == "__main__":
    main()
