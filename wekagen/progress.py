"""Progress bars, on standard error or in a notebook."""

import sys
import warnings
from typing import Any


def progress_bar(label: str, total: float, *, show: bool, unit: str = "it") -> Any:
    """A tqdm bar that appears only if the work takes over a second. In a log file it moves rarely."""
    with warnings.catch_warnings(action="ignore"):  # a notebook without widgets gets a text bar
        from tqdm.auto import tqdm

    live = sys.stderr.isatty() or "ipykernel" in sys.modules
    return tqdm(
        desc=label, total=total, unit=unit, disable=not show, delay=1, mininterval=0.1 if live else 10
    )
