import zipfile

import pytest
import yaml

from tests.conformance.expectations import Failure
from tests.conformance.runner import main, run
from tests.support.battlescribe import documents

FORCE = "${{ steps.fleet.forceId }}"
ADMIRAL = {"action": "selectEntry", "forceId": FORCE, "entryId": "admiral"}
TWICE = {True: "selection admiral", "from": "admiral/max-1"}


def case(*steps):
    game, navy, _ = documents()
    setup = {"gameSystem": game["gameSystem"], "catalogues": [navy["catalogue"]]}
    start = {"action": "addForce", "id": "fleet", "forceEntryId": "fleet"}
    return {"id": "made-up", "setup": setup, "steps": [start, ADMIRAL, *steps]}


def expect(**state):
    return {"expectedState": state}


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([{"action": "dance"}], "unknown action dance"),
        ([{"expectedMood": {}}], "unknown step"),
        ([expect(forces=[{"colour": "red"}])], "unknown assertion"),
        ([expect(costs=[{"typeId": "pts", "value": 51}])], "expected 51"),
        ([expect(forces=[{"selections": []}])], "expected 0, found 1"),
        ([ADMIRAL, expect(forceCount=1)], "expected 0 errors"),
        ([ADMIRAL, expect(errors=[])], "unexpected errors"),
        ([ADMIRAL, expect(errors=[TWICE | {True: "roster"}])], "expected the error"),
        ([expect(errorsContain=[TWICE])], "expected the error"),
    ],
)
def test_a_wrong_or_unknown_step_fails(steps, words):
    with pytest.raises(Failure, match=words):
        run(case(*steps))


@pytest.mark.parametrize("name", ["cases", "cases.zip"])
def test_a_folder_or_a_zip_is_run_and_counted(name, tmp_path, capsys):
    good = case(ADMIRAL, expect(errors=[TWICE], costs=[{"typeId": "pts", "value": 100}]))
    (tmp_path / "cases").mkdir()
    with zipfile.ZipFile(tmp_path / "cases.zip", "w") as archive:
        for file, content in {"good.yaml": good, "bad.yaml": case(expect(forceCount=2))}.items():
            (tmp_path / "cases" / file).write_text(yaml.safe_dump(content))
            archive.writestr(file, yaml.safe_dump(content))
    assert main([str(tmp_path / name)]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "FAIL bad.yaml: step 3: roster.forceCount: expected 2, found 1",
        "1 passed, 1 failed",
    ]
