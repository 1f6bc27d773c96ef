"""Measures of the graph that links each row to its near rows of the same class: Density, ClsCoef, Hubs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Floats, Ints
from wekagen.measures._distance import as_columns, distances_to
from wekagen.measures._kernel import count_bits, kernel, lowest_bit
from wekagen.measures._measure import GRAPH, Measure, Undefined
from wekagen.measures._neighbourhood import Bits, surroundings
from wekagen.measures._prepare import scaled
from wekagen.measures._workspace import Workspace, shared

Ends = NDArray[np.uint16]  # enough for the row limit of these measures

_ROWS_PER_TASK = 256
_LANCZOS_STEPS = 100
_LANCZOS_RESTARTS = 50
_RESIDUAL = 1e-12


class Graph(NamedTuple):
    """Row i is joined to the earlier rows ``ends[starts[i]:starts[i + 1]]``, also set in ``bits[i]``."""

    bits: Bits
    starts: Ints
    ends: Ends
    degrees: Ints


@shared
def _graph(work: Workspace) -> Graph:
    bits = surroundings(work).links
    _fold(bits)
    earlier = np.bitwise_count(bits).sum(axis=1, dtype=np.int64)
    starts = np.concatenate([[0], earlier.cumsum()])
    graph = Graph(bits, starts, np.empty(starts[-1], np.uint16), earlier)
    _list_edges(*graph)
    return graph


@kernel
def _fold(bits: Bits) -> None:
    """Move each link to a later row into that row."""
    for i in range(len(bits)):
        own = np.uint64(1 << (i & 63))
        for w in range(i >> 6, bits.shape[1]):
            word = bits[i, w] & ~(own - np.uint64(1)) if w == i >> 6 else bits[i, w]
            bits[i, w] ^= word
            while word:
                bits[64 * w + lowest_bit(word), i >> 6] |= own
                word &= word - np.uint64(1)


@kernel
def _list_edges(bits: Bits, starts: Ints, ends: Ends, degrees: Ints) -> None:
    for i in range(len(bits)):
        edge = starts[i]
        for w in range((i >> 6) + 1):
            word = bits[i, w]
            while word:
                ends[edge] = 64 * w + lowest_bit(word)
                degrees[ends[edge]] += 1
                edge += 1
                word &= word - np.uint64(1)


def _spans(work: Workspace) -> list[tuple[int, int]]:
    return [(i, min(i + _ROWS_PER_TASK, work.rows)) for i in range(0, work.rows, _ROWS_PER_TASK)]


@kernel
def _count_triangles(bits: Bits, starts: Ints, ends: Ends, first: int, last: int) -> int:
    total = 0
    for i in range(first, last):
        for edge in range(starts[i], starts[i + 1]):
            j = ends[edge]
            for w in range((j >> 6) + 1):
                total += count_bits(bits[i, w] & bits[j, w])
    return total


def _clustering(work: Workspace) -> float:
    bits, starts, ends, degrees = _graph(work)
    triples = (degrees * (degrees - 1)).sum() // 2
    if not triples:
        raise Undefined("no row has two edges in the neighbour graph")
    found = work.map(
        lambda span: _count_triangles(bits, starts, ends, *span), _spans(work), cost=len(ends) * bits.shape[1]
    )
    return 1 - 3 * sum(found) / triples


@kernel
def _weigh(
    columns: Floats, starts: Ints, ends: Ends, first: int, last: int, out: Floats, weights: Floats
) -> None:
    for i in range(first, last):
        distances_to(columns, columns, i, np.int64(0), i, np.bool_(False), out)
        for edge in range(starts[i], starts[i + 1]):
            weights[edge] = out[ends[edge]]


@kernel
def _multiply(starts: Ints, ends: Ends, weights: Floats, vector: Floats, out: Floats) -> None:
    for i in range(len(vector)):
        total, own = 0.0, vector[i]
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            total += weights[edge] * vector[ends[edge]]
            out[ends[edge]] += weights[edge] * own
        out[i] = total


def _hubs(work: Workspace) -> float:
    _, starts, ends, _ = _graph(work)
    if not len(ends):
        raise Undefined("the neighbour graph has no edges")
    columns, weights = as_columns(scaled(work)), np.empty(len(ends))
    work.map(
        lambda span: _weigh(columns, starts, ends, *span, np.empty(work.rows), weights),
        _spans(work),
        cost=work.rows * columns.size / 2,
    )
    scores = np.abs(_leading_vector(lambda v, out: _multiply(starts, ends, weights, v, out), work.rows))
    return 1 - scores.mean() / scores.max()


def _leading_vector(multiply: Callable[[Floats, Floats], None], size: int) -> Floats:
    """The leading eigenvector by Lanczos' method, from a vector of ones.

    ARPACK restarts at random on graphs with equal components, where this gives each the same scores.
    """
    vector = np.ones(size)
    basis = np.empty((_LANCZOS_STEPS + 1, size))
    for _ in range(_LANCZOS_RESTARTS):
        basis[0] = vector / np.linalg.norm(vector)
        projected = np.zeros((_LANCZOS_STEPS + 1, _LANCZOS_STEPS + 1))
        for k in range(1, _LANCZOS_STEPS + 1):
            known, new = basis[:k], basis[k]
            multiply(known[-1], new)
            projected[k - 1, k - 1] = known[-1] @ new
            for _ in range(2):  # the second round removes what rounding left
                new -= (known @ new) @ known
            length = projected[k, k - 1] = np.sqrt(new @ new)
            if k % 5 == 0 or length <= _RESIDUAL * projected[0, 0]:
                values, vectors = np.linalg.eigh(projected[:k, :k])
                vector = vectors[:, -1] @ known
                if length * abs(vectors[-1, -1]) <= _RESIDUAL * values[-1]:
                    return vector
            new /= length
    raise Undefined("the hub scores do not converge")


MEASURES = tuple(
    Measure(name, meaning, function, limits=GRAPH, needs=("graph",))
    for name, meaning, function in (
        (
            "Density",
            "share of pairs of rows not joined in the graph of near rows of one class",
            lambda work: 1 - 2 * len(_graph(work).ends) / (work.rows * (work.rows - 1)),
        ),
        ("ClsCoef", "share of connected triples in that graph that are not triangles", _clustering),
        ("Hubs", "one minus the mean hub score in that graph", _hubs),
    )
)
