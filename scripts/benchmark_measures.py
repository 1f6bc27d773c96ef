"""Time the measures beside pymfe and problexity, and print Markdown tables.

    small       the 22 measures against pymfe, at four shapes
    large       the same at 5,000 x 20
    command     `wekagen measure` on a small ARFF file against a pymfe script, and the first run
    problexity  the 22 measures against problexity, at all five shapes (several minutes)
    others      other groups and sizes, alone (several minutes)

Each figure comes from a process of its own, and times are warm. Memory is that process's peak, imports
included, with the part that the call added in brackets.
"""

import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import timing

SECONDS_OF_REPEATS = 1.0
COMMAND_REPEATS = 5
PYMFE_SCRIPT = """
import sys, warnings
import numpy as np
from pymfe.mfe import MFE
from scipy.io import arff

warnings.simplefilter("ignore")
rows, header = arff.loadarff(sys.argv[1])
*names, label = header.names()
X, y = np.column_stack([rows[name] for name in names]), rows[label].astype(str)
print(MFE(groups=["complexity"], random_state=1).fit(X, y).extract())
"""

Program = Callable[[np.ndarray, np.ndarray], object]


@dataclass(frozen=True)
class Shape:
    rows: int
    attributes: int = 20
    classes: int = 2
    nominal: bool = False

    def __str__(self) -> str:
        kind = ", nominal" if self.nominal else f", {self.classes} classes" if self.classes > 2 else ""
        return f"{self.rows:,} x {self.attributes:,}{kind}"

    def make(self) -> tuple[np.ndarray, np.ndarray]:
        """X and y. Whole numbers in X are nominal codes."""
        from sklearn.datasets import make_classification

        informative = 2 if self.classes == 2 else 8
        X, y = make_classification(
            self.rows, self.attributes, n_informative=informative, n_classes=self.classes, random_state=0
        )
        return np.digitize(X, [-0.7, 0, 0.7]) if self.nominal else X, y


SMALL = (Shape(500), Shape(500, 1_000), Shape(1_000, classes=10), Shape(1_000, nominal=True))
LARGE = (Shape(5_000),)
OTHERS = (
    (Shape(500), "dcol"),
    (Shape(350), "landmark"),
    (Shape(5_000), "dcol"),
    (Shape(5_000), "landmark"),
    (Shape(20_000), "default"),
    (Shape(100_000), "N1,N2,N3"),
)


def pymfe() -> Program:
    from pymfe.mfe import MFE

    def run(X: np.ndarray, y: np.ndarray) -> object:
        nominal = list(range(X.shape[1])) if X.dtype.kind == "i" else None
        return MFE(groups=["complexity"], random_state=1).fit(X, y, cat_cols=nominal).extract()

    return run


def problexity() -> Program:
    """It has no nominal type, and takes the codes as numbers."""
    from problexity import ComplexityCalculator

    return lambda X, y: ComplexityCalculator().fit(X.astype(float), y)


def ours(measures: str = "default", jobs: int | None = None) -> Program:
    import wekagen

    def run(X: np.ndarray, y: np.ndarray) -> object:
        if X.dtype.kind != "i":
            return wekagen.measure(X, y, measures, jobs=jobs)
        features = [wekagen.Attribute(f"x{j}", "nominal", tuple("abcd")) for j in range(X.shape[1])]
        data = wekagen.Dataset.from_codes(X, y, features, wekagen.Attribute("class", "nominal", ("0", "1")))
        return wekagen.measure(data, measures=measures, jobs=jobs)

    return run


def warmed(program: Program, file: str) -> Callable[[], object]:
    """The call to time, after a run on a corner of the data."""
    warnings.simplefilter("ignore")
    X, y = np.load(file).values()
    program(X[:100, :20], y[:100])
    return lambda: program(X, y)


def timed(program: str, shape: Shape, folder: Path) -> timing.FreshTiming:
    """`program` is a call of one of the functions above."""
    file, (X, y) = folder / "data.npz", shape.make()
    np.savez(file, X=X, y=y)
    setup = f"import benchmark_measures as b; call = b.warmed(b.{program}, {str(file)!r})"
    return timing.time_fresh(setup, "call()", SECONDS_OF_REPEATS)


def cell(result: timing.FreshTiming) -> str:
    memory = f"{timing.as_megabytes(result.megabytes)} (+{result.added_megabytes:,.0f})"
    return f"{timing.as_seconds(result.seconds)}, {memory}"


def beside(peer: str, shapes: tuple[Shape, ...], folder: Path) -> None:
    rows = []
    for shape in shapes:
        own, theirs = timed("ours()", shape, folder), timed(f"{peer}()", shape, folder)
        rows.append(
            {
                "data": str(shape),
                "wekagen": cell(own),
                "wekagen, one core": cell(timed("ours(jobs=1)", shape, folder)),
                peer: cell(theirs),
                "faster by": timing.as_ratio(theirs.seconds, own.seconds),
                "share of memory": f"{own.megabytes / theirs.megabytes:.0%}",
            }
        )
    timing.print_table(rows, f"The 22 default measures, against {peer}:")


def others(folder: Path) -> None:
    rows = [
        {"data": str(shape), "measures": names, "wekagen": cell(timed(f"ours({names!r})", shape, folder))}
        for shape, names in OTHERS
    ]
    timing.print_table(rows, "Other groups and sizes:")


def command(folder: Path) -> None:
    from wekagen.dataset import as_dataset
    from wekagen.io import write

    shape, file = Shape(768, 8), folder / "data.arff"
    write(as_dataset(*shape.make()), file)
    first = timing.time_wekagen("measure", file, environment={"NUMBA_CACHE_DIR": folder / "cache"})
    own, theirs = [], []
    for _ in range(COMMAND_REPEATS):
        own.append(timing.time_wekagen("measure", file).seconds)
        theirs.append(timing.time_python("-c", PYMFE_SCRIPT, file).seconds)
    later, peer = float(np.median(own)), float(np.median(theirs))
    row = {
        "data": f"{shape}, ARFF",
        "`wekagen measure`": timing.as_seconds(later),
        "its first run after installing": timing.as_seconds(first.seconds),
        "a pymfe script": timing.as_seconds(peer),
        "faster by": timing.as_ratio(peer, later),
    }
    timing.print_table([row], "The command line:")


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        "small": lambda folder: beside("pymfe", SMALL, folder),
        "large": lambda folder: beside("pymfe", LARGE, folder),
        "command": command,
        "problexity": lambda folder: beside("problexity", SMALL + LARGE, folder),
        "others": others,
    }
    options = timing.options_parser(__doc__, list(parts)).parse_args()
    for shape in (
        Shape(100),
        Shape(100, nominal=True),
    ):  # compile, so that no memory figure holds the compiler
        ours("default,dcol,landmark")(*shape.make())
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            parts[part](Path(folder))


if __name__ == "__main__":
    main()
