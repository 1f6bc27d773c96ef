"""Every example in the manual runs, as a script without a guard; and results display in a notebook."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import wekagen

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.fixture
def folder(tmp_path):
    data = wekagen.generate(rows=300, attributes=6, minority=0.25, nominal=0.3, overlap=0.4)
    for name in ("data.arff", "data.csv"):
        wekagen.write(data, tmp_path / name)
    return tmp_path


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh") + blocks(p, "python")], ids=lambda p: p.name
)
def test_the_examples_run(page, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        commands = "".join(blocks(page, "sh")).replace("8786", str(probe.getsockname()[1]))
    (folder / "example.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with (folder / "log").open("w") as log:
        shell = subprocess.Popen(
            ["bash", "-e", "-c", f"{commands}\npython example.py"],
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            assert shell.wait(400) == 0, (folder / "log").read_text()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_scripts_exist(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text):
        headings = re.findall(
            r"(?m)^#+ (.*)", (page.parent / (file or page.name)).read_text(encoding="utf-8")
        )
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    for script in re.findall(r"scripts/\w+\.py", text):
        assert (ROOT / script).is_file()


def test_results_display_in_a_notebook(folder):
    cells = [
        "import wekagen; data = wekagen.read('data.arff'); data",
        "wekagen.measure(data)",
        "wekagen.evaluate(data, 'J48')",
        "study = wekagen.competence('J48', against='IBk', datasets=3, real=[]); study",
        "study.figure('N1', 'F1')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=300).execute(cwd=folder)
    shown = [
        next(o["data"] for o in cell.outputs if o["output_type"] == "execute_result")
        for cell in notebook.cells
    ]
    assert all("<table" in output["text/html"] for output in shown[:3])
    assert "<svg" in shown[3]["text/html"] and "<svg" in shown[4]["image/svg+xml"]
