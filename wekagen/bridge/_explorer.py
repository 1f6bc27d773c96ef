"""Weka Explorer, in a Java process of its own: ours is headless and must outlive the window."""

import logging
import os
import subprocess
import tempfile
from pathlib import Path

from wekagen.bridge._arff import format_arff
from wekagen.bridge._jvm import weka_variables
from wekagen.bridge._runtime import java_command
from wekagen.dataset import Dataset
from wekagen.errors import WekagenError
from wekagen.files import safe_name

_NO_DISPLAY = 3  # as in Launcher.java

log = logging.getLogger("wekagen")


def run_explorer(data: Dataset | None = None) -> None:
    """Show Explorer on a copy of `data`, with our filters and the user's packages, until it is closed."""
    if data is None:
        _launch()
        return
    with tempfile.TemporaryDirectory(prefix="wekagen-") as folder:
        copy = Path(folder) / f"{safe_name(data.name).encode('ascii', 'ignore').decode()}-copy.arff"
        copy.write_bytes(format_arff(_class_last(data)))
        _launch(str(copy))


def _class_last(data: Dataset) -> Dataset:
    """Every panel of Explorer takes the last attribute for the class."""
    last = len(data.features)
    if data.class_index == last:
        return data
    log.info("The class %r is shown as the last attribute.", data.class_attribute.name)
    order = [*range(data.class_index), *range(data.class_index + 1, last + 1), data.class_index]
    return data.select(order)


def _launch(*arguments: str) -> None:
    command = [*java_command(desktop=True), "wekagen.explorer.Launcher", *arguments]
    status = subprocess.run(command, env=os.environ | weka_variables()).returncode
    if status == _NO_DISPLAY:
        raise WekagenError(
            "Explorer cannot open a window here. Run it on a desktop (over SSH, use ssh -X), "
            "or use 'wekagen filter' and 'wekagen evaluate', which need none."
        )
    if status:
        raise WekagenError(f"Explorer ended with status {status}.")
