"""One form for a data set, whatever the order of its rows and the order and names of its labels.

A measure of the canonical form is a function of the data set, even if it breaks ties by position or draws
rows at random.
"""

import functools
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Dataset, Ints

_MAX_ROUNDS = 48
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SIGN = np.int64(-(2**63))


def canonical(data: Dataset) -> Dataset:
    """`data` with the labels of each column by falling frequency, and its rows sorted and then shuffled.

    The shuffle is fixed. It keeps the position of a row from telling its class or its values.
    """
    is_labelled = np.array([attribute.kind == "nominal" for attribute in data.attributes])
    numbers, attributes = _rank_by_numbers(data, np.flatnonzero(~is_labelled)), list(data.attributes)
    columns = np.array([data.class_index, *(j for j in np.flatnonzero(is_labelled) if j != data.class_index)])
    labels = _Labels(data, columns)
    ranks = labels.ranks(numbers)
    for j, first, count in zip(columns, labels.firsts, labels.counts, strict=True):
        order = ranks[first : first + count].argsort()
        attributes[j] = replace(attributes[j], labels=tuple(attributes[j].labels[k] for k in order))
    codes = ranks[labels.of_cells] - labels.firsts
    keys = np.column_stack([codes[:, 0], numbers, codes[:, 1:]])
    order = _as_text(keys).argsort()[shuffles(len(data), 1)[0]]
    values = data.values[order]
    values[:, columns] = np.where(codes < labels.counts, codes, np.nan)[order]
    return Dataset(values, tuple(attributes), data.class_index, data.weights[order], data.name)


@functools.lru_cache(maxsize=8)
def shuffles(size: int, count: int) -> Ints:
    """`count` fixed permutations of ``range(size)``, which callers share and must not alter."""
    return np.random.default_rng(count).permuted(np.tile(np.arange(size), (count, 1)), axis=1)


class _Labels:
    """The labels of the class and then other columns, in one run of numbers. Each has one more for a gap.

    Attributes
    ----------
    firsts, counts
        The number of each column's first label, and how many it declares.
    of_cells
        The number of each cell's label, of shape (rows, columns).
    """

    def __init__(self, data: Dataset, columns: Ints) -> None:
        self._names = [name for j in columns for name in (*data.attributes[j].labels, "")]
        self.counts = np.array([len(data.attributes[j].labels) for j in columns])
        self.firsts = (self.counts + 1).cumsum() - self.counts - 1
        self.of_cells = np.fmin(data.values[:, columns], self.counts).astype(np.int64) + self.firsts

    def ranks(self, numbers: Ints) -> Ints:
        """A new number for each label, within its column's run. `numbers` ranks the rows by their numbers.

        Labels of equal frequency are told apart by the rows that hold them, and rows by the labels that they
        hold, in turn (colour refinement). What that leaves equal is symmetric, in all but contrived data,
        so that it does not matter which comes first: the names decide.
        """
        rows, size = len(self.of_cells), len(self._names)
        frequency = np.bincount(self.of_cells.ravel(), minlength=size)
        rarity = rows - frequency
        rarity[self.firsts + self.counts] = rows + 1
        column = np.repeat(np.arange(len(self.counts)), self.counts + 1)
        unused = np.where(frequency == 0, np.arange(size), 0)  # their order shows in no cell
        ranks = _rank_rows(np.column_stack([column, rarity, unused]))
        traits = [numbers]
        for _ in range(_MAX_ROUNDS):
            if ranks.max() == size - 1:
                return ranks
            refined = self._refine(ranks, traits)
            if refined.max() > ranks.max():
                ranks = refined
            elif len(traits) == 1:  # rarely needed, but in a balanced design nothing else differs
                traits.append(_rank_rows(self._company()))
            else:
                ranks = self._single_out(ranks)
        return np.lexsort((np.array(self._names), ranks)).argsort()

    def _company(self) -> Ints:
        """For each cell, how many rows of its class have its label."""
        pairs = self.of_cells * self.counts[0] + self.of_cells[:, :1]
        _, which, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        return counts[which]

    def _refine(self, ranks: Ints, traits: list[Ints]) -> Ints:
        holders = _rank_rows(np.column_stack([*traits, ranks[self.of_cells]]))
        spread = (holders + 1).astype(np.uint64) * _GOLDEN
        marks = (spread ^ spread >> 32) * _GOLDEN >> 36  # scrambled, so that other rows give another sum
        sums = [
            np.bincount(self.of_cells.ravel(), of_rows.repeat(len(self.counts)), len(ranks)).astype(np.int64)
            for of_rows in (holders, marks)
        ]
        return _rank_rows(np.column_stack([ranks, *sums]))

    def _single_out(self, ranks: Ints) -> Ints:
        """Put one of the first labels that share a rank before the others."""
        shared = (np.bincount(ranks) > 1).argmax()
        chosen = min(np.flatnonzero(ranks == shared).tolist(), key=self._names.__getitem__)
        later = ranks + (ranks >= shared)
        later[chosen] = shared
        return later


def _rank_by_numbers(data: Dataset, columns: Ints) -> Ints:
    """`_rank_rows` of some numeric columns, with missing cells last. The first two usually decide."""
    for some in (columns[:2], columns):
        bits = (np.fmin(data.values[:, some], np.inf) + 0.0).view(np.int64)  # adding 0 turns -0 into 0
        bits ^= bits >> 63 | _SIGN  # read without a sign, they now sort as the numbers do
        ranks = _rank_rows(bits)
        if ranks.max() == len(data) - 1:
            break
    return ranks


def _as_text(table: Ints) -> NDArray[np.bytes_]:
    """Each row as one string, since NumPy sorts those many times faster than it sorts rows."""
    return table.astype(">i8", order="C").view(f"S{8 * table.shape[1]}").ravel()


def _rank_rows(table: Ints) -> Ints:
    """How many different rows come before each row, in the order of a dictionary."""
    if not table.size:
        return np.zeros(len(table), np.int64)
    return np.unique(_as_text(table), return_inverse=True)[1]
