"""Files in and out: ARFF and KEEL through Weka, CSV and TSV as spreadsheets save them."""

from wekagen.io._builtin import BUILT_IN, BuiltIn
from wekagen.io._copy import copy_rows
from wekagen.io._read import find_files, load, load_each, read, read_whole, unpacked
from wekagen.io._reading import Reading
from wekagen.io._sources import Source, each_dataset, several
from wekagen.io._write import encode, output_format, write

__all__ = [
    "BUILT_IN",
    "BuiltIn",
    "Reading",
    "Source",
    "copy_rows",
    "each_dataset",
    "encode",
    "find_files",
    "load",
    "load_each",
    "output_format",
    "read",
    "read_whole",
    "several",
    "unpacked",
    "write",
]
