"""Compiled loops: built on first use, kept on disk, and free of the interpreter lock.

Kernels are handed their work arrays, because allocating or slicing inside one multiplies its compile time.
"""

import logging
from collections.abc import Callable
from typing import Any

import numba
from numba.core import cgutils, event
from numba.extending import intrinsic


def kernel(function: Callable[..., Any]) -> Any:
    """Compile `function` when it is first called. A read-only package caches in the user's own folder."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder at all can be written
        return numba.njit(**options)(function)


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
