"""The command line that makes a generated data set again."""

import shlex
from collections.abc import Mapping
from typing import Any

from wekagen.dataset import Dataset
from wekagen.files import safe_name
from wekagen.generators._recipe import Recipe

_RENAMED = {"source": "from", "class_name": "class"}


def command(options: Mapping[str, Any], *, name: str = "generate", output: str = "again.arff") -> str:
    """`options`, which are arguments of the Python call, as a shell command. None and False are left out."""
    words = ["wekagen", name]
    for key, value in options.items():
        if value is None or value is False:
            continue
        words.append("--" + _RENAMED.get(key, key).replace("_", "-"))
        if isinstance(value, Mapping):
            words.append(",".join(f"{measure}={goal}" for measure, goal in value.items()))
        elif isinstance(value, tuple | list):
            words.append(",".join(map(str, value)))
        elif value is not True:
            words.append(str(value))
    return shlex.join([*words, "-o", output])


def lineage(
    source: Recipe | Dataset, origin: Mapping[str, Any] | None, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """The ``family`` and ``command`` of a search with these `settings` from `source`.

    The family of data that descends from real data is that data's name: such sets share rows, so they are
    not independent of each other.
    """
    if isinstance(source, Recipe):
        return {"family": source.family, "command": command({**source.options, **settings})}
    origin = {"source": f"{safe_name(source.name)}.arff"} if origin is None else origin
    return {
        "family": source.provenance.get("family", source.name),
        "command": command({**origin, **settings}),
    }
