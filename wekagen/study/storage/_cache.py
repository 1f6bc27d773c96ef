"""The cache of results on generated and built-in data, which all of a user's studies share.

Each entry is one file that appears whole or not at all and carries its own checksum. So nothing needs a lock,
and whatever is damaged or missing is simply worked out again.
"""

import logging
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

lazy from platformdirs import user_cache_dir

from wekagen.digests import bytes_digest
from wekagen.errors import InputError, WekagenError
from wekagen.files import write_file

DEFAULT_MEGABYTES = 1_000

_OURS = re.compile(r"[0-9a-f]{32}|\.[0-9a-f]{32}\.\d+\.partial")
_BLOCK = 4096  # the least that a file takes on a disk
_DAY = 86_400

log = logging.getLogger("wekagen")


class Cache:
    """In ``WEKAGEN_CACHE``, or else in the user's cache folder. The least recently used entries go first."""

    def __init__(self) -> None:
        home = os.environ.get("WEKAGEN_CACHE") or user_cache_dir("wekagen", appauthor=False)
        self._folder = Path(home).expanduser().absolute() / "results"
        size = os.environ.get("WEKAGEN_CACHE_MB", str(DEFAULT_MEGABYTES))
        if not re.fullmatch(r"\d+(\.\d+)?", size):
            raise InputError(f"WEKAGEN_CACHE_MB must be a number of megabytes, not {size!r}.")
        self._limit = float(size) * 1e6
        self._added = 0
        self._writable = True

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, _, packed = content.partition(b"\n")
        if checksum != _checksum(key, packed):
            return None
        with suppress(OSError):
            path.touch()
        return zlib.decompress(packed)

    def put(self, key: str, value: bytes) -> None:
        if not self._writable:
            return
        packed = zlib.compress(value, 1)
        try:
            write_file(self._path(key), _checksum(key, packed) + b"\n" + packed)
        except WekagenError as error:
            log.warning("%s Going on without adding to the cache.", error)
            self._writable = False
        self._added += len(packed) + _BLOCK
        if self._added > self._limit / 10:
            self.trim()

    def trim(self) -> None:
        """Bring the cache within its limit, if this process has added to it."""
        if not self._added:
            return
        self._added = 0
        entries = []
        for path in self._folder.glob("??/*"):
            with suppress(OSError):
                if _OURS.fullmatch(path.name):
                    entries.append((path.stat(), path))
        room = self._limit
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= max(status.st_size, _BLOCK)
            unfinished = path.name.startswith(".")  # it may still be in another process's hands
            if time.time() - status.st_mtime > _DAY if unfinished else room < 0:
                with suppress(OSError):
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / key


def _checksum(key: str, packed: bytes) -> bytes:
    return bytes_digest(key.encode() + packed).encode()
