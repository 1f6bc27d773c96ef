"""Filling a store: measure and cross-validate whatever it does not hold yet."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from wekagen import io
from wekagen.bridge import Scheme, short_name
from wekagen.dataset import Dataset
from wekagen.files import write_file
from wekagen.measures import Measure, compute
from wekagen.progress import progress_bar
from wekagen.study._evaluate import Protocol, collect, validation_jobs
from wekagen.study._pool import Job, Pool
from wekagen.study._store import Measured, Store
from wekagen.study._worker import Failure

_LARGE, _PARTS = 50_000, 2  # cells above which the folds are shared out, so that no core waits long
_NOT_MEASURED = "measuring failed: "

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Entry:
    """A data set of a study. `file` is its place in the study's folder; with `copy`, it is written there."""

    name: str
    role: str
    file: str
    load: Callable[[], Dataset]
    copy: bool = False


@dataclass(frozen=True)
class Run:
    """What to work out for every data set. Measures named in `fresh` are never taken from the store."""

    schemes: Sequence[Scheme]
    measures: Sequence[Measure]
    protocol: Protocol
    weka: str
    fresh: frozenset[str] = frozenset()

    @property
    def measure_setting(self) -> str:
        return f"wekagen {version('wekagen')}; seed {self.protocol.seed}"

    def setting(self, scheme: Scheme) -> str:
        """All that decides a score, besides the data."""
        code = f"Weka {self.weka}"
        if "weka.filters." in scheme.options:  # it may be one of ours
            code += f"; wekagen {version('wekagen')}"
        return f"{scheme.options}; {self.protocol.folds} folds; seed {self.protocol.seed}; {code}"

    def settled(self, record: dict[str, Any] | None) -> bool:
        """Whether a stored record stands. A death or a lack of memory may not happen again."""
        if record and record["status"] == "timeout":
            return bool(self.protocol.timeout and self.protocol.timeout <= record["timeout"])
        return bool(record and record["status"] in ("ok", "error"))


def fill(
    store: Store, pool: Pool, run: Run, entries: Sequence[Entry], folder: Path, *, progress: bool
) -> list[dict[str, Any]]:
    """Bring the store up to date, and describe each entry as `Tables.datasets` does."""
    described: list[dict[str, Any]] = []
    settings = {scheme: run.setting(scheme) for scheme in run.schemes}
    measure_setting = run.measure_setting
    bar = progress_bar("Evaluating", len(entries) * (len(run.schemes) + 1), show=progress, unit="job")
    begun: set[str] = set()

    def jobs_for(entry: Entry) -> Iterator[list[Job]]:
        data = entry.load()
        described.append(_describe(entry, data))
        if entry.copy:
            _keep(folder / entry.file, io.encode(data, entry.file))
        if data.digest in begun:
            return
        begun.add(data.digest)
        stored = store.measures(data.digest, measure_setting)
        known = {name for name, (_, why) in stored.items() if not str(why).startswith(_NOT_MEASURED)}
        if lacking := [measure for measure in run.measures if measure.name not in known - run.fresh]:
            names = tuple(measure.name for measure in lacking)
            yield [Job((entry.name, data.digest, names), partial(_measure, data, lacking, run.protocol.seed))]
        parts = _PARTS if data.values.size > _LARGE else 1
        for scheme in run.schemes:
            if not run.settled(store.result(data.digest, settings[scheme])):
                yield validation_jobs((entry.name, data.digest, scheme), data, scheme, run.protocol, parts)

    def all_jobs() -> Iterator[Job]:
        for entry in entries:
            due = list(jobs_for(entry))
            bar.update(len(run.schemes) + 1 - len(due))
            yield from chain.from_iterable(due)

    told: set[tuple[Scheme, str]] = set()
    with bar:
        for (name, digest, what), outcome in collect(pool.run(all_jobs())):
            if isinstance(what, Scheme):
                store.put_result(digest, settings[what], outcome | {"timeout": run.protocol.timeout})
                if outcome["status"] != "ok" and (what, outcome["status"]) not in told:
                    told.add((what, outcome["status"]))
                    bar.clear()
                    log.warning(
                        "%s failed on %s: %s (going on)", short_name(what.key), name, outcome["cause"]
                    )
            else:
                if isinstance(outcome, Failure):
                    log.warning("%s could not be measured: %s (going on)", name, outcome.cause)
                    outcome = dict.fromkeys(what, (None, _NOT_MEASURED + outcome.cause))
                store.put_measures(digest, measure_setting, outcome)
            bar.update()
    return described


def _measure(data: Dataset, measures: list[Measure], seed: int) -> Measured:
    found = compute(data, measures, seed=seed, threads=1)
    return {name: (value, found.undefined.get(name)) for name, value in found.items()}


def _keep(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_file(path, content)


def _describe(entry: Entry, data: Dataset) -> dict[str, Any]:
    flags = data.provenance.get("flags", [])
    return {
        "name": entry.name,
        "role": entry.role,
        "family": str(data.provenance.get("family", entry.name)),
        "method": str(data.provenance.get("method", "given")),
        "flags": " ".join(map(str, flags)) if isinstance(flags, list) else str(flags),
        "file": entry.file,
        "class": data.class_attribute.name,
        "digest": data.digest,
    }
