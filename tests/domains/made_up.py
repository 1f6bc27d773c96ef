"""Tables with scores that a test chooses."""

import numpy as np

from wekagen.bridge import Scheme
from wekagen.measures import space_measures, study_measures
from wekagen.study import Tables

MEASURES = {measure.name: measure.meaning for measure in study_measures("accuracy")}
HANDLES = ("NUMERIC_ATTRIBUTES", "BINARY_ATTRIBUTES", "MISSING_VALUES")


def tables(count, scores, *, seed=0, real=0, families=4, classifiers=("trees.J48", "lazy.IBk")):
    """Measures spread evenly over [0, 1]. `scores(measures, rng)` gives each classifier's column."""
    rng = np.random.default_rng(seed)
    columns = {name: rng.random(count) for name in MEASURES}
    columns |= {
        "rows": np.full(count, 300.0),
        "classes": np.full(count, 2.0),
        "family": np.arange(count) % families,
    }
    table = np.column_stack(scores(columns, rng))
    datasets = [
        {
            "name": f"d{i}",
            "role": "real" if i >= count - real else "map",
            "family": f"f{i % families}",
            "method": "family",
        }
        for i in range(count)
    ]
    plan = {
        "metric": "accuracy",
        "measures": MEASURES,
        "space": [m.name for m in space_measures()],
        "bundled": False,
        "generated": True,
    }
    schemes = [Scheme(f"weka.classifiers.{name}", handles=HANDLES) for name in classifiers[: table.shape[1]]]
    values = np.column_stack([columns[name] for name in MEASURES])
    return Tables(
        plan,
        schemes,
        datasets,
        list(MEASURES),
        values,
        table,
        np.ones(table.shape),
        table[:, :, None],
        [[]] * count,
    )
