"""The workers of this process: on the user's machine, or inside a Dask worker.

Between jobs and between calls a worker waits with its JVM warm, under a timer that retires it.
"""

import atexit
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from wekagen.study.pool._worker import Setting, Worker

IDLE_SECONDS = 60

# Compiling shares a worker's one core, so the optimising compiler inlines less and waits ten times as long.
_FRUGAL_COMPILER = [
    "-XX:InlineSmallCode=500",
    "-XX:FreqInlineSize=120",
    "-XX:MaxInlineLevel=9",
    "-XX:Tier4InvocationThreshold=50000",
    "-XX:Tier4MinInvocationThreshold=6000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:Tier4BackEdgeThreshold=400000",
]

_idle: dict[Worker, threading.Timer] = {}
_idle_lock = threading.Lock()


@dataclass(frozen=True)
class Terms:
    """What one pool asks of its workers.

    Attributes
    ----------
    pool
        Tells this pool from every other.
    sharing
        How many workers share the machine's memory.
    brief
        Whether to leave Java's optimising compiler off, since it would cost more time than it saves.
    """

    pool: str
    sharing: int
    brief: bool = False


@lru_cache(maxsize=8)
def _setting(terms: Terms) -> Setting:
    """Each worker has one core, and all heaps together leave a quarter of the memory free."""
    flags = ["-XX:+UseSerialGC", f"-XX:MaxRAMPercentage={min(25, 75 / terms.sharing):.2f}"]
    flags += _FRUGAL_COMPILER
    return Setting.now(flags + ["-XX:TieredStopAtLevel=1"] * terms.brief)


def warm_up(terms: Terms, count: int) -> None:
    """Start workers now, so that they get ready while the caller reads its data."""
    for worker in [_borrow(terms) for _ in range(count)]:
        _give_back(worker)


def run_job(job: bytes, timeout: float | None, terms: Terms, is_cancelled: Callable[[], bool]) -> Any:
    """Run one job from a thread."""
    worker = _borrow(terms)
    try:
        return worker.run(job, timeout, is_cancelled)
    finally:
        if worker.alive:
            _give_back(worker)


def _borrow(terms: Terms) -> Worker:
    setting = _setting(terms)
    with _idle_lock:
        for worker in _idle:
            if worker.setting == setting and worker.alive:
                _idle.pop(worker).cancel()
                return worker
    return Worker(setting)


def _give_back(worker: Worker) -> None:
    with _idle_lock:
        _idle[worker] = timer = threading.Timer(IDLE_SECONDS, _retire, [worker])
        timer.daemon = True
        timer.start()


def _retire(worker: Worker) -> None:
    with _idle_lock:
        if timer := _idle.pop(worker, None):
            timer.cancel()
            worker.kill()


@atexit.register
def _retire_all() -> None:
    for worker in list(_idle):
        _retire(worker)
