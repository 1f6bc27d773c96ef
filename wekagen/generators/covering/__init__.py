"""Covering: a data set for each cell of a `Grid` that shaping or selection can reach."""

from wekagen.generators.covering._cover import Budget, Coverage, cover_by_emogen, cover_by_map
from wekagen.generators.covering._grid import AxesLike, Cell, Grid

__all__ = ["AxesLike", "Budget", "Cell", "Coverage", "Grid", "cover_by_emogen", "cover_by_map"]
