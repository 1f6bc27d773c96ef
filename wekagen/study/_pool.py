"""Running jobs in worker processes, on this machine or on a Dask cluster."""

import atexit
import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import cloudpickle

from wekagen.errors import InputError, WekagenError, check_count
from wekagen.study._worker import Failure, Worker

IDLE_SECONDS = 60
CONNECT_SECONDS = 10

log = logging.getLogger("wekagen")

# Between jobs and between calls a worker waits here, with its JVM warm, under a timer that retires it.
_idle: dict[Worker, threading.Timer] = {}
_idle_lock = threading.Lock()


@dataclass(frozen=True)
class Job:
    """A call to make in a worker, and a `tag` by which the caller knows its result."""

    tag: Any
    call: Callable[[], Any]
    timeout: float | None = None


def _flags(workers: int) -> list[str]:
    """Each worker has one core, and all heaps together leave a quarter of the memory free."""
    less_inlining = ["-XX:InlineSmallCode=1000", "-XX:MaxInlineLevel=9"]  # compiling shares that core
    return ["-XX:+UseSerialGC", f"-XX:MaxRAMPercentage={min(25, 75 / workers):.2f}", *less_inlining]


def _borrow(flags: list[str]) -> Worker:
    setting = Worker.current_setting(flags)
    with _idle_lock:
        for worker in _idle:
            if worker.setting == setting and worker.alive:
                _idle.pop(worker).cancel()
                return worker
    return Worker(flags)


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


def _run(job: bytes, timeout: float | None, flags: list[str], busy: set[Worker | None]) -> Any:
    """Run one job from a thread, here or on a Dask worker. None in `busy` says that the pool has closed."""
    worker = _borrow(flags)
    busy.add(worker)
    try:
        return None if None in busy else worker.run(job, timeout)
    finally:
        busy.discard(worker)
        if worker.alive:
            _give_back(worker)


class Pool:
    """Runs jobs on `jobs` cores (by default all), or on the cluster of a Dask `scheduler`.

    For `brief` work Java's optimising compiler is left off: it would cost more time than it saves.
    """

    def __init__(self, jobs: int | None = None, scheduler: str | None = None, *, brief: bool = False) -> None:
        from joblib import cpu_count

        if jobs is not None:
            check_count("jobs", jobs, 1)
        self._cores = min(jobs or cpu_count(), cpu_count() * 4)
        self._busy: set[Worker | None] = set()
        self._exits = ExitStack()
        self._client = _connect(scheduler, self._exits) if scheduler else None
        if self._client:
            self._flags = _flags(max(self._client.nthreads().values(), default=1))
            self._executor = self._client.get_executor(pure=False)
        else:
            self._flags = _flags(self._cores) + ["-XX:TieredStopAtLevel=1"] * brief
            self._executor = futures.ThreadPoolExecutor(self._cores)
            for worker in [_borrow(self._flags) for _ in range(min(self._cores, 4))]:  # start them now
                _give_back(worker)

    @property
    def size(self) -> int:
        """How many jobs can run at once."""
        return max(1, sum(self._client.nthreads().values())) if self._client else self._cores

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Any, Any]]:
        """Each job's tag and its result or `Failure`, as they finish. Jobs are drawn only as needed."""
        waiting = iter(jobs)
        running: dict[futures.Future[Any], Any] = {}
        while True:
            for job in islice(waiting, max(0, 3 * self.size - len(running))):
                pickled = cloudpickle.dumps(job.call)
                busy = set() if self._client else self._busy
                running[self._executor.submit(_run, pickled, job.timeout, self._flags, busy)] = job.tag
            if not running:
                return
            for future in futures.wait(running, 0.5, futures.FIRST_COMPLETED).done:
                yield running.pop(future), self._outcome(future)
            if self._client and self._client.status != "running":
                raise WekagenError("The Dask scheduler is gone. Start it again and repeat the command.")

    def call(self, function: Callable[[], Any]) -> Any:
        """The result of one job, whose failure is the user's to hear."""
        [(_, result)] = self.run([Job(None, function)])
        if isinstance(result, Failure):
            raise InputError(result.cause)
        return result

    def _outcome(self, future: futures.Future[Any]) -> Any:
        try:
            return future.result()
        except Exception as error:
            if not self._client:
                raise
            if type(error).__name__ == "KilledWorker":
                return Failure("crashed", "each Dask worker that took this job died")
            raise WekagenError(f"The Dask cluster failed: {error!r}. Repeat the command to go on.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._busy.add(None)
        for worker in list(self._busy):
            if worker:
                worker.kill()
        self._exits.close()
        if not self._client:
            self._executor.shutdown(cancel_futures=True)


def _connect(address: str, exits: ExitStack) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise WekagenError("--scheduler needs Dask: pip install distributed") from None
    try:
        client = exits.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from None
    if not client.nthreads():
        log.warning("Waiting for a worker. Start one with: dask worker %s", address)
    return client
