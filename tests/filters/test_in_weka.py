"""The filters as Weka sees them: its checks, its batches, its command line and its package manager."""

import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest

import wekagen
from tests.filters.samples import AWKWARD_ARFF, CLEAN, EXAMPLE, RELABEL, mixed
from wekagen import InputError, apply_filter, bridge
from wekagen.bridge import FILTERS_PACKAGE, from_instances, java, java_errors, to_instances
from wekagen.filters import JAR, NAMES

every_filter = pytest.mark.parametrize("name", NAMES)


def make(name, *options):
    made = java(f"{FILTERS_PACKAGE}.{name}")()
    made.setOptions(list(options))
    return made


def use(made, instances):
    made.setInputFormat(instances)
    return java("weka.filters.Filter").useFilter(instances, made)


def rows(instances):
    return [str(row.toStringMaxDecimalDigits(340)) for row in instances]


def weka(*arguments, jars=(), home=None):
    """Run Weka's own command line, with none of our jars unless they are given."""
    class_path = os.pathsep.join(map(str, [*bridge.weka_jars(), *jars]))
    command = [bridge.java_home() / "bin" / "java", *bridge.jvm_flags(), "-cp", class_path, *arguments]
    env = os.environ | ({"WEKA_HOME": str(home)} if home else {})
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)


