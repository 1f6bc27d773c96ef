"""Shaping: tune the knobs of a distribution, then move single rows.

`Variants` are the data sets that the knobs reach. A `Mover` anneals rows on the measures of `TRACKED`, which
it updates after each move instead of working them out afresh.
"""

from wekagen.generators.shaping._incremental import TRACKED
from wekagen.generators.shaping._moves import TRIES, Mover
from wekagen.generators.shaping._polish import aim_at
from wekagen.generators.shaping._shape import shape
from wekagen.generators.shaping._variants import KNOBS, Variants, free_knobs, variants_of

__all__ = ["KNOBS", "TRACKED", "TRIES", "Mover", "Variants", "aim_at", "free_knobs", "shape", "variants_of"]
