"""Check that no platform needs a compiler: the versions that uv picks there all have wheels.

python scripts/check_wheels.py [--uv PROGRAM]
"""

import argparse
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
)
PURE_PYTHON_SDISTS = ("python-weka-wrapper3", "configurable-objects", "simple-data-flow", "simple-range")
WHEELS_ONLY = ["--only-binary=:all:", *(f"--no-binary={name}" for name in PURE_PYTHON_SDISTS)]


def resolve(uv: str, platform: str, *options: str) -> set[str]:
    """The pins, as ``name==version``."""
    target = [f"--python={sys.executable}", f"--python-platform={platform}"]
    command = [uv, "pip", "compile", "--quiet", "--no-header", "--no-annotate", *target, *options, PROJECT]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{platform}:\n{done.stderr}")
    return set(done.stdout.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uv", default="uv", help="the uv program")
    uv = parser.parse_args().uv
    faults = []
    for platform in PLATFORMS:
        with_wheels = resolve(uv, platform, *WHEELS_ONLY)
        if picked := resolve(uv, platform) - with_wheels:
            faults.append(f"{platform} has no wheels for {', '.join(sorted(picked))}.")
    if faults:
        sys.exit("\n".join(faults))
    print(f"Dependencies resolve to wheels on {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
