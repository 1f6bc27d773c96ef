"""Estimates of ClsCoef and Hubs, as long as the graph between the other rows stays as it is."""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._slots import Mask
from wekagen.measures import kernel

_LINKED_SHARE = 0.15
_POWER_STEPS = 20
_HALVINGS = 10


class FrozenGraph(NamedTuple):
    """The graph of near friends.

    Attributes
    ----------
    radii
        Each row links to the friends within this distance.
    joined, degrees
    triples, closed
        The number of connected triples, and the share of them that are triangles.
    scores, eigenvalue
        The hub scores, which are 0 outside one class.
    """

    radii: Floats
    joined: Mask
    degrees: Ints
    triples: float
    closed: float
    scores: Floats
    eigenvalue: float


def freeze_graph(distances: Floats, ascending: Floats, y: Ints, clustering: float) -> FrozenGraph:
    """From the distances between all rows, the same sorted along each row, and the measured ClsCoef."""
    radii = ascending[:, int(_LINKED_SHARE * len(y))].copy()
    joined = (distances <= radii) & (distances > 0) & (y == y[:, None])
    joined |= joined.T
    degrees = np.count_nonzero(joined, axis=1)
    weights, scores = distances * joined, np.ones(len(y))
    for _ in range(_POWER_STEPS):  # classes are not joined, so each has an eigenvector of its own
        scores = weights @ scores
        eigenvalues = np.sqrt(np.bincount(y, scores**2)) + 1e-300
        scores /= eigenvalues[y]
    leader, triples = int(eigenvalues.argmax()), max(1.0, degrees @ (degrees - 1) / 2)
    scores[y != leader] = 0
    return FrozenGraph(radii, joined, degrees, triples, 1 - clustering, scores, eigenvalues[leader])


@kernel
def find_links(graph: FrozenGraph, y: Ints, v: int, reach: Floats, links: Ints) -> int:
    """List the rows that `v` is joined to at the distances `reach`, and return how many."""
    low, high = 0.0, reach[0] + 2 * graph.radii[0]
    for _ in range(_HALVINGS):
        middle, inside = (low + high) / 2, 0
        for i in range(len(y)):
            inside += reach[i] <= middle
        low, high = (middle, high) if inside < _LINKED_SHARE * len(y) else (low, middle)
    count = 0
    for i in range(len(y)):
        links[count] = i
        count += (y[i] == y[v]) & (i != v) & ((reach[i] <= high) | (reach[i] <= graph.radii[i]))
    return count


@kernel
def clustering_part(graph: FrozenGraph, v: int, links: Ints, count: int) -> float:
    """What the triples and triangles through `v` add to ClsCoef."""
    joined, triples, triangles = graph.joined, count * (count - 1) // 2, 0
    for a in range(count):
        i = np.uint64(links[a])
        triples += graph.degrees[i] - joined[v, i]
        for b in range(a):
            triangles += joined[i, np.uint64(links[b])]
    return (graph.closed * triples - 3 * triangles) / graph.triples


@kernel
def hubs_with(graph: FrozenGraph, distances: Floats, v: int, reach: Floats, links: Ints, count: int) -> float:
    """Hubs, after one step of the power method with the new edges of `v`."""
    scores, own = graph.scores, 0.0
    for a in range(count):
        own += reach[links[a]] * scores[links[a]] / graph.eigenvalue
    total = highest = own
    a = 0
    for i in range(len(scores)):
        change = -distances[v, i] * graph.joined[v, i] * scores[v]
        if a < count and links[a] == i:
            change += reach[i] * own
            a += 1
        if i != v:
            score = scores[i] + change / graph.eigenvalue
            total, highest = total + score, score if score > highest else highest
    return 1 - total / len(scores) / highest if highest > 0 else 1.0
