"""Shaping: tune the distribution first, then polish single rows."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from wekagen.dataset import Dataset, Floats
from wekagen.errors import check_count, check_number
from wekagen.generators.families import Recipe
from wekagen.generators.search import (
    Generated,
    Judge,
    Target,
    TargetLike,
    assess,
    check_searchable,
    made_from,
)
from wekagen.generators.shaping._polish import Polisher
from wekagen.generators.shaping._tune import Tuner
from wekagen.generators.shaping._variants import variants_of
from wekagen.generators.shaping.incremental import ESTIMATED, trackable

QUICK_EVALUATIONS = 30
_EDIT_SHARE = 0.2
_MOVES_PER_EVALUATION = 20  # so that a larger budget also buys more polishing
_TUNING_SHARE = 0.65  # of the evaluations, if polishing follows

# One moved row can change most tracked measures by several rows' worth, so tuning may leave them further off.
_WEIGHT_IF_TRACKED = 0.55
_WEIGHT_IF_STUBBORN = {"L2": 0.8, "N4": 0.9, "ClsCoef": 1.0}


class _Effort(NamedTuple):
    """The default budget, tuning's weights and the miss that is enough for it, and polishing's tries."""

    evaluations: int
    weights: Floats
    enough: float
    moves: int


def _effort(target: Target, tracked: list[str], rows: int) -> _Effort:
    estimates = not set(ESTIMATED).isdisjoint(tracked)
    weights = target.weights.copy()
    if estimates:
        for m, name in enumerate(target.goals):
            if name in tracked:
                weights[m] *= _WEIGHT_IF_STUBBORN.get(name, _WEIGHT_IF_TRACKED)
    if len(tracked) < len(target.goals):
        evaluations, enough = 1500, 0.004
    else:
        evaluations, enough = 400 if estimates else 200, 0.012
    moves = max(20_000 if estimates else 30_000, 8 * rows)
    return _Effort(round(evaluations * np.clip(700 / rows, 0.25, 1)), weights, enough, moves)


def shape(
    source: Recipe | Dataset,
    target: TargetLike | Target,
    *,
    seed: int | None = None,
    quick: bool = False,
    evaluations: int | None = None,
    edit_share: float | None = None,
    tune: Iterable[str] | None = None,
    tolerance: float | None = None,
    anti_learning: bool = False,
    progress: bool = False,
    origin: Mapping[str, Any] | None = None,
) -> Generated:
    """Bring a recipe or a usable data set to a target.

    Rows, attributes, types, labels and missing cells stay as they are.

    Parameters
    ----------
    source : Recipe or Dataset
    target : mapping or str
        A number, "min" or "max" for each measure.
    seed : int, optional
        By default the recipe's, or 1. For a recipe it replaces the recipe's.
    quick : bool
        Only tune the distribution, for 30 evaluations. From a recipe, the result is then the plain
        data set of another recipe, and its command says which.
    evaluations : int, optional
        The most data sets to measure in full. By default 200 if polishing follows every measure, 400 if it
        estimates some, and otherwise 1,500; fewer above 700 rows.
    edit_share : float, optional
        The largest share of rows that polishing may move; 0.2 by default.
    tune : names, optional
        The knobs that may turn. By default all of `KNOBS` that the source has.
    tolerance : float, optional
        The largest miss that is a hit; 0.01 by default.
    anti_learning : bool
        Allow data on which nearest neighbours do worse than chance.
    progress : bool
    origin : mapping, optional
        The options of ``wekagen generate`` that gave `source`, for the recorded command.
    """
    target = Target.of(target, tolerance)
    seed = (source.seed if isinstance(source, Recipe) else 1) if seed is None else seed
    check_count("seed", seed, 0)
    if quick:
        evaluations, edit_share = evaluations or QUICK_EVALUATIONS, 0.0
    edit_share = _EDIT_SHARE if edit_share is None else edit_share
    check_number("edit_share", edit_share, 0, 1)
    variants = variants_of(source, seed, tune)
    start = variants.draw(variants.origin)
    check_searchable(target, start)
    tracked = trackable(start, target.goals) if edit_share else []
    effort = _effort(target, tracked, len(start))
    evaluations = effort.evaluations if evaluations is None else evaluations

    rng = np.random.default_rng([seed, 2])
    enough, until = (effort.enough, _TUNING_SHARE) if edit_share else (target.tolerance / 2, 1.0)
    with Judge(target, evaluations, anti_learning=anti_learning, progress=progress) as judge:
        tuned = Tuner(variants, judge, effort.weights, enough, until).run(rng)
        data, edited, spacing = tuned.data, 0, None
        if edit_share:
            spacing = variants.spacing(tuned.position)
            polisher = Polisher(data, tuned.values, judge, spacing.gap, edit_share)
            polisher.run(rng, max(effort.moves, _MOVES_PER_EVALUATION * evaluations))
            data, edited = polisher.data, polisher.edited

    notes = {"method": "shape", "knobs": variants.knobs(tuned.position), "edited_rows": edited}
    if edit_share or not isinstance(source, Recipe):
        options = {"target": target.goals, "tune": list(variants.dials), "edit_share": edit_share}
        notes |= made_from(source, origin, {**options, **judge.options, "seed": seed})
    return assess(data, target, notes, seed=seed, spacing=spacing)
