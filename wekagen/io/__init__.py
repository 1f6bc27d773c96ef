"""Files in and out: ARFF and KEEL through Weka, CSV and TSV as spreadsheets save them."""

from wekagen.io._copy import copy_rows
from wekagen.io._read import find_files, load, load_each, read, unpacked
from wekagen.io._write import encode, output_format, write

__all__ = [
    "copy_rows",
    "encode",
    "find_files",
    "load",
    "load_each",
    "output_format",
    "read",
    "unpacked",
    "write",
]
