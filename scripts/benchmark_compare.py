"""Run `wekagen compare` beside Weka's own Experimenter, check that they agree, and print both times.

Each side is one whole process on the same ARFF files, with 10 times 10 folds. wekagen's time includes
its tests and its report. The Experimenter's leaves out its Analyse step, which is done here afterwards. It
takes the last attribute for the class, so it is given a copy of each file as wekagen reads it, class last.

    python scripts/benchmark_compare.py [FOLDER]     # by default ../shared/data/uci
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wekagen
from wekagen import bridge
from wekagen.bridge import java

PANEL = ["J48", "NaiveBayes", "OneR", "IBk"]


class Cell(NamedTuple):
    """What Weka's tester says of one classifier on one data set, against the first."""

    mean: float
    sd: float
    p: float
    mark: str


def save_experiment(
    files: Sequence[Path], panel: Sequence[str], folder: Path, repeats: int = 10
) -> list[str]:
    """Set up what the Experimenter's simple Setup tab does. Returns the command that writes weka.arff."""
    evaluator = java("weka.experiment.ClassifierSplitEvaluator")()
    producer = java("weka.experiment.CrossValidationResultProducer")()
    producer.setSplitEvaluator(evaluator)
    listener = java("weka.experiment.InstancesResultListener")()
    listener.setOutputFile(java("java.io.File")(str(folder / "weka.arff")))
    path = [
        java("weka.experiment.PropertyNode")(
            value, java("java.beans.PropertyDescriptor")(name, owner.getClass()), owner.getClass()
        )
        for owner, name, value in [
            (producer, "splitEvaluator", evaluator),
            (evaluator, "classifier", evaluator.getClassifier()),
        ]
    ]
    classifiers = [java("weka.classifiers.AbstractClassifier").forName(name, []) for name in panel]
    experiment = java("weka.experiment.Experiment")()
    experiment.setResultProducer(producer)
    experiment.setResultListener(listener)
    experiment.setPropertyPath(path)
    experiment.setPropertyArray(java("weka.classifiers.Classifier")[:](classifiers))
    experiment.setUsePropertyIterator(True)
    experiment.setRunUpper(repeats)
    for file in files:
        experiment.getDatasets().addElement(java("java.io.File")(str(file)))
    java("weka.experiment.Experiment").write(str(folder / "weka.exp"), experiment)
    return [*bridge.java_command(), "weka.experiment.Experiment", "-l", str(folder / "weka.exp"), "-r"]


def analyse(path: Path, column: str = "Percent_correct") -> Iterator[Cell]:
    """Weka's corrected t-test with the Analyse tab's default keys: by data set, then by classifier."""
    results = java("weka.core.converters.ConverterUtils$DataSource").read(str(path))

    def columns(*names: str) -> object:
        return java("weka.core.Range")(",".join(str(results.attribute(name).index() + 1) for name in names))

    tester = java("weka.experiment.PairedCorrectedTTester")()
    tester.setInstances(results)
    tester.setDatasetKeyColumns(columns("Key_Dataset"))
    tester.setRunColumn(results.attribute("Key_Run").index())
    tester.setFoldColumn(results.attribute("Key_Fold").index())
    tester.setResultsetKeyColumns(columns("Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID"))
    first_rows = {}
    for row in results:
        first_rows.setdefault(row.value(results.attribute("Key_Dataset")), row)
    for row in first_rows.values():
        for k in range(tester.getNumResultsets()):
            test = tester.calculateStatistics(row, 0, k, results.attribute(column).index())
            mark = {-1: "better", 0: "tie", 1: "worse"}[test.differencesSignificance]
            yield Cell(test.yStats.mean, test.yStats.stdDev, test.differencesProbability, mark)


def check_agreement(ours: Sequence[dict], theirs: Sequence[Cell], scale: float = 100) -> None:
    """Weka's own file holds six decimals, which bounds how close its figures can be."""
    for row, cell in zip(ours, theirs, strict=True):
        where = f"{row['classifier']} on {row['file']}"
        scores = [scale * row["mean"], scale * row["sd"]]
        np.testing.assert_allclose(scores, [cell.mean, cell.sd], rtol=0, atol=1e-6, err_msg=where)
        np.testing.assert_allclose(row["p"], cell.p, rtol=0, atol=1e-5, err_msg=where)
        np.testing.assert_equal(row["mark"], cell.mark, err_msg=where)


def copy_class_last(file: Path, folder: Path) -> Path:
    """Named after its file, since the Experimenter merges data sets of one relation name."""
    data = replace(wekagen.read(file).usable(), name=file.stem)
    others = [j for j in range(len(data.attributes)) if j != data.class_index]
    wekagen.write(data.select([*others, data.class_index]), folder / file.name)
    return folder / file.name


def main() -> None:
    import timing

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/data/uci"))
    files = sorted(parser.parse_args().folder.glob("*.arff"))
    if not files:
        parser.error("name a folder of ARFF files")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copies = [copy_class_last(file, folder) for file in files]
        weka = timing.time_command(*save_experiment(copies, PANEL, folder))
        options = [f"--classifier={spec}" for spec in PANEL] + ["--metric=accuracy", "--format=json"]
        ours = timing.time_wekagen("compare", *files, *options, "-o", folder / "study")
        rows = json.loads(ours.output)
        check_agreement(rows, list(analyse(folder / "weka.arff")))
        check_agreement(rows, list(analyse(folder / "study" / "experiment.arff")))
    timing.print_table(
        {"run": label, "time": timing.as_seconds(run.seconds), "CPU": timing.as_seconds(run.cpu_seconds)}
        | {"memory": timing.as_megabytes(run.megabytes)}
        for label, run in {"Weka's Experimenter": weka, "`wekagen compare`, with its report": ours}.items()
    )
    print(f"{timing.as_ratio(weka.seconds, ours.seconds)} faster on {len(files)} files.")
    print(f"All {len(rows)} means, deviations, p-values and marks agree.")


if __name__ == "__main__":
    main()
