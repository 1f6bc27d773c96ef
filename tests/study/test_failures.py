"""Real processes that hang, die, get killed or run out of room."""

import csv
import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import wekagen
from wekagen import bridge
from wekagen.study.pool._cluster import threads_by_host
from wekagen.study.pool._crew import Terms, _setting

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

STUDY = ["competence", "--classifier", "J48", "--against", "IBk", "--datasets", "40", "--treatment", "skew"]
STUDY += ["--no-cache", "--real", "real.arff"]
RUNS = 82  # on the map and the real data set; the experiments come after them


@contextmanager
def running(*arguments, cwd, env=None, module="wekagen", **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, cwd=cwd, env=os.environ | (env or {}), **quiet | options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def until(condition):
    for _ in range(24_000):
        if result := condition():
            return result
        time.sleep(0.005)
    raise AssertionError("it never happened")


def gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return until(lambda: not any(map(alive, processes)))


def stored(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{folder}/study.sqlite?mode=ro", uri=True)) as db,
    ):
        return db.execute(
            "SELECT count(*) FROM items WHERE instr(value, CAST('predictions' AS BLOB))"
        ).fetchone()[0]
    return 0


def outcome(folder):
    with (folder / "results.csv").open() as table:
        results = [row | {"seconds": None} for row in csv.DictReader(table)]
    return results, *((folder / name).read_text() for name in ("measures.csv", "rules.json", "effects.csv"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with real.arff, and the study as it ends when nothing goes wrong."""
    folder = tmp_path_factory.mktemp("home")
    for arguments in (
        ["generate", "--rows", "80", "--seed", "9", "-o", "real.arff"],
        [*STUDY, "-o", "unbroken"],
    ):
        with running(*arguments, cwd=folder) as process:
            assert process.wait() == 0
    assert '"verdict"' in outcome(folder / "unbroken")[2]
    return folder


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("needs javac")
    folder = tmp_path_factory.mktemp("classes")
    jars = os.pathsep.join(map(str, bridge.weka_jars()))
    subprocess.run(["javac", "-cp", jars, "-d", folder, Path(__file__).with_name("Awkward.java")], check=True)
    return {"CLASSPATH": str(folder), "JAVA_TOOL_OPTIONS": "-Xmx200m"}


def test_a_study_killed_ten_times_ends_the_same(home):
    folder, chance = home / "killed", random.Random(1)
    moments = [lambda n=n: len(list(folder.glob("datasets/*.arff"))) >= n for n in (1, 20)]
    moments += [lambda n=n: stored(folder) >= n for n in sorted(chance.sample(range(1, RUNS), 7))]
    for moment in [*moments, lambda: (folder / "results.csv").exists()]:
        with running(*STUDY, "-o", folder, cwd=home) as process:
            until(lambda moment=moment: process.children() and moment())
            time.sleep(chance.random() / 50)
            with suppress(psutil.NoSuchProcess):
                workers = process.children(recursive=True)
                process.kill()
                assert gone(workers)
    with running(*STUDY, "-o", folder, cwd=home) as process:
        assert process.wait() == 0
    assert outcome(folder) == outcome(home / "unbroken")
    assert not list(folder.rglob("*.partial"))


def test_no_room_gives_a_clear_error_and_the_study_resumes(home, run):
    import resource

    folder = Path(shutil.copytree(home / "unbroken" / "datasets", home / "full" / "datasets")).parent
    shutil.copy(home / "unbroken" / "study.sqlite", folder)
    with closing(sqlite3.connect(folder / "study.sqlite")) as db:
        db.executescript(
            "DELETE FROM items WHERE instr(value, CAST('predictions' AS BLOB)) OR key = 'results'; VACUUM"
        )
    room = (folder / "study.sqlite").stat().st_size + 50_000
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))}
    with running(*STUDY, "-o", folder, cwd=home, stderr=subprocess.PIPE, text=True, **limit) as process:
        said = process.stderr.read()
        assert process.wait() == 2
    assert "make room" in said and "Traceback" not in said and 0 < stored(folder) < RUNS
    run(*STUDY[:-1], home / "real.arff", "-o", folder)
    assert outcome(folder) == outcome(home / "unbroken")


def test_each_failure_is_one_row(home, run, awkward, tmp_path):
    rivals = [word for name in ("Hangs", "Hoards", "Dies") for word in ("--against", f"Awkward${name}")]
    options = [
        "--datasets",
        "1",
        "--real",
        home / "real.arff",
        "--timeout",
        "8",
        "--treatment",
        "none",
        "-o",
        "study",
    ]
    done = run(
        "competence",
        "--classifier",
        "J48",
        *rivals,
        "--against",
        "NaiveBayesMultinomial",
        *options,
        env=awkward,
    )
    results = outcome(tmp_path / "study")[0]
    assert [row["status"] for row in results[-5:]] == ["ok", "timeout", "memory", "crashed", "error"]
    report = (tmp_path / "study" / "report.html").read_text()
    for cause in ("no result within 8 s", "Java ran out of memory", "died (status 7)"):
        assert cause in report and cause in done.stderr
    assert "noise" not in done.stdout


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_no_worker_outlives_its_parent_or_listens(home, awkward, stop):
    with running("evaluate", "real.arff", "--classifier", "Awkward$Hangs", cwd=home, env=awkward) as process:
        until(lambda: any(sum(child.cpu_times()[:2]) > 3 for child in process.children()))
        workers = process.children(recursive=True)
        assert not any(p.net_connections() for p in [process, *workers])
        process.send_signal(getattr(signal, stop))
        assert process.wait(60) == (130 if stop == "SIGINT" else -signal.SIGTERM)
    assert gone(workers)


def test_a_recompiled_class_is_run_again(tmp_path, monkeypatch, awkward, study):
    jars = os.pathsep.join(map(str, bridge.weka_jars()))
    monkeypatch.setenv("CLASSPATH", str(tmp_path / "classes"))
    (tmp_path / "Mine.java").write_text(
        "public class Mine extends weka.classifiers.AbstractClassifier {"
        "public void buildClassifier(weka.core.Instances data) {}"
        "public double classifyInstance(weka.core.Instance row) { return Helper.answer(); } }"
    )
    X, y = np.random.default_rng(0).normal(size=(40, 2)), (np.arange(40) < 10).astype(int)
    for answer, accuracy in ((0, 0.75), (1, 0.25)):
        (tmp_path / "Helper.java").write_text(
            f"class Helper {{ static int answer() {{ return {answer}; }} }}"
        )
        subprocess.run(
            ["javac", "-cp", jars, "-d", tmp_path / "classes", *tmp_path.glob("*.java")], check=True
        )
        assert study("Mine", against=[], data=(X, y))[0].results[0]["accuracy"] == accuracy


def test_runs_that_all_time_out_end_in_status_2(home, run, awkward):
    done = run(
        "evaluate", home / "real.arff", "--classifier=Awkward$Hangs", "--timeout=0.2", env=awkward, status=2
    )
    assert done.stderr.endswith("No classifier could run: no result within 0.2 s\n")


def test_java_that_cannot_start_is_one_line(home, run):
    typo = {"JAVA_TOOL_OPTIONS": "-Xmx2gb"}
    (home / "plain.csv").write_text("x,class\n" + "1,p\n2,q\n" * 10)
    [line] = run("evaluate", home / "plain.csv", "--classifier=J48", env=typo, status=2).stderr.splitlines()
    assert "JAVA_TOOL_OPTIONS" in line


@contextmanager
def cluster(folder, workers, env=None):
    """A Dask scheduler on loopback: its address, its process, and its workers' processes."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", {"module": "dask", "cwd": folder, "env": env}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        scheduler = stack.enter_context(running("scheduler", *local, "--port", port, **dask))
        worker = ["worker", address, *local, "--nthreads", "1", "--no-nanny"]
        processes = [stack.enter_context(running(*worker, **dask)) for _ in range(workers)]
        until(lambda: all(any(c.status == "ESTABLISHED" for c in p.net_connections()) for p in processes))
        yield address, scheduler, processes


def test_a_cluster_that_loses_a_worker_gives_the_same_scores(home, tmp_path):
    with cluster(tmp_path, 2) as (address, _, [doomed, _]):
        with running(*STUDY, "--scheduler", address, "-o", "cluster", cwd=home) as study:
            until(lambda: stored(home / "cluster") > 10 and doomed.children())
            children = doomed.children(recursive=True)
            doomed.kill()
            assert stored(home / "cluster") < RUNS
            assert study.wait() == 0
        panel = [make_pipeline(FunctionTransformer(lambda X: X[:, :2]), GaussianNB()), "J48"]
        here, there = (
            wekagen.stress(
                home / "real.arff", panel, treatments="missing", levels=1, output=tmp_path / name, **where
            )
            for name, where in (("here", {}), ("there", {"scheduler": address}))
        )
        assert here.effects == there.effects and len(here) == 2
    assert gone(children)
    assert outcome(home / "cluster") == outcome(home / "unbroken")


def test_remote_jobs_stop_with_their_client_and_a_lost_scheduler_is_one_line(home, tmp_path, awkward):
    def hanging(worker):
        return [child for child in worker.children() if sum(child.cpu_times()[:2]) > 3]

    with cluster(tmp_path, 1, awkward) as (address, scheduler, [worker]):
        command = ["evaluate", "real.arff", "--classifier", "Awkward$Hangs", "--scheduler", address]
        with running(*command, cwd=home) as client:
            busy = until(lambda: hanging(worker))
            client.send_signal(signal.SIGINT)
            assert client.wait(60) == 130 and gone(busy)
        with running(*command, cwd=home, stderr=subprocess.PIPE, text=True) as client:
            until(lambda: hanging(worker))
            scheduler.kill()
            said = client.stderr.read()
            assert client.wait(60) == 2
    assert said.endswith("Error: The Dask scheduler is gone. Start it again and repeat the command.\n")
    assert "Traceback" not in said


def test_the_heaps_on_one_machine_share_its_memory():
    workers = {f"tcp://127.0.0.1:{port}": 1 for port in range(9000, 9016)} | {"tcp://127.0.0.2:9000": 2}
    threads = threads_by_host(workers)
    assert sorted(threads.values()) == [2, 16]
    [share] = [flag for flag in _setting(Terms("test", max(threads.values()))).flags if "MaxRAM" in flag]
    assert 16 * float(share.partition("=")[2]) <= 76
