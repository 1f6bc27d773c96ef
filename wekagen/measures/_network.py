"""Measures of the graph that links each row to its near rows of the same class: Density, ClsCoef, Hubs."""

from collections.abc import Callable

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._kernel import count_bits, dot, kernel
from wekagen.measures._measure import GRAPH, Measure, Undefined
from wekagen.measures._sweep import Bits, Ends, Graph, sweeps
from wekagen.measures._workspace import Workspace

_ROWS_PER_TASK = 256
_LANCZOS_STEPS = 100
_LANCZOS_RESTARTS = 50
_STEPS_PER_CHECK = 5
_RESIDUAL = 1e-9


def _density(work: Workspace, graph: Graph) -> float:
    return 1 - 2 * len(graph.ends) / (work.rows * (work.rows - 1))


@kernel
def _count_triangles(bits: Bits, starts: Ints, ends: Ends, first: int, last: int) -> int:
    total = 0
    for i in range(first, last):
        for edge in range(starts[i], starts[i + 1]):
            j = ends[edge]
            for w in range((j >> 6) + 1):
                total += count_bits(bits[i, w] & bits[j, w])
    return total


def _clustering(work: Workspace, graph: Graph) -> float:
    triples = (graph.degrees * (graph.degrees - 1)).sum() // 2
    if not triples:
        raise Undefined("no row has two edges in the neighbour graph")

    def count(first: int) -> int:
        last = min(first + _ROWS_PER_TASK, work.rows)
        return _count_triangles(graph.bits, graph.starts, graph.ends, first, last)

    found = work.map(count, range(0, work.rows, _ROWS_PER_TASK), cost=len(graph.ends) * graph.bits.shape[1])
    return 1 - 3 * sum(found) / triples


def _hubs(work: Workspace, graph: Graph) -> float:
    if not len(graph.ends):
        raise Undefined("the neighbour graph has no edges")
    scores = np.abs(_leading_vector(graph))
    return 1 - scores.mean() / scores.max()


def _leading_vector(graph: Graph) -> Floats:
    """The leading eigenvector by Lanczos' method, from a vector of ones.

    ARPACK restarts at random on graphs with equal components, where this gives each the same scores.
    """
    vector = np.ones(len(graph.degrees))
    basis = np.empty((_LANCZOS_STEPS + 1, len(vector)))
    for _ in range(_LANCZOS_RESTARTS):
        basis[0] = vector / np.linalg.norm(vector)
        projected = np.zeros((_LANCZOS_STEPS + 1, _LANCZOS_STEPS + 1))
        for k in range(1, _LANCZOS_STEPS + 1):
            _multiply(graph.starts, graph.ends, graph.weights, basis[k - 1], basis[k])
            projected[k - 1, k - 1], length = _orthonormalise(basis, k, basis[k])
            projected[k, k - 1] = length
            if (k % _STEPS_PER_CHECK == 0 and k > _STEPS_PER_CHECK) or length <= _RESIDUAL * projected[0, 0]:
                values, vectors = np.linalg.eigh(projected[:k, :k])
                vector = vectors[:, -1] @ basis[:k]
                if length * abs(vectors[-1, -1]) <= _RESIDUAL * values[-1]:
                    return vector
    raise Undefined("the hub scores do not converge")


@kernel
def _multiply(starts: Ints, ends: Ends, weights: Floats, vector: Floats, out: Floats) -> None:
    for i in range(len(vector)):
        total, own = 0.0, vector[i]
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            total += weights[edge] * vector[ends[edge]]
            out[ends[edge]] += weights[edge] * own
        out[i] = total


@kernel
def _orthonormalise(basis: Floats, k: int, new: Floats) -> tuple[float, float]:
    """Take the earlier vectors out of `new`, vector `k`. Returns the last one's part, and the rest."""
    size = len(new)
    along_last = dot(new, basis, k - 1, size)
    for step in range(-min(k, 2), k):  # the last two, then all of them for what rounding left
        earlier = step + k if step < 0 else step
        part = dot(new, basis, earlier, size)
        for i in range(size):
            new[i] -= part * basis[earlier, i]
    length = np.sqrt(dot(new, basis, k, size))
    for i in range(size):
        new[i] /= length
    return along_last, length


def _of_graph(name: str, meaning: str, function: Callable[[Workspace, Graph], float], *needs: str) -> Measure:
    def mean(work: Workspace) -> float:
        return sum(function(work, sweep.graph) for sweep in sweeps(work)) / len(sweeps(work))

    return Measure(name, meaning, mean, limits=GRAPH, needs=("graph", *needs))


MEASURES = (
    _of_graph(
        "Density", "share of pairs of rows not joined in the graph of near rows of one class", _density
    ),
    _of_graph(
        "ClsCoef",
        "share of connected triples, in the graph of near rows, that are not triangles",
        _clustering,
    ),
    _of_graph("Hubs", "one minus the mean hub score in the graph of near rows", _hubs, "weights"),
)
