"""The check of any report's LaTeX tables."""

import re
import shutil
import subprocess

import pytest


def check_tables(folder, scratch, options="10pt"):
    """Each table compiles in a float of a plain article, or in its text if split, and fits the page."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on PATH")
    tables = [path.read_text(encoding="ascii") for path in sorted(folder.glob("tables/*.tex"))]
    assert tables
    floated = "\\begin{table}\\caption{A table.}\n%s\\end{table}\\clearpage\n"
    body = "".join(table if table.count("\\toprule") > 1 else floated % table for table in tables)
    preamble = f"\\documentclass[{options}]{{article}}\\usepackage{{booktabs}}"
    (scratch / "paper.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-1000:]
    log = (scratch / "paper.log").read_text(encoding="latin-1")
    assert re.findall(r"(?:Overfull|Float too large|Missing character).*\n.*", log) == []
