"""Evolution (Zabashta and Filchenkov 2017): breed whole data sets of two classes."""

from wekagen.generators.evolution._evolve import as_blocks, evolve, from_blocks
from wekagen.generators.evolution._genetic import genetic_search, scored
from wekagen.generators.evolution._operators import naive

__all__ = ["as_blocks", "evolve", "from_blocks", "genetic_search", "naive", "scored"]
