"""Weka Explorer, in a Java process of its own: ours is headless and must outlive the window."""

import os
import subprocess
from pathlib import Path

from wekagen.bridge._jvm import class_path, java_home, jvm_flags
from wekagen.errors import WekagenError

_NO_DISPLAY = 3  # as in Launcher.java


def run_explorer(arff: Path | None = None) -> None:
    """Show Explorer, with our filters and the user's Weka packages, until its window is closed."""
    home = java_home(desktop=True)
    command = [str(home / "bin" / "java"), *jvm_flags(home), "-cp", os.pathsep.join(map(str, class_path()))]
    command += ["wekagen.explorer.Launcher", *([str(arff)] if arff else [])]
    status = subprocess.run(command).returncode
    if status == _NO_DISPLAY:
        raise WekagenError(
            "Explorer cannot open a window here. Run it on a desktop (over SSH, use ssh -X), "
            "or use 'wekagen filter' and 'wekagen evaluate', which need none."
        )
    if status:
        raise WekagenError(f"Explorer ended with status {status}.")
