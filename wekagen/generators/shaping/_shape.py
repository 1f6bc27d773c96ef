"""Shaping: tune the distribution first, then polish single rows."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wekagen.dataset import Dataset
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
from wekagen.generators.shaping._incremental import TRACKED
from wekagen.generators.shaping._polish import Polisher
from wekagen.generators.shaping._tune import Tuner
from wekagen.generators.shaping._variants import variants_of

QUICK_EVALUATIONS = 30
_EDIT_SHARE = 0.2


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
        The most data sets to measure in full. By default 200 for F1, N1, N2 and N3, which are also
        followed incrementally, and otherwise 1,500; fewer above 700 rows.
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
    incremental = target.goals.keys() <= set(TRACKED)
    if evaluations is None:
        evaluations = round((200 if incremental else 1500) * np.clip(700 / len(start), 0.25, 1))

    rng = np.random.default_rng([seed, 2])
    enough = target.tolerance / 2 if not edit_share else 0.012 if incremental else 0.004
    with Judge(target, evaluations, anti_learning=anti_learning, progress=progress) as judge:
        tuned = Tuner(variants, judge, enough, until=0.65 if edit_share else 1.0).run(rng)
        data, edited, spacing = tuned.data, 0, None
        if edit_share:
            spacing = variants.spacing(tuned.position)
            polisher = Polisher(data, tuned.values, judge, spacing.gap, edit_share)
            polisher.run(rng, moves=max(30_000, 8 * len(data)))
            data, edited = polisher.data, polisher.edited

    notes = {"method": "shape", "knobs": variants.knobs(tuned.position), "edited_rows": edited}
    if edit_share or not isinstance(source, Recipe):
        options = {"target": target.goals, "tune": list(variants.dials), "edit_share": edit_share}
        notes |= made_from(source, origin, {**options, **judge.options, "seed": seed})
    return assess(data, target, notes, seed=seed, spacing=spacing)
