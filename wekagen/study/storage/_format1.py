"""Reading a store of format 1, which held scores but no predictions.

Its scores are shown as they stand. A resumed study runs everything again, so that the definitions never mix.
"""

import json
from pathlib import Path
from typing import Any

from wekagen.learners import LearnerCard
from wekagen.study._records import Batch, Entry, MeasureCard, Measured, Outcome, Plan, Protocol, Results
from wekagen.study.storage._store import Store
lazy from wekagen.measures import resolve, study_measures

_METRICS = ("accuracy", "balanced_accuracy", "kappa", "g_mean", "auc", "f1")


def format_1_files(store: Store, folder: Path) -> list[str]:
    """The files that a study of format 1 wrote. It took every numbered data set for its own."""
    settings = store.fact("settings") or {}
    if not settings or "command" in settings:
        return []
    names = [*(store.fact("written") or ()), *(dataset["file"] for dataset in store.fact("datasets") or ())]
    if settings["data sets"] == "generated":
        names += [f"datasets/{path.name}" for path in folder.glob("datasets/set-" + "[0-9]" * 5 + ".arff")]
    return names


def read_format_1(store: Store) -> Results | None:
    """None if the store holds no finished study of that format."""
    if not (old := store.fact("plan")):
        return None
    entries, measured, outcomes = [], [], []
    for i, dataset in enumerate(store.fact("datasets")):
        about = {
            name: dataset[name] for name in ("name", "role", "digest", "file", "family", "method", "flags")
        }
        entries.append(Entry(class_name=dataset["class"], **about))
        measured.append(_measured(store, dataset["digest"], old))
        for k, member in enumerate(old["panel"]):
            query = "SELECT record FROM results WHERE data = ? AND setting = ?"
            [record] = store.db.execute(query, (dataset["digest"], member["setting"])).fetchone()
            outcomes.append(_outcome(i, k, json.loads(record), old["metric"]))
    panel = [
        LearnerCard(m["classifier"], m["filter"], m["options"], handles=tuple(m["handles"]))
        for m in old["panel"]
    ]
    from_python = "DATA-FROM-PYTHON" in old["command"]
    plan = Plan(
        "competence",
        tuple(panel),
        metric=old["metric"],
        metrics=_METRICS,
        measures=_measure_cards(old),
        generated=old["generated"],
        bundled=old["bundled"],
        versions=old["versions"],
        command=None if from_python else old["command"],
        no_command="it was given data from Python" if from_python else None,
    )
    protocol = Protocol(old["folds"], old["seed"], timeout=old["timeout"])
    return Results(plan, {"main": Batch(protocol, tuple(entries), (), tuple(outcomes), tuple(measured))})


def _measured(store: Store, digest: str, old: dict[str, Any]) -> Measured:
    query = "SELECT measure, value, reason FROM measures WHERE data = ? AND setting = ?"
    values, reasons = {}, {}
    for name, value, reason in store.db.execute(query, (digest, old["measure_setting"])):
        values[name], reasons[name] = value, reason
    names = list(old["measures"])
    return Measured(
        {name: values[name] for name in names}, {n: reasons[n] for n in names if values[n] is None}
    )


def _outcome(entry: int, learner: int, record: dict[str, Any], metric: str) -> Outcome:
    if record["status"] != "ok":
        return Outcome(entry, None, learner, 0, None, record["status"], record["cause"])
    return Outcome(
        entry,
        None,
        learner,
        0,
        None,
        "ok",
        seconds=record["seconds"],
        scores={name: record[name] for name in _METRICS},
        by_fold=tuple(record["folds"][metric]),
        training=record["training"][metric],
    )


def _measure_cards(old: dict[str, Any]) -> tuple[MeasureCard, ...]:
    """Format 1 kept only each measure's meaning. The rest is on today's record of the same name."""
    known = {measure.name: measure for measure in (*resolve("all"), *study_measures(old["metric"]))}
    cards = []
    for name, meaning in old["measures"].items():
        card = MeasureCard.of(known[name], spans_map=name in old["space"]) if name in known else None
        cards.append(card or MeasureCard(name, meaning))
    return tuple(cards)
