"""A quality-diversity archive (after MAP-Elites, Mouret and Clune 2015) that is filled by shaping."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
lazy from scipy.spatial import KDTree

from wekagen.dataset import Dataset, Floats
from wekagen.generators.covering._grid import Cell, Grid
from wekagen.generators.search import Judge, Values
from wekagen.generators.shaping import ESTIMATED, TRACKED, TRIES, Mover, Variants

_PILOT = 60
_DISTRIBUTIONS_ONLY = 0.2  # the share of the budget spent before any single row moves
_MOVES_PER_EVALUATION = 200  # about equal in cost
_ROUND = 1600
_ROUNDS = 8


@dataclass(frozen=True, eq=False)
class Elite:
    """A data set, the distribution that it came from and, once rows have moved, their mover."""

    data: Dataset
    values: Values
    variants: Variants
    position: Floats
    mover: Mover | None = None

    @property
    def edited(self) -> int:
        return self.mover.edited if self.mover else 0


class Archive:
    """Keeps for each cell the data set with the fewest edited rows, and of those the most central.

    It first varies the knobs of the elites' distributions. It then also aims at empty cells on the rim of the
    filled region, by moving rows of an elite nearby. The nearest miss of each cell is kept to go on from.
    """

    def __init__(self, grid: Grid, sources: Sequence[Variants], judge: Judge, edit_share: float) -> None:
        self.grid = grid
        self.elites: dict[Cell, Elite] = {}
        self._sources, self._judge, self._edit_share = sources, judge, edit_share
        self._cells = np.array(list(itertools.product(range(grid.bins), repeat=len(grid.measures))))
        self._attempts = np.zeros(len(self._cells))
        # A round of moves is too long to go by estimates.
        self._followed = [name for name in grid.names if name in TRACKED and name not in ESTIMATED]
        self._misses: dict[Cell, Elite] = {}

    def fill(self, rng: Generator) -> None:
        judge = self._judge
        pilot = [self._drawn(variants, variants.origin) for variants in self._sources]
        while len(pilot) < _PILOT and judge.spent < 0.5:
            pilot.append(self._random(rng))
        self.grid = self.grid.fitted(elite.values for elite in pilot)
        for elite in pilot:
            self._offer(elite)
        tracked = len(self._followed) / len(self.grid.names)
        while judge.spent < 1 and len(self.elites) < self.grid.size:
            if not self.elites or rng.random() < 0.05:
                self._offer(self._random(rng))
            elif (
                self._edit_share
                and judge.spent > _DISTRIBUTIONS_ONLY
                and rng.random() < 0.01 + 0.1 * tracked**2
            ):
                self._aim(rng)
            else:
                self._offer(self._varied(rng))

    def _drawn(self, variants: Variants, position: Floats) -> Elite:
        data = variants.draw(position)
        return Elite(data, self._judge.measure(data), variants, position)

    def _random(self, rng: Generator) -> Elite:
        variants = self._sources[int(rng.integers(len(self._sources)))]
        turned, anywhere = rng.random((2, len(variants.origin)))
        return self._drawn(variants, np.where(turned < 0.5, anywhere, variants.origin))

    def _varied(self, rng: Generator) -> Elite:
        """A step from an elite on the rim, partly along the line to another (Vassiliades and Mouret 2018)."""
        elites = list(self.elites.values())
        rim = [cell for cell, elite in self.elites.items() if not elite.edited] or list(self.elites)
        picks = np.array([rim[i] for i in rng.integers(len(rim), size=4)])
        parent = self.elites[tuple(picks[np.argmax(picks @ rng.standard_normal(picks.shape[1]))].tolist())]
        other = elites[rng.integers(len(elites))]
        step = 10 ** rng.uniform(-1.7, -0.6) * rng.standard_normal(len(parent.position))
        step += 0.2 * rng.standard_normal() * (other.position - parent.position)
        return self._drawn(parent.variants, (parent.position + step).clip(0, 1))

    def _offset(self, elite: Elite, cell: Cell) -> float:
        return float(np.linalg.norm(self.grid.place(elite.values) - cell - 0.5))

    def _offer(self, elite: Elite) -> None:
        cell = self.grid.cell(elite.values)
        if cell is None or self._judge.violation(elite.data, elite.values):
            return
        held = self.elites.get(cell)
        if held and (held.edited, self._offset(held, cell)) <= (elite.edited, self._offset(elite, cell)):
            return
        if elite.mover or not elite.variants.crowding(elite.position, elite.data):
            self.elites[cell] = replace(elite, mover=elite.mover and elite.mover.copy())
            self._misses.pop(cell, None)

    def _aim(self, rng: Generator) -> None:
        filled = list(self.elites)
        tree = KDTree(filled)
        apart = tree.query(self._cells)[0]
        index = np.argmin(
            np.where(apart > 0, (1 + self._attempts) * apart**3 + rng.random(len(apart)), np.inf)
        )
        self._attempts[index] += 1
        cell = tuple(self._cells[index].tolist())
        start = self._misses.get(cell)
        if start is None or rng.random() < 0.6:
            near = tree.query(cell, k=[1 + int(min(len(filled), 12) * rng.random() ** 2)])[1][0]
            start = self.elites[filled[near]]
        if start.mover:
            mover = start.mover.copy()
        else:
            followed = {name: start.values[name] for name in self._followed}
            mover = Mover(start.data, followed, start.variants.spacing(start.position).gap, self._edit_share)
        widths = [(high - low) / self.grid.bins for low, high in self.grid.ranges]
        aim = mover.aim_at(self.grid.inside(cell), self._judge.ceiling(start.data), 0.3 * min(widths))
        offset = self._offset(start, cell)
        for _ in range(_ROUNDS):
            trial = mover.copy()
            if aim.weights.any():
                trial.anneal(rng, aim, _ROUND, heat=0.004, toll=0.02 + 0.2 * rng.random())
                self._judge.count(_ROUND // _MOVES_PER_EVALUATION)
            else:
                trial.anneal(rng, aim, TRIES * (1 + len(start.data) // 50), heat=1.0, toll=0.0)
            data = trial.dataset()
            elite = Elite(data, self._judge.measure(data), start.variants, start.position, trial)
            trial.calibrate(elite.values)
            self._offer(elite)
            if cell in self.elites or self._judge.spent >= 1:
                return
            if cell not in self._misses or self._offset(elite, cell) < self._offset(self._misses[cell], cell):
                self._misses[cell] = elite
            gain = offset - self._offset(elite, cell)
            if gain > 0:
                mover, offset = trial, offset - gain
            if aim.weights.any() and not gain > 0.03:
                return
