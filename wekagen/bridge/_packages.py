"""Weka's packages, through Weka's own package manager."""

import csv
import logging
import os
import re
import subprocess
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from wekagen.bridge._jvm import java, java_errors
from wekagen.bridge._runtime import OFFLINE, java_command, weka_library
from wekagen.errors import InputError, WekagenError, unknown

_MANAGER = "weka.core.WekaPackageManager"
_LOADERS = "weka.core.WekaPackageClassLoaderManager"
_TIMEOUTS = [f"-Dsun.net.client.default{step}Timeout=30000" for step in ("Connect", "Read")]

log = logging.getLogger("wekagen")

_loading = threading.Lock()
_loaded: dict[str, int] | None = None  # the `_install_times` at the last loading


@dataclass(frozen=True)
class Package:
    """An installed Weka package. It is not `loaded` if it is switched off or lacks something it needs."""

    name: str
    version: str
    loaded: bool
    title: str


def load_packages() -> None:
    """Make the installed packages known to Weka, those installed since the last call included."""
    global _loaded
    manager = java(_MANAGER)
    with _loading:
        installed = _install_times()
        if installed == _loaded:
            return
        again = _loaded is not None or not all(map(_is_loaded, installed))
        if again:
            _set_switch("m_loadPackages", True)  # the wrapper turns it off by default
            _set_switch("m_packagesLoaded", False)  # Weka loads them only once
        was_offline, manager.m_offline = manager.m_offline, True
        try:
            manager.loadPackages(False, False, False)
        finally:
            manager.m_offline = was_offline
        if again:
            java("weka.core.ClassDiscovery").clearClassCache()
        _loaded = installed


def _folder() -> Path:
    return Path(str(java(_MANAGER).PACKAGES_DIR))


def _install_times() -> dict[str, int]:
    """When each installed package was written, by its name."""
    return {file.parent.name: file.stat().st_mtime_ns for file in _folder().glob("*/Description.props")}


def _is_loaded(name: str) -> bool:
    return java(_LOADERS).getWekaPackageClassLoaderManager().getPackageClassLoader(name) is not None


def _set_switch(name: str, value: bool) -> None:
    """Set one of the package manager's private fields, for which it has no method."""
    field = java(_MANAGER).class_.getDeclaredField(name)
    field.setAccessible(True)
    field.setBoolean(None, value)


def installed_packages() -> list[Package]:
    load_packages()
    manager = java(_MANAGER).getUnderlyingPackageManager()
    packages = []
    for name in sorted(_install_times(), key=str.lower):
        with java_errors(f"Cannot read the Weka package {name}"):
            about = manager.getInstalledPackageInfo(name)
        packages.append(Package(name, _entry(about, "Version"), _is_loaded(name), _entry(about, "Title")))
    return packages


def _entry(package: Any, key: str) -> str:
    return str(package.getPackageMetaDataElement(key) or "")


def install_package(source: str) -> list[Package]:
    """Install a zip file offline, or a package of Weka's repository with those that it needs.

    Returns the packages written. The package manager runs in a process of its own, because it asks questions,
    prints its failures and ends the JVM. It reports no status, so success is read off the folder.
    """
    program, *flags = java_command()
    if is_file := source.lower().endswith(".zip"):
        name, argument = _check_archive(Path(source)), str(Path(source).absolute())
    elif re.fullmatch(r"\w[\w.+-]*", source):
        name = argument = _known_packages().get(source.lower(), source)
        flags.remove(OFFLINE)
        log.info("Asking Weka's repository for %s.", name)
    else:
        raise InputError(f"{source!r} is neither the name of a Weka package nor a .zip file.")
    load_packages()
    before = _install_times()
    output = subprocess.run(
        [program, *flags, *_TIMEOUTS, _MANAGER, "-install-package", argument],
        env=os.environ | {"WEKA_HOME": str(_folder().parent.absolute())},
        stdin=subprocess.DEVNULL,  # which it takes for a yes
        capture_output=True,
        errors="replace",
    )
    written = {package for package, time in _install_times().items() if before.get(package) != time}
    if name not in written:
        raise _failure(name, output.stderr or output.stdout, from_repository=not is_file)
    return [package for package in installed_packages() if package.name in written]


def _check_archive(path: Path) -> str:
    """The name of the package in a zip file, if this Weka can use it."""
    if not path.is_file():
        raise InputError(f"{path}: No such file.")
    with java_errors(f"{path} is not a Weka package"):
        about = java(_MANAGER).getUnderlyingPackageManager().getPackageArchiveInfo(str(path.absolute()))
        compatible = about.isCompatibleBaseSystem()
    if not _entry(about, "PackageName"):
        raise InputError(f"{path} is not a Weka package: its Description.props has no PackageName.")
    if not compatible:
        version = java("weka.core.Version").VERSION
        raise InputError(f"{path} needs {_entry(about, 'Depends')}, but this is Weka {version}.")
    return _entry(about, "PackageName")


def _failure(name: str, output: str, *, from_repository: bool) -> WekagenError:
    if from_repository and re.search(r"java\.net\.\w+Exception|javax\.net\.ssl\.", output):
        return WekagenError(
            f"Cannot install {name}: Weka's repository is out of reach. Check the network, or fetch the "
            "package's zip elsewhere and install that file."
        )
    if from_repository and re.search(r"FileNotFoundException.*versions\.txt", output):
        return unknown("Weka package", name, _known_packages().values(), hint="Weka's repository has none.")
    lines = re.findall(r"(?m)^(?!Picked up)\S.*", output)  # the frames of a stack trace are indented
    return WekagenError(f"Cannot install {name}: {lines[-1] if lines else 'Weka gave no reason.'}")


@cache
def _official_classes() -> dict[str, str]:
    """The package of each class in Weka's repository, from the list that python-weka-wrapper3 ships."""
    with (weka_library() / "pkg_suggestions.csv").open(encoding="utf-8") as lines:
        return {class_name: package for package, class_name in csv.reader(lines)}


def _known_packages() -> dict[str, str]:
    """Their names, by those names in lower case."""
    return {package.lower(): package for package in _official_classes().values()}


def package_hint(kind: str, class_name: str) -> str:
    """How to get a classifier or filter of Weka's repository, by its full or short name; else ""."""
    ending = "." + class_name.lstrip(".").lower()
    for known, package in _official_classes().items():
        if known.startswith(f"weka.{kind}s.") and f".{known}".lower().endswith(ending):
            return f"It is in a Weka package: run `wekagen packages install {package}`."
    return ""
