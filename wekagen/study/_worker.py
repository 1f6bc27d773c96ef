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
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import cloudpickle

from wekagen import bridge
from wekagen.errors import WekagenError

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Failure:
    """Why a job gave no result."""

    status: Literal["error", "timeout", "memory", "crashed"]
    cause: str


class Worker:
    """The parent's handle on one process."""

    def __init__(self, flags: Sequence[str]) -> None:
        self.setting = self.current_setting(flags)
        self._ready = False
        self._timed_out = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | bridge.weka_variables()
            | _ONE_THREAD
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C goes to the parent alone
        )

    @staticmethod
    def current_setting(flags: Sequence[str]) -> object:
        """All that a worker inherits. One that was started under another setting is not used again."""
        return tuple(flags), os.environ | bridge.weka_variables(), tuple(sys.path), os.path.abspath(os.curdir)  # noqa: PTH100

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: bytes, timeout: float | None) -> Any:
        """The result of a pickled call, or a `Failure`. Starting up does not count against `timeout`."""
        assert self._process.stdin and self._process.stdout
        alarm = threading.Timer(timeout or 0, self._time_out)
        alarm.daemon = True
        try:
            self._ready = self._ready or pickle.load(self._process.stdout)
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            if timeout:
                alarm.start()
            result = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.kill()
            status = self._process.returncode
            if self._timed_out:
                return Failure("timeout", f"no result within {timeout:g} s")
            if not self._ready and status > 0:
                raise WekagenError(f"A worker process could not start (status {status}).") from None
            return Failure("crashed", f"the worker process died (status {status}), perhaps short of memory")
        finally:
            alarm.cancel()
            if alarm.is_alive():
                alarm.join()  # so that it cannot strike the next job
        if isinstance(result, Failure) and result.status == "memory":
            self.kill()
        return result

    def _time_out(self) -> None:
        self._timed_out = True
        self._process.kill()
        self._process.wait()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close() if pipe else None


def serve() -> None:
    """The child's side: answer jobs until standard input closes."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # classifiers print
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    bridge.start(sys.argv[1:])
    os.dup2(nowhere, 2)
    answer = pickle.dumps(True)
    while True:
        answers.write(answer)
        answers.flush()
        answer = _answer(jobs.get())


def _answer(job: bytes) -> bytes:
    try:
        return cloudpickle.dumps(pickle.loads(job)())
    except MemoryError as error:
        failure = Failure("memory", str(error) or "out of memory")
    except WekagenError as error:
        failure = Failure("error", str(error))
    except Exception as error:
        failure = Failure("error", f"{type(error).__name__}: {error}")
    return pickle.dumps(failure)
