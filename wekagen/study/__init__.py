"""Jobs, the worker processes that run them, and the store that keeps their results."""

from wekagen.study._evaluate import Protocol, collect, resolve_panel, try_panel, validation_jobs
from wekagen.study._pool import Job, Pool
from wekagen.study._scores import METRICS, score
from wekagen.study._worker import Failure

__all__ = [
    "METRICS",
    "Failure",
    "Job",
    "Pool",
    "Protocol",
    "collect",
    "resolve_panel",
    "score",
    "try_panel",
    "validation_jobs",
]
