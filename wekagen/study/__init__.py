"""One machine for `evaluate`, `compare`, `stress` and `competence`.

    plan -> runs (data set x treatment x learner x repeat) -> out-of-fold predictions -> scores

`plans` turns each command's order into batches of runs, `pool` carries them out in worker processes, and
`storage` keeps every result under a digest of all that decided it. What comes out is one `Results` record.

Every worker imports this package, so its names load on first use.
"""

lazy from wekagen.study._engine import check_ran
lazy from wekagen.study._estimates import FoldEstimates, is_pooled
lazy from wekagen.study._inputs import label_of
lazy from wekagen.study._metrics import METRICS, Metric, score
lazy from wekagen.study._predictions import Predictions
lazy from wekagen.study._records import Batch, Dose, Entry, MeasureCard, Outcome, Plan, Protocol, Results
lazy from wekagen.study._short import MIN_DATASETS, SHORT_FOLDS, SHORT_ROWS
lazy from wekagen.study._stored import Stored
lazy from wekagen.study._supplied import GENERATED_SIZES
lazy from wekagen.study._survey import Clues, Survey
lazy from wekagen.study.plans._competence import CompetenceOrder
lazy from wekagen.study.plans._evaluate import EvaluateOrder
lazy from wekagen.study.plans._recommend import Probe, RecommendOrder, ShortRun
lazy from wekagen.study.plans._setup import Finished, Setup, reclaim
lazy from wekagen.study.plans._stress import EXPERIMENT_FOLDS, StressOrder

__all__ = [
    "EXPERIMENT_FOLDS",
    "GENERATED_SIZES",
    "METRICS",
    "MIN_DATASETS",
    "SHORT_FOLDS",
    "SHORT_ROWS",
    "Batch",
    "Clues",
    "CompetenceOrder",
    "Dose",
    "Entry",
    "EvaluateOrder",
    "Finished",
    "FoldEstimates",
    "MeasureCard",
    "Metric",
    "Outcome",
    "Plan",
    "Predictions",
    "Probe",
    "Protocol",
    "RecommendOrder",
    "Results",
    "Setup",
    "ShortRun",
    "Stored",
    "StressOrder",
    "Survey",
    "check_ran",
    "is_pooled",
    "label_of",
    "reclaim",
    "score",
]
