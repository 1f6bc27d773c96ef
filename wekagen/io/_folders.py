"""Which files of a folder are data sets."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from wekagen.dataset import Dataset
from wekagen.errors import InputError
from wekagen.files import PathLike
from wekagen.io._formats import is_weka_json
from wekagen.io._openml import is_openml
from wekagen.io._text import suffix_of, unpacked

_DATA_FILE = re.compile(r"(?i)[^.~].*\.(arff|dat|data|csv|tsv|xlsx|xrff|json|libsvm|svm)(\.gz)?")
_NAMES_DATA = ("file", "dataset", "data")
_RESULTS = re.compile(r"classifier|measure|N1|\w+\.N1")


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def find_files(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """The files named, and the data files directly inside the folders named, each once."""
    found = []
    for path in as_paths(paths):
        if path.is_dir():
            inside = sorted(filter(_is_data_file, path.iterdir()))
            if not inside:
                raise InputError(f"The folder {path} holds no data file, such as .arff, .csv or .xlsx.")
            found += inside
        elif path.exists() or is_openml(path):
            found.append(path)
        else:
            raise InputError(f"{path}: No such file or folder.")
    return list(dict.fromkeys(found))


def _is_data_file(path: Path) -> bool:
    if not _DATA_FILE.fullmatch(path.name) or not path.is_file():
        return False
    return suffix_of(path) != ".json" or is_weka_json(path)


def check_is_not_results(path: Path, data: Dataset) -> None:
    """Refuse a table whose rows are about data sets, as ``measure`` and ``evaluate`` print it."""
    first = data.attributes[0]
    if first.name.lower() not in _NAMES_DATA or suffix_of(path) not in (".csv", ".tsv", ".xlsx"):
        return
    others = {unpacked(other).stem for other in path.parent.iterdir() if other != path}
    naming_files = sum(label in others or bool(_DATA_FILE.search(label)) for label in first.labels)
    if 2 * naming_files > len(first.labels) or any(_RESULTS.fullmatch(a.name) for a in data.attributes):
        raise InputError("This is a table of results about other files. To use it as data, name it.")