def python(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def example(tmp_path):
    wekagen.write(EXAMPLE, tmp_path / "example.arff")
    return tmp_path / "example.arff"


@every_filter
def test_wekas_own_checks_pass(name):
    options = java("weka.core.CheckOptionHandler")()
    options.setOptionHandler(make(name))
    options.setUserOptions(
        ["-similarity", "cosine", "-scaling", "range", "-share", "0.1", "-minority", "the rare"]
    )
    editor = java("weka.core.CheckGOE")()
    editor.setObject(make(name))
    for check in (options, editor):
        check.setSilent(True)
        check.doTests()
        assert check.getSuccess()
    assert "Goya-Jorge" in make(name).globalInfo()


@every_filter
def test_weka_and_python_agree_on_dense_and_sparse_rows(name):
    data = replace(mixed(3), weights=np.arange(80) / 8)
    data.values[5, 0] = np.inf
    expected = apply_filter(name, data, similarity="cosine")
    assert len(expected.removed) + len(expected.relabelled)
    dense = to_instances(data)
    for instances in (dense, use(java("weka.filters.unsupervised.instance.NonSparseToSparse")(), dense)):
        made, before = make(name, "-similarity", "cosine"), rows(instances)
        output = from_instances(use(made, instances))
        np.testing.assert_array_equal(output.values, expected.data.values)
        np.testing.assert_array_equal(output.weights, expected.data.weights)
        assert made.thresholdUsed() == expected.threshold
        assert rows(instances) == before


def test_strings_bags_dates_and_weights_are_carried():
    instances = java("weka.core.Instances")(java("java.io.StringReader")(AWKWARD_ARFF))
    instances.setClassIndex(1)
    before = rows(instances)
    cleaned = use(make(CLEAN, "-share", "0.25"), instances)
    assert cleaned.equalHeaders(instances)
    assert rows(cleaned) == before[:1] + before[2:]
    before[1] = before[1].replace("common", "'the rare'")
    assert rows(use(make(RELABEL, "-share", "0.25"), instances)) == before


@every_filter
def test_only_the_first_batch_is_filtered_until_the_format_is_set_again(name):
    instances, made = to_instances(EXAMPLE), make(name, "-threshold", "0.98")
    first = rows(use(made, instances))
    assert first != rows(instances)
    assert rows(java("weka.filters.Filter").useFilter(instances, made)) == rows(instances)
    assert rows(use(java("weka.filters.Filter").makeCopy(made), instances)) == first


@every_filter
@pytest.mark.parametrize("picked", [[], [0], [13], [3, 4, 13]])
def test_a_batch_without_two_classes_passes(name, picked):
    instances, made = to_instances(EXAMPLE.take(np.array(picked, int))), make(name, "-threshold", "0")
    assert rows(use(made, instances)) == rows(instances)


@every_filter
def test_filtered_classifier_trains_on_filtered_rows_and_predicts_every_row(name):
    data = replace(mixed(4), weights=1 + np.arange(80) % 3.0)
    instances = to_instances(data)
    wrapped, plain = java("weka.classifiers.meta.FilteredClassifier")(), java("weka.classifiers.lazy.IBk")()
    wrapped.setFilter(make(name))
    wrapped.setClassifier(java("weka.classifiers.lazy.IBk")())
    wrapped.buildClassifier(instances)
    plain.buildClassifier(to_instances(apply_filter(name, data).data))
    expected = [list(plain.distributionForInstance(row)) for row in instances]
    assert [list(wrapped.distributionForInstance(row)) for row in instances] == expected
    np.testing.assert_array_equal(wrapped.distributionsForInstances(instances), expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-similarity", "euclid"], "dice, cosine or jaccard"),
        (["-scaling", "ranks"], "rank or range"),
        (["-share", "5"], "-share must be none or from 0 to 1"),
        (["-share", "0.1", "-threshold", "0.9"], "not both"),
        (["-threshold", "2"], "from 0 to 1"),
        (["-threshold", "NaN"], "from 0 to 1"),
        (["-minority", "rarer"], r"one of \[a, b, rare\]"),
        (["-treshold", "0.9"], "-treshold"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(InputError, match=message), java_errors():
        use(make(CLEAN, *options), to_instances(EXAMPLE))


def test_a_numeric_class_is_refused():
    with pytest.raises(InputError, match="numeric class"), java_errors():
        use(make(CLEAN), to_instances(replace(EXAMPLE, class_index=0)))


@pytest.mark.parametrize("size", [12_000, 40_000], ids=["one thread", "several threads"])
def test_an_interrupt_stops_the_scan(size):
    instances = to_instances(mixed(1, rows=size, numeric=20, levels=(), shares=(0.5, 0.5), missing=0))
    threads, errors = [], []

    def work():
        threads.append(java("java.lang.Thread").currentThread())
        try:
            while True:
                make(CLEAN, "-threshold", "0.9").boundary(instances)
        except Exception as error:
            errors.append(error)

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    while not (threads and any(frame.getMethodName() == "scan" for frame in threads[0].getStackTrace())):
        assert worker.is_alive()
    threads[0].interrupt()
    worker.join()
    assert isinstance(errors[0], java("java.lang.InterruptedException"))


def test_command_line_prints_data_and_reports_beside_it(example):
    done = weka(f"{FILTERS_PACKAGE}.{CLEAN}", "-threshold", "0", "-i", example, "-c", "last", jars=[JAR])
    assert list(bridge.parse_arff(done.stdout).y) == [2, 2, 2, -1]
    assert "a: 6 of 6 rows removed" in done.stderr
    assert "emptied the class 'a'" in done.stderr


def test_the_package_installs_offline(run, tmp_path, example):
    run("weka-package", "-o", "wekagen.zip")
    assert "--force" in run("weka-package", status=2).stderr
    assert ".zip" in run("weka-package", "-o", "wekagen.jar", status=2).stderr
    home = tmp_path / "home"
    weka("weka.core.WekaPackageManager", "-offline", "-install-package", tmp_path / "wekagen.zip", home=home)
    done = weka("weka.Run", f".{CLEAN}", "-scaling", "range", "-i", example, "-c", "last", home=home)
    assert len(bridge.parse_arff(done.stdout)) == 12


def test_python_weka_wrappers_filter_in_the_scripts_own_jvm(example):
    script = f"""
import sys, wekagen.filters
from weka.core import jvm, converters
from weka.filters import Filter
jvm.start(class_path=[wekagen.filters.JAR])
data = converters.load_any_file(sys.argv[1], class_index="last")
clean = Filter(classname="{FILTERS_PACKAGE}.{CLEAN}", options=["-scaling", "range", "-threshold", "0.98"])
clean.inputformat(data)
print(clean.filter(data).num_instances)
"""
    assert python(script, example) == "11"


def test_our_calls_join_a_jvm_that_was_started_without_the_jar(example):
    script = f"""
import sys, wekagen
from weka.core import jvm
jvm.start()
print(len(wekagen.apply_filter("{CLEAN}", sys.argv[1], scaling="range").data))
"""
    assert python(script, example) == "12"


def test_the_committed_jar_matches_its_sources(pytestconfig):
    if not shutil.which("javac") or " 17." not in subprocess.getoutput("javac -version"):
        pytest.skip("needs the javac of JDK 17, which built the jar")
    script = pytestconfig.rootpath / "scripts" / "build_java.py"
    done = subprocess.run([sys.executable, script, "filters", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
