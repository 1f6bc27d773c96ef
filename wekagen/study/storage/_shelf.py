"""`Shelf`: records by key, from the study's store or else from the cache."""

from collections.abc import Callable
from typing import Protocol

import msgspec

from wekagen.study.storage._cache import Cache


class Items(Protocol):
    def get(self, key: str) -> bytes | None: ...
    def put(self, key: str, value: bytes) -> None: ...
    def commit(self) -> None: ...


class Shelf:
    """Whatever comes from the cache is copied to the store, so the store is complete without it.

    Only a `public` record, one about generated or built-in data, is looked for in the cache or put there.
    """

    def __init__(self, items: Items, cache: Cache | None = None) -> None:
        self._items, self._cache = items, cache

    def get[Record](
        self,
        key: str,
        kind: type[Record],
        *,
        public: bool = False,
        fits: Callable[[Record], bool] | None = None,
    ) -> Record | None:
        """A cached record is taken only if it `fits`."""
        if (record := _decode(self._items.get(key), kind)) is not None or not public:
            return record
        packed = self.cached(key)
        if packed is None or (record := _decode(packed, kind)) is None or (fits and not fits(record)):
            return None
        self._items.put(key, packed)
        return record

    def packed(self, key: str) -> bytes | None:
        """A record of the store, as MessagePack."""
        return self._items.get(key)

    def put(self, key: str, record: object, *, public: bool = False) -> None:
        packed = msgspec.msgpack.encode(record)
        self._items.put(key, packed)
        if public:
            self.cache(key, packed)

    def remember[Record](
        self, key: str, kind: type[Record], make: Callable[[], Record], *, public: bool
    ) -> Record:
        """The record, made only if it is not here."""
        if (record := self.get(key, kind, public=public)) is None:
            record = make()
            self.put(key, record, public=public)
        return record

    def cached(self, key: str) -> bytes | None:
        return self._cache.get(key) if self._cache else None

    def cache(self, key: str, content: bytes) -> None:
        if self._cache:
            self._cache.put(key, content)

    def flush(self) -> None:
        """Make all that was put survive a crash."""
        self._items.commit()


def _decode[Record](packed: bytes | None, kind: type[Record]) -> Record | None:
    """None also for a record that is damaged."""
    try:
        return None if packed is None else msgspec.msgpack.decode(packed, type=kind)
    except msgspec.DecodeError, UnicodeDecodeError:
        return None
