import json
from collections import Counter
from pathlib import Path

import pytest

from rules.engine.limits import Limits
from rules.paste import markup
from tests.support.posts import Writer, outcome, reader

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()
]


def copies(selections, times=1):
    for selection in selections:
        yield selection, times * selection.count
        yield from copies(selection.selections, times * selection.count)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_a_post_is_read_as_its_writer_meant(case):
    parsed = reader().read(markup.rows(case["text"], Limits()), Limits())

    assert ([item.doubt for item in parsed.unsettled], parsed.missing) == ([], ())
    entries, names = Counter(), set()
    for selection, count in copies(parsed.roster.selections):
        entries[selection.entry] += count
        names.add(selection.name)
    assert entries == case["entries"]
    assert names >= set(case["names"])
    assert ({"level": "raid", "points": 5} | parsed.roster.settings).items() >= case[
        "settings"
    ].items()


def test_generated_posts_are_read_exactly_or_asked_about():
    outcomes = Counter(outcome(Writer(seed).write()) for seed in range(300))

    assert outcomes["wrong"] == 0
    assert outcomes["exact"] >= 285
