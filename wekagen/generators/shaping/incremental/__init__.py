"""Measures that are kept up to date while one row at a time moves.

`lift` takes a row out, `try_at` gives the measures of `TRACKED` with that row at a new point, and `settle`
leaves it at the point last tried. One lift serves any number of tries, each of which costs a few passes over
the rows.

F1, F3, F4, N1, N2 and N3 equal those of `compute`, but for ties and missing cells: N1 is that of one spanning
tree and not the mean over many, and a missing cell keeps its first fill. L2 keeps its planes where they were,
and `estimate` judges those of `ESTIMATED` on a `Snapshot`. `calibrate` corrects for all of that.
"""

from wekagen.generators.shaping.incremental._estimates import Snapshot, estimate, freeze
from wekagen.generators.shaping.incremental._slots import Mask
from wekagen.generators.shaping.incremental._state import (
    ESTIMATED,
    N3,
    N4,
    TRACKED,
    Tracker,
    calibrate,
    lift,
    settle,
    track,
    trackable,
    try_at,
)

__all__ = [
    "ESTIMATED",
    "N3",
    "N4",
    "TRACKED",
    "Mask",
    "Snapshot",
    "Tracker",
    "calibrate",
    "estimate",
    "freeze",
    "lift",
    "settle",
    "track",
    "trackable",
    "try_at",
]
