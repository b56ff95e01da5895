"""Whole lists with their expected verdicts."""

import json
from pathlib import Path

import pytest

from tests.support.lists import evaluate

FILES = sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
CASES = [json.loads(line) for path in FILES for line in path.read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_the_verdict_is_as_expected(case):
    verdict, expect = evaluate(case["list"]).verdict, case["expect"]

    assert {problem.code for problem in verdict.errors} == set(expect["errors"])
    assert all(problem.remedy for problem in verdict.errors)
    assert {problem.code for problem in verdict.problems} >= set(expect.get("notices", ()))
    assert verdict.spent == expect.get("spent", verdict.spent)
    assert {name: verdict.facts[name] for name in expect.get("facts", {})} == expect.get(
        "facts", {}
    )
