"""Figures as files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vl_convert

from wekagen.files import write_file


def save_figure(spec: dict[str, Any], stem: Path, formats: Sequence[str] = ("svg", "pdf")) -> None:
    """Write a Vega-Lite `spec` (a chart's ``to_dict()``) as `stem` plus each of svg, pdf and png asked for."""
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    for suffix in formats:
        content: str | bytes = svg
        if suffix == "pdf":
            content = vl_convert.svg_to_pdf(svg)
        elif suffix == "png":
            content = vl_convert.svg_to_png(svg, scale=2)
        write_file(f"{stem}.{suffix}", content)
