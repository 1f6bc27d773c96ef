"""Operators on whole two-class data sets (Zabashta and Filchenkov 2017).

A data set is held as `ClassBlocks`: two real matrices with the same columns, one for each class. No operator
alters its input.
"""

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats

ClassBlocks = tuple[Floats, Floats]

MAX_DEPTH = 4
NAIVE_SIZE = 200
# Mutation grows nothing past these sizes, so that one evaluation cannot take over the run.
MAX_CLASS_ROWS = 2000
MAX_COLUMNS = 400

_LEAVES = ("column", "class", "constant", "noise")
_NODES = (*_LEAVES, "abs", "sin", "sum", "sum", "product", "product")


def with_rows(rng: Generator, block: Floats, rows: int) -> Floats:
    """One class brought to `rows` rows. Each new row is patched together from pieces of existing ones."""
    old, columns = block.shape
    if rows <= old:
        return block[np.sort(rng.choice(old, rows, replace=False))]
    donors = np.empty((rows - old, columns), np.int64)
    filled = np.zeros((rows - old, 1), np.int64)
    while (filled < columns).any():
        donors = np.where(np.arange(columns) >= filled, rng.integers(old, size=filled.shape), donors)
        filled += rng.integers(np.maximum(columns - filled, 1)) + 1
    return np.vstack([block, block[rng.permuted(donors, axis=1), np.arange(columns)]])


def expression(rng: Generator, columns: list[Floats], sign: Floats, depth: int = 0) -> Floats:
    """A random formula of the columns, the class as -1 or +1, constants and noise, on every row."""
    choices = _LEAVES if depth == MAX_DEPTH else _NODES
    node = choices[int(rng.random() * len(choices))]
    if node == "column" and columns:
        return columns[int(rng.random() * len(columns))]
    if node in ("column", "class"):
        return sign
    if node == "constant":
        return np.full(len(sign), rng.standard_normal())
    if node == "noise":
        return rng.standard_normal(len(sign))
    first = expression(rng, columns, sign, depth + 1)
    if node in ("abs", "sin"):
        return np.abs(first) if node == "abs" else np.sin(first)
    second = expression(rng, columns, sign, depth + 1)
    return first + second if node == "sum" else first * second


def with_columns(rng: Generator, blocks: ClassBlocks, count: int) -> ClassBlocks:
    """The table brought to `count` columns, by dropping some or by adding random formulas."""
    if count <= blocks[0].shape[1]:
        kept = np.sort(rng.choice(blocks[0].shape[1], count, replace=False))
        return blocks[0][:, kept], blocks[1][:, kept]
    columns, sign = list(np.vstack(blocks).T), _sign(blocks)
    with np.errstate(all="ignore"):  # a table that overflows is rejected when it is scored
        while len(columns) < count:
            columns.append(expression(rng, columns, sign))
    return _split(np.column_stack(columns), blocks)


def mutated(rng: Generator, blocks: ClassBlocks, reach: float = 1.0) -> ClassBlocks:
    """Add or remove either rows or columns. A `reach` under 1 takes smaller steps than the paper's."""
    if rng.random() < 0.5:
        return with_columns(rng, blocks, _resized(rng, blocks[0].shape[1], MAX_COLUMNS, reach))
    first, second = (with_rows(rng, b, _resized(rng, len(b), MAX_CLASS_ROWS, reach)) for b in blocks)
    return first, second


def crossed(rng: Generator, mother: ClassBlocks, father: ClassBlocks) -> tuple[ClassBlocks, ClassBlocks]:
    """Join the parents side by side, class by class, and deal the columns to two children."""
    if rng.random() < 0.5:
        father = father[1], father[0]
    joined = []
    for left, right in zip(mother, father, strict=True):
        rows = int(rng.integers(min(len(left), len(right)), max(len(left), len(right)), endpoint=True))
        joined.append(np.hstack([with_rows(rng, left, rows), rng.permutation(with_rows(rng, right, rows))]))
    columns = rng.permutation(joined[0].shape[1])
    some, others = np.split(columns, [rng.integers(1, len(columns))])
    return (joined[0][:, some], joined[1][:, some]), (joined[0][:, others], joined[1][:, others])


def nudged(rng: Generator, blocks: ClassBlocks) -> ClassBlocks:
    """Ours, not the paper's: rescale, bend or blend a column or a few, by an amount of any magnitude."""
    cells = np.vstack(blocks)
    amount = rng.standard_normal() * 10 ** rng.uniform(-2.5, 0.3)
    kind = rng.integers(6)
    count = max(1, int(cells.shape[1] ** rng.uniform(-1, 1)))
    with np.errstate(all="ignore"):
        for j in rng.choice(cells.shape[1], count, replace=False):
            centre, scale = cells[:, j].mean(), cells[:, j].std() or 1.0
            z = (cells[:, j] - centre) / scale
            if kind == 0:
                z *= np.exp(3 * amount)
            elif kind == 1:  # keeps the order of the values, and with it any decision tree
                z = np.expm1(amount * z) / amount
            elif kind == 2:
                z = np.sign(z) * np.abs(z) ** np.exp(amount)
            elif kind == 3:
                z += amount * _sign(blocks)
            else:
                other = cells[:, rng.integers(cells.shape[1])] if kind == 4 else rng.standard_normal(len(z))
                z += amount * (other - other.mean()) / (other.std() or 1.0)
            cells[:, j] = centre + scale * z
    return _split(cells, blocks)


def naive(rng: Generator) -> ClassBlocks:
    """The paper's baseline: a table of random size in which every column is a random formula."""
    first, second, columns = rng.integers(1, NAIVE_SIZE, size=3, endpoint=True)
    return with_columns(rng, (np.empty((first, 0)), np.empty((second, 0))), int(columns))


def _resized(rng: Generator, size: int, limit: int, reach: float) -> int:
    half = (size + 1) // 2
    while True:
        new = size + round(rng.normal(0, max(1, reach * half)))
        if new != size and max(1, size - half) <= new <= max(limit, size):
            return new


def _sign(blocks: ClassBlocks) -> Floats:
    return np.repeat([-1.0, 1.0], [len(blocks[0]), len(blocks[1])])


def _split(cells: Floats, like: ClassBlocks) -> ClassBlocks:
    return cells[: len(like[0])], cells[len(like[0]) :]
