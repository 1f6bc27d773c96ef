"""A study's SQLite store. It holds JSON and MessagePack, and never a pickle."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from wekagen.errors import InputError, WekagenError

FORMAT = 2
STORE = "study.sqlite"

# Format 1's own tables stay beside these, so that it opens until its resumption has finished.
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE items (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE files (name TEXT PRIMARY KEY, digest TEXT, made_from TEXT);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class KeptFile(NamedTuple):
    """A file that wekagen wrote in the folder.

    Once written, it has a `digest`, and says what it was `made_from`.
    """

    name: str
    digest: str | None = None
    made_from: str | None = None


class Store:
    """Facts by name, items by key, and the list of the folder's files.

    Writes last once they are committed.
    """

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self.db = connection
        [self.format] = connection.execute("PRAGMA user_version").fetchone()
        if self.format > FORMAT:
            raise InputError(
                f"The study in {folder} has format {self.format}, from a later wekagen. Upgrade wekagen."
            )

    def upgrade(self) -> None:
        """Make a new store, or one of an older format, ready for writing."""
        if self.format < FORMAT:
            self.db.executescript(_SCHEMA)
            self.format = FORMAT

    def fact(self, name: str) -> Any:
        query = "SELECT value FROM facts WHERE name = ?"
        row = self.db.execute(query, (name,)).fetchone() if self.format else None
        return row and json.loads(row[0])

    def put_fact(self, name: str, value: Any) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def get(self, key: str) -> bytes | None:
        query = "SELECT value FROM items WHERE key = ?"
        row = self.db.execute(query, (key,)).fetchone() if self.format > 1 else None
        return bytes(row[0]) if row else None

    def put(self, key: str, value: bytes) -> None:
        self.db.execute("REPLACE INTO items VALUES (?, ?)", (key, value))

    def remove(self, key: str) -> None:
        self.db.execute("DELETE FROM items WHERE key = ?", (key,))

    def files(self) -> list[KeptFile]:
        return [KeptFile(*row) for row in self.db.execute("SELECT name, digest, made_from FROM files")]

    def put_file(self, file: KeptFile) -> None:
        self.db.execute("REPLACE INTO files VALUES (?, ?, ?)", file)

    def remove_file(self, name: str) -> None:
        self.db.execute("DELETE FROM files WHERE name = ?", (name,))

    def commit(self) -> None:
        self.db.commit()


@contextmanager
def open_store(folder: Path, *, create: bool = False) -> Iterator[Store]:
    if not create and not (folder / STORE).is_file():
        raise InputError(f"{folder} holds no study. Make one with: wekagen competence")
    try:
        with closing(sqlite3.connect(folder / STORE, timeout=30)) as db:
            yield Store(db, folder)
    except sqlite3.OperationalError as error:
        raise WekagenError(
            f"Cannot use {folder / STORE}: {error}. Finished results are kept: make room or allow writing, "
            "and repeat the command."
        ) from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{folder / STORE} is damaged: {error}. Restore it, or choose another -o.") from None
