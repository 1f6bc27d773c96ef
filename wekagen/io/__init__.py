"""Data in and out: Weka's formats through Weka, tables as people save them, and OpenML."""

from wekagen.io._builtin import BUILT_IN, BuiltIn
from wekagen.io._copy import copy_rows
from wekagen.io._folders import find_files
from wekagen.io._numbering import Numbering, numbering
from wekagen.io._read import is_path, load, read, read_whole, usable
from wekagen.io._reading import Reading
from wekagen.io._sources import Source, each_dataset, load_each, several
from wekagen.io._text import unpacked
from wekagen.io._write import encode, output_format, write

__all__ = [
    "BUILT_IN",
    "BuiltIn",
    "Numbering",
    "Reading",
    "Source",
    "copy_rows",
    "each_dataset",
    "encode",
    "find_files",
    "is_path",
    "load",
    "load_each",
    "numbering",
    "output_format",
    "read",
    "read_whole",
    "several",
    "unpacked",
    "usable",
    "write",
]
