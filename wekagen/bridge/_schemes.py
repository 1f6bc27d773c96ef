"""From what Weka users type to configured classifiers and filters."""

import hashlib
import os
import re
import zipfile
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from wekagen.bridge._jvm import java, java_errors
from wekagen.bridge._packages import load_packages, package_hint
from wekagen.bridge._runtime import class_path, weka_jars
from wekagen.digests import files_digest
from wekagen.errors import InputError, unknown

Kind = Literal["classifier", "filter"]

_BASES = {"classifier": "weka.classifiers.Classifier", "filter": "weka.filters.Filter"}


@dataclass(frozen=True)
class Scheme:
    """A Weka classifier or filter that has been checked.

    Attributes
    ----------
    spec
        The full class name and the options given.
    options
        The whole Weka command line, with every default spelled out.
    digest
        A hash of its settings, of its code and of the files that its options name.
    handles
        The names of its Weka capabilities, such as ``NOMINAL_CLASS``.
    has_own_code
        Whether it uses a class from CLASSPATH or from a package.
    """

    spec: str
    options: str
    digest: str
    handles: tuple[str, ...]
    has_own_code: bool


def weka_version() -> str:
    return str(java("weka.core.Version").VERSION)


def resolve_scheme(kind: Kind, spec: str) -> Scheme:
    """Check a SPEC and spell it in full. An unknown class or option raises `InputError`."""
    spec = _canonical(kind, spec)
    made = _make(kind, spec)
    with java_errors(spec):
        capabilities = made.getCapabilities()
        known = java("weka.core.Capabilities$Capability").values()
        handles = tuple(str(one.name()) for one in known if capabilities.handles(one))
        options = str(java("weka.core.Utils").toCommandLine(made))
        settings = java("java.io.ByteArrayOutputStream")()
        java("weka.core.SerializationHelper").write(settings, made)
    state = hashlib.sha256(bytes(settings.toByteArray()))
    files = _files_behind(f"{spec} {options}")
    state.update(f"{weka_version()} {options} {files_digest(files)}".encode())
    return Scheme(spec, options, state.hexdigest(), handles, not set(files).isdisjoint(added_code()))


def _files_behind(line: str) -> list[Path]:
    """The files that a command line names, and the code of its classes from outside Weka's own jars."""
    files: list[Path] = []
    homes = set()
    for word in set(re.findall(r"[^\s\"'\\]+", line)):
        if len(word) < 250 and Path(word).is_file():
            files.append(Path(word))
        elif re.fullmatch(r"[A-Za-z_][\w.$]*", word) and (found := _class_named(word)) is not None:
            source = found.getProtectionDomain().getCodeSource()
            if source is not None:
                homes.add(Path(str(java("java.io.File")(source.getLocation().toURI()).getPath())).resolve())
    homes -= {jar.resolve() for jar in weka_jars()}
    if any(not home.is_relative_to(Path(__file__).resolve().parent) for home in homes):
        files += added_code()  # it may call on any of it
    return [*files, *(home for home in homes if home.is_file())]


def added_code() -> list[Path]:
    """The jars and class files that the user has added, on CLASSPATH or in Weka packages."""
    packages = Path(os.environ.get("WEKA_HOME", Path.home() / "wekafiles"), "packages")
    files = list(packages.rglob("*.jar"))
    for part in filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep)):
        path = Path(part).absolute()
        files += path.rglob("*.class") if path.is_dir() else path.parent.glob(path.name)
    return sorted(file for file in files if file.is_file())


@lru_cache(maxsize=64)
def template(kind: Kind, spec: str, digest: str) -> Any:
    """An untrained classifier or filter, to be copied. A file that its options name changes the `digest`."""
    return _make(kind, spec)


def _split(kind: Kind, spec: str) -> tuple[str, list[str]]:
    if not isinstance(spec, str):
        raise InputError(f"A {kind} is one string, as typed in Weka, not {spec!r}.")
    with java_errors(f"Cannot read the {kind} {spec!r}"):
        words = list(map(str, java("weka.core.Utils").splitOptions(spec)))
    if not words:
        raise InputError(f"The {kind} is empty. Name a Weka class.")
    return words[0], words[1:]


def _canonical(kind: Kind, spec: str) -> str:
    name, options = _split(kind, spec)
    return str(java("weka.core.Utils").joinOptions([_full_name(kind, name), *options]))


