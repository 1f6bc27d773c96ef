"""The shape of J48's tree."""

import re
from typing import NamedTuple

from wekagen.bridge._instances import to_instances
from wekagen.bridge._jvm import java, java_errors
from wekagen.dataset import Attribute, Dataset


class TreeShape(NamedTuple):
    """The depth of each leaf and split (the root has 0), and the column of `X` that a split tests."""

    leaf_depths: list[int]
    split_depths: list[int]
    split_columns: list[int]


def j48_shape(data: Dataset) -> TreeShape:
    """The pruned tree that J48 builds on all of `data` with its defaults, counting each row once."""
    # Weka shows a tree only as text, so numbers stand in for the user's names.
    *features, target = (
        Attribute(str(j), "nominal", tuple(map(str, range(len(a.labels))))) if a.labels else Attribute(str(j))
        for j, a in enumerate((*data.features, data.class_attribute))
    )
    instances = to_instances(Dataset.from_codes(data.X, data.y, features, target))
    with java_errors("J48"):
        tree = java("weka.classifiers.trees.J48")()
        tree.buildClassifier(instances)
        graph = str(tree.graph())
    depths, splits = {"0": 0}, set()
    for parent, child in re.findall(r"^N(\d+)->N(\d+)", graph, re.MULTILINE):
        depths[child] = depths[parent] + 1
        splits.add(parent)
    tested = dict(re.findall(r'^N(\d+) \[label="(\d+)', graph, re.MULTILINE))
    return TreeShape(
        [depth for node, depth in depths.items() if node not in splits],
        [depth for node, depth in depths.items() if node in splits],
        [int(tested[node]) for node in depths if node in splits],
    )
