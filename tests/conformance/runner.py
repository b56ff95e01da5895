"""Reads the cases, runs their steps, and reports."""

import argparse
import zipfile
from pathlib import Path

import yaml

from tests.conformance.expectations import Failure, check_file, check_state
from tests.conformance.session import Session

SUFFIXES = (".yaml", ".yml")
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def files_in(path):
    if path.is_dir():
        return {str(f.relative_to(path)): f.read_bytes() for f in path.rglob("*") if f.is_file()}
    if path.suffix in SUFFIXES:
        return {path.name: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run(case):
    """Raises Failure at the first step that goes wrong. Per-engine overrides are not used."""
    session = Session(case)
    for number, step in enumerate(case["steps"], 1):
        step = {key: value for key, value in step.items() if key != "engines"}
        try:
            if "action" in step:
                session.act(step)
            elif step.keys() - {"id"} == {"expectedState"}:
                check_state(session, session.filled(step["expectedState"]))
            elif step.keys() - {"id"} == {"expectedFile"}:
                check_file(session, step["expectedFile"])
            else:
                raise Failure(f"unknown step {sorted(step)}")
        except Failure as failure:
            raise Failure(f"step {number}: {failure}") from None


def main(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.conformance")
    parser.add_argument("path", type=Path, help="a zip or a folder of cases, or one case")
    path = parser.parse_args(arguments).path
    try:
        files = files_in(path)
    except (OSError, zipfile.BadZipFile) as error:
        parser.error(f"cannot read {path}: {error}")
    passed = failed = 0
    for name in sorted(name for name in files if name.endswith(SUFFIXES)):
        try:
            run(yaml.load(files[name], LOADER))
        except Exception as error:
            failed += 1
            print(f"FAIL {name}: {error if isinstance(error, Failure) else repr(error)}")
        else:
            passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1
