"""Compiled loops: built on first use, kept on disk, and free of the interpreter lock.

Kernels are handed their work arrays, because allocating or slicing inside one multiplies its compile time.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core import cgutils, event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from wekagen.dataset import Floats


def kernel(function: Callable[..., Any]) -> Any:
    """Compile `function` when it is first called. A read-only package caches in the user's own folder."""
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # no folder at all can be written
        if function.__module__.startswith(__package__):
            compiled._cache = _QuickCache(function)
        else:
            compiled.enable_caching()
    return compiled


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing all that numba can compile, which takes a third of a second.

    Finished code needs only numba's runtime, unless it hashes. No kernel of the measures does.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        return super().load_overload(sig, _RuntimeOnly(target_context))


class _RuntimeOnly:
    """A target context whose `refresh` starts the runtime and nothing else."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def refresh(self) -> None:
        rtsys.initialize(self._context)


@intrinsic
def count_bits(context: Any, word: Any) -> Any:
    """The bits that are set in a 64-bit word."""
    return numba.int64(word), lambda context, builder, signature, words: builder.ctpop(words[0])


@intrinsic
def lowest_bit(context: Any, word: Any) -> Any:
    """The position of the lowest bit that is set in a 64-bit word."""
    return numba.int64(word), lambda context, builder, signature, words: builder.cttz(
        words[0], cgutils.false_bit
    )


@kernel
def advance(state: int) -> int:
    """The next state of Knuth's linear congruential generator."""
    return state * 6364136223846793005 + 1442695040888963407


@kernel
def below(state: int, bound: int) -> int:
    """The random number from 0 up to `bound` that a state of `advance` stands for."""
    return ((state >> 33 & 0x7FFFFFFF) * bound) >> 31


@kernel
def dot(vector: Floats, rows: Floats, i: int, length: int) -> float:
    """The product of the first `length` entries of `vector` and of row `i`."""
    a = b = c = d = 0.0  # four sums in a fixed order: fast, and the same on every processor
    for quad in range(length >> 2):
        j = 4 * quad
        a += vector[j] * rows[i, j]
        b += vector[j + 1] * rows[i, j + 1]
        c += vector[j + 2] * rows[i, j + 2]
        d += vector[j + 3] * rows[i, j + 3]
    for j in range(length & ~3, length):
        a += vector[j] * rows[i, j]
    return a + b + (c + d)


class _Notice(event.Listener):
    """Explains the wait, once, when one of our kernels is not in the cache."""

    given = False

    def on_start(self, happening: Any) -> None:
        module = happening.data["dispatcher"].py_func.__module__ or ""
        if not self.given and module.startswith("wekagen."):
            self.given = True
            logging.getLogger("wekagen").info("Compiling for this machine. Later runs skip this step.")

    def on_end(self, happening: Any) -> None:
        """Nothing is said afterwards."""


event.register("numba:compile", _Notice())
