"""Weka itself: Explorer, the filters as a package, and other people's packages."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wekagen import bridge, filters, io
from wekagen.files import PathLike


def explore(
    source: Any = None,
    *,
    class_name: str | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
) -> None:
    """Open Weka Explorer with the rough-set filters loaded, and wait until it is closed.

    Parameters
    ----------
    source : path, Dataset or DataFrame, optional
        Any file that `read` takes. Explorer gets a temporary copy, with the class as the last attribute.
    class_name, encoding, columns
        As in `read`.
    """
    reading = io.Reading(class_name, encoding, columns)
    bridge.run_explorer(None if source is None else io.read_whole(source, reading=reading))


def weka_package(path: PathLike = "wekagen.zip", *, force: bool = False) -> Path:
    """Write the rough-set filters as a package that Weka's package manager installs offline.

    An existing file is replaced only with `force`. Returns the path.
    """
    return filters.write_package(path, force=force)


def list_packages() -> list[bridge.Package]:
    """The installed Weka packages, each with its `name`, `version`, `title`, and whether it is `loaded`."""
    return bridge.installed_packages()


def install_package(source: PathLike) -> list[bridge.Package]:
    """Install or replace a Weka package. It can be used at once, and by any Weka of this user.

    Parameters
    ----------
    source : str or path
        A .zip file, which needs no network; or a name in Weka's repository, from where the package is
        downloaded with those that it depends on.

    Returns
    -------
    list
        The packages written, as in `list_packages`.
    """
    return bridge.install_package(os.fspath(source))
