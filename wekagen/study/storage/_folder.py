"""A study's folder. Only files that wekagen wrote there are ever replaced or deleted."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path, PurePosixPath

lazy from filelock import FileLock, Timeout

from wekagen.digests import bytes_digest
from wekagen.errors import InputError, WekagenError
from wekagen.files import write_file
from wekagen.study.storage._cache import Cache
from wekagen.study.storage._format1 import format_1_files
from wekagen.study.storage._shelf import Shelf
from wekagen.study.storage._store import STORE, KeptFile, Store, open_store

RESULTS = "results"  # the key of a finished study's `Results`

_LOCK = ".lock"
_DATA_FOLDERS = ("datasets", "real")
_SUBFOLDERS = (*_DATA_FOLDERS, "figures", "tables")
_OWN_NAME = re.compile(rf"(({'|'.join(_SUBFOLDERS)})/)?\w[\w.-]*")  # a store may have been tampered with
_LEFTOVER = re.compile(r"\.(.+)\.\d+\.partial")  # of a write that was cut short

log = logging.getLogger("wekagen")


class Folder:
    """A folder that this process has claimed, with the shelf of its results."""

    def __init__(self, path: Path, store: Store, cache: Cache | None) -> None:
        self.path, self.shelf, self._store = path, Shelf(store, cache), store
        self._own = {file.name: file for file in store.files() if _OWN_NAME.fullmatch(file.name)}
        self._by_source = {file.made_from: file for file in self._own.values()}
        self._checked: set[KeptFile] = set()

    def clear_leftovers(self) -> None:
        """Delete the unfinished files of a run that was killed.

        A data set is recorded only once it is written.
        """
        for subfolder in ("", *_SUBFOLDERS):
            for path in (self.path / subfolder).glob(".*"):
                if leftover := _LEFTOVER.fullmatch(path.name):
                    is_data = subfolder in _DATA_FOLDERS and leftover[1].endswith(".arff")
                    if is_data or PurePosixPath(subfolder, leftover[1]).as_posix() in self._own:
                        path.unlink()

    def settle(self, identity: Mapping[str, object], *, force: bool) -> None:
        """Refuse settings that make it another study, or with `force` replace the one that is here."""
        before = self._store.fact("settings") or {}
        for name, value in {"command": "competence", **before}.items() if before else ():
            if value != identity.get(name) and not force:
                raise InputError(
                    f"{self.path} holds a study with {name} {value}, not {identity.get(name)}. "
                    "Choose another folder with -o, or replace the study with --force."
                )
        if before and {"command": "competence", **before} != identity:
            self._store.remove(RESULTS)
            self._store.put_fact("plan", None)
        self._store.put_fact("settings", dict(identity))
        self._store.commit()

    def find(self, made_from: str) -> KeptFile | None:
        """The file of a data set, if it stands as it was written."""
        file = self._by_source.get(made_from)
        if file and self._own.get(file.name) == file and (file in self._checked or self._stands(file)):
            self._checked.add(file)
            return file
        return None

    def _stands(self, file: KeptFile) -> bool:
        path = self.path / file.name
        return path.is_file() and bytes_digest(path.read_bytes()) == file.digest

    def keep(self, wanted: str, content: bytes, made_from: str) -> KeptFile:
        """Write a data set under the name `wanted` or, if that is another's file, under one like it."""
        file = KeptFile(wanted, bytes_digest(content), made_from)
        for number in count(2):
            if file.name in self._own or not (self.path / file.name).exists() or self._stands(file):
                break
            file = file._replace(name=f"{wanted.removesuffix('.arff')}-copy{number}.arff")
        if not self._stands(file):
            self._rescue(file.name, content)
            write_file(self.path / file.name, content)
        self._record(file)
        self._checked.add(file)
        return file

    def _rescue(self, name: str, content: bytes = b"") -> None:
        """Move a data set's file aside if someone has edited it.

        Format 1 kept no digest: compare the rows.
        """
        path, old = self.path / name, self._own.get(name)
        if not old or not path.is_file() or self._stands(old):
            return
        if old.digest or path.read_bytes().partition(b"@data")[2] != content.partition(b"@data")[2]:
            aside = next(p for n in count(1) if not (p := Path(f"{path}.edited{n}")).exists())
            path.rename(aside)
            log.warning("%s is not as wekagen makes it, so it is moved to %s.", path, aside.name)

    def _record(self, file: KeptFile) -> None:
        self._own[file.name] = self._by_source[file.made_from] = file
        self._store.put_file(file)

    def check_free(self, names: Iterable[str]) -> None:
        """Refuse if one of these is another's file."""
        for name in names:
            if name not in self._own and (self.path / name).exists():
                raise InputError(
                    f"{self.path / name} was not written by this study, so it is not replaced. "
                    "Move it, or choose another folder with -o."
                )

    def reserve(self, names: Sequence[str]) -> None:
        """Take these names for files that are about to be written."""
        self.check_free(names)
        for name in names:
            self._record(KeptFile(name))
        self._store.commit()

    def holds_report(self, made_from: str) -> bool:
        """Whether every file of that report stands as it was written."""
        files = [file for file in self._own.values() if file.made_from == made_from]
        return bool(files) and all(map(self._stands, files))

    def note_report(self, names: Sequence[str], made_from: str) -> None:
        """Record the files of a report that has been written, and delete what is left of the last one."""
        for name in self._own.keys() - set(names):
            if PurePosixPath(name).parts[0] not in _DATA_FOLDERS:
                if self._own[name].digest is None or self._stands(self._own[name]):  # an edited one stays
                    (self.path / name).unlink(missing_ok=True)
                self._forget(name)
        for name in names:
            self._record(KeptFile(name, bytes_digest((self.path / name).read_bytes()), made_from))
        self._store.commit()

    def drop_generated(self, but: str) -> None:
        """Delete the generated data sets whose source does not start with `but`, such as another seed's."""
        for file in list(self._own.values()):
            if file.made_from and file.made_from.startswith("seed ") and not file.made_from.startswith(but):
                self._rescue(file.name)
                (self.path / file.name).unlink(missing_ok=True)
                self._forget(file.name)

    def _forget(self, name: str) -> None:
        del self._own[name]
        self._store.remove_file(name)


@contextmanager
def claim_folder(path: Path, *, force: bool, cache: bool) -> Iterator[Folder]:
    """The folder of a new or an existing study. One process holds it at a time."""
    shared = Cache() if cache else None
    with ExitStack() as exits:
        try:
            path.mkdir(parents=True, exist_ok=True)
            names = {inside.name for inside in path.iterdir()}
            if names - {_LOCK} and STORE not in names and not force:
                raise InputError(f"{path} holds other files. Choose another folder with -o, or add --force.")
            exits.enter_context(FileLock(path / _LOCK, blocking=False))
        except Timeout:
            raise InputError(f"Another run is using {path}. Wait for it, or choose another -o.") from None
        except OSError as error:
            raise WekagenError(f"Cannot write to the folder {path}: {error.strerror}.") from None
        store = exits.enter_context(open_store(path, create=True))
        store.upgrade()
        if not store.files():
            for name in format_1_files(store, path):
                store.put_file(KeptFile(name))
        if shared:
            exits.callback(shared.trim)
        folder = Folder(path, store, shared)
        folder.clear_leftovers()
        yield folder
        store.commit()


class _Memory(dict[str, bytes]):
    put = dict.__setitem__

    def commit(self) -> None:
        pass


def scratch_shelf() -> Shelf:
    """A shelf in memory, for work that has no folder."""
    return Shelf(_Memory())
