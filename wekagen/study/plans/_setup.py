"""What the plans share: where and how to run, and finishing a study."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from wekagen.digests import bytes_digest
from wekagen.files import PathLike
from wekagen.learners import Learner
from wekagen.study._records import Results
from wekagen.study._stored import Stored
from wekagen.study.storage import RESULTS, Folder, claim_folder

log = logging.getLogger("wekagen")


@dataclass(frozen=True)
class Setup:
    """How to carry a plan out. None of it changes a result."""

    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = True
    output: PathLike | None = None
    force: bool = False
    cache: bool = True

    def folder(self, default: str) -> Path:
        return Path(self.output or f"wekagen-{default}")

    @contextmanager
    def claim(
        self, path: Path, identity: Mapping[str, object], reserved: tuple[str, ...]
    ) -> Iterator[Folder]:
        """The study's folder. A clash with one of the `reserved` files is refused before any work is done."""
        with claim_folder(path, force=self.force, cache=self.cache) as folder:
            folder.check_free(["report.html", *reserved])
            folder.settle(identity, force=self.force)
            yield folder


@dataclass(frozen=True)
class Finished:
    """A study whose folder is still claimed, so that its report can be written.

    `digest` is of its results. It may hand on its `learners`, whose code no folder holds.
    """

    stored: Stored
    folder: Folder
    digest: str
    learners: Sequence[Learner] = ()


@contextmanager
def reclaim(stored: Stored) -> Iterator[Finished]:
    """A finished study with its folder claimed again. Its results stay as they are stored."""
    with claim_folder(stored.folder, force=True, cache=False) as folder:
        yield Finished(stored, folder, bytes_digest(msgspec.msgpack.encode(stored.results)))


def finish(results: Results, folder: Folder) -> Finished:
    packed = msgspec.msgpack.encode(results)
    if folder.shelf.packed(RESULTS) != packed:
        before, names = folder.shelf.get(RESULTS, Results), {entry.name for entry in results.main.entries}
        if before and (left := sum(entry.name not in names for entry in before.main.entries)):
            log.warning(
                "The report now leaves out %d data set(s) of the last run; their results are kept.", left
            )
        folder.shelf.put(RESULTS, results)
    folder.shelf.flush()
    return Finished(Stored(results, folder.path), folder, bytes_digest(packed))
