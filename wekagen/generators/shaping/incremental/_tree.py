"""N1, from a minimum spanning tree that a moving row leaves and joins."""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.generators.shaping.incremental._near import reach_from
from wekagen.measures import kernel

_MAX_DEGREE = 64  # a row with more tree edges is the hub of a pile of duplicates, and stays where it is


class Tree(NamedTuple):
    """Edge e joins the rows ``ends[2 * e]`` and ``ends[2 * e + 1]``."""

    ends: Ints
    lengths: Floats


class Walk(NamedTuple):
    """A tree seen from a root: parents come before children in `order`, and `link` is the length upwards."""

    order: Ints
    parent: Ints
    link: Floats


def empty_tree(rows: int) -> Tree:
    return Tree(np.empty(2 * rows - 2, np.int64), np.empty(rows - 1))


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
def span(columns: Floats, reach: Floats, tree: Tree) -> None:
    """Grow Prim's tree from the first row."""
    link, to = np.empty(len(reach)), np.empty(len(reach), np.int64)  # a row inside the tree has link -1
    for i in range(len(reach)):
        link[i] = np.inf
    new = 0
    for edge in range(len(reach)):
        reach_from(columns, columns, new, reach)
        link[new], best = -1.0, -1
        for j in range(len(reach)):
            if reach[j] < link[j]:
                link[j], to[j] = reach[j], new
            if link[j] >= 0 and (best < 0 or link[j] < link[best]):
                best = j
        if best >= 0:
            tree.ends[2 * edge], tree.ends[2 * edge + 1], tree.lengths[edge] = best, to[best], link[best]
        new = best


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
def tree_without(columns: Floats, v: int, reach: Floats, tree: Tree, spare: Tree, others: Walk) -> bool:
    """Set `others` to the tree of all rows but `v`. False if `v` has too many edges to be moved."""
    n, (order, parent, link), (ends, lengths) = len(reach), others, spare
    _walk(tree, n - 1, v, others)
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
    for i in range(n):
        if i != v and piece[i] != largest:
            reach_from(columns, columns, i, reach)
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
    _walk(spare, n - 2, order[1], others)
    return True


@kernel
def tree_with(others: Walk, v: int, reach: Floats, tree: Tree) -> None:
    """Set `tree` to `others` with `v` added, at the distances `reach` (Chin and Houck 1978).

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
