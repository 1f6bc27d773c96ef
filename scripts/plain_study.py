"""The peer of the benchmarks: the script that one would write with python-weka-wrapper3 and pymfe.

It cross-validates the default panel on ARFF files and prints the accuracies as JSON.

    python scripts/plain_study.py [--measure] FILE...
"""

import json
import logging
import sys
import warnings

PANEL = ["trees.J48", "functions.SMO", "lazy.IBk", "trees.RandomForest"]


def study(files: list[str], *, measure: bool = False) -> list[float]:
    from weka.classifiers import Classifier, Evaluation
    from weka.core import converters, jvm
    from weka.core.classes import Random

    jvm.start(logging_level=logging.ERROR)
    accuracies = []
    for file in files:
        data = converters.load_any_file(file, class_index="last")
        if measure:
            import numpy as np
            from pymfe.mfe import MFE

            values = np.nan_to_num(data.to_numpy(internal=True))
            with warnings.catch_warnings(action="ignore"):
                MFE(groups=["complexity"], random_state=1).fit(values[:, :-1], values[:, -1]).extract()
        for name in PANEL:
            evaluation = Evaluation(data)
            evaluation.crossvalidate_model(Classifier(f"weka.classifiers.{name}"), data, 10, Random(1))
            accuracies.append(evaluation.percent_correct / 100)
    return accuracies


if __name__ == "__main__":
    print(json.dumps(study([a for a in sys.argv[1:] if a != "--measure"], measure="--measure" in sys.argv)))
