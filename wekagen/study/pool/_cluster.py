"""Jobs on a Dask cluster. Each Dask thread drives a worker process, as a local thread does."""

import logging
import time
from collections import Counter
from concurrent import futures
from contextlib import suppress
from typing import Any

lazy from distributed import get_worker
lazy from joblib import cpu_count

from wekagen.errors import InputError, WekagenError
from wekagen.study.pool._crew import Terms, run_job
from wekagen.study.pool._worker import Failure

CONNECT_SECONDS = 10

_RECOUNT_SECONDS = 1
_GONE = "The Dask scheduler is gone. Start it again and repeat the command."

log = logging.getLogger("wekagen")


class Cluster:
    """A connection to a Dask scheduler."""

    def __init__(self, name: str, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise WekagenError("--scheduler needs Dask: pip install distributed") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError, ValueError:
            raise InputError(
                f"No Dask scheduler answers at {address}. Start one with: dask scheduler"
            ) from None
        self._hushed = list(logging.getLogger("distributed").handlers)
        for handler in self._hushed:  # Dask logs a traceback for each loss that we put in one line
            handler.addFilter(_silence)
        self._name, self._counted = name, -float("inf")
        self._threads: Counter[str] = Counter()
        self._executor = self._client.get_executor(pure=False)
        if not self._threads_by_host():
            log.warning("Waiting for a worker. Start one with: dask worker %s", address)

    def _threads_by_host(self) -> Counter[str]:
        """Workers come and go, so they are counted anew now and then. It also finds a lost scheduler."""
        if self._client.status != "running":
            raise WekagenError(_GONE)
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            try:
                workers = self._client.nthreads(callback_timeout=CONNECT_SECONDS)
            except Exception:
                raise WekagenError(_GONE) from None
            self._threads, self._counted = threads_by_host(workers), time.monotonic()
        return self._threads

    @property
    def size(self) -> int:
        return max(1, self._threads_by_host().total())

    def submit(self, job: bytes, timeout: float | None) -> futures.Future[Any]:
        threads = dict(self._threads_by_host())
        try:
            future: futures.Future[Any] = self._executor.submit(_run_task, job, timeout, self._name, threads)
        except Exception:
            raise WekagenError(_GONE) from None
        return future

    def result(self, future: futures.Future[Any]) -> Any:
        try:
            return future.result()
        except WekagenError:
            raise
        except futures.CancelledError:
            raise WekagenError(_GONE) from None
        except Exception as error:
            if type(error).__name__ == "KilledWorker":
                return Failure("crashed", "each Dask worker that took this job died")
            raise WekagenError(f"The Dask cluster failed: {error!r}. Repeat the command to go on.") from None

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=2)
        for handler in self._hushed:
            handler.removeFilter(_silence)


def _silence(record: logging.LogRecord) -> bool:
    return False


def threads_by_host(workers: dict[str, int]) -> Counter[str]:
    """The threads of all the Dask workers on each machine, from those at each address."""
    threads: Counter[str] = Counter()
    for address, count in workers.items():
        threads[_host(address)] += count
    return threads


def _host(address: str) -> str:
    return address.rpartition(":")[0]


def _run_task(job: bytes, timeout: float | None, pool: str, threads: dict[str, int]) -> Any:
    """On a Dask worker. Dask cannot stop a thread, but it marks the task once its client has gone."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    sharing = max(threads.get(_host(worker.address), 1), worker.state.nthreads, cpu_count())
    return run_job(job, timeout, Terms(pool, sharing), lambda: task.state == "cancelled")
