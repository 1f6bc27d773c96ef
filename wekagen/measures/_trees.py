"""Small, fast decision trees for the landmarkers, grown from histograms of at most 256 bins a column.

With `prune`, a tree follows C4.5 (Quinlan 1993): gain ratio, two rows a leaf, a charge for numeric
thresholds, and pessimistic pruning without subtree raising. Otherwise it splits by information gain until its
leaves are pure, as in a random forest. A nominal attribute gets one branch for each value.

As in C4.5, a gap tells nothing of the class. A training row takes a random known value of the column, where a
typical value would mark the row. A row to classify goes down every branch, in proportion to its rows.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._kernel import advance, below, kernel, lowest_bit
from wekagen.measures._prepare import Mask, scale
from wekagen.measures._workspace import Workspace, shared

_BINS = 256
_MIN_LEAF = 2
_CONFIDENCE = 0.25
_Z = 0.6744897501960817  # the normal quantile of that confidence
_TINY = 1e-9

# The fields of a node. It holds rows[_START:_STOP] and is reached by the bin _BRANCH of a nominal split.
_START, _STOP, _DEPTH, _BRANCH, _COLUMN, _CUT, _CHILD, _CHILDREN = range(8)
_FIELDS = 8
# The fields of a candidate split. A negative gain marks one that is not allowed.
_GAIN, _RATIO, _AT = range(3)
# The rows of the tally: the classes in a node, and the rows of each on the left of a cut.
_PRESENT, _LEFT = range(2)


class Binned(NamedTuple):
    """Bins of shape (columns, rows), which columns are nominal, the classes, and n·log2(n) for each n.

    `missing` marks the cells whose bin was drawn at random.
    """

    bins: Any
    missing: Mask
    nominal: Mask
    y: Ints
    entropy: Floats


@shared
def binned(work: Workspace) -> Binned:
    columns, n = np.ascontiguousarray(scale(work.data.X, work.data.nominal).T), work.rows
    missing, random = np.isnan(columns), work.random("gaps")
    for j in np.flatnonzero(missing.any(axis=1)):
        known = columns[j, ~missing[j]]
        columns[j, missing[j]] = random.choice(known, missing[j].sum()) if len(known) else 0.0
    order = columns.argsort(axis=1)
    ordered = np.take_along_axis(columns, order, axis=1)
    steps = np.diff(ordered, axis=1, prepend=ordered[:, :1]) > 0
    ranks = steps.cumsum(axis=1)
    crowded = ranks[:, -1] >= _BINS
    # Quantile bins: equal values share the bin of the first of them.
    ranks[crowded] = np.maximum.accumulate(steps[crowded] * np.arange(n), axis=1) * _BINS // n
    bins = np.empty(columns.shape, np.uint8)
    np.put_along_axis(bins, order, ranks, axis=1)
    for j in np.flatnonzero(crowded & work.data.nominal):  # the rarest values share the last bin
        codes = columns[j].astype(np.int64)
        bins[j] = np.minimum((-np.bincount(codes)).argsort(kind="stable").argsort()[codes], _BINS - 1)
    counts = np.arange(n + 1.0)
    return Binned(bins, missing, work.data.nominal, work.y, counts * np.log2(np.maximum(counts, 1)))


class Grower:
    """Grows trees of one kind, one after another, in the same work arrays.

    Parameters
    ----------
    prune : bool
        Whether to follow C4.5.
    depth : int
        The greatest depth.
    tries : int
        How many columns, drawn at random, compete for a split. More are drawn while none gains anything.
    """

    def __init__(self, table: Binned, classes: int, *, prune: bool, depth: int, tries: int) -> None:
        columns, n = table.bins.shape
        self._table, self._prune, self._depth, self._tries = table, prune, depth, tries
        self._nodes = np.empty((2 * n, _FIELDS), np.int64)
        self._counts = np.empty((2 * n, classes), np.int32)
        self._errors, self._shares, self._waiting = np.empty(2 * n), np.empty(2 * n), np.empty(n, np.int64)
        self._scratch = (
            np.zeros((_BINS, classes), np.int32),
            np.zeros(_BINS // 64, np.uint64),
            np.empty((2, classes), np.int64),
            np.empty((columns, 3)),
            np.empty(n, np.int64),
            np.zeros(_BINS, np.int64),
        )

    def vote(self, weights: Ints, seed: int, votes: Floats) -> None:
        """Learn from rows with these `weights`, and add to `votes` the class shares of those with none."""
        table, nodes, counts = self._table, self._nodes, self._counts
        rows, order = np.flatnonzero(weights), np.arange(len(table.bins))
        size = _grow(
            table.bins,
            table.nominal,
            table.y,
            table.entropy,
            weights,
            rows,
            order,
            self._prune,
            self._depth,
            self._tries,
            seed,
            nodes,
            counts,
            *self._scratch,
        )
        if self._prune:
            _prune(nodes, counts, size, self._errors)
        _vote(
            table.bins,
            table.missing,
            table.nominal,
            weights,
            nodes,
            counts,
            self._shares,
            self._waiting,
            votes,
        )


@kernel
def _grow(
    bins: Any,
    nominal: Mask,
    y: Ints,
    entropy: Floats,
    weights: Ints,
    rows: Ints,
    order: Ints,
    c45: bool,
    depth: int,
    tries: int,
    state: int,
    nodes: Ints,
    counts: Any,
    histogram: Any,
    occupied: Any,
    tally: Ints,
    splits: Floats,
    spare: Ints,
    places: Ints,
) -> int:
    """Fill `nodes` and their class `counts`, parents before children, and return how many there are."""
    classes, columns = counts.shape[1], len(bins)
    nodes[0, _START], nodes[0, _STOP], nodes[0, _DEPTH] = 0, len(rows), 0
    size, node = 1, -1
    while node + 1 < size:
        node += 1
        start, stop = np.uint64(nodes[node, _START]), np.uint64(nodes[node, _STOP])
        nodes[node, _CHILDREN] = 0
        for k in range(classes):
            counts[node, k] = 0
        for r in range(start, stop):
            counts[node, y[rows[r]]] += weights[rows[r]]
        kinds, total, before = 0, 0, 0.0
        for k in range(classes):
            if counts[node, k]:
                tally[_PRESENT, kinds] = k
                kinds += 1
                total += counts[node, k]
                before -= entropy[counts[node, k]]
        if kinds < 2 or nodes[node, _DEPTH] >= depth:
            continue
        before += entropy[total]
        least_branch = _MIN_LEAF if c45 else 1
        least_side = min(max(0.1 * total / classes, float(_MIN_LEAF)), 25.0) if c45 else 1.0

        tried, allowed, gains, gained = 0, 0, 0.0, False
        while tried < columns and (tried < tries or not gained):
            if tries < columns:
                state = advance(state)
                other = tried + below(state, columns - tried)
                order[tried], order[other] = order[other], order[tried]
            j = order[tried]
            for r in range(start, stop):
                row = np.uint64(rows[r])
                b = bins[j, row]
                histogram[b, np.uint64(y[row])] += weights[row]
                occupied[b >> 6] |= np.uint64(1 << (b & 63))
            least = least_branch if nominal[j] else least_side
            after, spread, choices, cut = _sweep(
                histogram, occupied, nominal[j], counts, node, tally, kinds, total, least, entropy
            )
            gain = -1.0
            if nominal[j]:
                gain = abs(before - after) if choices >= 2 else -1.0
            elif choices:
                gain = before - after - (math.log2(choices) if c45 else 0.0)
            splits[tried, _GAIN], splits[tried, _AT] = gain, cut
            splits[tried, _RATIO] = gain / (entropy[total] - spread) if c45 else gain
            if gain >= 0:
                allowed += 1
                gains += gain
                gained |= gain > _TINY
            tried += 1
        if not gained:
            continue

        enough = gains / allowed - 1e-3 * total if c45 else 0.0
        best, highest = 0, 0.0
        for t in range(tried):
            if (
                splits[t, _GAIN] > _TINY
                and splits[t, _GAIN] >= enough
                and splits[t, _RATIO] > highest * (1 + _TINY)
            ):
                best, highest = t, splits[t, _RATIO]
        j, cut = order[best], int(splits[best, _AT])
        nodes[node, _COLUMN], nodes[node, _CUT], nodes[node, _CHILD] = j, cut, size
        size = _divide(bins[j], nominal[j], rows, nodes, node, spare, places)
    return size


@kernel
def _sweep(
    histogram: Any,
    occupied: Any,
    is_nominal: bool,
    counts: Any,
    node: int,
    tally: Ints,
    kinds: int,
    total: int,
    least: float,
    entropy: Floats,
) -> tuple[float, float, int, int]:
    """Find the best split in a column's histogram, and empty the histogram.

    Returns the entropy that the split leaves, the sum of n·log2(n) over its branches, how many cuts or
    branches hold `least` rows, and the last bin on the left.
    """
    for c in range(kinds):
        tally[_LEFT, c] = 0
    after, spread = (0.0, 0.0) if is_nominal else (np.inf, 0.0)
    seen, choices, previous, cut = 0, 0, 0, 0
    for w in range(len(occupied)):
        word, occupied[w] = occupied[w], 0
        while word:
            at = 64 * w + lowest_bit(word)
            word &= word - np.uint64(1)
            held, inner = 0, 0.0
            for c in range(np.uint64(kinds)):
                own = np.uint64(tally[_PRESENT, c])
                count, histogram[np.uint64(at), own] = histogram[np.uint64(at), own], 0
                if is_nominal:
                    inner += entropy[count]
                else:
                    inner += (
                        entropy[np.uint64(tally[_LEFT, c])]
                        + entropy[np.uint64(counts[node, own] - tally[_LEFT, c])]
                    )
                tally[_LEFT, c] += count
                held += count
            if is_nominal:
                after += entropy[held] - inner
                spread += entropy[held]
                choices += held >= least
            elif seen >= least and total - seen >= least:
                choices += 1
                sides = entropy[np.uint64(seen)] + entropy[np.uint64(total - seen)]
                if sides - inner < after - _TINY:
                    after, spread, cut = sides - inner, sides, (previous + at) >> 1
            seen += held
            previous = at
    return after, spread, choices, cut


@kernel
def _branch(value: int, is_nominal: bool, cut: int) -> Any:
    return np.int64(value) if is_nominal else np.int64(value > cut)


@kernel
def _divide(
    bins: Any, is_nominal: bool, rows: Ints, nodes: Ints, node: int, spare: Ints, places: Ints
) -> int:
    """Sort a node's rows by branch, add a child for each branch that has rows, and return the new size."""
    start, stop, cut, size = nodes[node, _START], nodes[node, _STOP], nodes[node, _CUT], nodes[node, _CHILD]
    last = 0
    for r in range(start, stop):
        spare[r] = rows[r]
        branch = _branch(bins[rows[r]], is_nominal, cut)
        places[branch] += 1
        last = max(last, branch)
    place = start
    for branch in range(last + 1):
        held, places[branch] = places[branch], place
        if held:
            nodes[size, _START], nodes[size, _STOP] = place, place + held
            nodes[size, _DEPTH], nodes[size, _BRANCH] = nodes[node, _DEPTH] + 1, branch
            place += held
            size += 1
    for r in range(start, stop):
        branch = _branch(bins[spare[r]], is_nominal, cut)
        rows[places[branch]] = spare[r]
        places[branch] += 1
    for branch in range(last + 1):
        places[branch] = 0
    nodes[node, _CHILDREN] = size - nodes[node, _CHILD]
    return size


