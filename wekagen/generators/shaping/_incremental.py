"""F1, N1, N2 and N3, kept up to date while one row at a time moves.

`lift` takes a row out, `try_at` gives the measures with that row at a new point, and `settle` leaves it at
the point last tried. One lift serves any number of tries, each of which costs one pass over the rows.
Nothing of size rows x rows is stored.

The values equal those of `compute`, with two exceptions. Where distances tie, N1 is that of one
spanning tree and not the mean over many. And a missing cell keeps its first fill.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekagen.dataset import Dataset, Floats, Ints
from wekagen.measures import as_columns, distances_to, gower_matrix, kernel

TRACKED = ("F1", "N1", "N2", "N3")
_MAX_DEGREE = 64  # a row with more tree edges is the hub of a pile of duplicates, and stays where it is

Mask = NDArray[np.bool_]


class Tree(NamedTuple):
    """Edge e joins the rows ``ends[2 * e]`` and ``ends[2 * e + 1]``."""

    ends: Ints
    lengths: Floats


class Walk(NamedTuple):
    """A tree seen from a root: parents come before children in `order`, and `link` is the length upwards."""

    order: Ints
    parent: Ints
    link: Floats


class Near(NamedTuple):
    """Each row's nearest friend (first line) and enemy (second line); infinity and -1 if it has none.

    `ties` counts the rows at that distance.
    """

    distance: Floats
    row: Ints
    ties: Ints


class Moments(NamedTuple):
    """Sums for F1. A number has one slot, and a nominal attribute one for each code, from `first` on."""

    first: Ints
    nominal: Mask
    counts: Ints
    sums: Floats
    squares: Floats


class State(NamedTuple):
    """The data as `as_columns` lays it out, with its tree and neighbours; the rest is room to work in.

    `others` and `near_others` describe the data without the lifted row. `point`, `reach` (the distances
    from it), `trial` and `values` (in the order of `TRACKED`) belong to the last try.
    """

    columns: Floats
    y: Ints
    moments: Moments
    tree: Tree
    near: Near
    others: Walk
    near_others: Near
    point: Floats
    reach: Floats
    trial: Tree
    values: Floats


def track(data: Dataset) -> State:
    """The state of a usable data set."""
    points, n = gower_matrix(data), len(data)
    y = np.unique(data.y, return_inverse=True)[1].astype(np.int64)
    columns = as_columns(points)
    state = State(
        columns,
        y,
        _moments(points, data.nominal, y),
        Tree(np.empty(2 * n - 2, np.int64), np.empty(n - 1)),
        Near(np.empty((2, n)), np.empty((2, n), np.int64), np.empty((2, n), np.int64)),
        Walk(np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n)),
        Near(np.empty((2, n)), np.empty((2, n), np.int64), np.empty((2, n), np.int64)),
        np.zeros((len(columns), 1)),
        np.empty(n),
        Tree(np.empty(2 * n - 2, np.int64), np.empty(n - 1)),
        np.empty(len(TRACKED)),
    )
    respan(state)
    return state


def _moments(points: Floats, nominal: Mask, y: Ints) -> Moments:
    widths = np.where(nominal, points.max(axis=0) + 1, 1).astype(np.int64)
    first = np.cumsum(widths) - widths
    slots = first + np.where(nominal, points, 0).astype(np.int64)
    amounts = np.where(nominal, 1.0, points)
    counts, size = np.bincount(y), widths.sum()
    sums = np.bincount((y[:, None] * size + slots).ravel(), amounts.ravel(), len(counts) * size)
    squares = np.bincount(slots.ravel(), amounts.ravel() ** 2, size)
    return Moments(first, nominal, counts, sums.reshape(-1, size).astype(float), squares.astype(float))


@kernel
def _reach(columns: Floats, source: Floats, i: int, out: Floats) -> None:
    distances_to(columns, source, np.int64(i), np.int64(0), len(out), np.bool_(False), out)


@kernel
def _find_near(y: Ints, i: int, absent: int, reach: Floats, near: Near) -> None:
    """Row `i`'s neighbours from its distances, not counting the row `absent`."""
    distance, row, ties = near
    for side in range(2):
        distance[side, i], row[side, i] = np.inf, -1
    for j in range(len(y)):
        side = int(y[j] != y[i])
        if reach[j] < distance[side, i] and j != i and j != absent:
            distance[side, i], row[side, i], ties[side, i] = reach[j], j, 0
        ties[side, i] += reach[j] == distance[side, i] and j != i and j != absent


@kernel
def border_share(y: Ints, tree: Tree) -> float:
    """N1 of a tree."""
    border, total = np.empty(len(y), np.int64), 0
    for i in range(len(y)):
        border[i] = 0
    for end in range(len(tree.ends)):
        border[tree.ends[end]] |= y[tree.ends[end]] != y[tree.ends[end ^ 1]]
    for i in range(len(y)):
        total += int(border[i])
    return total / len(y)


