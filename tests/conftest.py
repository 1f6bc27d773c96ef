import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

_WEKA_HOME = tempfile.TemporaryDirectory(prefix="weka-home-")
os.environ["WEKA_HOME"] = _WEKA_HOME.name
_CACHE = tempfile.TemporaryDirectory(prefix="wekagen-cache-")
os.environ["WEKAGEN_CACHE"] = _CACHE.name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data sets beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the outside data sets in ../shared/data")
    return folder


@pytest.fixture
def run(tmp_path):
    """Run the wekagen command in an empty folder, and check its exit status."""

    def run(*arguments, status=0, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "wekagen", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
