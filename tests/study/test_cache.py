"""The cache changes no result, holds nothing of the user's, and survives what happens to it."""

import shutil
import subprocess
import sys

import pytest

import wekagen
from wekagen.digests import values_digest
from wekagen.study.storage._cache import Cache


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def cache(home, monkeypatch):
    """An empty cache. It is always the same folder, so that the workers stay warm."""
    shutil.rmtree(home / "results", ignore_errors=True)
    monkeypatch.setenv("WEKAGEN_CACHE", str(home))
    return home


def entries(cache):
    return sorted(cache.glob("results/*/*"))


def found(study):
    files = [path.read_bytes() for path in sorted(study.folder.glob("datasets/*"))]
    return (
        [row | {"seconds": 0} for row in study.results],
        study.measures,
        study.effects,
        study.predictions,
        files,
    )


def test_a_second_study_runs_only_its_own_classifier(study, cache, tmp_path):
    options = {"cache": True, "treatments": "missing"}
    study(**options)
    second, jobs = study("NaiveBayes", **options, output=tmp_path / "second")
    assert {job for _, job in jobs} == {"NaiveBayes"}
    before = entries(cache)
    uncached, _ = study("NaiveBayes", treatments="missing", output=tmp_path / "uncached")
    assert entries(cache) == before
    shutil.rmtree(cache / "results")
    assert found(wekagen.open_study(second.folder)) == found(uncached)
    assert study("NaiveBayes", **options, output=second.folder)[1] == []


def test_a_damaged_entry_is_worked_out_again(study, cache, tmp_path):
    first, jobs = study(cache=True)
    paths = entries(cache)
    contents = [path.read_bytes() for path in paths]
    for i, (path, content) in enumerate(zip(paths, contents, strict=True)):
        path.write_bytes([content[:-5], b"", content[:-1] + bytes([content[-1] ^ 1]), contents[i - 1]][i % 4])
    second, again = study(cache=True, output=tmp_path / "second")
    assert again == jobs and found(second) == found(first)
    assert study(cache=True, output=tmp_path / "third")[1] == []


def test_nothing_about_the_users_data_is_cached(study, cache):
    mine = [wekagen.generate(rows=400, attributes=3, seed=seed) for seed in (1, 2)]
    study(data=mine[0], real=mine[1], treatments="missing", cache=True)
    assert entries(cache) == []


def test_a_cache_that_cannot_be_written_does_no_harm(monkeypatch, tmp_path, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WEKAGEN_CACHE", str(tmp_path / "file"))
    cache = Cache()
    for number in range(3):
        cache.put(values_digest(number), b"x")
    assert cache.get(values_digest(0)) is None and caplog.text.count("without adding to the cache") == 1


WRITER = """
import itertools, random
from wekagen.digests import values_digest
from wekagen.study.storage._cache import Cache
cache = Cache()
for step in itertools.count():
    key = values_digest(random.randrange(200))
    content = random.Random(key).randbytes(20_000)
    assert cache.get(key) in (None, content)
    cache.put(key, content)
    if step == 300:
        print(flush=True)
"""


def test_it_stays_bounded_and_right_under_two_killed_processes(cache, monkeypatch):
    import random

    monkeypatch.setenv("WEKAGEN_CACHE_MB", "1")
    (cache / "results" / "ab").mkdir(parents=True)
    (cache / "results" / "ab" / "notes.txt").write_text("not ours")
    writers = [subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) for _ in range(2)]
    lines = [writer.stdout.readline() for writer in writers]
    running = [writer.poll() for writer in writers]
    for writer in writers:
        writer.kill()
        writer.communicate()
    assert lines == [b"\n"] * 2 and running == [None] * 2
    assert 500_000 < sum(path.stat().st_size for path in entries(cache)) < 1_400_000
    held = {key: content for key in map(values_digest, range(200)) if (content := Cache().get(key))}
    assert len(held) > 20 and all(
        content == random.Random(key).randbytes(20_000) for key, content in held.items()
    )
    assert (cache / "results" / "ab" / "notes.txt").exists()
