"""Weka's other formats: XRFF, JSON, C4.5 and LibSVM."""

import io
import re
from dataclasses import replace
from pathlib import Path

lazy from sklearn.datasets import load_svmlight_file

from wekagen import bridge
from wekagen.dataset import Dataset, as_dataset
from wekagen.errors import InputError
from wekagen.io._text import read_text, suffix_of


def read_xrff(text: str) -> Dataset:
    if re.search(r"<!ENTITY|<!DOCTYPE\s+[^\s\[>]+\s*(SYSTEM|PUBLIC)", text):
        raise InputError("The XML defines entities or refers to another file, which XRFF never needs.")
    decoded = re.sub(r"\A\s*<\?xml[^>]*>", "", text)  # it may name the encoding that the text had
    return bridge.run_loader("XRFFLoader", {".xrff": decoded})


def is_weka_json(path: Path) -> bool:
    try:
        return '"attributes"' in (text := read_text(path, "latin-1")) and '"header"' in text
    except InputError:
        return False


def read_json(text: str) -> Dataset:
    if '"header"' not in text:
        raise InputError("This is not JSON as Weka saves it, with a header and data. Save the table as CSV.")
    return bridge.run_loader("JSONLoader", {".json": text})


def c45_pair(path: Path) -> tuple[Path, Path] | None:
    """The .names and .data files, if `path` is one of such a pair. Most of UCI's .names files are prose."""
    if suffix_of(path) not in (".names", ".data"):
        return None
    names, data = (
        path.with_name(re.sub(r"(?i)\.(names|data)(?=(\.gz)?$)", suffix, path.name))
        for suffix in (".names", ".data")
    )
    if not (names.is_file() and data.is_file()):
        return None
    uncommented = re.sub(r"\|.*", "", read_text(names, "latin-1"))
    lines = [line for line in re.sub(r",\s+", ",", uncommented).splitlines() if line.strip()]
    declared = len(lines) > 1 and ":" not in lines[0] and all(":" in line for line in lines[1:])
    return (names, data) if declared else None


def read_c45(names: Path, data: Path, encoding: str) -> Dataset:
    texts = {".names": read_text(names, encoding), ".data": read_text(data, encoding)}
    return bridge.run_loader("C45Loader", texts)


def read_libsvm(text: str) -> Dataset:
    """Sparse rows, with the names that Weka gives. Its own loader would hold every zero in memory."""
    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()))
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"Expected LibSVM's rows, as in 1 3:0.5 7:2, but: {str(error).rstrip('.')}."
        ) from None
    data = as_dataset(X, y)
    features = (replace(attribute, name=f"att_{j + 1}") for j, attribute in enumerate(data.features))
    return replace(data, attributes=(*features, data.class_attribute))
