"""Running jobs in worker processes, on this machine or on a Dask cluster."""

from wekagen.study.pool._pool import Job, Pool
from wekagen.study.pool._worker import Failure

__all__ = ["Failure", "Job", "Pool"]