@kernel
def respan(state: State) -> float:
    """Grow Prim's tree from the first row, and find all neighbours. Returns N1."""
    columns, y, tree, near, reach = state.columns, state.y, state.tree, state.near, state.reach
    link, to = np.empty(len(y)), np.empty(len(y), np.int64)  # a row inside the tree has link -1
    for i in range(len(y)):
        link[i] = np.inf
    new = 0
    for edge in range(len(y)):
        _reach(columns, columns, new, reach)
        _find_near(y, new, new, reach, near)
        link[new], best = -1.0, -1
        for j in range(len(y)):
            if reach[j] < link[j]:
                link[j], to[j] = reach[j], new
            if link[j] >= 0 and (best < 0 or link[j] < link[best]):
                best = j
        if best >= 0:
            tree.ends[2 * edge], tree.ends[2 * edge + 1], tree.lengths[edge] = best, to[best], link[best]
        new = best
    return border_share(y, tree)


@kernel
def _walk(tree: Tree, edges: int, root: int, walk: Walk) -> None:
    """Breadth first over the first `edges` edges."""
    ends, (order, parent, link) = tree.ends, walk
    head, following = np.empty(len(order), np.int64), np.empty(len(ends), np.int64)
    for i in range(len(order)):
        head[i] = -1
    for end in range(2 * edges):
        following[end], head[ends[end]] = head[ends[end]], end
    order[0], parent[root], found = root, -1, 1
    for position in range(edges + 1):
        i = order[position]
        end = head[i]
        while end >= 0:
            j = ends[end ^ 1]
            if j != parent[i]:
                order[found], parent[j], link[j] = j, i, tree.lengths[end >> 1]
                found += 1
            end = following[end]


@kernel
def lift(state: State, v: int) -> bool:
    """Work out the tree and the neighbours of all rows but `v`. False if `v` cannot be moved."""
    columns, y, reach, (order, parent, link) = state.columns, state.y, state.reach, state.others
    n, (ends, lengths) = len(y), state.trial
    _walk(state.tree, n - 1, v, state.others)
    piece, sizes = np.empty(n, np.int64), np.empty(n, np.int64)
    pieces = edges = largest = 0
    for position in range(1, n):
        i = order[position]
        if parent[i] == v:
            piece[i], sizes[pieces] = pieces, 0
            pieces += 1
        else:
            piece[i] = piece[parent[i]]
            ends[2 * edges], ends[2 * edges + 1], lengths[edges] = i, parent[i], link[i]
            edges += 1
        sizes[piece[i]] += 1
        if sizes[piece[i]] > sizes[largest]:
            largest = piece[i]
    if pieces > _MAX_DEGREE:
        return False

    # The shortest edge between any two pieces has an end outside the largest, whose rows need no pass.
    shortest, pair = np.empty(pieces * pieces), np.empty(pieces * pieces, np.int64)
    for cell in range(len(shortest)):
        shortest[cell] = np.inf
    from_v = np.empty(n)
    _reach(columns, columns, v, from_v)
    for i in range(n):
        for side in range(2):
            state.near_others.ties[side, i] = state.near.ties[side, i]
            state.near_others.distance[side, i] = state.near.distance[side, i]
            state.near_others.row[side, i] = state.near.row[side, i]
        side = int(y[i] != y[v])
        state.near_others.ties[side, i] -= from_v[i] == state.near.distance[side, i]
        orphan = state.near.row[0, i] == v or state.near.row[1, i] == v
        if i != v and (orphan or piece[i] != largest):
            _reach(columns, columns, i, reach)
            if orphan:
                _find_near(y, i, v, reach, state.near_others)
            for j in range(n):
                if j != v and reach[j] < shortest[piece[i] * pieces + piece[j]]:
                    cell = piece[i] * pieces + piece[j]
                    shortest[cell], pair[cell] = reach[j], i * n + j
    sizes[largest] = 0  # from here on, 0 marks the pieces that are joined
    for edge in range(edges, n - 2):
        lengths[edge], joined = np.inf, 0
        for cell in range(len(shortest)):
            a, b = cell // pieces, cell % pieces
            if (sizes[a] == 0) != (sizes[b] == 0) and shortest[cell] < lengths[edge]:
                ends[2 * edge], ends[2 * edge + 1] = pair[cell] // n, pair[cell] % n
                lengths[edge], joined = shortest[cell], a if sizes[a] else b
        sizes[joined] = 0
    _walk(state.trial, n - 2, order[1], state.others)
    return True


