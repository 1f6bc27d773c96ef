"""Noticing that this process was forked from one in which Java was running.

Such a child has the JVM's memory but not its threads, so whatever waits for one of them waits for ever.
The watch starts when wekagen is imported, because the user's own script may start the JVM.
"""

import gc
import importlib
import os
import sys
import threading

java_is_lost = threading.Event()


def watch() -> None:
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=_cut_off_java)


def _cut_off_java() -> None:
    """JPype calls Java whenever Python collects garbage, and at exit."""
    jpype = sys.modules.get("_jpype")
    if jpype and jpype.isStarted():
        java_is_lost.set()
        gc.callbacks[:] = [call for call in gc.callbacks if getattr(call, "__self__", None) is not jpype]
        vars(importlib.import_module("jpype.config"))["onexit"] = False
