"""XRFF, JSON and C4.5 files, through Weka's own loaders."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wekagen.bridge._instances import from_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.dataset import Dataset, check_size, find_class


def run_loader(loader: str, texts: Mapping[str, str]) -> Dataset:
    """What `loader` makes of files with these texts, given by suffix. It opens the first."""
    with tempfile.TemporaryDirectory(prefix="wekagen-") as folder, java_errors("Weka cannot read it"):
        paths = [Path(folder, "table" + suffix) for suffix in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(text, "utf-8", newline="")
        made = java(f"weka.core.converters.{loader}")()
        instances = java("wekagen.Tables").load(made, str(paths[0]))
    rows = int(instances.size())
    check_size(rows, int(instances.numAttributes()), int(java("wekagen.Tables").storedCells(instances)))
    data = from_instances(instances)
    if instances.classIndex() < 0:
        return replace(data, class_index=find_class([attribute.name for attribute in data.attributes]))
    return data
