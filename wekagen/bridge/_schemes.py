"""From what Weka users type to configured classifiers and filters."""

import re
import zipfile
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from wekagen.bridge._jvm import class_path, java, java_errors
from wekagen.bridge._packages import load_packages
from wekagen.errors import InputError, unknown

Kind = Literal["classifier", "filter"]

_BASES = {"classifier": "weka.classifiers.Classifier", "filter": "weka.filters.Filter"}


@dataclass(frozen=True)
class Scheme:
    """A classifier, perhaps behind a filter that sees the training rows only.

    Attributes
    ----------
    classifier, filter
        The full class name and the options given.
    options
        The whole Weka command line, with every default spelled out.
    handles
        The names of its Weka capabilities, such as ``NOMINAL_CLASS``.
    """

    classifier: str
    filter: str | None = None
    options: str = ""
    handles: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.classifier} + {self.filter}" if self.filter else self.classifier


def short_name(spec: str) -> str:
    """`spec` without Weka's package names."""
    return re.sub(r"\bweka\.([a-z]\w*\.)+(?=[A-Z])", "", spec)


def weka_version() -> str:
    return str(java("weka.core.Version").VERSION)


def resolve_scheme(classifier: str, filter: str | None = None) -> Scheme:
    """Check the SPECs and spell them in full. An unknown class or option raises `InputError`."""
    scheme = Scheme(_canonical("classifier", classifier), filter and _canonical("filter", filter))
    made = build(scheme)
    with java_errors(scheme.key):
        capabilities = made.getCapabilities()
        known = java("weka.core.Capabilities$Capability").values()
        handles = tuple(str(one.name()) for one in known if capabilities.handles(one))
    return replace(scheme, options=str(java("weka.core.Utils").toCommandLine(made)), handles=handles)


def build(scheme: Scheme) -> Any:
    """An untrained Weka classifier."""
    classifier = _make("classifier", scheme.classifier)
    if scheme.filter is None:
        return classifier
    filtered = java("weka.classifiers.meta.FilteredClassifier")()
    filtered.setFilter(_make("filter", scheme.filter))
    filtered.setClassifier(classifier)
    if hasattr(classifier, "getSeed"):  # FilteredClassifier imposes its own seed on the classifier
        filtered.setSeed(classifier.getSeed())
    return filtered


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


def _is_a(kind: Kind, name: str) -> bool:
    load_packages()
    try:
        with java_errors():
            found = java("weka.core.WekaPackageClassLoaderManager").forName(name, False)
    except InputError:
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
    if not matches:
        short = {full.rpartition(".")[2]: full for full in _bundled(kind) if _is_a(kind, full)}
        hint = "Give a Weka class name. For one in a Weka package, run `wekagen packages install NAME`."
        error = unknown(kind, name.rpartition(".")[2], short, hint=hint)
        advice = re.sub(
            r"mean (\w+)", lambda found: f"mean {short[found[1]]}", str(error).partition("'. ")[2]
        )
        raise InputError(f"Unknown {kind} {name!r}. {advice}")
    return matches[0]