def _make(kind: Kind, spec: str) -> Any:
    name, options = _split(kind, spec)
    load_packages()
    made = java("weka.core.WekaPackageClassLoaderManager").objectForName(name)
    if not options:
        return made
    short = name.rpartition(".")[2]
    if not hasattr(made, "setOptions"):
        raise InputError(f"{short} takes no options, but got {' '.join(options)}.")
    unread = java("java.lang.String")[:](options)
    try:
        with java_errors(f"Cannot set the options of {short}"):
            made.setOptions(unread)
            java("weka.core.Utils").checkForRemainingOptions(unread)
    except InputError as error:
        if exact := _with_exact_name(spec, str(error)):
            return _make(kind, exact)
        illegal = re.search(r"Illegal options: (\S+)", str(error))
        if not illegal:
            raise
        known = list(dict.fromkeys(str(option.synopsis()).split()[0] for option in made.listOptions()))
        if illegal[1] in known:
            raise InputError(f"The option {illegal[1]} of {short} is repeated or out of place.") from None
        near = [flag for flag in known if flag.lower() == illegal[1].lower()]
        hint = f"Did you mean {near[0]}?" if near else f"It takes {' '.join(known)}."
        raise InputError(f"Unknown option {illegal[1]!r} for {short}. {hint}") from None
    return made


def _with_exact_name(spec: str, complaint: str) -> str | None:
    """Weka takes a short name in an option for any class that ends in it. The class of that name wins."""
    if ambiguous := re.search(r"More than one possibility matched '(.+?)':(.*)", complaint):
        name = ambiguous[1]
        exact = [full for full in ambiguous[2].split() if full.endswith(f".{name.lstrip('.')}")]
        if len(exact) == 1:
            spelled, count = re.subn(rf"(?<![\w.]){re.escape(name)}(?![\w.])", exact[0], spec)
            return spelled if count else None
    return None


def _class_named(name: str) -> Any:
    load_packages()
    try:
        with java_errors():
            return java("weka.core.WekaPackageClassLoaderManager").forName(name, False)
    except InputError:
        return None


def _is_a(kind: Kind, name: str) -> bool:
    if (found := _class_named(name)) is None:
        return False
    concrete = not java("java.lang.reflect.Modifier").isAbstract(found.getModifiers())
    return concrete and bool(java(_BASES[kind]).class_.isAssignableFrom(found))


@cache
def _bundled(kind: Kind) -> list[str]:
    """The names in Weka's jar and ours. Reading them here is far quicker than Weka's own search."""
    names = []
    for jar in class_path():
        if jar.name.startswith("weka") and zipfile.is_zipfile(jar):
            with zipfile.ZipFile(jar) as archive:
                names += re.findall(rf"(?m)^(weka/{kind}s/[\w/]+)\.class$", "\n".join(archive.namelist()))
    return [name.replace("/", ".") for name in dict.fromkeys(names)]


def _full_name(kind: Kind, name: str) -> str:
    if _is_a(kind, name):
        return name
    if "," in name:
        raise InputError(f"{name!r} is not one {kind}. Repeat the option for each.")
    ending = "." + name.lstrip(".").lower()
    matches = [full for full in _bundled(kind) if f".{full}".lower().endswith(ending) and _is_a(kind, full)]
    if not matches:  # perhaps in an installed package
        found = java("weka.Run").findSchemeMatch(java(_BASES[kind]).class_, name, False, True)
        matches = [full for full in map(str, found) if full.lower().endswith(ending)]
    if len(matches) > 1:
        raise InputError(f"The {kind} {name!r} could be {' or '.join(matches)}. Give the full name.")
    if not matches and (advice := package_hint(kind, name)):
        raise InputError(f"Unknown {kind} {name!r}. {advice}")
    if not matches:
        short = {full.rpartition(".")[2]: full for full in _bundled(kind) if _is_a(kind, full)}
        hint = "Give a Weka class name. For one in a Weka package, run `wekagen packages install NAME`."
        hint += " Name your own estimator as python:module.Class." * (kind == "classifier")
        if (
            kind == "classifier"
            and not name.startswith("weka.")
            and name.partition(".")[0] in ("sklearn", "imblearn")
        ):
            raise InputError(f"Unknown classifier {name!r}. Name a Python class as python:{name}.")
        error = unknown(kind, name.rpartition(".")[2], short, hint=hint)
        advice = re.sub(
            r"mean (\w+)", lambda found: f"mean {short[found[1]]}", str(error).partition("'. ")[2]
        )
        raise InputError(f"Unknown {kind} {name!r}. {advice}")
    return matches[0]
