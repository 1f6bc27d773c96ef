"""The command line that makes a generated data set again."""

import shlex
from collections.abc import Mapping
from typing import Any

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
