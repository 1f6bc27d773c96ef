"""Short runs: a few folds on a sample, by which each learner speaks for itself about a data set.

`recommend` makes them on the user's file. A `competence` study makes the same ones on data sets whose full
scores it knows, to learn how far they can be trusted.
"""

from collections.abc import Sequence
from dataclasses import replace

from wekagen.study._inputs import Input, cut_inputs
from wekagen.study._records import Protocol
from wekagen.study.storage import Shelf

SHORT_FOLDS = 3
SHORT_ROWS = 1_000
SHORT_SETS = 60  # of a map
MIN_DATASETS = 10  # fewer cannot calibrate a 90% interval


def short_protocol(seed: int, timeout: float | None) -> Protocol:
    return Protocol(SHORT_FOLDS, seed, timeout=timeout)


def short_inputs(inputs: Sequence[Input], seed: int, shelf: Shelf) -> list[Input]:
    """The samples. Each is scored for the same class as its whole, whichever is smallest in it."""
    samples = []
    for whole, sample in zip(inputs, cut_inputs(inputs, SHORT_ROWS, seed, shelf), strict=True):
        samples.append(replace(sample, entry=replace(sample.entry, minority=whole.entry.minority)))
    return samples
