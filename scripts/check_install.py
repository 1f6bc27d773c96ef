"""Run a small study and a filter with the wekagen that is installed beside this Python, in an empty folder.

python scripts/check_install.py [--java bundled]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

STUDY = "competence --classifier J48 --against IBk --datasets 3 --treatment none --real data.arff -o study"
SAMPLER = "import wekagen.filters as f; f.CleanBoundaryMinority().fit_resample([[0], [1], [5]], [0, 1, 1])"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", choices=["system", "bundled"], default="system", help="which to use")
    hidden_java = {"PATH": "", "JAVA_HOME": ""} if parser.parse_args().java == "bundled" else {}
    program = shutil.which("wekagen", path=Path(sys.executable).parent)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        fresh = {"PYTHONPATH": "", "WEKAGEN_CACHE": f"{home}/cache", "WEKA_HOME": f"{home}/weka"}
        environment = os.environ | fresh | hidden_java

        def wekagen(arguments: str) -> list[dict]:
            command = [program, *arguments.split(), "--format", "json"]
            return json.loads(subprocess.check_output(command, cwd=folder, env=environment))

        wekagen("generate --rows 200 --minority 0.2 --overlap 0.5 -o data.arff")
        [filtered] = wekagen("filter CleanBoundaryMinority data.arff -o clean.csv")
        assert filtered["removed"] > 0, filtered
        subprocess.check_call([sys.executable, "-c", SAMPLER], cwd=folder, env=environment)
        results = wekagen(STUDY)
        assert [result["status"] for result in results] == ["ok"] * 8, results
        assert "J48" in Path(folder, "study", "report.html").read_text(encoding="utf-8")
    print(f"The wekagen in {sys.prefix} works on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
