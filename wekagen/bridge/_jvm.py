"""Starting the JVM once, knowing when it can no longer be used, and translating its exceptions."""

import logging
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

lazy import jpype

from wekagen import _forks
from wekagen.bridge._runtime import class_path, java_homes, jvm_flags, jvm_library, without_clashes
from wekagen.errors import InputError, WekagenError

_FORKED = (
    "Java does not work in a process that was forked after it had started. "
    'Use the spawn start method, as in multiprocessing.get_context("spawn"), or threads.'
)
_STOPPED = "The JVM was stopped, and cannot start again. Restart Python, and leave out jvm.stop()."
_SELF_EXPLAINING = {"java.lang.Exception", "java.lang.IllegalArgumentException", "java.io.IOException"}

_starting = threading.Lock()
_started = threading.Event()
_launched = threading.Event()  # by us, not by the user's script
_kept: list[object] = []  # Java forgets a logger's level once nothing refers to the logger


def start(flags: Sequence[str] = ()) -> None:
    """Start the JVM, or join the one that the user's script has started.

    The user's own Java options win over the extra `flags`. Raises `WekagenError` where Java cannot be used.
    """
    if _forks.java_is_lost.is_set():
        raise WekagenError(_FORKED)
    with _starting:
        if _started.is_set():
            if not jpype.isJVMStarted():
                raise WekagenError(_STOPPED)
            return
        if jpype.isJVMStarted():
            _join()
        else:
            _launch(without_clashes(flags))
        _started.set()


def _launch(flags: Sequence[str]) -> None:
    for home in java_homes(flags):
        try:
            jpype.startJVM(
                *jvm_flags(home),
                "-Djava.awt.headless=true",
                "-Xrs",  # leave Ctrl-C and kill to Python; JPype's handler for the latter crashes
                *flags,
                jvmpath=str(jvm_library(home)),
                classpath=list(map(str, class_path())),
                convertStrings=True,
                interrupt=False,
            )
            break
        except OSError as error:  # otherwise the library did not load, as when it is for another processor
            if "restarted" in str(error):
                raise WekagenError(_STOPPED) from None
        except RuntimeError as error:
            raise WekagenError(f"The Java in {home} did not start ({error}). Check JAVA_HOME.") from None
    _launched.set()
    _silence_algebra()
    _tell_wrapper()
    if threading.current_thread() is not threading.main_thread():
        jpype.JClass("java.lang.Thread").detach()  # else the JVM waits for this thread at exit


def _join() -> None:
    for jar in class_path():
        jpype.addClassPath(jar)
    _silence_algebra()


def _silence_algebra() -> None:
    """Weka's linear algebra complains of each native library that it lacks."""
    algebra = jpype.JClass("java.util.logging.Logger").getLogger("com.github.fommil")
    algebra.setLevel(jpype.JClass("java.util.logging.Level").OFF)
    _kept.append(algebra)


def _tell_wrapper() -> None:
    """Let python-weka-wrapper3 share our JVM, without the log handler that importing it installs."""
    handlers = logging.root.handlers[:]
    from weka.core import jvm

    logging.root.handlers[:] = handlers
    jvm.logger.setLevel(logging.WARNING)
    jvm.started = jvm.with_package_support = True
    users_home = str(jpype.JClass("java.lang.System").getProperty("user.home"))
    weka_home = Path(os.environ.get("WEKA_HOME") or Path(users_home, "wekafiles"))
    if any(weka_home.glob("packages/*/")):  # jvm.start(packages=True) will now return without loading them
        jpype.JClass("weka.core.WekaPackageManager").loadPackages(False, False, False)


def weka_variables() -> dict[str, str]:
    """What a child process needs in its environment to find the same Weka packages as this one.

    The wrapper's ``jvm.start(packages=FOLDER)`` sets WEKA_HOME inside its JVM only. This starts no JVM.
    """
    jpype = sys.modules.get("jpype")
    if _launched.is_set() or _forks.java_is_lost.is_set() or not (jpype and jpype.isJVMStarted()):
        return {}
    home = java("weka.core.Environment").getSystemWide().getVariableValue("WEKA_HOME")
    return {"WEKA_HOME": str(Path(str(home)).absolute())} if home else {}


def java(class_name: str) -> Any:
    """A Java class, by its full name. The JVM starts if need be."""
    start()
    return _find_class(class_name)


@cache
def _find_class(class_name: str) -> Any:
    return jpype.JClass(class_name)


@contextmanager
def java_errors(prefix: str = "") -> Iterator[None]:
    """Turn a Java exception into an `InputError` of one line, or into `MemoryError`."""
    try:
        yield
    except jpype.JException as error:
        if isinstance(error, java("java.lang.OutOfMemoryError")):
            raise MemoryError("Java ran out of memory") from None
        message = " ".join(str(error.getMessage() or "").split())
        kind = str(error.getClass().getName())
        if not message or not (kind in _SELF_EXPLAINING or kind.startswith("weka.")):
            message = f"{kind.rpartition('.')[2]} {message}".strip()
        raise InputError(f"{prefix}: {message}" if prefix else message) from None
