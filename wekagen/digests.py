"""Digests of values, files and code.

A stored result is found again only if all that decided it is the same.
"""

import dis
import hashlib
import io
import json
import pickle
import site
import sys
import sysconfig
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType, FunctionType, LazyImportType, ModuleType
from typing import Any, NamedTuple
lazy from importlib.metadata import version

_PACKAGE = Path(__file__).parent
_LENGTH = 32


def values_digest(*values: object) -> str:
    """Of JSON values."""
    return bytes_digest(json.dumps(values).encode())


def bytes_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_LENGTH]


def files_digest(paths: Iterable[Path]) -> str:
    """Of what the files hold, wherever they lie."""
    return values_digest(*sorted({bytes_digest(path.read_bytes()) for path in paths}))


@cache
def source_digest(*packages: str) -> str:
    """Of some of wekagen's packages, such as "measures", and of the libraries that do their arithmetic."""
    found = [file for package in packages for file in (_PACKAGE / package).rglob("*.*")]
    files = [file for file in found if file.suffix in (".py", ".html", ".css", ".js")]
    return values_digest(files_digest(files), *map(installed_version, ("numpy", "scipy", "numba")))


@cache
def installed_version(distribution: str) -> str:
    return version(distribution)


@cache
def _library_folders() -> tuple[str, ...]:
    standard = sysconfig.get_path("stdlib")
    return (standard, *site.getsitepackages(), site.getusersitepackages(), str(_PACKAGE))


def _is_users(module: ModuleType | None) -> bool:
    """Whether code was typed in a script or notebook, or lies outside the installed libraries."""
    if module is None or module.__name__ == "__main__":
        return True
    file = vars(module).get("__file__")
    return isinstance(file, str) and not file.startswith(_library_folders())


def users_modules() -> list[Path]:
    """The files of the user's own modules that this process has imported."""
    modules = [m for name, m in list(sys.modules.items()) if name != "__main__" and isinstance(m, ModuleType)]
    files = [vars(module).get("__file__") for module in modules if _is_users(module)]
    return sorted(Path(file) for file in files if file and Path(file).is_file())


class Description(NamedTuple):
    digest: str
    has_own_code: bool


def describe_object(thing: object) -> Description:
    """A digest of an object's state and code. The user's own code is followed into all that it refers to.

    An object that cannot be described gets a digest of its own each time, so nothing is reused for it.
    """
    seen = _Seen()
    try:
        return Description(_describe(thing, seen), seen.has_own_code)
    except pickle.PicklingError, TypeError, ValueError, AttributeError, RecursionError:
        return Description(uuid.uuid4().hex, False)


class _Seen(dict[int, str]):
    """The digests of the functions, classes and modules that were met, by their identity."""

    has_own_code = False


def _describe(thing: object, seen: _Seen) -> str:
    stream = io.BytesIO()
    _Describer(stream, seen).dump(thing)
    return bytes_digest(stream.getvalue())


class _Describer(pickle.Pickler):
    """Writes an object's state as pickle does, but code as a digest. What it writes is never read."""

    def __init__(self, stream: io.BytesIO, seen: _Seen) -> None:
        super().__init__(stream, protocol=4)
        self.fast = True  # no memo, which would tell equal strings from identical ones
        self._seen = seen

    def persistent_id(self, thing: Any) -> str | None:
        if isinstance(thing, LazyImportType):
            return _describe(thing.resolve(), self._seen)
        if isinstance(thing, set | frozenset):
            return " ".join(sorted(_describe(item, self._seen) for item in thing))
        if isinstance(thing, classmethod | staticmethod):
            return _describe(thing.__func__, self._seen)
        if isinstance(thing, property):
            return _describe([thing.fget, thing.fset], self._seen)
        if isinstance(thing, cached_property):
            return _describe(thing.func, self._seen)
        if isinstance(thing, CodeType):
            return _describe([thing.co_code, thing.co_consts, thing.co_names], self._seen)
        if not isinstance(thing, FunctionType | type | ModuleType):
            wrapped = _inside_cache(thing)
            return _describe(wrapped, self._seen) if wrapped else None
        if id(thing) not in self._seen:
            self._seen.has_own_code |= _is_users(_module_of(thing))
            self._seen[id(thing)] = thing.__name__  # what a reference to itself sees
            self._seen[id(thing)] = _describe([thing.__name__, _parts(thing)], self._seen)
        return self._seen[id(thing)]


def _inside_cache(thing: object) -> object:
    """The function behind a compiled or memoised one, which is all that decides what that does."""
    is_cache = type(thing).__module__.startswith(("numba.", "functools")) and not isinstance(thing, partial)
    return getattr(thing, "__wrapped__", None) if is_cache else None


def _module_of(thing: FunctionType | type | ModuleType) -> ModuleType | None:
    return thing if isinstance(thing, ModuleType) else sys.modules.get(thing.__module__)


def _parts(thing: FunctionType | type | ModuleType) -> object:
    """What decides how a function, a class or a module behaves."""
    module = _module_of(thing)
    if module and not _is_users(module):
        closure = _closure(thing) if isinstance(thing, FunctionType) else []
        return [
            _library(module.__name__),
            [part for part in closure if isinstance(part, FunctionType | int | float | str)],
        ]
    if isinstance(thing, FunctionType):
        used = _used(thing.__code__, thing.__globals__)
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, _closure(thing), used]
    members = {name: value for name, value in sorted(vars(thing).items()) if _matters(name, value)}
    return [members, getattr(thing, "__bases__", ())]


def _matters(name: str, value: object) -> bool:
    """Python's and scikit-learn's own bookkeeping does not."""
    if name.startswith("__") and name.endswith("__"):
        return isinstance(value, FunctionType | classmethod | staticmethod)
    return name != "_abc_impl" and type(value).__name__ not in ("RequestMethod", "member_descriptor")


def _closure(function: FunctionType) -> list[object]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


def _used(code: CodeType, names: dict[str, Any]) -> list[object]:
    """The globals that some code reads, and the modules that it imports."""
    used = []
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for i, step in enumerate(steps):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in names:
            used.append(names[step.argval])
        elif step.opname == "IMPORT_NAME":
            level, wanted = steps[i - 2].argval, steps[i - 1].argval
            with suppress(ImportError):
                used.append(__import__(step.argval, names, None, wanted, level))
        elif isinstance(step.argval, CodeType):
            used += _used(step.argval, names)
    return used


@cache
def _library(name: str) -> str:
    """An installed module: its package's version and, in case that was not raised, its own file."""
    file = vars(sys.modules[name]).get("__file__")
    package = sys.modules.get(name.partition(".")[0])
    files = [Path(file)] if file and Path(file).is_file() else []
    if name.startswith("wekagen.filters"):
        files += _PACKAGE.glob("bridge/jars/*.jar")
    return values_digest(name, str(getattr(package, "__version__", "")), files_digest(files))
