"""Between `Dataset` and Weka's Instances. Values cross as flat arrays."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
lazy import jpype

from wekagen.bridge._jvm import java
from wekagen.dataset import Attribute, Dataset, SparseRows


def to_instances(data: Dataset) -> Any:
    """`data` as Instances, with the class set. A relational attribute's bags cross as strings."""

    def array(kind: Any, values: Any, dtype: type) -> Any:
        return jpype.JArray(kind)(np.ascontiguousarray(values, dtype).ravel())

    tables, cells = java("wekagen.Tables"), data.cells
    attributes = _to_attributes(data.attributes)
    weights = array(jpype.JDouble, data.weights, np.float64)
    if isinstance(cells, SparseRows):
        instances = java("wekagen.SparseRows")(
            array(jpype.JInt, cells.starts, np.int32),
            array(jpype.JInt, cells.columns, np.int32),
            array(jpype.JDouble, cells.numbers, np.float64),
            array(jpype.JBoolean, cells.spelled_out, np.bool_),
        ).build(data.name, attributes, weights)
    else:
        instances = tables.build(data.name, attributes, array(jpype.JDouble, cells, np.float64), weights)
    instances.setClassIndex(data.class_index)
    return instances


@lru_cache(maxsize=2)  # every fold has the same header
def _to_attributes(attributes: tuple[Attribute, ...]) -> Any:
    return java("weka.core.Attribute")[:]([_to_attribute(attribute) for attribute in attributes])


def _to_attribute(attribute: Attribute) -> Any:
    if attribute.kind == "numeric":
        made = java("weka.core.Attribute")(attribute.name)
    elif attribute.kind == "date":
        made = java("weka.core.Attribute")(attribute.name, attribute.layout)
    elif attribute.kind == "nominal":
        made = java("wekagen.Tables").nominal(attribute.name, attribute.labels)
    else:
        made = java("wekagen.Tables").text(attribute.name, attribute.labels)
    if attribute.weight != 1:
        made.setWeight(attribute.weight)
    return made


def from_instances(instances: Any) -> Dataset:
    """Instances as a `Dataset`. Where no class is set, it is the last attribute."""
    tables = java("wekagen.Tables")
    width = int(instances.numAttributes())
    cells: np.ndarray | SparseRows
    if java("wekagen.SparseRows").anyIn(instances):
        rows = java("wekagen.SparseRows")(instances)
        cells = SparseRows(
            np.array(rows.starts, np.int64),
            np.array(rows.columns, np.int32),
            np.array(rows.numbers, np.float64),
            width,
            np.array(rows.spelledOut, np.bool_),
        )
    else:
        cells = np.array(tables.values(instances), np.float64).reshape(-1, width)
    attributes = tuple(_from_attribute(instances.attribute(j)) for j in range(width))
    weights = np.array(tables.weights(instances), np.float64)
    class_index = int(instances.classIndex()) % width
    data = Dataset(cells, attributes, class_index, weights, str(instances.relationName()))
    for j, attribute in enumerate(attributes):
        if attribute.kind == "relational":
            data = _share_equal_bags(data, j)
    return data


def _from_attribute(source: Any) -> Attribute:
    name, weight = str(source.name()), float(source.weight())
    if source.isDate():
        return Attribute(name, "date", layout=str(source.getDateFormat()), weight=weight)
    if source.isNumeric():
        return Attribute(name, weight=weight)
    labels = tuple(map(str, java("wekagen.Tables").labels(source)))
    if source.isRelationValued():
        return Attribute(name, "relational", labels, str(source.toString()), weight)
    return Attribute(name, "nominal" if source.isNominal() else "string", labels, weight=weight)


def _share_equal_bags(data: Dataset, place: int) -> Dataset:
    attribute, column = data.attributes[place], data.columns([place])[:, 0]
    codes = {bag: code for code, bag in enumerate(dict.fromkeys(attribute.labels))}
    known = ~np.isnan(column)
    column[known] = [codes[attribute.labels[int(code)]] for code in column[known]]
    return data.with_column(place, column, replace(attribute, labels=tuple(codes)))
