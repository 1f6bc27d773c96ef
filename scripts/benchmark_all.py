"""Time every feature through each interface, on a small and a ten times larger input, beside its peer.

"Command" and "peer's script" are whole processes, start-up included. "Python" and "peer's call" are a second
call in a running process. The data are scikit-learn's make_classification with 15 attributes and a minority
of 10%. Every timed run of a study starts with an empty cache. Prints a Markdown table.

    python scripts/benchmark_all.py [--only measure filter ...] [--sizes small large]
"""

import os
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import timing
from sklearn.datasets import make_classification

import wekagen
from wekagen import bridge
from wekagen.dataset import as_dataset

PANEL = ["J48", "SMO", "IBk", "RandomForest"]
OPTIONS_OF_PANEL = " ".join(f"--classifier {name}" for name in PANEL)
CLEAN = "weka.filters.supervised.instance.CleanBoundaryMinority"
ARRAYS = "X, y = np.load('data.npz').values()"
LOADED = "data = wekagen.read('data.arff')"

SIZES = {"small": 1, "large": 10}
PRELUDE = """
import os, tempfile, warnings, numpy as np, wekagen
warnings.simplefilter("ignore")
def new_folder():
    os.environ["WEKAGEN_CACHE"] = tempfile.mkdtemp(dir=os.getcwd())
    return tempfile.mkdtemp(dir=os.getcwd())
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
        f"evaluate data.arff {OPTIONS_OF_PANEL}",
        f"| wekagen.evaluate('data.arff', {PANEL})",
        "python-weka-wrapper3",
        "from plain_study import study | study(['data.arff'])",
    ),
    "compare": Feature(
        200,
        f"compare data.arff {OPTIONS_OF_PANEL} -o comparison-{{n}}",
        f"| wekagen.compare('data.arff', {PANEL}, output=new_folder())",
    ),
    "stress": Feature(
        200,
        "stress data.arff --classifier J48 --classifier IBk --classifier NaiveBayes -o stress-{n}",
        "| wekagen.stress('data.arff', ['J48', 'IBk', 'NaiveBayes'], output=new_folder())",
    ),
    "diagnose": Feature(
        500,
        "diagnose data.arff -o diagnosis-{n}",
        "| wekagen.diagnose('data.arff', output=new_folder())",
    ),
    "competence": Feature(
        10,
        "competence --classifier J48 --datasets {n} -o study-{n}",
        "| wekagen.competence('J48', datasets=n, output=new_folder())",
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


def time_code(code: str, size: int) -> timing.FreshTiming:
    setup, call = code.split("|", 1)
    return timing.time_fresh(f"{PRELUDE}n = {size}\n{setup.strip()}", call.strip())


def write_data(rows: int) -> None:
    X, y = make_classification(rows, 15, n_informative=6, weights=[0.9], random_state=2027)
    np.savez("data.npz", X=X.round(5), y=y)
    for name in ("data.arff", "data.csv"):
        wekagen.write(as_dataset(X.round(5), y), name, force=True)


def row(name: str, feature: Feature, size: int) -> dict[str, str]:
    write_data(max(size, 100))
    ours = time_code(feature.call, size)
    seconds = ours.script_seconds
    if feature.command:
        empty_cache = {"WEKAGEN_CACHE": tempfile.mkdtemp(dir=Path.cwd())}
        words = shlex.split(feature.command.format(n=size))
        seconds = timing.time_wekagen(*words, environment=empty_cache).seconds
    cells = {"feature": name, "size": f"{size:,} {feature.unit}", "command": timing.as_seconds(seconds)}
    cells |= {"Python": timing.as_seconds(ours.seconds), "Weka": ""}
    if feature.weka:
        java = shutil.which("java", path=bridge.java_home() / "bin")
        class_path = os.pathsep.join(map(str, bridge.class_path()))
        weka = timing.time_command(java, *bridge.jvm_flags(), "-cp", class_path, *feature.weka.split())
        cells["Weka"] = timing.as_seconds(weka.seconds)
    if feature.peer:
        peer = time_code(feature.peer_call, size)
        ratios = timing.as_ratio(peer.script_seconds, seconds), timing.as_ratio(peer.seconds, ours.seconds)
        cells["peer"] = feature.peer
        cells["peer's script"] = timing.as_seconds(peer.script_seconds)
        cells["peer's call"] = timing.as_seconds(peer.seconds)
        cells["faster by"] = ", ".join(ratios)
    print(cells, file=sys.stderr)
    return cells


def main() -> None:
    parser = timing.options_parser(__doc__, list(FEATURES))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES), help="run these sizes only")
    options = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, feature in FEATURES.items():
            if name not in options.only:
                continue
            if name == "recommend" and not Path("study-100").exists():
                wekagen.competence("J48", datasets=100, output="study-100")
            for size in options.sizes:
                rows.append(row(name, feature, feature.small * SIZES[size]))
    timing.print_table(rows)


if __name__ == "__main__":
    main()
