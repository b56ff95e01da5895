"""`make run`, among stand-ins for Python that only know their version."""

import shutil
import subprocess

import pytest

from tests.support.server import ROOT

pytestmark = pytest.mark.sqlite

PYTHON = """#!/bin/sh
case "$1 $2" in
  -c*) [ {minor} -ge 11 ] ;;
  "-m venv") mkdir -p .venv/bin; for n in python pip battleline; do cp $0 .venv/bin/$n; done ;;
  serve*) echo "served by 3.{minor}" ;;
esac
"""


@pytest.fixture
def folder(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "bin").mkdir()
    for name in ("make", "rm", "mkdir", "cp", "touch"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return tmp_path


def install(path, minor):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PYTHON.format(minor=minor))
    path.chmod(0o755)


def make_run(folder):
    environment = {"PATH": str(folder / "bin")}
    return subprocess.run(["make", "run"], cwd=folder, env=environment, capture_output=True)


def test_an_old_python_is_named_as_the_cause_and_leaves_nothing(folder):
    install(folder / "bin/python3", 9)
    assert b"needs Python 3.11 or later" in make_run(folder).stderr
    assert not (folder / ".venv").exists()


@pytest.mark.parametrize("minor", [11, 12, 13, 14])
def test_a_new_python_is_found_and_replaces_an_old_venv_once(folder, minor):
    install(folder / "bin/python3", 9)
    install(folder / ".venv/bin/python", 9)
    install(folder / f"bin/python3.{minor}", minor)
    assert f"served by 3.{minor}".encode() in make_run(folder).stdout
    again = make_run(folder).stdout
    assert (b"served by" in again, b"install" in again) == (True, False)
