"""Build the committed jars from java-ext/, or check that they match their sources. Needs javac."""

import argparse
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from wekagen.bridge import weka_jars

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "java-ext"


def compile_part(part: str) -> dict[str, bytes]:
    """The class files of one folder of java-ext/, by their names in the jar."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--release", "8", "-encoding", "UTF-8", "-Xlint:-options", "-proc:none", "-d", folder]
        class_path = os.pathsep.join(map(str, weka_jars()))
        sources = sorted((SOURCES / part).rglob("*.java"))
        subprocess.run(["javac", *options, "-cp", class_path, *sources], check=True)
        classes = sorted(Path(folder).rglob("*.class"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in classes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=sorted(path.name for path in SOURCES.iterdir()))
    parser.add_argument("--check", action="store_true", help="fail if a jar differs; write nothing")
    arguments = parser.parse_args()
    for part in arguments.parts:
        jar = ROOT / "wekagen" / "bridge" / "jars" / f"wekagen-{part}.jar"
        classes = compile_part(part)
        if arguments.check:
            with zipfile.ZipFile(jar) as archive:
                if {name: archive.read(name) for name in archive.namelist()} != classes:
                    sys.exit(
                        f"{jar.name} does not match java-ext/{part}. Run scripts/build_java.py (JDK 17)."
                    )
        else:
            with zipfile.ZipFile(jar.with_suffix(".new"), "w") as archive:
                for name, content in classes.items():
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
            jar.with_suffix(".new").replace(jar)  # a running JVM keeps the jar that it opened


if __name__ == "__main__":
    main()
