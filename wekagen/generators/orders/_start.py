"""Where an order starts: a family's recipe, or real data that is cut and altered to its options."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.generators.families import FAMILIES, FOR_REAL_DATA, Recipe, derive, make
from wekagen.generators.orders._options import refuse
from wekagen.io import Reading, each_dataset, several


@dataclass(frozen=True)
class Originals:
    """The usable data sets that ``--from`` names, if any, and the options that name them in a command."""

    datasets: list[Dataset]
    options: dict[str, Any]

    @classmethod
    def load(cls, given: Any, reading: Reading) -> Self:
        """In a command, data that is no file goes by the name SOURCE.arff."""
        if given is None:
            return cls([], {})
        datasets = [data for _, data in each_dataset(given, reading)]
        if not datasets:
            raise InputError("source is empty. Give a data set, or leave it out.")
        paths = []
        for one in several(given):
            paths.append(os.fspath(one) if isinstance(one, str | os.PathLike) else "SOURCE.arff")
        options = {
            "source": paths,
            "class_name": reading.class_name,
            "encoding": None if reading.encoding == "utf-8" else reading.encoding,
            "columns": reading.columns or None,
        }
        return cls(datasets, options)

    @property
    def first(self) -> Dataset | None:
        return self.datasets[0] if self.datasets else None


def start_from(original: Dataset | None, options: Mapping[str, Any], seed: int) -> Recipe | Dataset:
    """The recipe of `options`, or else `original` altered to meet them."""
    if original is None:
        family = FAMILIES.get(options.get("family", Recipe.family))
        defaults = {"attributes": family.attributes} if family else {}  # the recipe refuses an unknown one
        return Recipe(**{**defaults, **options, "seed": seed})
    synthetic = {name: value for name, value in options.items() if name not in FOR_REAL_DATA}
    refuse(synthetic, "describes synthetic data, so it does not go with --from")
    return derive(original, seed=seed, **options)


def plain_data(original: Dataset | None, options: Mapping[str, Any], seed: int) -> Dataset:
    """The data of that start."""
    start = start_from(original, options, seed)
    return make(start) if isinstance(start, Recipe) else start


def pool_to_select_from(original: Dataset | None, options: Mapping[str, Any], seed: int) -> Dataset:
    """Selection meets the size and balance itself, so real data keeps its rows and a family doubles them."""
    if original is None:
        return plain_data(None, {**options, "rows": 2 * Recipe(**options).rows}, seed)
    others = {name: value for name, value in options.items() if name not in ("rows", "minority")}
    return plain_data(original, others, seed)
