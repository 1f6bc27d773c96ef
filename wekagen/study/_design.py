"""The data sets that a study generates. Each depends on the seed and its number alone."""

from functools import partial
from pathlib import Path

import numpy as np

from wekagen import io
from wekagen.dataset import Dataset
from wekagen.errors import WekagenError
from wekagen.files import write_file
from wekagen.generators import Recipe, make, random_recipe, shape
from wekagen.progress import progress_bar
from wekagen.study._pool import Job, Pool
from wekagen.study._run import Entry
from wekagen.study._worker import Failure

FEWEST_ROWS = 100

_AIMED_EVERY = 5
_AIMED_SIZE = 8_000  # cells; aiming a larger data set takes too long
_AIMS = {"N1": (0.02, 0.55), "F1": (0.1, 0.95)}


def _recipe(seed: int, number: int) -> tuple[Recipe, dict[str, float] | None]:
    """A recipe, and for every fifth a target, spread evenly over a range that chance fills unevenly."""
    rng = np.random.default_rng([seed, number])
    recipe = random_recipe(rng)
    if number % _AIMED_EVERY or recipe.rows * recipe.attributes > _AIMED_SIZE:
        return recipe, None
    measure = list(_AIMS)[number // _AIMED_EVERY % len(_AIMS)]
    return recipe, {measure: round(rng.uniform(*_AIMS[measure]), 2)}


def generate_one(seed: int, number: int) -> Dataset:
    recipe, target = _recipe(seed, number)
    return shape(recipe, target, quick=True).data if target else make(recipe)


def _file(seed: int, number: int) -> bytes:
    return io.encode(generate_one(seed, number), "data.arff")


def generated_files(folder: Path) -> dict[int, Path]:
    """The files that a study has generated so far, by number."""
    return {int(path.stem[4:]): path for path in folder.glob("datasets/set-" + "[0-9]" * 5 + ".arff")}


def generated_entries(pool: Pool, folder: Path, count: int, seed: int, *, progress: bool) -> list[Entry]:
    """Write the data sets that `folder` lacks. Those that it holds are used as they stand."""
    files = {number: f"datasets/set-{number:05d}.arff" for number in range(1, count + 1)}
    lacking = sorted(files.keys() - generated_files(folder).keys())
    with progress_bar("Generating", len(lacking), show=progress, unit="set") as bar:
        for number, content in pool.run(Job(number, partial(_file, seed, number)) for number in lacking):
            if isinstance(content, Failure) and content.status == "crashed":
                content = pool.call(partial(_file, seed, number))
            if isinstance(content, Failure):
                raise WekagenError(f"Data set {number} could not be generated: {content.cause}")
            write_file(folder / files[number], content)
            bar.update()
    return [Entry(Path(file).stem, "map", file, partial(io.load, folder / file)) for file in files.values()]
