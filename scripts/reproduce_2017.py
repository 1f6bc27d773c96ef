"""The experiment of Zabashta and Filchenkov (2017), with their search, their naive baseline and ours.

In each space of one statistical (SI) and one decision-tree (DT) meta-feature, a method makes 6,500 data sets
and aims at the mean of a corpus of real ones. Its error is the least distance from that mean, in standard
deviations of the corpus.

    python scripts/reproduce_2017.py [--all] [--quick] [--jobs N] [--corpus FOLDER]
"""

import argparse
import math
import sys
from pathlib import Path

import numpy as np
import timing
from joblib import Parallel, delayed
from tqdm import tqdm

from wekagen.generators.evolution import as_blocks, from_blocks, genetic_search, naive, scored
from wekagen.io import Reading, load_each
from wekagen.measures import compute

FEATURES = [f"meta.SI{i}" for i in range(1, 12)] + [f"meta.DT{j}" for j in range(1, 7)]
DIAGONAL = [(i, i % 6) for i in range(11)]
ALL = [(i, j) for i in range(11) for j in range(6)]
NAIVE_CHUNK = 250

# The paper's errors in thousandths, as (naive, genetic): a row for each SI and a column for each DT.
PUBLISHED = np.array([
    [(231, 10), (96, 8), (181, 15), (326, 7), (280, 2), (75, 3)],
    [(86, 2), (131, 7), (204, 5), (289, 1), (128, 11), (89, 7)],
    [(218, 4), (64, 7), (207, 17), (289, 1), (61, 12), (52, 8)],
    [(57, 4), (98, 7), (119, 12), (98, 7), (187, 2), (128, 4)],
    [(300, 4), (90, 10), (97, 26), (262, 11), (205, 4), (72, 9)],
    [(98, 3), (51, 2), (56, 12), (56, 8), (88, 2), (72, 3)],
    [(118, 5), (234, 12), (121, 21), (294, 10), (173, 2), (72, 4)],
    [(76, 7), (117, 14), (88, 19), (106, 4), (241, 15), (221, 26)],
    [(34, 7), (179, 11), (129, 10), (315, 6), (183, 16), (167, 11)],
    [(71, 43), (59, 22), (70, 24), (69, 16), (72, 2), (93, 44)],
    [(40, 39), (42, 39), (76, 39), (79, 39), (41, 40), (64, 39)],
]) / 1000  # fmt: skip


def features(table, names):
    """The meta-features of a table, NaN where one is undefined."""
    data = from_blocks(table)
    if data is None:
        return np.full(len(names), np.nan)
    return np.array(list(compute(data, names, threads=1).values()), dtype=float)


def distances(points, mean, deviation):
    return np.nan_to_num(np.linalg.norm((points - mean) / deviation, axis=-1), nan=math.inf)


def draw_naive(seed, count):
    rng = np.random.default_rng(seed)
    return [features(naive(rng), FEATURES) for _ in range(count)]


def search(seed, setting, tables, points, names, budget):
    """The least error of one genetic search; `points` are the corpus's two meta-features."""
    mean, deviation = np.nanmean(points, axis=0), np.nanstd(points, axis=0)

    def misses(table, bound):
        first = features(table, names[:1])
        if not abs(first[0] - mean[0]) / deviation[0] <= bound:  # it cannot survive: spare its tree
            return None
        return (np.append(first, features(table, names[1:])) - mean) / deviation

    start = scored(tables, (points - mean) / deviation)
    best = genetic_search(np.random.default_rng(seed), start, misses, budget, setting=setting)
    tqdm.write(f"{setting} {', '.join(names)}: {best.error:.5f}", file=sys.stderr)
    return best.error


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=Path(__file__).parents[2] / "shared/data/openml")
    parser.add_argument("--all", action="store_true", help="all 66 spaces instead of 11")
    parser.add_argument("--quick", action="store_true", help="2 spaces, 150 data sets, a sixth of the corpus")
    parser.add_argument("--budget", type=int, default=6500, help="new data sets for each method and space")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=-1, help="processes; by default one for each core")
    options = parser.parse_args()
    spaces, budget = ALL if options.all else DIAGONAL, options.budget
    files = sorted(options.corpus.rglob("*.arff"))
    if not files:
        parser.error(f"{options.corpus} holds no ARFF files; name a folder of two-class ones with --corpus")
    if options.quick:
        spaces, budget, files = spaces[:2], 150, files[::6]

    corpus = [data for _, data in load_each(files, Reading("last"))]
    tables = [as_blocks(data) for data in corpus if np.count_nonzero(data.class_counts) == 2]
    points = np.array([features(table, FEATURES) for table in tqdm(tables, "Corpus", mininterval=5)])
    axes = [[i, 11 + j] for i, j in spaces]

    def run(label, jobs):
        results = Parallel(options.jobs, return_as="generator", max_nbytes=None)(jobs)
        return list(tqdm(results, label, total=len(jobs), mininterval=5))

    errors = {}
    for setting in ("paper", "focused"):
        errors[setting] = run(
            setting,
            [
                delayed(search)(
                    [options.seed, *a], setting, tables, points[:, a], [FEATURES[k] for k in a], budget
                )
                for a in axes
            ],
        )
    # The baseline's draws do not depend on the space, so one sample serves all.
    starts = range(0, budget, NAIVE_CHUNK)
    drawn = np.vstack(
        run("naive", [delayed(draw_naive)([options.seed, s], min(NAIVE_CHUNK, budget - s)) for s in starts])
    )
    mean, deviation = np.nanmean(points, axis=0), np.nanstd(points, axis=0)
    table = np.column_stack(
        [
            [PUBLISHED[space] for space in spaces],
            [distances(points[:, a], mean[a], deviation[a]).min() for a in axes],
            [distances(drawn[:, a], mean[a], deviation[a]).min() for a in axes],
            errors["paper"],
            errors["focused"],
        ]
    )
    means = table.mean(axis=0)
    labels = [f"SI{i + 1}, DT{j + 1}" for i, j in spaces]
    headings = ["Published naive", "Published genetic", "Best of corpus", "Naive", "Paper", "Focused"]
    rows = []
    for label, errors_of_space in zip([*labels, "Mean"], [*table, means], strict=True):
        rows.append({"Space": label, **dict(zip(headings, errors_of_space, strict=True))})
    timing.print_table(
        rows,
        f"{len(tables)} data sets in the corpus, {budget:,} new ones for each method, seed {options.seed}",
    )
    print(
        f"Ratios of means: naive / paper {means[3] / means[4]:.1f} (published {means[0] / means[1]:.1f}), "
        f"paper / focused {means[4] / means[5]:.1f}"
    )


if __name__ == "__main__":
    main()
