"""`CoverOrder`: a data set for every reachable cell of a space, and their folder."""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from wekagen.dataset import Dataset
from wekagen.errors import InputError, WekagenError, check_count
from wekagen.files import csv_text, write_file
from wekagen.generators._lineage import command, noted
from wekagen.generators.covering import Budget, Cell, Coverage, Grid, cover_by_emogen, cover_by_map
from wekagen.generators.families import FAMILIES
from wekagen.generators.orders._options import check_method, recipe_options, warn_of_noise
from wekagen.generators.orders._start import Originals, pool_to_select_from, start_from
from wekagen.generators.orders._write import written
from wekagen.generators.search import Generated, Values
from wekagen.generators.shaping import free_knobs
from wekagen.io import Reading, each_dataset
from wekagen.measures import compute

_OPTIONS_OF_METHOD = {"map": ("edit_share", "tune"), "emogen": ("min_rows", "population")}
_ROWS = 300
_CELL_FILE = re.compile(r"cell(-\d+){2,3}\.arff")

log = logging.getLogger("wekagen")


class Marker(NamedTuple):
    """A real data set's place in the space."""

    name: str
    values: Values


@dataclass(frozen=True)
class Covered:
    """A finished cover: its data sets by cell, and the real ones that lie inside its grid."""

    grid: Grid
    cells: dict[Cell, Generated]
    markers: list[Marker]

    @property
    def datasets(self) -> dict[str, Dataset]:
        """By file name."""
        return {_file_name(cell): result.data for cell, result in self.cells.items()}

    @property
    def records(self) -> list[dict[str, Any]]:
        """The rows of measures.csv."""
        records = []
        for cell, result in self.cells.items():
            record: dict[str, Any] = {"file": _file_name(cell), **result.achieved}
            for name, drift in result.drift.items():
                record[f"{name}_drift"] = drift
            record["flags"] = " ".join(result.flags)
            record["rows"] = len(result.data)
            record["family"] = result.data.provenance["family"]
            record["edited_rows"] = result.data.provenance.get("edited_rows", 0)
            records.append(record)
        return records


class _Beginning(NamedTuple):
    original: Dataset | None
    options: Mapping[str, Any]
    seed: int


@dataclass(kw_only=True)
class CoverOrder:
    """The arguments of ``wekagen.cover``."""

    grid: Grid
    source: Any
    real: Any
    reading: Reading
    method: str
    budget: Budget
    edit_share: float | None
    tune: str | Iterable[str] | None
    min_rows: int | None
    population: int | None
    options: Mapping[str, Any]
    folder: Path | None
    force: bool

    def __post_init__(self) -> None:
        hint = "To limit its axis, write axes='{name}=LOW:HIGH,...'."
        self.options = recipe_options(self.options, measure_hint=hint)
        check_method(self.method, _OPTIONS_OF_METHOD, self)
        check_count("seed", self.budget.seed, 0)
        if self.folder is None or not self.folder.exists():
            return
        if not self.folder.is_dir():
            raise InputError(f"{self.folder} is a file. Name a folder to write.")
        if any(self.folder.iterdir()) and not self.force:
            raise InputError(
                f"{self.folder} is not empty. Choose another folder, or write into it with --force "
                "(force=True)."
            )

    def carry_out(self) -> Covered:
        """Search, and write the data sets and their table if there is a `folder`."""
        originals = Originals.load(self.source, self.reading)
        markers = [Marker(data.name, compute(data, self.grid.measures)) for data in originals.datasets]
        for given, data in each_dataset(self.real, self.reading):
            markers.append(Marker(Path(given.label).stem, compute(data, self.grid.measures)))
        coverage, own_options = self._search(self._beginnings(originals))
        if not coverage.cells:
            raise WekagenError("No data set fell inside the grid. Widen the axes, or raise --evaluations.")

        grid, again, cells = coverage.grid, self._command(originals.options, own_options), {}
        for cell, result in coverage.cells.items():
            result = replace(result, data=noted(result.data, {"command": again}))
            if self.folder is not None:
                path = self.folder / _file_name(cell)
                result = written(result, grid.inside(cell), path, force=True, seed=self.budget.seed)
            cells[cell] = result
        outside = [marker.name for marker in markers if grid.cell(marker.values) is None]
        if outside:
            log.warning("Outside the grid, so not in the picture: %s.", ", ".join(outside))
        covered = Covered(grid, cells, [marker for marker in markers if grid.cell(marker.values) is not None])
        if self.folder is not None:
            _finish_folder(self.folder, covered)
        if self.options.get("noise"):
            warn_of_noise()
        return covered

    def _beginnings(self, originals: Originals) -> list[_Beginning]:
        """Each original, or else each family that models real tables. EMOGen takes only the first family."""
        seed = self.budget.seed
        if originals.datasets:
            return [_Beginning(data, self.options, seed) for data in originals.datasets]
        beginnings: list[_Beginning] = []
        for family in FAMILIES.values():
            if not family.toy:
                options = {"family": family.name, "rows": _ROWS, **self.options}
                beginnings.append(_Beginning(None, options, seed + len(beginnings)))
        return beginnings if self.method == "map" else beginnings[:1]

    def _search(self, beginnings: list[_Beginning]) -> tuple[Coverage, dict[str, Any]]:
        """What the method reaches, and the options of its own that it ran with."""
        own: dict[str, Any]
        if self.method == "map":
            starts = [start_from(*beginning) for beginning in beginnings]
            tune = free_knobs(self.tune, starts[0], self.options, self.grid.names)
            own = {"edit_share": self.edit_share, "tune": tune}
            return cover_by_map(starts, self.grid, self.budget, **own), own
        pools = [pool_to_select_from(*beginning) for beginning in beginnings]
        rows, minority = self.options.get("rows"), self.options.get("minority")
        own = {"min_rows": self.min_rows, "population": self.population}
        return cover_by_emogen(pools, self.grid, self.budget, rows=rows, minority=minority, **own), own

    def _command(self, source_options: Mapping[str, Any], own_options: Mapping[str, Any]) -> str:
        options = {
            "axes": self.grid.axes,
            "bins": self.grid.bins,
            "method": self.method,
            **source_options,
            **self.options,
            **own_options,
            "seed": self.budget.seed,
            "evaluations": self.budget.evaluations,
            "seconds": self.budget.seconds,
            "no_anti_learning": not self.budget.anti_learning,
        }
        return command(options, name="cover", output="again")


def _file_name(cell: Cell) -> str:
    return "cell-" + "-".join(f"{index:02d}" for index in cell) + ".arff"


def _finish_folder(folder: Path, covered: Covered) -> None:
    write_file(folder / "measures.csv", csv_text(covered.records))
    current = covered.datasets
    for path in folder.glob("cell-*.arff"):
        if _CELL_FILE.fullmatch(path.name) and path.name not in current:
            path.unlink()  # left by an earlier cover, whose table is gone
