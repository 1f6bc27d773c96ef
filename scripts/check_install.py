"""Run a small study and a filter with the wekagen that is installed beside this Python, in an empty folder.

python scripts/check_install.py [--no-java]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-java", action="store_true", help="hide any system Java")
    environment = dict(os.environ)
    if parser.parse_args().no_java:
        environment |= {"PATH": "", "JAVA_HOME": ""}
    program = shutil.which("wekagen", path=Path(sys.executable).parent)
    with tempfile.TemporaryDirectory() as folder:

        def wekagen(arguments: str) -> list[dict]:
            command = [program, *arguments.split(), "--format", "json"]
            return json.loads(subprocess.check_output(command, cwd=folder, env=environment))

        wekagen("generate --rows 200 --minority 0.2 --overlap 0.5 -o data.arff")
        [filtered] = wekagen("filter CleanBoundaryMinority data.arff -o clean.arff")
        results = wekagen("competence --classifier J48 --datasets 3 --real data.arff")
        assert filtered["removed"] > 0, filtered
        assert [result["status"] for result in results] == ["ok"] * 16, results
        assert "Where J48 works" in Path(folder, "wekagen-J48", "report.html").read_text(encoding="utf-8")
    print(f"The installed wekagen works on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
