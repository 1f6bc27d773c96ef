import pytest

import wekagen
from wekagen.study._engine import _Engine


@pytest.fixture
def jobs(monkeypatch):
    """Leaves reports out, and collects the (data set, learner or "measures") of each job that studies run."""
    done = []
    take = _Engine.take

    def spy(engine, tag, result):
        if not hasattr(tag, "slot"):
            done.append((tag.input.entry.name, "measures"))
        elif tag.index == 0:
            done.append(
                (tag.work.inputs[tag.slot.entry].entry.name, tag.slot.run.learner.card.key.rpartition(".")[2])
            )
        take(engine, tag, result)

    monkeypatch.setattr(_Engine, "take", spy)
    monkeypatch.setattr("wekagen.api._kept.write_study", lambda *_: None)
    return done


@pytest.fixture
def study(tmp_path, jobs):
    """Runs a small competence study, and gives it with the different jobs that it ran."""

    def study(classifier="J48", **options):
        jobs.clear()
        defaults = {
            "against": "OneR",
            "real": [],
            "treatments": [],
            "cache": False,
            "output": tmp_path / "study",
        }
        defaults["datasets"] = None if "data" in options else 2
        return wekagen.competence(classifier, **defaults | options), sorted(set(jobs))

    return study
