"""Running a filter on a `Dataset`."""

import logging

import numpy as np

from wekagen import bridge
from wekagen.dataset import Dataset, check_size
from wekagen.filters._result import FilterResult
from wekagen.filters._settings import Settings

log = logging.getLogger("wekagen")


def run_filter(settings: Settings, data: Dataset) -> FilterResult:
    """The decision sees only `Dataset.usable`. Whatever that sets aside stays in the output."""
    check_size(len(data), len(data.attributes))  # sparse rows are compared in full
    usable = data.usable()
    if usable is not data:
        log.warning("That concerns only how rows are compared: the output keeps all of it.")
    found = bridge.find_boundary(
        settings.name,
        usable,
        similarity=settings.similarity,
        scaling=settings.scaling,
        threshold=settings.threshold,
        share=settings.share,
        minority=settings.find_minority(data.classes),
    )
    _explain(settings, found)
    labelled = np.flatnonzero(data.y >= 0)
    return FilterResult(
        filter=settings.name,
        similarity=settings.similarity,
        scaling=settings.scaling,
        threshold=found.threshold,
        share=settings.share,
        minority=data.classes[found.minority],
        caught=labelled[found.caught],
        scores=found.scores,
        caught_by=labelled[found.caught_by],
        relabels=found.relabels,
        source=data,
    )


def _explain(settings: Settings, found: bridge.Boundary) -> None:
    if found.warning:
        log.warning("%s", found.warning)
    elif found.obstacle:
        log.warning("%s changed nothing: %s.", settings.name, found.obstacle)
    elif not len(found.caught):
        if settings.threshold is not None:
            why = "no row reaches the threshold"
        elif settings.share is not None:
            why = "the share is less than one row, or than the rows that tie for the highest score"
        else:
            why = "no row is alike to another class, or catching any would cost a class too much"
        log.info("%s changed nothing: %s.", settings.name, why)
