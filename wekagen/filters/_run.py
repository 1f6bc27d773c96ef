"""Running a filter on a `Dataset`."""

import logging
import math
from contextlib import suppress
from dataclasses import replace
from numbers import Real

import numpy as np

from wekagen import bridge
from wekagen.dataset import Dataset
from wekagen.errors import InputError, unknown
from wekagen.filters._result import FilterResult

NAMES = ("PositiveRegion", "CleanBoundaryMinority", "RelabelBoundaryMinority")
SIMILARITIES = ("dice", "cosine", "jaccard")
AUTO = "auto"

log = logging.getLogger("wekagen")


def check_options(name: str, similarity: str, threshold: float | str) -> tuple[str, str, str]:
    """Refuse what no filter takes, before any data is read. Returns the three as Weka spells them."""
    names = {known.lower(): known for known in NAMES}
    short = str(name).removeprefix(f"{bridge.FILTERS_PACKAGE}.").lower()
    if short not in names:
        raise unknown("rough-set filter", name, NAMES)
    if str(similarity).lower() not in SIMILARITIES:
        raise unknown("similarity", similarity, SIMILARITIES)
    return names[short], similarity.lower(), _spell_threshold(threshold)


def _spell_threshold(threshold: float | str) -> str:
    if str(threshold).lower() == AUTO:
        return AUTO
    with suppress(TypeError, ValueError):
        if 0 <= float(threshold) <= 1:
            return repr(float(threshold))
    raise InputError(f"threshold must be 'auto' or a number from 0 to 1, not {threshold!r}.")


def run_filter(
    name: str,
    data: Dataset,
    *,
    similarity: str = "dice",
    threshold: float | str = AUTO,
    minority: object = None,
    source: str | None = None,
) -> FilterResult:
    """Run one of `NAMES`; `wekagen.apply_filter` explains the options. `source` names the data in the log.

    The decision sees only `Dataset.usable`. Whatever that sets aside stays in the output.
    """
    name, similarity, threshold = check_options(name, similarity, threshold)
    usable = data.usable(source=source)
    if usable is not data:
        log.warning("That concerns only how rows are compared: the output keeps all of it.")
    named = _find_label(minority, data.classes)
    found = bridge.find_boundary(
        name, _number_labels(usable), similarity=similarity, threshold=threshold, minority=named
    )
    caught = np.flatnonzero(data.y >= 0)[found.caught]
    removed, relabelled = (caught[:0], caught) if found.relabels else (caught, caught[:0])
    used = None if math.isnan(found.threshold) else found.threshold
    result = FilterResult(name, similarity, used, data.classes[found.minority], removed, relabelled, data)
    _explain(result, found.obstacle, automatic=threshold == AUTO)
    return result


def _find_label(label: object, classes: tuple[str, ...]) -> str:
    """The position of the user's minority among `classes`, as text, or "auto"."""
    if label is None:
        return AUTO
    spellings = [str(label)]
    if isinstance(label, bytes):
        spellings.append(label.decode())
    if isinstance(label, Real):
        spellings += [repr(float(label)), repr(float(label)).removesuffix(".0")]
    for spelling in spellings:
        if spelling in classes:
            return str(classes.index(spelling))
    if label == AUTO:
        return AUTO
    raise unknown("minority label", label, classes)


def _number_labels(data: Dataset) -> Dataset:
    """`data` with its classes called by their positions, so that none can be mistaken for "auto"."""
    attributes = list(data.attributes)
    numbers = tuple(map(str, range(len(data.classes))))
    attributes[data.class_index] = replace(data.class_attribute, labels=numbers)
    return replace(data, attributes=tuple(attributes))


def _explain(result: FilterResult, obstacle: str, *, automatic: bool) -> None:
    if obstacle:
        log.warning("%s changed nothing: %s.", result.filter, obstacle)
    elif not len(result.removed) + len(result.relabelled):
        why = "no row reaches the threshold"
        if automatic:
            why = "no row is alike to another class, or catching any would cost a class too much"
        log.info("%s changed nothing: %s.", result.filter, why)
    for label, count in result.counts.items():
        if count["before"] and not count["after"]:
            log.warning(
                "%s emptied the class %r. Raise the threshold or leave it at auto.", result.filter, label
            )
