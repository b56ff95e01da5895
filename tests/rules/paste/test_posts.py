import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from rules.engine.limits import Limits
from rules.paste import markup
from tests.support.post_writer import Writer
from tests.support.posts import outcome, reader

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


@pytest.mark.parametrize("seed", range(4))
def test_no_word_of_a_line_vanishes(seed):
    """A word that the reader cannot know is kept, asked about, or listed as left out."""
    pick = random.Random(seed).choice
    for number in range(50 * seed, 50 * seed + 50):
        text, word = Writer(number).write().text, pick(["Qzxwv", "qzxwv", "QZXWV-77"])
        at = pick([gap.start() for gap in re.finditer(r"[ \t]|$", text, re.MULTILINE)])
        form = pick([" {}", " ({})", ' "{}"', ", {}", " - {}", " // {}", "\n{}:\n"])
        # Unenclosed, its number may rightly be read with the next word, as in “77 points”.
        form = " ({})" if word[-1].isdigit() else form
        text = text[:at] + form.format(word) + text[at:]

        parsed = reader().read(markup.rows(text, Limits()), Limits())

        roster = parsed.roster
        kept = [roster.name, roster.notes, *(item.text for item in parsed.unsettled)]
        kept += [f"{s.name} {s.notes} {s.options}" for s, _ in copies(roster.selections)]
        assert word in " ".join(kept), text
