"""The picker's rows, its minus, its sort orders and its comparison."""

import json

import lxml.html
import pytest

from builder.editor.side_by_side import side_by_side
from builder.editor.viewmodel import editor_view
from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.system import System
from rules.engine.roster import Roster, Selection
from tests.support import battlescribe
from tests.support.cast import counts, now, text_of
from tests.support.lists import document, fleet, pick

GQUAN, KATOC = "narn/gquan", "narn/katoc"


def picker_of(fleet_list):
    return editor_view(now(fleet_list), set(), {}).picker


def test_a_row_shows_its_cost_stats_weapons_and_count(owner):
    fleet_list = owner.start(fleet("narn", pick(GQUAN, 2), pick(GQUAN, name="G'Tok")))
    page = lxml.html.fromstring(owner.get(fleet_list.get_absolute_url()).content.decode())
    row = page.get_element_by_id(f"o-{GQUAN}")

    def shown(name):
        return " ".join(row.find_class(name)[0].text_content().split())

    assert (shown("cost"), shown("tally")) == ("Battle", "3")
    assert shown("key-stats") == "Speed 6 Hull 6 Damage 70/13 Crew 85/19"
    weapons = now(fleet_list).evaluation.catalogue.entry[GQUAN].weapons
    names = [one.rpartition(" ")[0] for one in shown("guns").split(" · ")]
    assert names == list(dict.fromkeys(weapon.name for weapon in weapons))
    assert len(names) < len(weapons)


def test_a_reply_gives_the_counts_without_the_picker(owner, narn):
    page = lxml.html.fromstring(owner.edit(narn, op="add", entry=KATOC).content.decode())
    assert json.loads(page.xpath("//@data-counts")[0]) == {GQUAN: 1, KATOC: 3}


def test_battlescribe_rows_have_their_figures():
    evaluator = BattleScribeEvaluator(System(battlescribe.documents()), "Void Fleets")
    roster = Roster("void", selections=(Selection(battlescribe.FLEET, id="fleet"),))
    lines = evaluator.evaluate(roster).stat_lines("fleet")
    assert lines["dreadnought"].figures == (("Hits", "12"), ("Speed", "20cm"))
    assert lines["admiral"].figures == ()


def test_stats_sort_as_numbers_and_a_blank_has_no_place(owner):
    picker = picker_of(owner.start(fleet("narn")))
    sorts = {sort.label: sort.ranks.split(",") for sort in picker.sorts()}
    assert list(sorts)[:6] == ["Level", "Name", "Speed", "Hull", "Damage", "Crew"]
    damage = [dict(picker.stat_lines[row.entry].figures).get("Damage") for row in picker.shelf.rows]
    assert [bool(rank) for rank in sorts["Damage"]] == [bool(text) for text in damage]
    ranked = sorted((int(r), text) for r, text in zip(sorts["Damage"], damage, strict=True) if r)
    totals = [int(text.partition("/")[0]) for _, text in ranked]
    assert totals == sorted(totals)


@pytest.mark.parametrize(
    "own", [{"name": "G'Tok"}, {"notes": "Holds the centre"}, {"crew_quality": 5}]
)
def test_minus_takes_the_plain_copies_and_asks_before_any_other(owner, own):
    fleet_list = owner.start(fleet("narn", pick(GQUAN, 2), {**pick(GQUAN, **own), "id": "own"}))
    replies = [owner.edit(fleet_list, op="subtract", entry=GQUAN) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert [one.id for one in now(fleet_list).roster.selections] == ["own"]
    assert "Remove it anyway" in text_of(replies[2])
    assert "op=fewer&id=own" in text_of(replies[2])


@pytest.mark.parametrize("game", ["acta", "gothic", "ship-types", "tomorrows-war", "vargr"])
def test_minus_takes_back_any_plus(owner, game):
    fleet_list = owner.start(fleet("narn") if game == "acta" else document(game))
    for row in picker_of(fleet_list).shelf.rows[:4]:
        for op in ("add", "subtract"):
            assert owner.edit(fleet_list, op=op, entry=row.entry).status_code == 200
        assert counts(fleet_list) == []


def test_minus_with_none_left_says_so(owner, narn):
    before = counts(narn)
    assert "none of those" in text_of(owner.edit(narn, op="subtract", entry="narn/varnic"))
    assert "no longer in the list" in text_of(owner.edit(narn, op="subtract", entry=KATOC, id="x"))
    assert counts(narn) == before


def test_ships_in_fleets_are_counted_and_only_one_is_ever_taken(owner):
    fleets = pick("fleet", 1, pick("ca")), pick("fleet", 2, pick("ca", 3))
    fleet_list = owner.start(document("ship-types", *fleets))
    assert picker_of(fleet_list).counts["ca"] == 7
    owner.edit(fleet_list, op="subtract", entry="ca")
    assert "that you have 2 of" in text_of(owner.edit(fleet_list, op="subtract", entry="ca"))
    assert picker_of(fleet_list).counts["ca"] == 6


def test_a_comparison_marks_only_what_differs(narn):
    table = side_by_side(now(narn), [f" {GQUAN}", " narn/gtal"])
    stats = {one.label: one.differs for one in table.stats}
    assert (stats["Speed"], stats["Hull"]) == (True, False)
    apart = {apart for one in table.weapons for _, items in one.cells for _, apart in items}
    assert apart == {True, False}
    assert "Boresight" in [one.label for one in table.weapons]


@pytest.mark.parametrize(
    "entries",
    [[""], [GQUAN], [GQUAN, GQUAN], [GQUAN, "gone"], [GQUAN, KATOC, "narn/gtal", "narn/glan"]],
)
def test_a_comparison_takes_two_or_three(owner, narn, entries):
    page = owner.read(f"{narn.get_absolute_url()}preview/", beside=[f" {one}" for one in entries])
    assert "Tick two or three ships to see them" in page
