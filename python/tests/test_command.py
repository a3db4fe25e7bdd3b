"""The wheel in an environment that has nothing else."""

import os
import subprocess
from pathlib import Path

import invaract
import pytest


def run(program, *arguments, **variables):
    inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "SPARK_HOME")}
    command = [Path(os.environ["CLEAN_BIN"], program), *arguments]
    return subprocess.run(command, env={**inherited, **variables}, capture_output=True, text=True)


def test_the_package_under_test_is_the_installed_one(checkout):
    assert checkout not in Path(invaract.__file__).parents
    assert Path(invaract.__file__).with_name("py.typed").exists()


@pytest.mark.usefixtures("examples")
def test_the_command_gives_its_status():
    assert run("invaract", "validate", "contract.yaml").returncode == 0
    Path("contract.yaml").write_text("id: orders\nversion: 1.0.0\n")
    assert run("invaract", "validate", "contract.yaml").returncode == 1


def test_the_wheel_has_the_version_of_its_jars():
    code = "from importlib.metadata import version; print(version('invaract'))"
    assert run("python", "-c", code).stdout.strip() in run("invaract", "--version").stdout.split()


def test_missing_java_is_named():
    ran = run("invaract", "--version", JAVA_HOME="", PATH="")
    assert ran.returncode == 2
    assert "needs Java 17 or later, and there is no Java on the PATH" in ran.stderr


@pytest.mark.parametrize(("banner", "version"), [("1.8.0_402", 8), ("11.0.2", 11)])
def test_an_old_java_is_named(banner, version):
    java = Path("bin/java")
    java.parent.mkdir()
    java.write_text(f"#!/bin/sh\necho 'openjdk version \"{banner}\"' >&2\n")
    java.chmod(0o755)
    ran = run("invaract", "--version", JAVA_HOME=str(Path.cwd()))
    assert ran.returncode == 2
    assert f"is Java {version}." in ran.stderr
