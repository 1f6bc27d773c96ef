"""Figures as files.

They are drawn in a child process. vl-convert's JavaScript engine and the JVM each rely on their own
handler for memory faults, so a process that runs both crashes.
"""

import json
import pickle
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
lazy from importlib.metadata import version

lazy import vl_convert

from wekagen.errors import WekagenError, unknown
from wekagen.files import PathLike, check_output, write_file
from wekagen.report._style import FALLBACK_FACE

FORMATS = ("svg", "pdf", "png")

Spec = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Figure:
    """A chart, as a Vega-Lite `spec` that may be edited. A notebook shows it."""

    spec: Spec

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write an .svg, .pdf or .png file. An existing one is replaced only with `force`."""
        suffix = check_output(path, force=force).suffix.lower().lstrip(".")
        if suffix not in FORMATS:
            raise unknown("figure format", suffix, FORMATS)
        write_file(path, render([self.spec], [suffix])[0][suffix])

    def _repr_svg_(self) -> str:
        return render([self.spec], ["svg"])[0]["svg"].decode()


def render(specs: Sequence[Spec], formats: Sequence[str]) -> list[dict[str, bytes]]:
    """Each chart in each of `formats`."""
    return list(_in_child("_render", specs, formats)) if specs else []


@cache
def renderer_version() -> str:
    return version("vl-convert-python")


def vega_bundle() -> str:
    """The script that draws charts in a browser, with no network."""
    return str(_in_child("_bundle"))


def _in_child(function: str, *arguments: Any) -> Any:
    program = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import _serve; _serve()"
    command = [sys.executable, "-c", program, function, *sys.path]
    done = subprocess.run(command, input=json.dumps(arguments).encode(), capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise WekagenError(f"The figures could not be drawn (status {done.returncode}). {cause}")
    return pickle.loads(done.stdout)


def _serve() -> None:
    pickle.dump(globals()[sys.argv[1]](*json.load(sys.stdin.buffer)), sys.stdout.buffer)


def _render(specs: Sequence[Spec], formats: Sequence[str]) -> list[dict[str, bytes]]:
    convert: dict[str, Any] = {
        "svg": lambda svg: svg.replace(">", f"><style>{FALLBACK_FACE}</style>", 1).encode(),
        "pdf": vl_convert.svg_to_pdf,
        "png": lambda svg: vl_convert.svg_to_png(svg, scale=2),
    }
    drawn = (vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]) for spec in specs)
    return [{suffix: convert[suffix](svg) for suffix in formats} for svg in drawn]


def _bundle() -> str:
    return str(vl_convert.javascript_bundle())  # type: ignore[call-arg]


def save_figure(spec: Spec, stem: Path, formats: Sequence[str]) -> None:
    """Write or replace `stem` plus each suffix of `formats`."""
    for suffix, content in render([spec], formats)[0].items():
        write_file(f"{stem}.{suffix}", content)