@kernel
def _prune(nodes: Ints, counts: Any, size: int, errors: Floats) -> None:
    """Make a leaf of each node whose subtree does not lower the upper confidence limit of its errors."""
    for node in range(size - 1, -1, -1):
        n, most = 0.0, 0.0
        for k in range(counts.shape[1]):
            n += counts[node, k]
            most = max(most, float(counts[node, k]))
        if most == n:
            as_leaf = n * (1 - _CONFIDENCE ** (1 / n))
        else:
            f = (n - most + 0.5) / n
            as_leaf = (
                n
                * (f + _Z * _Z / (2 * n) + _Z * math.sqrt((f - f * f + _Z * _Z / (4 * n)) / n))
                / (1 + _Z * _Z / n)
            )
        as_tree = 0.0
        for child in range(nodes[node, _CHILDREN]):
            as_tree += errors[nodes[node, _CHILD] + child]
        if as_leaf <= as_tree + 0.1:
            nodes[node, _CHILDREN] = 0
        errors[node] = as_tree if nodes[node, _CHILDREN] else as_leaf


@kernel
def _rows_at(counts: Any, node: int) -> int:
    total = 0
    for k in range(counts.shape[1]):
        total += counts[node, k]
    return total


@kernel
def _vote(
    bins: Any,
    missing: Mask,
    nominal: Mask,
    weights: Ints,
    nodes: Ints,
    counts: Any,
    shares: Floats,
    waiting: Ints,
    votes: Floats,
) -> None:
    """`waiting` is a stack of the nodes that a row reaches, and `shares` says how much of it does."""
    for row in range(len(weights)):
        waiting[0], shares[0], size = 0, 1.0, np.int64(weights[row] == 0)
        while size:
            size -= 1
            node, reached = waiting[size], size
            for position in range(nodes[node, _CHILDREN]):
                j, child = nodes[node, _COLUMN], nodes[node, _CHILD] + position
                if missing[j, row]:
                    shares[child] = shares[node] * _rows_at(counts, child) / _rows_at(counts, node)
                elif nodes[child, _BRANCH] == _branch(bins[j, row], nominal[j], nodes[node, _CUT]):
                    shares[child] = shares[node]
                else:
                    continue
                waiting[size] = child
                size += 1
            if size == reached:  # a leaf, or a value that no training row here had
                part = shares[node] / _rows_at(counts, node)
                for k in range(counts.shape[1]):
                    votes[row, k] += part * counts[node, k]
