"""A page as one HTML file, which needs neither the network nor its folder to be read."""

import base64
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from wekagen.report.page._blocks import Page
from wekagen.report.page._sheet import Sheet

_SHOWN_ROWS = 200
_LONG_CELL = 26  # letters; a longer cell wraps
_WRAPPED = 16  # the least width of such a cell in print


def html(page: Page, files: Mapping[str, bytes], vega_script: str) -> str:
    """`files` holds the SVG of each picture."""

    def embedded(path: str) -> str:
        return base64.b64encode(files[path]).decode()

    return _templates().get_template("report.html").render(page=page, embedded=embedded, vega=vega_script)


@cache
def _templates() -> Environment:
    loader = PackageLoader("wekagen.report.page", "assets")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    templates.globals |= {"shown_rows": _SHOWN_ROWS, "long_cell": _LONG_CELL}
    templates.filters |= {"kind": lambda block: type(block).__name__, "letters_across": _letters_across}
    return templates


def _letters_across(sheet: Sheet) -> int:
    """The width of a table whose every cell wraps, from which print chooses a type size that fits."""
    total = 0
    for heading, *cells in zip(sheet.columns, *sheet.cells[:_SHOWN_ROWS], strict=True):
        words = heading.split()
        for cell in cells:
            words += ["x" * _WRAPPED] if len(cell) > _LONG_CELL else cell.split()
        total += 1 + max(map(len, words), default=0)
    return total
