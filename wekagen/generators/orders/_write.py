"""Writing a search's result."""

from wekagen import io
from wekagen.files import PathLike
from wekagen.generators.search import Generated, Target, assess


def written(result: Generated, target: Target, path: PathLike, *, force: bool, seed: int) -> Generated:
    """Write the data and read it back. If the format changed anything, measure what the file holds."""
    data = result.data
    io.write(data, path, force=force)
    again = io.load(path, reading=io.Reading(data.class_attribute.name))
    if again.digest == data.digest:
        return result
    return assess(again, target, data.provenance, seed=seed)
