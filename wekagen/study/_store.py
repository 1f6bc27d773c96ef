"""A study's SQLite store. Each result is committed as it arrives, under a key of all that decided it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from wekagen.errors import InputError, WekagenError
from wekagen.files import PARTIAL

FORMAT = 1
STORE = "study.sqlite"
_LOCK = ".lock"

_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE measures (
    data TEXT, setting TEXT, measure TEXT, value REAL, reason TEXT, PRIMARY KEY (data, setting, measure)
) WITHOUT ROWID;
CREATE TABLE results (data TEXT, setting TEXT, record TEXT NOT NULL, PRIMARY KEY (data, setting));
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Measured = Mapping[str, tuple[float | None, str | None]]


class Store:
    """Facts, measures and results. `data` is a data set's digest; values are JSON, never pickles."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def fact(self, name: str) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return row and json.loads(row[0])

    def put_facts(self, **facts: Any) -> None:
        with self._db:
            rows = [(name, json.dumps(value)) for name, value in facts.items()]
            self._db.executemany("REPLACE INTO facts VALUES (?, ?)", rows)

    def measures(self, data: str, setting: str) -> Measured:
        """Each measure's value and, where there is none, the reason."""
        query = "SELECT measure, value, reason FROM measures WHERE data = ? AND setting = ?"
        return {name: (value, reason) for name, value, reason in self._db.execute(query, (data, setting))}

    def put_measures(self, data: str, setting: str, measured: Measured) -> None:
        with self._db:
            rows = [(data, setting, name, *outcome) for name, outcome in measured.items()]
            self._db.executemany("REPLACE INTO measures VALUES (?, ?, ?, ?, ?)", rows)

    def result(self, data: str, setting: str) -> Any:
        query = "SELECT record FROM results WHERE data = ? AND setting = ?"
        row = self._db.execute(query, (data, setting)).fetchone()
        return row and json.loads(row[0])

    def put_result(self, data: str, setting: str, record: Mapping[str, Any]) -> None:
        with self._db:
            self._db.execute("REPLACE INTO results VALUES (?, ?, ?)", (data, setting, json.dumps(record)))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """The store of an existing study, to read."""
    if not (folder / STORE).is_file():
        raise InputError(f"{folder} holds no study. Make one with: wekagen competence")
    with _connection(folder) as db:
        if not _format(db, folder):
            raise InputError(f"The study in {folder} is not finished. Repeat its command.")
        yield Store(db)


@contextmanager
def claim_store(folder: Path, *, force: bool) -> Iterator[Store]:
    """The store of a new or existing study, to write. One process holds it at a time."""
    from filelock import FileLock, Timeout

    with ExitStack() as exits:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            names = {path.name for path in folder.iterdir()}
            if names - {_LOCK} and STORE not in names and not force:
                raise InputError(
                    f"{folder} holds other files. Choose another folder with -o, or add --force."
                )
            exits.enter_context(FileLock(folder / _LOCK, blocking=False))
        except Timeout:
            raise InputError(f"Another run is using {folder}. Wait for it, or choose another -o.") from None
        except OSError as error:
            raise WekagenError(f"Cannot write to the folder {folder}: {error.strerror}.") from None
        for leftover in folder.rglob(f".*{PARTIAL}"):
            leftover.unlink()
        db = exits.enter_context(_connection(folder))
        if not _format(db, folder):
            db.executescript(_SCHEMA)
        yield Store(db)


@contextmanager
def _connection(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder / STORE, timeout=30)) as db:
            yield db
    except sqlite3.OperationalError as error:
        raise WekagenError(
            f"Cannot use {folder / STORE}: {error}. Finished results are kept: make room or allow writing, "
            "and repeat the command."
        ) from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{folder / STORE} is damaged: {error}. Restore it, or choose another -o.") from None


def _format(db: sqlite3.Connection, folder: Path) -> int:
    [version] = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(
            f"The study in {folder} has format {version}, from a later wekagen. Upgrade wekagen."
        )
    return int(version)
