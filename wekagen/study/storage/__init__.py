"""Where results are kept: a study's own store and folder, and the cache that all studies share."""

from wekagen.study.storage._folder import RESULTS, Folder, claim_folder, scratch_shelf
from wekagen.study.storage._format1 import read_format_1
from wekagen.study.storage._shelf import Shelf
from wekagen.study.storage._store import Store, open_store

__all__ = [
    "RESULTS",
    "Folder",
    "Shelf",
    "Store",
    "claim_folder",
    "open_store",
    "read_format_1",
    "scratch_shelf",
]
