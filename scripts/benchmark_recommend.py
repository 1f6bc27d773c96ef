"""Time `recommend` beside `evaluate` of the same classifiers on the same file, and print a Markdown table.

The file is scikit-learn's make_classification with 15 attributes and a minority of 10%. A command is a whole
process; a call is a second one in a running process. Any finished study with Weka classifiers and no filter
will do, but a default one is the fair case, since its model is fitted anew by each command.

    python scripts/benchmark_recommend.py STUDY [--rows 5000]
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
import timing
from sklearn.datasets import make_classification

import wekagen
from wekagen.dataset import as_dataset


def row(
    way: str, ours: timing.CommandTiming | timing.CallTiming, peer: timing.CommandTiming | timing.CallTiming
) -> dict[str, str]:
    return {
        "as a": way,
        "`recommend`": timing.as_seconds(ours.seconds),
        "`evaluate`": timing.as_seconds(peer.seconds),
        "faster by": timing.as_ratio(peer.seconds, ours.seconds),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study")
    parser.add_argument("--rows", type=int, default=5_000)
    options = parser.parse_args()
    study = wekagen.open_study(options.study)
    plan = study.analysis.survey.plan
    specs = [card.classifier for card in plan.panel]
    X, y = make_classification(options.rows, 15, n_informative=6, weights=[0.9], random_state=2027)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "data.arff"
        wekagen.write(as_dataset(X.round(5), y), file)
        advise = ["recommend", file, "--study", options.study, "--format", "json"]
        timing.time_wekagen(*advise)  # compiles the measures, if nothing has yet
        advised = timing.time_wekagen(*advise)
        named = [f"--classifier={spec}" for spec in specs]
        evaluated = timing.time_wekagen("evaluate", file, *named, "--format", "json")
        calls = {
            "recommend": lambda: study.recommend(file),
            "evaluate": lambda: wekagen.evaluate(file, specs, progress=False),
        }
        timing.side_by_side(calls)
        called = timing.side_by_side(calls)
    rows = [row("command", advised, evaluated), row("call", called["recommend"], called["evaluate"])]
    timing.print_table(rows, f"{', '.join(plan.labels)} on {options.rows:,} rows:")
    predicted = [one["predicted"] for one in json.loads(advised.output)[0]["classifiers"].values()]
    scores = [one[plan.metric] for one in json.loads(evaluated.output)]
    print(f"The predictions are off by {np.abs(np.subtract(predicted, scores)).mean():.3f} on average.")


if __name__ == "__main__":
    main()
