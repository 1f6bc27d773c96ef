"""What a generated data set says of itself: its name, its sources and the command that makes it again."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from wekagen.dataset import Dataset

_RENAMED = {"source": "from", "class_name": "class"}


def command(options: Mapping[str, Any], *, name: str = "generate", output: str = "again.arff") -> str:
    """`options`, which are arguments of the Python call, as a shell command. None and False are left out."""
    words = ["wekagen", name]
    for key, value in options.items():
        if value is None or value is False:
            continue
        flag = "--" + _RENAMED.get(key, key).replace("_", "-")
        if key == "source" and isinstance(value, list):
            for path in value:
                words += [flag, path]
        elif key == "columns":
            for column, kind in value.items():
                words += ["--column", f"{column}={kind}"]
        elif value is True:
            words.append(flag)
        elif isinstance(value, Mapping):
            words += [flag, ",".join(f"{measure}={goal}" for measure, goal in value.items())]
        elif isinstance(value, tuple | list):
            words += [flag, ",".join(map(str, value)) or "none"]
        else:
            words += [flag, str(value)]
    return shlex.join([*words, "-o", output])


def family_of(data: Dataset) -> str:
    """A generated set's family, or a real one's name: its descendants are not independent of each other."""
    return str(data.provenance.get("family", data.name))


def descent(sources: Sequence[Dataset]) -> dict[str, Any]:
    """The provenance of data made from `sources`, as digests.

    ``parent`` is the source, if there is only one. ``ancestors`` are all the sources, and theirs in turn.
    """
    ancestors = []
    for source in sources:
        ancestors += [source.digest, *source.provenance.get("ancestors", ())]
    parent = {"parent": sources[0].digest} if len(sources) == 1 else {}
    return parent | {"ancestors": list(dict.fromkeys(ancestors))}


def noted(data: Dataset, notes: Mapping[str, Any]) -> Dataset:
    """`data` with `notes` added to its provenance."""
    return replace(data, provenance={**data.provenance, **notes})


def named(data: Dataset, seed: int) -> Dataset:
    """`data` under a relation name of its own. Weka's Experimenter pools the data sets that share one."""
    return replace(data, name=f"{family_of(data)}-{seed}-{data.digest[:8]}")
