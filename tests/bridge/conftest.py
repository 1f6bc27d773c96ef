import os
import subprocess
import sys

import pytest


@pytest.fixture
def python(tmp_path):
    """Run a script in a process of its own, with some more variables, and return the lines it prints."""

    def python(code, *arguments, **variables):
        done = subprocess.run(
            [sys.executable, "-c", code, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    return python
