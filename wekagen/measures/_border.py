"""Each row's chance of lying on the class border, if the rows come in a random order.

A row is on the border if an edge of Prim's tree joins it to another class. Where distances tie, that tree
depends on the order of the rows. The copies of a point, a *pile*, hang on whichever of them comes first, its
*hub*, which also takes all the pile's other edges. So the chance that a given row is the hub is known
exactly, and only the tree between the piles needs sampling, on the edges that lie in any shortest tree.
"""

from typing import NamedTuple

import numpy as np

from wekagen.dataset import Floats, Ints
from wekagen.measures._canonical import shuffles
from wekagen.measures._distance import FAR, INDEX, as_columns, distances_to
from wekagen.measures._kernel import kernel
from wekagen.measures._spanning import SpanningTree

_SAMPLED_ROWS = 2**14  # in all the orders together
_FEWEST_ORDERS, _MOST_ORDERS = 16, 128
_MOST_EDGES = 2**21
_BLOCK_CELLS = 2**20


class _Edges(NamedTuple):
    """Edge e joins the piles ``ends[2 * e]`` and ``ends[2 * e + 1]``. Its length is read as a key."""

    ends: Ints
    lengths: Ints


def border_chances(points: Floats, y: Ints, tree: SpanningTree) -> Floats:
    """The chance for each row, given one shortest `tree` of `points`."""
    is_hub = tree.length[tree.order] > 0
    is_hub[0] = True
    if is_hub.all() and not tree.tied.any():
        return tree.on_border(y).astype(np.float64)
    hubs = tree.order[is_hub]
    pile = np.empty_like(y)
    pile[tree.order] = is_hub.cumsum() - 1  # Prim's method takes the rows of a pile one after another
    sizes, classes = np.bincount(pile), y.max() + 1
    groups, group_sizes = np.unique(pile * classes + y, return_counts=True)

    def rows_in(piles: Ints, labels: Ints) -> Ints:
        wanted = piles * classes + labels
        at = np.searchsorted(groups, wanted).clip(max=len(groups) - 1)
        return np.where(groups[at] == wanted, group_sizes[at], 0)

    edges = _shortest_edges(points, tree, hubs, pile)
    opposite = edges.ends.reshape(-1, 2)[:, ::-1].ravel()
    friendly = rows_in(opposite, y[hubs][edges.ends]) / sizes[opposite]
    among_friends = _mean_products(edges, friendly, pile, len(hubs))
    friends, size = rows_in(pile, y), sizes[pile]
    # In a mixed pile, a row is off the border only if another row of its class is the hub.
    return np.where(friends < size, 1 - (friends - 1) / size, (1 - among_friends[pile]) / size)


def _shortest_edges(points: Floats, tree: SpanningTree, hubs: Ints, pile: Ints) -> _Edges:
    """The edges between piles that lie in any shortest tree; those of `tree` alone if there are too many."""
    links, parents = tree.length[hubs], pile[tree.parent[hubs]]
    piles, tied = np.arange(1, len(hubs)), tree.tied[hubs[1:]]
    columns, step = as_columns(points[hubs]), max(1, _BLOCK_CELLS // len(hubs))

    def to_parents(some: Ints) -> _Edges:
        return _Edges(np.column_stack([some, parents[some]]).ravel(), links[some].view(np.int64))

    parts, total, doubtful = [to_parents(piles[~tied])], 0, piles[tied]
    for start in range(0, len(doubtful), step):
        some = doubtful[start : start + step]
        ends, lengths = np.empty(2 * some.sum(), np.int64), np.empty(some.sum())
        found = _list_edges(columns, links, some, np.empty(len(hubs)), ends, lengths)
        parts.append(_Edges(ends[: 2 * found].copy(), lengths[:found].view(np.int64).copy()))
        total += found
        if total > _MOST_EDGES:
            return to_parents(piles)
    return _Edges(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def _list_edges(columns: Floats, links: Floats, piles: Ints, out: Floats, ends: Ints, lengths: Floats) -> int:
    """List the edges from `piles` to earlier ones that are no longer than the longest link between them."""
    found = 0
    for later in piles:
        distances_to(columns, columns, later, np.int64(0), later, np.bool_(False), out)
        longest = links[later]
        for earlier in range(later - 1, -1, -1):
            if out[earlier] <= longest:
                ends[2 * found], ends[2 * found + 1], lengths[found] = later, earlier, out[earlier]
                found += 1
            longest = max(longest, links[earlier])
    return found


def _mean_products(edges: _Edges, factors: Floats, pile: Ints, piles: int) -> Floats:
    """For each pile, the product of the `factors` at its ends of a tree's edges, averaged over orders."""
    count = min(max(_SAMPLED_ROWS // len(pile), _FEWEST_ORDERS), _MOST_ORDERS)
    if len(edges.lengths) == piles - 1:
        count = 1
    products = np.ones((count, piles))
    starts = np.append(0, np.bincount(edges.ends, minlength=piles).cumsum())
    by_pile = edges.ends.argsort()
    others, lengths = edges.ends[by_pile ^ 1], edges.lengths[by_pile >> 1]
    here, there = factors[by_pile], factors[by_pile ^ 1]
    scratch = *np.empty((4, piles), np.int64), np.empty(len(edges.lengths) + 2, np.int64)
    for arrivals, product in zip(pile[shuffles(len(pile), count)], products, strict=True):
        _multiply_along_tree(starts, others, lengths, here, there, arrivals, product, *scratch)
    return products.mean(axis=0)


@kernel
def _multiply_along_tree(
    starts: Ints,
    others: Ints,
    lengths: Ints,
    here: Floats,
    there: Floats,
    arrivals: Ints,
    product: Floats,
    rank: Ints,
    link: Ints,
    parent: Ints,
    through: Ints,
    heap: Ints,
) -> None:
    """Prim's method, where `arrivals` holds the pile of each row in turn. A pile in the tree has link -1.

    Pile p has the edges from ``starts[p]`` on, to `others`, with a factor for the end `here` and one `there`.
    """
    for position in range(len(arrivals) - 1, -1, -1):
        rank[arrivals[position]], link[arrivals[position]] = position, FAR
    heap[0], size = 0, 1
    while size:
        new = arrivals[heap[0] & INDEX]
        size = _pop(heap, size)
        if link[new] < 0:
            continue
        if rank[new]:
            product[new] *= there[through[new]]
            product[parent[new]] *= here[through[new]]
        link[new] = -1
        for edge in range(starts[new], starts[new + 1]):
            other, length = others[edge], lengths[edge]
            if length < link[other]:
                link[other], parent[other], through[other] = length, new, edge
                size = _push(heap, size, length | rank[other])


@kernel
def _push(heap: Ints, size: int, key: int) -> int:
    at = size
    while at and heap[(at - 1) >> 1] > key:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = key
    return size + 1


@kernel
def _pop(heap: Ints, size: int) -> int:
    size -= 1
    key, at, child = heap[size], 0, 1
    while child < size:
        child += heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = key
    return size
