"""ARFF text, through Weka's own reader and writer, so that wekagen and Explorer see the same data."""

import re

from wekagen.bridge._instances import from_instances, to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.dataset import Dataset, check_size, size_limits
from wekagen.errors import InputError


def parse_arff(text: str) -> Dataset:
    """Read a whole ARFF file. The class is left as the last attribute."""
    try:
        with java_errors():
            reader = java("wekagen.StrictArffReader")(text.encode())
            instances = reader.getData()
            width = int(instances.numAttributes())
            check_size(0, width)
            cells = int(reader.readRows(*size_limits()))
            check_size(int(instances.size()), width, cells)
            return from_instances(instances)
    except InputError as error:
        place = r"(.*), read Token\[(.*)\], line (\d+)"
        raise InputError(re.sub(place, r"line \3, at \2: \1.", str(error))) from None


def format_arff(data: Dataset) -> bytes:
    """A whole ARFF file in UTF-8, with every digit."""
    with java_errors("Weka cannot hold this data"):
        instances = to_instances(data)
        declarations = [
            attribute.layout if attribute.kind == "relational" else str(instances.attribute(j).toString())
            for j, attribute in enumerate(data.attributes)
        ]
        relation = f"@relation {java('weka.core.Utils').quote(data.name)}"
        header = "\n".join([relation, "", *declarations, "", "@data", ""])
        return header.encode() + bytes(java("wekagen.Tables").rows(instances)) + b"\n"
