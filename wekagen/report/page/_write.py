"""Writing a page to a folder. What the folder already holds is neither drawn nor written again."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
lazy from concurrent.futures import ThreadPoolExecutor

from wekagen.files import csv_text, write_file
from wekagen.report._export import render, renderer_version, vega_bundle
from wekagen.report.page._blocks import LiveChart, Page, Picture
from wekagen.report.page._sheet import Sheet
lazy from wekagen.report.page._html import html
lazy from wekagen.report.page._latex import latex

REPORT = "report.html"


def write_page(folder: Path, page: Page, extra: Mapping[str, str | bytes] | None = None) -> list[str]:
    """Write report.html, its figures/ and tables/, and the `extra` files.

    Returns the path in `folder` of each, including those that were already up to date.
    """
    files = {name: c.encode() if isinstance(c, str) else c for name, c in (extra or {}).items()}
    is_live = any(isinstance(block, LiveChart) for block in page.blocks())
    with ThreadPoolExecutor(2) as background:
        script = background.submit(_vega_script, folder) if is_live else None
        figures = background.submit(_figure_files, folder, _named(page, Picture))
        for sheet in _named(page, Sheet):
            files[f"tables/{sheet.name}.csv"] = csv_text(sheet.plain_rows).encode()
            files[f"tables/{sheet.name}.tex"] = latex(sheet).encode()
    files |= figures.result()
    files[REPORT] = html(page, files, script.result() if script else "").encode()
    for name, content in files.items():
        if _held(folder / name) != content:
            write_file(folder / name, content)
    return list(files)


def page_files(page: Page) -> list[str]:
    """The paths that `write_page` will write for a page."""
    figures = [
        f"figures/{picture.name}.{suffix}" for picture in _named(page, Picture) for suffix in ("svg", "pdf")
    ]
    tables = [f"tables/{sheet.name}.{suffix}" for sheet in _named(page, Sheet) for suffix in ("csv", "tex")]
    return [REPORT, *figures, *tables]


def _named[Named: (Picture, Sheet)](page: Page, kind: type[Named]) -> list[Named]:
    """The page's pictures or sheets, each once. One must not overwrite another, on any file system."""
    found: dict[str, Named] = {}
    for block in page.blocks():
        if isinstance(block, kind):
            if not re.fullmatch(r"[\w.-]+", block.name):
                raise ValueError(f"{block.name!r} cannot name a file. Pass it through safe_name.")
            if found.setdefault(block.name.casefold(), block) != block:
                raise ValueError(f"Two different blocks are named {block.name!r}.")
    return list(found.values())


def _held(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _figure_files(folder: Path, pictures: Sequence[Picture]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    outdated = []
    for picture in pictures:
        stem = f"figures/{picture.name}"
        svg, pdf = (_held(folder / f"{stem}.{suffix}") or b"" for suffix in ("svg", "pdf"))
        files |= {f"{stem}.svg": svg, f"{stem}.pdf": pdf}
        if svg != _sealed(picture, svg.rpartition(b"<!--")[0], pdf):
            outdated.append(picture)
    drawings = render([picture.spec for picture in outdated], ("svg", "pdf"))
    for picture, drawn in zip(outdated, drawings, strict=True):
        files[f"figures/{picture.name}.svg"] = _sealed(picture, drawn["svg"], drawn["pdf"])
        files[f"figures/{picture.name}.pdf"] = drawn["pdf"]
    return files


def _sealed(picture: Picture, svg: bytes, pdf: bytes) -> bytes:
    """The SVG, ending in a digest that no longer fits once the spec, the renderer or either file changes."""
    source = json.dumps([renderer_version(), picture.spec]).encode()
    return svg + f"<!-- {hashlib.sha256(source + svg + pdf).hexdigest()} -->\n".encode()


def _vega_script(folder: Path) -> str:
    """The script element that holds Vega. Building it takes seconds, so the last report's is used again."""
    start, end = f'<script data-vega="{renderer_version()}">', "</script>"
    last_report = (_held(folder / REPORT) or b"").decode(errors="replace")
    code, is_whole, _ = last_report.partition(start)[2].partition(end)
    if not is_whole:
        code = vega_bundle().replace("</script", r"<\/script")
    return start + code + end
