"""Estimates of N4, T1, ClsCoef and Hubs, which no short step keeps exact.

Each says what a move would change if all other rows were where `freeze` saw them. That is enough to choose
among moves, provided that the data is measured and frozen again after every few.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._graph import (
    FrozenGraph,
    clustering_part,
    find_links,
    freeze_graph,
    hubs_with,
)
from wekagen.generators.shaping.incremental._near import Near, reach_from
from wekagen.generators.shaping.incremental._state import CLSCOEF, HUBS, N4, T1, Tracker
from wekagen.measures import kernel

_PROBES_PER_ROW = 2


class Probes(NamedTuple):
    """Points between two `parents` of a class. `rows` and `distances` hold the nearest two rows."""

    columns: Floats
    y: Ints
    parents: Ints
    rows: Ints
    distances: Floats


class Snapshot(NamedTuple):
    """All that the estimates take as fixed.

    Attributes
    ----------
    distances, nearest
        The distances between all rows, and for each row all rows from the nearest on.
    """

    distances: Floats
    nearest: Ints
    graph: FrozenGraph
    probes: Probes


def freeze(rng: Generator, tracker: Tracker) -> Snapshot:
    """A snapshot of the data as it stands, on which `tracker` has just been calibrated."""
    columns, y = tracker.columns, tracker.y
    distances = np.empty((len(y), len(y)))
    _fill_distances(columns, distances)
    bits = len(y).bit_length()  # distances are rounded, so their last bits can hold the row
    keys = np.sort(distances.view(np.int64) | np.arange(len(y)), axis=1)
    graph = freeze_graph(distances, keys.view(np.float64), y, tracker.values[CLSCOEF])
    return Snapshot(distances, keys & (2**bits - 1), graph, _draw_probes(rng, tracker))


@kernel
def _fill_distances(columns: Floats, out: Floats) -> None:
    for i in range(len(out)):
        reach_from(columns, columns, i, out[i])


def _draw_probes(rng: Generator, tracker: Tracker) -> Probes:
    """They are drawn anew each time, so that moves change the distribution of errors and not one sample."""
    columns, y, counts = tracker.columns, tracker.y, tracker.moments.counts
    first = np.tile(np.arange(len(y)), _PROBES_PER_ROW if tracker.wanted[N4] else 0)
    labels = y[first]
    second = y.argsort(kind="stable")[(counts.cumsum() - counts)[labels] + rng.integers(counts[labels])]
    points = columns[:, first] + rng.random(len(first)) * (columns[:, second] - columns[:, first])
    for j in np.flatnonzero(tracker.slots.nominal):
        points[j] = columns[j, np.where(rng.random(len(first)) < 0.5, first, second)]
    parents = np.array([first, second])
    rows, distances = np.zeros_like(parents), np.full(parents.shape, np.inf)
    probes = Probes(np.ascontiguousarray(points), labels, parents, rows, distances)
    _find_two_nearest(columns, probes, tracker.reach)
    return probes


@kernel
def _find_two_nearest(columns: Floats, probes: Probes, reach: Floats) -> None:
    points, labels, _, rows, distances = probes
    for p in range(len(labels)):
        reach_from(columns, points, p, reach)
        for i in range(len(reach)):
            if reach[i] < distances[1, p]:
                rows[1, p], distances[1, p] = i, reach[i]
                if reach[i] < distances[0, p]:
                    rows[1, p], distances[1, p] = rows[0, p], distances[0, p]
                    rows[0, p], distances[0, p] = i, reach[i]


@kernel
def _probe_error(probes: Probes, y: Ints, v: int, point: Floats) -> float:
    """N4 on the probes, with `v` at `point`. Its own probes would move with it, so they are left out."""
    points, labels, parents, rows, distances = probes
    reach, errors = np.empty(len(labels)), 0
    reach_from(points, point, np.int64(0), reach)
    for p in range(len(labels)):
        if parents[0, p] != v and parents[1, p] != v:
            rank = int(rows[0, p] == v)
            errors += labels[p] != y[v if reach[p] < distances[rank, p] else rows[rank, p]]
    return errors / len(labels)


@kernel
def _uncovered_share(distances: Floats, nearest: Ints, v: int, reach: Floats, near: Near) -> float:
    """T1, roughly: the share of rows that lie in no sphere larger than their own."""
    n = len(reach)
    radii, covered = np.empty(n), np.empty(n, np.bool_)
    for i in range(n):
        radii[i], covered[i], sign, j = 0.0, False, 1.0, i
        while near.row[1, near.row[1, j]] != j:  # each sphere touches that of its nearest enemy
            radii[i] += sign * near.distance[1, j]
            sign, j = -sign, near.row[1, j]
        radii[i] += sign * near.distance[1, j] / 2
    for i in range(n):
        if i == v:
            continue
        covered[v] |= radii[i] > radii[v] and radii[i] > reach[i]
        covered[i] |= radii[v] > radii[i] and radii[v] > reach[i]
        for rank in range(n):
            j = nearest[i, rank]
            if distances[i, j] >= radii[i]:
                break
            covered[j] |= j != v and radii[i] > radii[j]
    total = 0
    for i in range(n):
        total += not covered[i]
    return total / n


@kernel
def estimate(snapshot: Snapshot, tracker: Tracker, v: int) -> None:
    """After `try_at`, add the estimates to its values. Only their differences between tries mean anything."""
    y, reach, wanted, values = tracker.y, tracker.reach, tracker.wanted, tracker.values
    if wanted[N4]:
        values[N4] += _probe_error(snapshot.probes, y, v, tracker.point)
    if wanted[T1]:
        values[T1] += _uncovered_share(snapshot.distances, snapshot.nearest, v, reach, tracker.near_trial)
    if wanted[CLSCOEF] or wanted[HUBS]:
        links = np.empty(len(y), np.int64)
        count = find_links(snapshot.graph, y, v, reach, links)
        values[CLSCOEF] += clustering_part(snapshot.graph, v, links, count)
        values[HUBS] += hubs_with(snapshot.graph, snapshot.distances, v, reach, links, count)