@kernel
def _insert(others: Walk, v: int, reach: Floats, tree: Tree) -> None:
    """The tree with `v` added (Chin and Houck 1978).

    Each subtree hands up the longest edge on its path to `v`: row i's edge to `v` as i, and its edge to
    its parent as -1 - i. Of the three edges that meet at a step, the shortest is in the tree for good.
    """
    order, parent, link = others
    n = len(reach)
    pending, length = np.empty(n, np.int64), np.empty(n)
    for i in range(n):
        pending[i], length[i] = i, reach[i]
    for position in range(n - 2, -1, -1):
        i = order[position]
        kept, kept_length = pending[i], length[i]
        if position:
            longer, longer_length = -1 - i, link[i]
            if longer_length < kept_length:
                kept, kept_length, longer, longer_length = longer, longer_length, kept, kept_length
            if longer_length < length[parent[i]]:
                pending[parent[i]], length[parent[i]] = longer, longer_length
        tree.ends[2 * position] = kept if kept >= 0 else -1 - kept
        tree.ends[2 * position + 1] = v if kept >= 0 else parent[-1 - kept]
        tree.lengths[position] = kept_length


@kernel
def _count(moments: Moments, label: int, source: Floats, i: int, sign: float) -> None:
    """Add a point to its class's sums, or take it away."""
    for j in range(len(moments.first)):
        slot, amount = moments.first[j], source[j, i]
        if moments.nominal[j]:
            slot, amount = slot + np.int64(amount), 1.0
        moments.sums[label, slot] += sign * amount
        moments.squares[slot] += sign * amount * amount


@kernel
def _f1(moments: Moments, rows: int) -> float:
    best = 1.0
    for slot in range(len(moments.squares)):
        total, within = 0.0, moments.squares[slot]
        for k in range(len(moments.counts)):
            total += moments.sums[k, slot]
            within -= moments.sums[k, slot] * moments.sums[k, slot] / moments.counts[k]
        spread = moments.squares[slot] - total * total / rows
        if spread > 1e-9 and within / spread < best:
            best = within / spread
    return best


@kernel
def _near_with(state: State, v: int, near: Near) -> None:
    """Set `near` to the neighbours with `v` at the point last tried."""
    y, reach, (distance, row, ties) = state.y, state.reach, state.near_others
    for i in range(len(y)):
        for side in range(2):
            near.distance[side, i], near.row[side, i] = distance[side, i], row[side, i]
            near.ties[side, i] = ties[side, i]
        side = int(y[i] != y[v])
        near.ties[side, i] = (
            1 if reach[i] < distance[side, i] else ties[side, i] + (reach[i] == distance[side, i])
        )
        if reach[i] < distance[side, i] or (reach[i] == distance[side, i] and v < row[side, i]):
            near.distance[side, i], near.row[side, i] = reach[i], v
    _find_near(y, v, v, reach, near)


@kernel
def try_at(state: State, v: int) -> float:
    """Set `values` for the lifted row at `point`. Returns the distance from there to the nearest row."""
    n = len(state.y)
    _reach(state.columns, state.point, np.int64(0), state.reach)
    _insert(state.others, v, state.reach, state.trial)
    near = Near(np.empty((2, n)), np.empty((2, n), np.int64), np.empty((2, n), np.int64))
    _near_with(state, v, near)
    friends = enemies = 0.0
    misjudged = 0.0
    for i in range(n):
        friend, enemy = near.distance[0, i], near.distance[1, i]
        friends += friend if friend < np.inf else 0.0
        enemies += enemy
        misjudged += (
            near.ties[1, i] / (near.ties[0, i] + near.ties[1, i]) if enemy == friend else enemy < friend
        )
    _exchange(state, v, 1.0)
    state.values[0] = _f1(state.moments, n)
    _exchange(state, v, -1.0)
    state.values[1], state.values[3] = border_share(state.y, state.trial), misjudged / n
    state.values[2] = friends / (friends + enemies)
    return near.distance[0, v] if near.distance[0, v] < near.distance[1, v] else near.distance[1, v]


@kernel
def _exchange(state: State, v: int, sign: float) -> None:
    """In the sums, put `point` in place of row `v`; a sign of -1 undoes that."""
    _count(state.moments, state.y[v], state.columns, v, -sign)
    _count(state.moments, state.y[v], state.point, np.int64(0), sign)


@kernel
def settle(state: State, v: int) -> None:
    """Leave the lifted row at the point last tried. It stays lifted, so it may be tried elsewhere."""
    _exchange(state, v, 1.0)
    _near_with(state, v, state.near)
    for j in range(len(state.columns)):
        state.columns[j, v] = state.point[j, 0]
    for end in range(len(state.tree.ends)):
        state.tree.ends[end], state.tree.lengths[end >> 1] = (
            state.trial.ends[end],
            state.trial.lengths[end >> 1],
        )
