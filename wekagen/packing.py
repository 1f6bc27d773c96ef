"""Objects on their way between wekagen's own processes. What is packed is never stored."""

import io
from operator import getitem
from types import LazyImportType
from typing import Any

import cloudpickle


def pack(thing: object) -> bytes:
    """`thing` for `pickle.loads`, with any code that was typed in a script or notebook."""
    stream = io.BytesIO()
    _Packer(stream).dump(thing)
    return stream.getvalue()


class _Packer(cloudpickle.Pickler):
    """Sends what a lazy import stands for, since cloudpickle refuses one that has not been used yet."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, LazyImportType):
            return getitem, ([thing.resolve()], 0)
        return super().reducer_override(thing)
