"""Shaping: tune the knobs of a distribution, then move single rows.

`Variants` are the data sets that the knobs reach. A `Mover` anneals rows on the measures of `TRACKED`, which
`incremental` updates after each move instead of working them out afresh.
"""

from wekagen.generators.shaping._moves import TRIES, Mover
from wekagen.generators.shaping._shape import shape
from wekagen.generators.shaping._variants import KNOBS, Variants, free_knobs, variants_of
from wekagen.generators.shaping.incremental import ESTIMATED, TRACKED

__all__ = [
    "ESTIMATED",
    "KNOBS",
    "TRACKED",
    "TRIES",
    "Mover",
    "Variants",
    "free_knobs",
    "shape",
    "variants_of",
]
