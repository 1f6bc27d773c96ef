"""Studies with scores that a test chooses."""

import numpy as np

from wekagen.learners import LearnerCard
from wekagen.measures import space_measures, study_measures
from wekagen.study import Batch, Dose, Entry, MeasureCard, Outcome, Plan, Protocol, Results, Survey
from wekagen.study._records import Measured

SPANNING = {measure.name for measure in space_measures()}
MEASURES = tuple(MeasureCard.of(m, spans_map=m.name in SPANNING) for m in study_measures("accuracy"))
HANDLES = ("NUMERIC_ATTRIBUTES", "BINARY_ATTRIBUTES", "MISSING_VALUES")


def _plan(classifiers, kind="competence"):
    panel = tuple(LearnerCard(f"weka.classifiers.{name}", handles=HANDLES) for name in classifiers)
    return Plan(
        kind, panel, 0, "accuracy", ("accuracy",), measures=MEASURES, generated=True, command="wekagen"
    )


def _entries(count, real, families=4):
    roles = ["map"] * (count - real) + ["real"] * real
    about = {"method": "family", "class_counts": (150, 150)}
    return tuple(Entry(f"d{i}", role, family=f"f{i % families}", **about) for i, role in enumerate(roles))


def _outcome(place, score, rng):
    if np.isnan(score):
        return Outcome(*place, 0, None, "error", "made up")
    by_fold = tuple((score + rng.normal(0, 0.03, 10)).tolist())
    return Outcome(*place, 0, None, "ok", scores={"accuracy": float(score)}, by_fold=by_fold, training=1.0)


def results(count, scores, *, seed=0, real=0, families=4, classifiers=("trees.J48", "lazy.IBk")):
    """Measures spread evenly over [0, 1]. `scores(measures, rng)` gives each classifier's column."""
    rng = np.random.default_rng(seed)
    columns = {card.name: rng.random(count) for card in MEASURES}
    columns |= {
        "rows": np.full(count, 300.0),
        "classes": np.full(count, 2.0),
        "family": np.arange(count) % families,
    }
    table = np.column_stack(scores(columns, rng))
    outcomes = [_outcome((i, None, k), score, rng) for (i, k), score in np.ndenumerate(table)]
    measured = [
        Measured({card.name: float(columns[card.name][i]) for card in MEASURES}) for i in range(count)
    ]
    batch = Batch(Protocol(), _entries(count, real, families), (), tuple(outcomes), tuple(measured))
    return Results(_plan(classifiers[: table.shape[1]]), {"main": batch})


def survey(count, scores, **options):
    return Survey.of(results(count, scores, **options))


def experiments(effects, *, real=0, seed=0, classifiers=("trees.J48", "lazy.IBk")):
    """`effects` maps each treatment's name to its effects, of shape (data sets, learners)."""
    rng = np.random.default_rng(seed)
    count, learners = np.shape(next(iter(effects.values())))
    untouched = rng.uniform(0.6, 0.9, (count, learners))
    outcomes = [_outcome((i, None, k), score, rng) for (i, k), score in np.ndenumerate(untouched)]
    for dose, effect in enumerate(effects.values()):
        outcomes += [
            _outcome((i, dose, k), score, rng) for (i, k), score in np.ndenumerate(untouched + effect)
        ]
    doses = tuple(Dose(name, 1.0, name, f"made-up {name}") for name in effects)
    batch = Batch(Protocol(), _entries(count, real), doses, tuple(outcomes))
    return Results(_plan(classifiers[:learners]), {"main": batch, "experiments": batch})
