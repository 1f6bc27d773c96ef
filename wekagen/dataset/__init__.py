"""Labelled tables in memory, laid out as Weka lays them out.

A `Dataset` holds a file exactly as it was read. `Dataset.usable` applies the rules, the same for every
command, that decide which rows and columns an analysis sees.
"""

from wekagen.dataset._convert import as_dataset, find_class
from wekagen.dataset._dataset import Attribute, Dataset, Floats, Ints, check_size

__all__ = ["Attribute", "Dataset", "Floats", "Ints", "as_dataset", "check_size", "find_class"]
