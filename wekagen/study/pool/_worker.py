"""Worker processes, each with its own JVM. Only a process can be stopped for certain.

A worker is a plain subprocess, so a user's script needs no ``__main__`` guard. It exits as soon as its
standard input closes, so it never outlives its parent. The pickles pass only between these two.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from wekagen import bridge
from wekagen.digests import users_modules
from wekagen.errors import InputError, WekagenError
from wekagen.packing import pack

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_WATCH_SECONDS = 0.1

_serving = threading.Event()


@dataclass(frozen=True)
class Failure:
    """Why a job gave no result."""

    status: Literal["error", "timeout", "memory", "crashed"]
    cause: str


@dataclass(frozen=True)
class Setting:
    """All that a worker inherits. One that was started under another setting is not used again.

    `code` holds when each file of the user's own Java and Python code was written, since a worker loads
    it once.
    """

    flags: tuple[str, ...]
    environment: dict[str, str]
    folder: Path
    code: dict[Path, int]

    @classmethod
    def now(cls, flags: Sequence[str]) -> Self:
        search_path = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        environment = os.environ | bridge.weka_variables() | _ONE_THREAD | search_path
        code = {file: file.stat().st_mtime_ns for file in (*bridge.added_code(), *users_modules())}
        return cls(tuple(flags), environment, Path.cwd(), code)


class Worker:
    """The parent's handle on one process."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._ready = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", *setting.flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=setting.environment,
            start_new_session=True,  # Ctrl-C goes to the parent alone
        )
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self._process.stdout, self._answers), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: bytes, timeout: float | None, is_cancelled: Callable[[], bool]) -> Any:
        """The result of a pickled call, or a `Failure`. Starting up does not count against `timeout`."""
        if not self._ready:
            if isinstance(failure := self._next_answer(None, is_cancelled), Failure):
                self.kill()
                if failure.status == "error":
                    raise WekagenError(failure.cause)
                if self._process.returncode > 0:
                    raise WekagenError(
                        f"A worker process could not start (status {self._process.returncode})."
                    )
                return failure
            self._ready = True
        assert self._process.stdin
        with suppress(OSError):  # if it has died, its answer says so
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
        result = self._next_answer(timeout, is_cancelled)
        if isinstance(result, Failure) and result.status != "error":
            self.kill()
        return result

    def _next_answer(self, timeout: float | None, is_cancelled: Callable[[], bool]) -> Any:
        deadline = time.monotonic() + (timeout or float("inf"))
        while not is_cancelled():
            try:
                answer = self._answers.get(timeout=max(0, min(_WATCH_SECONDS, deadline - time.monotonic())))
            except queue.Empty:
                if time.monotonic() >= deadline:
                    return Failure("timeout", f"no result within {timeout:g} s")
                continue
            if answer is not None:
                return pickle.loads(answer)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            status = self._process.returncode
            return Failure("crashed", f"the worker process died (status {status}), perhaps short of memory")
        return Failure("crashed", "the job was cancelled")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close() if self._process.stdin else None


def _listen(pipe: Any, messages: queue.SimpleQueue[bytes | None]) -> None:
    """Pass on each message from the other process, and then None."""
    with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError), pipe:
        while True:
            messages.put(pickle.load(pipe))
    messages.put(None)


def check_not_imported() -> None:
    """Refuse to start workers from a module that a worker is importing: each would import it in turn."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    if _serving.is_set() and any("importlib._bootstrap" in file for file in files):
        raise InputError(
            'The module runs wekagen when it is imported. Put that under: if __name__ == "__main__":'
        )


def serve() -> None:
    """The child's side: say whether Java has started, then answer jobs until standard input closes."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # classifiers print
    jobs: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

    def listen() -> None:
        _listen(requests, jobs)
        os._exit(0)

    _serving.set()
    threading.Thread(target=listen, daemon=True).start()
    answer = _answer(lambda: bridge.start(sys.argv[1:]))
    os.dup2(nowhere, 2)
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        if (job := jobs.get()) is None:
            return
        answer = _answer(lambda: pickle.loads(job)())


def _answer(call: Callable[[], Any]) -> bytes:
    try:
        return pack(call())
    except MemoryError as error:
        failure = Failure("memory", str(error) or "out of memory")
    except WekagenError as error:
        failure = Failure("error", str(error))
    except Exception as error:
        failure = Failure("error", " ".join(f"{type(error).__name__}: {error}".split()))
    return pickle.dumps(failure)
