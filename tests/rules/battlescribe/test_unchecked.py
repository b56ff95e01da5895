import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.engine import edits, listfile
from rules.engine.limits import Limits, Refused, TooLarge
from rules.formats import DEFAULT
from tests.support.datafiles import chosen, ros

LIMITS = Limits()
TUG = (Path(__file__).parent / "inputs/no-data/roster.json").read_bytes()
DETAILS = """<profiles><profile name="Skiff" typeName="Hull"><characteristics>
  <characteristic name="Speed">8</characteristic><characteristic name="Hits">3</characteristic>
  </characteristics></profile><profile name="Unseen" hidden="true"/></profiles>
  <rules><rule name="Quick"><description>Moves first.</description></rule></rules>
  <categories><category name="Line" primary="true"/></categories>"""
SKIFFS = ros(
    chosen("skiff", 3, 100, chosen("gun", 2, 10)).replace(
        "<selections>", DETAILS + "<selections>", 1
    ),
    total=110,
)


def kept(content):
    return DEFAULT.keep(DEFAULT.read_roster(content, LIMITS), LIMITS)


def test_a_roster_shows_what_it_saved_and_is_never_legal():
    evaluation = DEFAULT.unchecked(kept(TUG))
    verdict = evaluation.verdict
    assert [line.title for line in verdict.every_line()] == ["Fleet", "Tug", "Winch"]
    assert (verdict.status, verdict.total, verdict.legal) == ("Unchecked", "55 points", False)
    assert verdict.as_json()["unchecked"] is True
    assert "“Navy” (revision 1)" in verdict.errors[0].message
    assert [unit.label for unit in evaluation.layout().units if unit.card] == ["Tug"]


def test_cards_have_the_saved_profiles_and_rules():
    roster = kept(SKIFFS)
    evaluation = DEFAULT.unchecked(roster)
    cards = list(evaluation.cards())
    assert evaluation.verdict.total == "110 of 100 points"
    assert [(card.group, card.tracks[0].boxes) for card in cards] == [("Line", 3)] * 3
    assert [(term.name, term.text) for term in evaluation.glossary()] == [("Quick", "Moves first.")]
    assert listfile.read(listfile.compact(roster), LIMITS) == roster
    assert b"Unseen" not in listfile.compact(roster)


def test_a_total_that_the_units_do_not_reach_is_noted():
    verdict = DEFAULT.unchecked(kept(ros(total=75))).verdict
    assert "saved as 75 points, but its units add up to 60" in verdict.problems[1].message


def test_a_copy_keeps_its_cost_and_what_is_removed_leaves_the_file():
    roster = kept(TUG)
    twice = edits.add(roster, "f21", roster.find("s20").copy(), stack=False)
    stored = listfile.restore(listfile.dump(edits.remove(twice, "s20")))
    assert DEFAULT.unchecked(stored).verdict.spent == 55
    assert b"Winch" not in listfile.compact(edits.remove(roster, "s19"))


def test_it_reopens_as_the_roster_that_was_saved():
    saved = DEFAULT.read_roster(ros(), LIMITS)
    assert DEFAULT.reopen(kept(ros()), LIMITS) == replace(saved, id="")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"records": []}, "wrong at “records”"),
        ({"cuont": 1}, "wrong at “cuont”"),
        ({"system": {"id": ""}}, "does not name its game system"),
        ({"system": {"id": "a\0"}}, "control character"),
        ({"cost_types": {}}, "the cost type “pts” but lacks it"),
        ({"cost_types": {"pts": {"name": "pts", "limit": 1e30}}}, "too large"),
        ({"records": {"s20": {"entry": "tug", "rules": ["x"]}}}, "the rule “x” but lacks it"),
    ],
)
def test_a_broken_snapshot_is_refused(change, said):
    document = listfile.dump(kept(TUG))
    document["snapshot"] |= change
    with pytest.raises(Refused, match=said):
        listfile.read(json.dumps(document).encode(), LIMITS)


def test_shared_texts_count_each_time_that_they_are_used():
    document = listfile.dump(kept(TUG))
    document["snapshot"]["rules"] = {"x": {"name": "Long", "text": "a" * 100_000}}
    document["snapshot"]["records"]["s20"]["rules"] = ["x"] * 1000
    with pytest.raises(TooLarge, match="written out"):
        listfile.parse(document, LIMITS)
