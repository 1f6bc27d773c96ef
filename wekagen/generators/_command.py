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
        flag = "--" + _RENAMED.get(key, key).replace("_", "-")
        if key == "source" and isinstance(value, list):
            words += [word for path in value for word in (flag, path)]
            continue
        if key == "columns":
            words += [word for column, kind in value.items() for word in ("--column", f"{column}={kind}")]
            continue
        words.append(flag)
        if isinstance(value, Mapping):
            words.append(",".join(f"{measure}={goal}" for measure, goal in value.items()))
        elif isinstance(value, tuple | list):
            words.append(",".join(map(str, value)) or "none")
        elif value is not True:
            words.append(str(value))
    return shlex.join([*words, "-o", output])


def family_of(source: Recipe | Dataset) -> str:
    """A recipe's family, or a real data set's name: its descendants are not independent of each other."""
    return source.family if isinstance(source, Recipe) else str(source.provenance.get("family", source.name))


def lineage(
    source: Recipe | Dataset, origin: Mapping[str, Any] | None, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """The ``family`` and ``command`` of a search with these `settings` from `source`."""
    if origin is None:
        origin = (
            source.options if isinstance(source, Recipe) else {"source": f"{safe_name(source.name)}.arff"}
        )
    return {"family": family_of(source), "command": command({**origin, **settings})}
