"""Between `Dataset` and Weka's Instances. Values cross as one flat array."""

from typing import Any

import numpy as np

from wekagen.bridge._jvm import java
from wekagen.dataset import Attribute, Dataset


def to_instances(data: Dataset) -> Any:
    """`data` as Instances, with the class set. A relational attribute's bags cross as strings."""
    import jpype

    tables = java("wekagen.Tables")
    doubles = jpype.JArray(jpype.JDouble)
    instances = tables.build(
        data.name,
        [_to_attribute(attribute) for attribute in data.attributes],
        doubles(np.ascontiguousarray(data.values).ravel()),
        doubles(np.ascontiguousarray(data.weights)),
    )
    instances.setClassIndex(data.class_index)
    return instances


def _to_attribute(attribute: Attribute) -> Any:
    if attribute.kind == "numeric":
        made = java("weka.core.Attribute")(attribute.name)
    elif attribute.kind == "date":
        made = java("weka.core.Attribute")(attribute.name, attribute.layout)
    elif attribute.kind == "nominal":
        made = java("wekagen.Tables").nominal(attribute.name, attribute.labels)
    else:
        made = java("wekagen.Tables").text(attribute.name, attribute.labels)
    made.setWeight(attribute.weight)
    return made


def from_instances(instances: Any) -> Dataset:
    """Instances as a `Dataset`. Where no class is set, it is the last attribute."""
    tables = java("wekagen.Tables")
    width = int(instances.numAttributes())
    values = np.array(tables.values(instances), np.float64).reshape(-1, width)
    attributes = tuple(_from_attribute(instances.attribute(j), values[:, j]) for j in range(width))
    weights = np.array(tables.weights(instances), np.float64)
    class_index = int(instances.classIndex()) % width
    return Dataset(values, attributes, class_index, weights, str(instances.relationName()))


def _from_attribute(source: Any, column: np.ndarray) -> Attribute:
    name, weight = str(source.name()), float(source.weight())
    if source.isDate():
        return Attribute(name, "date", layout=str(source.getDateFormat()), weight=weight)
    if source.isNumeric():
        return Attribute(name, weight=weight)
    labels = tuple(map(str, java("wekagen.Tables").labels(source)))
    if not source.isRelationValued():
        return Attribute(name, "nominal" if source.isNominal() else "string", labels, weight=weight)
    codes = {bag: code for code, bag in enumerate(dict.fromkeys(labels))}  # equal bags share a code
    known = ~np.isnan(column)
    column[known] = [codes[labels[int(code)]] for code in column[known]]
    return Attribute(name, "relational", tuple(codes), str(source.toString()), weight)
