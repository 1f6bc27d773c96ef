"""Weka packages, from a zip that is made here. Every JVM is offline, and its repository is a folder."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest

import wekagen
from wekagen import InputError, bridge

SOURCE = "package weka.classifiers.rules; public class Guess extends ZeroR {}"
DESCRIPTION = "PackageName=guess\nVersion=1.2.3\nTitle=A guess\nDepends=weka (>=3.8.0)\n"
LISTED = {"name": "guess", "version": "1.2.3", "loaded": True, "title": "A guess"}
DATA = "x,class\n" + "".join(f"{row % 7},{'ab'[row % 4 == 0]}\n" for row in range(40))


def address(path):
    """Weka refuses an address without a host."""
    return path.as_uri().replace("file://", "file://localhost", 1)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("needs javac")
    folder = tmp_path_factory.mktemp("package")
    (folder / "Guess.java").write_text(SOURCE)
    jars = os.pathsep.join(map(str, bridge.weka_jars()))
    subprocess.run(
        ["javac", "--release", "11", "-cp", jars, "-d", "classes", "Guess.java"], cwd=folder, check=True
    )
    jar = shutil.make_archive(folder / "jar", "zip", folder / "classes")
    with zipfile.ZipFile(folder / "guess.zip", "w") as package:
        package.writestr("Description.props", DESCRIPTION)
        package.write(jar, "guess.jar")
    return folder / "guess.zip"


@pytest.fixture
def variables(tmp_path):
    (tmp_path / "data.csv").write_text(DATA)
    repository = address(tmp_path / "home" / "repCache")  # offline alone still lets Weka look up a name
    options = f"-Dweka.packageManager.offline=true -Dweka.core.wekaPackageRepositoryURL={repository}"
    return {"WEKA_HOME": str(tmp_path / "home"), "JAVA_TOOL_OPTIONS": options}


@pytest.fixture
def installed(tmp_path, archive, variables):
    shutil.unpack_archive(archive, tmp_path / "home" / "packages" / "guess")
    return variables


def test_a_zip_installs_and_serves_at_once_even_workers_that_were_waiting(python, archive, variables):
    code = """
import sys, wekagen
def accuracy(classifier):
    return wekagen.evaluate("data.csv", classifier, jobs=1)[0]["accuracy"]
print(accuracy("ZeroR"), wekagen.list_packages())
try:
    accuracy("Guess")
except wekagen.InputError as error:
    print(error)
print([package.name for package in wekagen.install_package(sys.argv[1])], accuracy("Guess"))
"""
    before, refusal, after = python(code, archive, **variables)
    assert (before, after) == ("0.75 []", "['guess'] 0.75")
    assert "wekagen packages install" in refusal


def test_a_name_is_looked_up_in_the_repository(run, tmp_path, archive, variables):
    entry = tmp_path / "home" / "repCache" / "guess"
    entry.mkdir(parents=True)
    (entry / "versions.txt").write_text("1.2.3\n")
    for name in ("1.2.3.props", "Latest.props"):
        (entry / name).write_text(f"{DESCRIPTION}PackageURL={address(archive)}\n")
    assert json.loads(run("packages", "install", "guess", "--format", "json", env=variables).stdout) == [
        LISTED
    ]
    refusal = run("packages", "install", "LibSVN", status=2, env=variables).stderr.splitlines()[-1]
    assert refusal == "Error: Unknown Weka package 'LibSVN'. Did you mean LibSVM?"


def test_the_command_lists_what_is_installed(run, installed):
    assert json.loads(run("packages", "list", "--format", "json", env=installed).stdout) == [LISTED]


def test_the_wrapper_finds_packages_in_our_jvm(python, installed):
    code = """
from wekagen import bridge
bridge.start()
from weka.core import jvm
from weka.classifiers import Classifier
jvm.start(packages=True)
print(Classifier("weka.classifiers.rules.Guess").classname)
"""
    assert python(code, **installed) == ["weka.classifiers.rules.Guess"]


@pytest.mark.parametrize("packages", [False, "home"], ids=["packages off", "a folder of its own"])
def test_we_find_packages_in_the_wrappers_jvm(python, installed, tmp_path, packages):
    code = f"""
import wekagen
from weka.core import jvm
jvm.start(packages={packages!r})
print(wekagen.evaluate("data.csv", "Guess", filters=["CleanBoundaryMinority"], jobs=1)[0]["classifier"])
"""
    elsewhere = {"WEKA_HOME": tmp_path / "elsewhere"} if packages else {}
    assert python(code, **installed | elsewhere)[-1] == "weka.classifiers.rules.Guess"


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (None, "not a Weka package"),
        ({"readme": ""}, "not a Weka package"),
        ({"Description.props": "Version=1.0.0"}, "no PackageName"),
        ({"Description.props": DESCRIPTION.replace("3.8.0", "9.0.0")}, r"needs weka \(>=9.0.0\)"),
    ],
)
def test_a_zip_that_weka_cannot_use_is_refused(tmp_path, members, message):
    (tmp_path / "bad.zip").write_text("text")
    if members:
        with zipfile.ZipFile(tmp_path / "bad.zip", "w") as package:
            for name, content in members.items():
                package.writestr(name, content)
    with pytest.raises(InputError, match=message):
        wekagen.install_package(tmp_path / "bad.zip")
    assert wekagen.list_packages() == []


@pytest.mark.parametrize(("source", "message"), [("gone.zip", "No such file"), ("-help", "neither the name")])
def test_what_is_neither_a_file_nor_a_name_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        wekagen.install_package(source)


@pytest.mark.parametrize(
    ("spec", "package"),
    [("RotationForest -G 3", "rotationForest"), ("adtree", "alternatingDecisionTrees"), ("Qqq", "NAME")],
)
def test_an_unknown_classifier_is_traced_to_its_package(spec, package):
    with pytest.raises(InputError, match=f"`wekagen packages install {package}`"):
        bridge.resolve_scheme("classifier", spec)
