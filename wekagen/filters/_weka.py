"""Handing the filters to a Weka that wekagen did not start."""

import io
import zipfile
from importlib.metadata import version
from pathlib import Path

from wekagen import bridge
from wekagen.errors import InputError
from wekagen.files import PathLike, check_output, write_file

JAR = str(bridge.FILTERS_JAR)
"""The jar that holds the filters, as for python-weka-wrapper3's ``jvm.start(class_path=[JAR])``."""


def write_package(path: PathLike, *, force: bool) -> Path:
    """Write the filters as a package for Weka's package manager."""
    path = check_output(path, force=force)
    if path.suffix != ".zip":
        raise InputError(f"Weka installs packages only from .zip files. End {path} in .zip.")
    write_file(path, _package_zip())
    return path


def _package_zip() -> bytes:
    description = {
        "PackageName": "wekagen",
        "Version": ".".join(version("wekagen").split(".")[:3]),
        "Date": "2027-01-04",
        "Title": "Rough-set filters for imbalanced classes",
        "Category": "Preprocessing",
        "Author": "The wekagen developers",
        "Maintainer": "The wekagen developers",
        "License": "GPL 3",
        "Description": "The supervised instance filters PositiveRegion, CleanBoundaryMinority and "
        "RelabelBoundaryMinority, after Goya-Jorge, Galpert and Enriquez-Rodriguez (2015).",
        "PackageURL": "file:wekagen.zip",
        "Depends": "weka (>=3.8.3)",
    }
    members = {
        "Description.props": "".join(f"{key}={value}\n" for key, value in description.items()).encode(),
        bridge.FILTERS_JAR.name: bridge.FILTERS_JAR.read_bytes(),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()
