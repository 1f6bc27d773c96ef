"""Files in and out: ARFF and KEEL through Weka, CSV and TSV as spreadsheets save them."""

from wekagen.io._read import find_files, load, load_each, read
from wekagen.io._write import encode, write

__all__ = ["encode", "find_files", "load", "load_each", "read", "write"]
