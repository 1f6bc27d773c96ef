"""Time every feature through each interface, on a small and a ten times larger input, beside its peer.

"Command" and "peer's script" are whole processes, start-up included. "Python" and "peer's call" are a second
call in a running process. The data are scikit-learn's make_classification with 15 attributes and a minority
of 10%. Prints a Markdown table.

    python scripts/benchmark_all.py [--only measure filter ...]
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification
from tabulate import tabulate

import wekagen
from wekagen import bridge
from wekagen.dataset import as_dataset

PANEL = ["J48", "SMO", "IBk", "RandomForest"]
CLEAN = "weka.filters.supervised.instance.CleanBoundaryMinority"
ARRAYS = "X, y = np.load('data.npz').values()"
LOADED = "data = wekagen.read('data.arff')"

TWICE = """
import os, sys, time, warnings, numpy as np, wekagen
warnings.simplefilter("ignore")
n, call = int(sys.argv[1]), sys.argv[3]
exec(sys.argv[2])
exec(call)
began = time.perf_counter()
exec(call)
print(time.perf_counter() - began)
"""


@dataclass(frozen=True)
class Feature:
    """A command, and calls as "set-up | call". `n` is the size, in rows unless `unit` says otherwise."""

    small: int
    command: str
    call: str
    peer: str = ""
    peer_call: str = ""
    weka: str = ""
    unit: str = "rows"


FEATURES = {
    "read ARFF": Feature(
        10_000,
        "",
        "| wekagen.read('data.arff')",
        "SciPy",
        "from scipy.io import arff | arff.loadarff('data.arff')",
    ),
    "read CSV": Feature(
        10_000,
        "",
        "| wekagen.read('data.csv')",
        "pandas",
        "import pandas | pandas.read_csv('data.csv')",
    ),
    "measure": Feature(
        500,
        "measure data.arff",
        f"{ARRAYS} | wekagen.measure(X, y)",
        "pymfe",
        f"from pymfe.mfe import MFE; {ARRAYS} | MFE(groups=['complexity']).fit(X, y).extract()",
    ),
    "generate": Feature(
        10_000,
        "generate --rows {n} --attributes 15 -o out.arff --force",
        "| wekagen.generate(rows=n, attributes=15, output='out.arff', force=True)",
        "scikit-learn, liac-arff",
        "import arff; from sklearn.datasets import make_classification as make; "
        "header = dict(relation='r', attributes=[(f'x{j}', 'REAL') for j in range(16)]) "
        "| arff.dump(dict(header, data=np.column_stack(make(n, 15)).tolist()), open('out.arff', 'w'))",
    ),
    "generate --target": Feature(
        500,
        "generate --target N1=0.3,F1=0.8 --rows {n} -o out.arff --force",
        "| wekagen.generate('N1=0.3,F1=0.8', rows=n)",
    ),
    "cover": Feature(
        100,
        "cover --axes N1,N2 --rows {n} --evaluations 500 -o space --force",
        "| wekagen.cover('N1,N2', rows=n, evaluations=500)",
    ),
    "filter": Feature(
        10_000,
        "filter CleanBoundaryMinority data.csv -o out.csv --force",
        f"from wekagen.filters import CleanBoundaryMinority as F; {ARRAYS} | F().fit_resample(X, y)",
        weka=f"{CLEAN} -c last -i data.arff -o out.arff",
    ),
    "evaluate": Feature(
        500,
        "evaluate data.arff " + " ".join(f"--classifier {name}" for name in PANEL),
        f"| wekagen.evaluate('data.arff', {PANEL})",
        "python-weka-wrapper3",
        "from plain_study import study | study(['data.arff'])",
    ),
    "competence": Feature(
        10,
        "competence --classifier J48 --datasets {n} -o study-{n}",
        "| wekagen.competence('J48', datasets=n, output=f'study-{time.time()}')",
        unit="data sets",
    ),
    "recommend": Feature(
        500,
        "recommend data.arff --study study-100",
        f"{LOADED}; study = wekagen.open_study('study-100') | study.recommend(data)",
        "`wekagen evaluate`",
        f"| wekagen.evaluate('data.arff', {PANEL})",
    ),
}


def process(*command: object) -> tuple[float, str]:
    began = time.perf_counter()
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parent)}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command}\n{done.stderr}")
    return time.perf_counter() - began, done.stdout


def twice(code: str, size: int) -> tuple[float, float]:
    """The seconds of a script that makes the call once, and those of a second call."""
    whole, printed = process(sys.executable, "-c", TWICE, size, *map(str.strip, code.split("|", 1)))
    return whole - float(printed.split()[-1]), float(printed.split()[-1])


def write_data(rows: int) -> None:
    X, y = make_classification(rows, 15, n_informative=6, weights=[0.9], random_state=2027)
    np.savez("data.npz", X=X.round(5), y=y)
    for name in ("data.arff", "data.csv"):
        wekagen.write(as_dataset(X.round(5), y), name, force=True)


def row(name: str, feature: Feature, size: int) -> dict[str, str]:
    write_data(max(size, 100))
    script, call = twice(feature.call, size)
    if feature.command:
        script, _ = process(sys.executable, "-m", "wekagen", *shlex.split(feature.command.format(n=size)))
    cells = {"feature": name, "size": f"{size:,} {feature.unit}", "command": f"{script:.3g} s"}
    cells |= {"Python": f"{call:.3g} s", "Weka": ""}
    if feature.weka:
        java = shutil.which("java", path=bridge.java_home() / "bin")
        class_path = os.pathsep.join(map(str, bridge.class_path()))
        cells["Weka"] = (
            f"{process(java, *bridge.jvm_flags(), '-cp', class_path, *feature.weka.split())[0]:.3g} s"
        )
    if feature.peer:
        peer_script, peer_call = twice(feature.peer_call, size)
        cells |= {
            "peer": feature.peer,
            "peer's script": f"{peer_script:.3g} s",
            "peer's call": f"{peer_call:.3g} s",
        }
        cells["faster by"] = f"{peer_script / script:.1f}x, {peer_call / call:.1f}x"
    print(cells, file=sys.stderr)
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=list(FEATURES))
    names = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        if "recommend" in names and "competence" not in names:
            wekagen.competence("J48", datasets=100, output="study-100")
        chosen = {name: feature for name, feature in FEATURES.items() if name in names}
        rows = [row(name, f, size) for name, f in chosen.items() for size in (f.small, 10 * f.small)]
    print(tabulate(rows, "keys", "github", disable_numparse=True))


if __name__ == "__main__":
    main()
