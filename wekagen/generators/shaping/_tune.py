"""The first stage of shaping: turn the distribution's knobs until it is near the target."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
lazy from deap.cma import Strategy

from wekagen.dataset import Dataset, Floats
from wekagen.generators.search import UNDEFINED, Judge, Values
from wekagen.generators.shaping._variants import Variants

_EASIEST = {"overlap": 0.0, "separation": 0.9}
_HARDEST = {"overlap": 1.0, "separation": 0.0, "clumping": 0.0, "centring": 0.5}
_LINE_STEPS = 10
_THRIFT = 0.002  # of two equal fits, prefer the one that turns the knobs less
_STALL = 25  # generations without a gain before a restart


@dataclass(frozen=True, eq=False)
class Candidate:
    position: Floats
    data: Dataset
    values: Values
    loss: float


class _Sample(list):
    """A position as DEAP's strategy reads it: the higher the fitness, the better."""

    fitness: float


class Tuner:
    """Searches `variants` until every miss is within `enough`, or the share `until` of the budget is spent.

    `weights` say how much each measure's miss counts.

    It first bisects along the line from the hardest to the easiest distribution, which settles most single
    targets. CMA-ES then turns all the knobs, helped in each generation by steps of a local linear model.
    """

    def __init__(
        self, variants: Variants, judge: Judge, weights: Floats, enough: float, until: float
    ) -> None:
        self._variants, self._judge, self._enough, self._until = variants, judge, enough, until
        self._weights = weights
        self._positions: list[Floats] = []
        self._residuals: list[Floats] = []
        self._losses: list[float] = []
        self._try(variants.origin)

    def run(self, rng: Generator) -> Candidate:
        if len(self._variants.origin):
            self._follow_line()
            centre = self.best.position
            while not self._done:
                self._evolve(rng, centre)
                centre = rng.uniform(0.1, 0.9, len(centre))
        return self.best

    @property
    def _done(self) -> bool:
        near = np.abs(self._judge.target.residuals(self.best.values)).max() <= self._enough
        return (near and self.best.loss < 1) or self._judge.spent >= self._until

    def _try(self, position: Floats) -> float:
        inside = position.clip(0, 1)
        data = self._variants.draw(inside)
        values = self._judge.measure(data)
        loss = self._judge.loss(data, values, self._weights)
        loss += _THRIFT * np.abs(inside - self._variants.origin).sum() / (len(inside) or 1)
        if self._losses and loss < self.best.loss and (crowding := self._variants.crowding(inside, data)):
            loss = self.best.loss + crowding
        if not self._losses or loss < self.best.loss:
            self.best: Candidate = Candidate(inside, data, values, loss)
        self._positions.append(inside)
        self._residuals.append(self._weights * self._judge.target.residuals(values))
        self._losses.append(loss)
        return loss + 0.05 * ((position - inside) ** 2).sum()

    def _follow_line(self) -> None:
        origin = self._variants.origin
        hardest, easiest = (
            np.array([end.get(name, at) for name, at in zip(self._variants.dials, origin, strict=True)])
            for end in (_HARDEST, _EASIEST)
        )
        tried = {0.0: self._losses[0]}
        steps = [0.4, -0.5]
        for _ in range(_LINE_STEPS):
            if self._done:
                return
            if not steps:  # halve the wider side of the best point
                points = [-1.5, *sorted(tried), 1.6]
                at = points.index(min(tried, key=tried.__getitem__))
                left, here, right = points[at - 1 : at + 2]
                steps.append((here + (left if here - left > right - here else right)) / 2)
            step = steps.pop()
            tried[step] = self._try(
                origin + min(abs(step), 1) * ((easiest if step > 0 else hardest) - origin)
            )

    def _evolve(self, rng: Generator, centre: Floats) -> None:
        """One run of CMA-ES, until it stalls."""
        strategy = Strategy(centre, 0.2)
        first, record, stalled = len(self._losses), np.inf, 0
        while stalled < _STALL and strategy.sigma > 2e-3 and strategy.cond < 1e6:
            samples = []
            # DEAP's own sampling would draw on NumPy's global random state.
            normals = rng.standard_normal((strategy.lambda_, strategy.dim))
            # Equal eigenvalues leave the axes B to the processor's rounding. This root is free of them.
            root = strategy.BD @ strategy.B.T
            for k, normal in enumerate(normals):
                if self._done:
                    return
                position = strategy.centroid + strategy.sigma * root @ normal
                if k >= len(normals) - 3:
                    position = self._model_step(first, rng.uniform(0.5, 2) * strategy.sigma)
                fitness = -self._try(position)
                # A step that the strategy did not draw is shortened to a length that it could have drawn.
                step = position - strategy.centroid
                length = np.linalg.norm(strategy.B.T @ step / strategy.diagD) / strategy.sigma
                samples.append(_Sample(strategy.centroid + step / max(1, length / (strategy.chiN + 2))))
                samples[-1].fitness = fitness
            strategy.update(samples)
            lowest = min(self._losses[first:])
            record, stalled = (lowest, 0) if lowest < 0.97 * record else (record, stalled + 1)

    def _model_step(self, first: int, radius: float) -> Floats:
        """A damped Gauss-Newton step from the best point of this run, on slopes fitted to points near it."""
        start = 0 if first <= _LINE_STEPS + 1 else first
        positions, residuals = np.array(self._positions[start:]), np.array(self._residuals[start:])
        best = int(np.argmin(self._losses[start:]))
        offsets, changes = positions - positions[best], residuals - residuals[best]
        apart = np.linalg.norm(offsets, axis=1)
        defined = np.flatnonzero((residuals != UNDEFINED).all(axis=1) & (apart > 0))
        near = defined[np.argsort(apart[defined], kind="stable")[: 4 * positions.shape[1]]]
        weights = 1 / (apart[near, None] + 0.05)
        offsets, changes = offsets[near] * weights, changes[near] * weights
        identity = np.eye(positions.shape[1])
        slopes = np.linalg.solve(offsets.T @ offsets + 0.02 * identity, offsets.T @ changes)
        downhill = -slopes @ residuals[best]
        slopes[((positions[best] <= 0) & (downhill < 0)) | ((positions[best] >= 1) & (downhill > 0))] = 0
        for damping in 1e-4 * 3.0 ** np.arange(12):
            step = np.linalg.solve(slopes @ slopes.T + damping * identity, -slopes @ residuals[best])
            if np.linalg.norm(step) <= 1.5 * radius:
                break
        return (positions[best] + step).clip(0, 1)
