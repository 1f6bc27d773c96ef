"""`GenerateOrder`: one data set, with or without a search."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from wekagen import io
from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.files import PathLike, check_output
from wekagen.generators._lineage import command, named, noted
from wekagen.generators.evolution import evolve
from wekagen.generators.families import options_like
from wekagen.generators.orders._options import check_method, recipe_options, refuse, warn_of_noise
from wekagen.generators.orders._start import Originals, plain_data, pool_to_select_from, start_from
from wekagen.generators.orders._write import written
from wekagen.generators.search import Generated, Target, TargetLike
from wekagen.generators.selection import select
from wekagen.generators.shaping import free_knobs, shape
from wekagen.generators.treatments import treat
from wekagen.measures import Names, compute

_LIKE_MEASURES = ("F1", "L2", "N1", "N2", "N3")
_LIKE_TOLERANCE = 0.02
_OPTIONS_OF_METHOD = {
    "shape": ("edit_share", "tune"),
    "select": ("min_rows", "population"),
    "evolve": ("setting",),
}
_OPTIONS_OF_EVERY_SEARCH = ("method", "evaluations", "tolerance", "anti_learning")

log = logging.getLogger("wekagen")


@dataclass(kw_only=True)
class GenerateOrder:
    """The arguments of ``wekagen.generate``."""

    target: TargetLike | None
    like: Any
    source: Any
    reading: io.Reading
    treatment: str | None
    measures: Names | None
    method: str | None
    evaluations: int | None
    tolerance: float | None
    anti_learning: bool
    edit_share: float | None
    tune: str | Iterable[str] | None
    min_rows: int | None
    population: int | None
    setting: str | None
    options: Mapping[str, Any]
    seed: int
    output: PathLike | None
    force: bool
    progress: bool

    def __post_init__(self) -> None:
        hint = "To aim at it, write target={{{name!r}: {value!r}}}."
        self.options = recipe_options(self.options, measure_hint=hint)
        if self.target is None and self.like is None:
            for names in (*_OPTIONS_OF_METHOD.values(), _OPTIONS_OF_EVERY_SEARCH):
                refuse({name: getattr(self, name) for name in names}, "needs --target or --like")
        if self.like is None:
            refuse({"measures": self.measures}, "needs --like")
        elif self.target is not None:
            raise InputError("--like sets the target itself. Give either --target or --like.")
        if self.treatment is not None:
            if not isinstance(self.treatment, str):
                raise InputError(f"Name one treatment, such as skew or skew=0.5, not {self.treatment!r}.")
            if self.source is None:
                raise InputError("--treatment changes a data set. Name one with --from (source=).")
            refuse(
                {"target": self.target, "like": self.like},
                "does not go with --treatment, which would undo it",
            )
        check_method(self.method or "shape", _OPTIONS_OF_METHOD, self)
        self._target = None if self.target is None else Target.of(self.target, self.tolerance)
        if self.output is not None:
            io.output_format(check_output(self.output, force=self.force))

    def carry_out(self) -> Dataset:
        """Make the data, and write it if there is an `output`."""
        originals = Originals.load(self.source, self.reading)
        models = Originals.load(self.like, self.reading).datasets
        if len(originals.datasets) > 1 and self.method != "evolve":
            raise InputError(
                f"--from names {len(originals.datasets)} data sets, but only evolve starts from several. "
                "Name one."
            )
        if len(models) > 1:
            raise InputError(f"--like takes one data set, not {len(models)}.")
        target, options = self._target, dict(self.options)
        if models:
            target = self._target_like(models[0])
            if not originals.datasets:
                options = self._options_like(models[0]) | options
        data = self._plain(originals) if target is None else self._aimed(originals, target, options)
        if options.get("noise") or data.provenance.get("treatment", "").startswith("label-noise"):
            warn_of_noise()
        return data

    def _aimed(self, originals: Originals, target: Target, options: dict[str, Any]) -> Dataset:
        for contradiction in target.contradictions():
            log.warning("%s Looking for the closest data set.", contradiction)
        result = self._search(originals, target, options)
        if self.output is not None:
            result = written(result, target, self.output, force=self.force, seed=self.seed)
        for warning in result.warnings:
            if warning not in target.contradictions():
                log.warning("%s", warning)
        return result.data

    def _plain(self, originals: Originals) -> Dataset:
        data = plain_data(originals.first, self.options, self.seed)
        if self.treatment is not None:
            # Records of single rows, such as `noisy_rows`, do not outlast a treatment.
            lineage = {key: data.provenance[key] for key in ("family", "parent", "ancestors")}
            notes = lineage | {"treatment": self.treatment.strip().lower()}
            data = named(replace(treat(data, self.treatment, self.seed), provenance=notes), self.seed)
        if originals.datasets:
            options = {**originals.options, **self.options, "treatment": self.treatment, "seed": self.seed}
            method = "derived" if self.treatment is None else "treated"
            data = noted(data, {"method": method, "command": command(options)})
        if self.output is not None:
            io.write(data, self.output, force=self.force)
        return data

    def _search(self, originals: Originals, target: Target, options: dict[str, Any]) -> Generated:
        common: dict[str, Any] = {
            "seed": self.seed,
            "evaluations": self.evaluations,
            "anti_learning": self.anti_learning,
            "progress": self.progress,
        }
        if self.method == "select":
            return select(
                pool_to_select_from(originals.first, options, self.seed),
                target,
                rows=options.get("rows"),
                minority=options.get("minority"),
                min_rows=self.min_rows,
                population=self.population,
                origin=originals.options | options,
                **common,
            )
        if self.method == "evolve":
            sizes = {name: options.pop(name, None) for name in ("rows", "minority", "attributes")}
            if options.get("classes") == 2:
                del options["classes"]
            refuse(options, "does not apply to evolve, which makes numeric data of two classes")
            population, setting = originals.datasets or None, self.setting or "focused"
            return evolve(population, target, setting=setting, origin=originals.options, **sizes, **common)
        start = start_from(originals.first, options, self.seed)
        return shape(
            start,
            target,
            edit_share=self.edit_share,
            tune=free_knobs(self.tune, start, options, target.goals),
            origin=originals.options | options if originals.datasets else None,
            **common,
        )

    def _target_like(self, model: Dataset) -> Target:
        values = compute(model, _LIKE_MEASURES if self.measures is None else self.measures)
        for name, reason in values.undefined.items():
            raise InputError(f"{model.name} has no {name}: {reason}. Choose other --measures.")
        goals = {name: float(f"{value:.5g}") for name, value in values.items()}
        return Target.of(goals, _LIKE_TOLERANCE if self.tolerance is None else self.tolerance)

    def _options_like(self, model: Dataset) -> dict[str, Any]:
        """The part of a model's shape that the method can use and the user has not overruled."""
        options = options_like(model)
        if self.method == "evolve":
            minority = options["proportions"][0] / options["rows"]
            return {name: options[name] for name in ("rows", "attributes", "classes")} | {
                "minority": minority
            }
        if "classes" in self.options or "minority" in self.options:
            del options["proportions"]
        return options
