"""`Pool`: jobs in, results out, wherever the workers are."""

import pickle
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

lazy from joblib import cpu_count

from wekagen.errors import InputError, check_count
from wekagen.packing import pack
from wekagen.study.pool._cluster import Cluster
from wekagen.study.pool._crew import Terms, run_job, warm_up
from wekagen.study.pool._worker import Failure, check_not_imported

_AHEAD = 3  # jobs handed out for each core


@dataclass(frozen=True)
class Job:
    """A call to make in a worker, and a `tag` by which the caller knows its result."""

    tag: Any
    call: Callable[[], Any]
    timeout: float | None = None


class _ThisMachine:
    """A thread for each core, each driving a worker process."""

    def __init__(self, name: str, jobs: int | None, *, brief: bool) -> None:
        self.size = min(jobs or cpu_count(), cpu_count() * 4)
        self._terms = Terms(name, self.size, brief)
        self._closed = threading.Event()
        self._threads = futures.ThreadPoolExecutor(self.size)
        warm_up(self._terms, min(self.size, 4))

    def submit(self, job: bytes, timeout: float | None) -> futures.Future[Any]:
        return self._threads.submit(run_job, job, timeout, self._terms, self._closed.is_set)

    def result(self, future: futures.Future[Any]) -> Any:
        return future.result()

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)


class Pool:
    """Runs jobs on `jobs` cores (by default all), or on the cluster of a Dask `scheduler`.

    Closing it stops the jobs that are still running. For `brief` work Java's optimising compiler is left off.
    """

    def __init__(self, jobs: int | None = None, scheduler: str | None = None, *, brief: bool = False) -> None:
        if jobs is not None:
            check_count("jobs", jobs, 1)
        check_not_imported()
        name = uuid.uuid4().hex
        self._place = Cluster(name, scheduler) if scheduler else _ThisMachine(name, jobs, brief=brief)

    @property
    def size(self) -> int:
        """How many jobs can run at once."""
        return int(self._place.size)

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Any, Any]]:
        """Each job's tag and its result or `Failure`, as they finish. Jobs are drawn only as needed."""
        waiting = iter(jobs)
        running: dict[futures.Future[Any], Any] = {}
        while True:
            for job in islice(waiting, max(0, _AHEAD * self.size - len(running))):
                running[self._place.submit(_pack(job.call), job.timeout)] = job.tag
            if not running:
                return
            for future in futures.wait(running, 0.5, futures.FIRST_COMPLETED).done:
                yield running.pop(future), self._place.result(future)

    def call(self, function: Callable[[], Any]) -> Any:
        """The result of one job, whose failure is the user's to hear."""
        [(_, result)] = self.run([Job(None, function)])
        if isinstance(result, Failure):
            raise InputError(result.cause)
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._place.close()


def _pack(call: Callable[[], Any]) -> bytes:
    try:
        return pack(call)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"An estimator, measure or treatment cannot be sent to a worker: {error}.") from None
