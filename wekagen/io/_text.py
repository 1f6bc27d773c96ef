"""A file's text, and what its name says."""

import codecs
import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path

from wekagen.errors import InputError
from wekagen.files import PathLike

MAX_BYTES = 2**30

_LARGE = 2**21
_OPENING = 2**20
_OPENING_LINES = 500


def unpacked(path: PathLike) -> Path:
    """A file's name without ``.gz``."""
    return Path(re.sub(r"(?i)\.gz$", "", Path(path).name))


def suffix_of(path: PathLike) -> str:
    return unpacked(path).suffix.lower()


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The text is over the limit of {MAX_BYTES >> 20:,} MiB. Use a smaller table.")


def read_opening(path: Path, encoding: str) -> str | None:
    """The first lines of a large file of plain UTF-8. None for any other."""
    with suppress(OSError, LookupError, UnicodeDecodeError):  # `read_text` says what is wrong
        is_plain = codecs.lookup(encoding).name == "utf-8" and path.suffix.lower() != ".gz"
        if is_plain and _LARGE < path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as stream:
                lines = stream.readlines(_OPENING)
            return b"".join(lines).decode("utf-8-sig") if len(lines) > _OPENING_LINES else None
    return None


def read_text(path: Path, encoding: str) -> str:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            # Seeking unpacks a compressed file without keeping it.
            size = stream.seek(MAX_BYTES + 1) if isinstance(stream, gzip.GzipFile) else path.stat().st_size
            check_bytes(size)
            if size:
                stream.seek(0)
            return stream.read().decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not valid {encoding}. Name its encoding, as in --encoding cp1252 or utf-16."
        ) from None
    except (OSError, EOFError, zlib.error, LookupError) as error:
        raise InputError(f"{getattr(error, 'strerror', None) or error}.") from None
