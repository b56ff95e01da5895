"""A whole game, read from a spreadsheet and written to one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.houserules.gamesheet import example, names, tables, writer
from builder.houserules.services import changes, drafts
from builder.houserules.services.differences import differences
from builder.houserules.services.own_games import Basics, blank
from rules.engine.catalogue import Match
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Selection
from rules.games import evaluator_for
from tests.support.games import EXAMPLE, game_from, reading

CLEAN = """Name,Faction,Type,Points,Save,Attacks,Weapons,Traits,Min,Max,Requires,Excludes
Boss,Orcs,Hero,40,4+,2D6,"Axe, 2x Pistol",Fierce,1,1,,
Scout,Orcs,Troops,10,6+,1,Axe,,,,,
Wagon,Orcs,Vehicle,50,3+,3,,,,50%,2 Scouts,Troll
Scout,Elves,Troops,12,5+,1,Bow,,,3,,
Troll,,Monster,30,4+,3,,fierce,,,,
"""


def errors(game, *picks, **chosen):
    selections = tuple(Selection(key, id=f"s{n}") for n, key in enumerate(picks))
    roster = Roster(game.game.key, settings={"points": 150, **chosen}, selections=selections)
    problems = evaluator_for(game).evaluate(roster).verdict.problems
    return {problem.code for problem in problems if problem.severity == "error"}


def content(game):
    return game.model_dump(exclude={"key": True, "game": {"key"}})


def test_one_sheet_gives_units_stats_and_weapons():
    game = game_from(CLEAN)
    boss = game.entry["orcs/boss"]
    assert (boss.cost, boss.group, boss.stats) == (40, "Hero", {"save": "4+", "attacks": "2D6"})
    assert [weapon.name for weapon in boss.weapons] == ["Axe", "Pistol", "Pistol"]
    assert [game.entry[f"{side}/scout"].cost for side in ("orcs", "elves")] == [10, 12]
    assert game.entry["troll"].traits == ("Fierce",)


@pytest.mark.parametrize(
    ("faction", "picks", "expected"),
    [
        ("orcs", "boss scout scout wagon", set()),
        ("orcs", "scout", {"limit-at-least"}),
        ("orcs", "boss boss", {"limit-at-most"}),
        ("orcs", "boss scout wagon", {"limit-requires"}),
        ("orcs", "boss scout scout wagon troll", {"limit-excludes"}),
        ("orcs", "boss scout scout wagon wagon", {"limit-share-at-most", "over-budget"}),
        ("orcs", "boss scout scout scout scout", set()),
        ("elves", "scout troll", set()),
        ("elves", "scout scout scout scout", {"limit-at-most"}),
        ("elves", "scout orcs/scout", {"own-faction"}),
    ],
)
def test_the_limits_in_a_units_row_give_the_verdict(faction, picks, expected):
    game = game_from(CLEAN)
    keys = (key if key in game.entry else f"{faction}/{key}" for key in picks.split())
    assert errors(game, *keys, faction=faction) == expected


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace("Axe; 2x", "Axe, 2x"),
        CLEAN.replace(",", "\t").replace('"Axe\t 2x Pistol"', "Axe; Pistol x2"),
        CLEAN.replace("Name,Faction,Type,Points", "UNIT,army,Category,Cost (pts)"),
        CLEAN.replace(",40,", ",40 pts,").replace(",10,6+,1,", ",10.0,6+,1.0,"),
        "My skirmish game\n\n" + CLEAN.replace("\n", "\r\n,,,\r\n") + "Total,,,142\n",
        CLEAN.replace("Scout,Orcs", "Scout, ORCS ").replace("Troll,,", "Troll,Any,"),
        CLEAN.replace("Scout,Orcs", "Scout,\uff2f\uff52cs\u200b"),
        CLEAN.replace("50%,2 Scouts,Troll", "0.5,2x scout,TROLLS").replace("Axe,,,", "Axe,-,0,any"),
    ],
)
def test_a_file_as_people_type_it_is_the_same_game(text):
    assert content(game_from(text)) == content(game_from(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "row", "column", "cause"),
    [
        (",40,", ",forty,", 2, "D: Points", "not a whole number"),
        (",40,", ",,", 2, "D: Points", "Give its points"),
        ("Troll,,Monster,30,4+,3,,fierce", "Troll,,,,,,,", 6, "D: Points", "is a heading"),
        ("Scout,Elves", "scout,Orcs", 5, "A: Name", "Row 3 has this name too"),
        ("2 Scouts", "Scowt", 4, "K: Requires", "Did you mean “Scout”"),
        ("2 Scouts", "Elves", 4, "K: Requires", "another faction"),
        ("Fierce,1,1", "Fierce,2,1", 2, "J: Max", "minimum is more"),
        ("50%", "150%", 4, "J: Max", "must be from 0 to 99"),
        ("2D6", "2024-01-02 00:00:00", 2, "F: Attacks", "into a date"),
        ("Attacks", "save", 1, "F: save", "Another column has this heading"),
        ("Attacks", "Maximum", None, "F: Maximum", "the same as “Max”"),
        (
            "Troll,,Monster,30,4+,3,,fierce",
            "Troll,,Scout,30,,,,",
            4,
            "K: Requires",
            "“Type: Scout”",
        ),
    ],
)
def test_a_fault_names_its_row_column_and_cause(old, new, row, column, cause):
    game, report = reading(CLEAN.replace(old, new))
    assert (game, [(f.row, f.column) for f in report.faults]) == (None, [(row, column)])
    assert cause in report.faults[0].message


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no units"), ("a,b\n1,2", "no header row"), ("Name,Move\nA,1", "no “Points” column")],
)
def test_a_file_that_is_no_game_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        reading(text)


def test_the_limits_sheet_gives_the_verdict():
    game = game_from(EXAMPLE)
    core = ("wardens/marshal", "wardens/trooper", "wardens/marksman")
    assert errors(game, *core, "wardens/walker", faction="wardens") == set()
    assert errors(game, *core, "hired-gun", faction="wardens") == {"limit-excludes"}
    assert errors(game, *core[1:], faction="wardens") == {"limit-at-least"}
    buggies = ("raiders/chief", *["raiders/runner", "raiders/buggy"] * 2)
    assert errors(game, *buggies, faction="raiders") == {"limit-share-at-most"}


def test_a_unit_requires_each_of_a_list_and_one_of_a_choice():
    text = 'Name,Points,Requires\nA,1,\nB,1,\nBoth,1,"A, B"\nEither,1,A or B\n'
    game = game_from(text)
    assert [errors(game, "a", key) for key in ("both", "either")] == [{"limit-requires"}, set()]


def test_nothing_is_left_out_in_silence():
    sheets = {
        **example.SHEETS,
        "Weapons": [("Weapon", "Cost", ""), ("Pistol", 2, "stray"), ("Lance", 1)],
        "Limits": [("Limit", "Number", "Unit", "Per"), ("At most", 1, "Walker", "100 points")],
        "Game": [("Turns", 6)],
        "Sums": [("a", 1)],
    }
    said = " ".join(reading(sheets)[1].remarks)
    for words in ("“Cost”", "column C", "Lance", "Cannon", "“Per”", "“Turns”", "“Sums”", "Hired"):
        assert words in said


def test_names_that_are_nearly_the_same_are_pointed_out():
    text = CLEAN.replace("Wagon,Orcs,Vehicle", "Wagon,Orcs,Heroes") + "Runt,Orcs.,Troops,2\n"
    said = reading(text)[1].remarks
    assert "“Orcs” and “Orcs.” are read as two factions." in said
    assert "“Hero” and “Heroes” are read as two types." in said


def test_a_sheet_for_each_faction_is_read_and_said_to_be():
    game, report = reading({side: [("Unit", "Pts"), ("Scout", 5)] for side in ("Orcs", "Elves")})
    assert (list(game.entry), len(report.remarks)) == (["orcs/scout", "elves/scout"], 2)


AWKWARD = {
    "Units": [
        ("Name", "Faction", "Type", "Points", "Cost", "Hull (boxes)", "Sv+", "Sv++", "Weapons"),
        ("Scout", "Red, Inc.", "Scout", 5, 1, 3, "+1", "=A1", "Claws"),
        ("Scout", "青", "Wing", 6, 2, "D3", "", "007", "2x Claws, Gun (long, heavy)"),
        ("Scout", "", "偵察", 0, "", "", "", "", "Claws"),
        ("Cut, and Run", "青", "", 7),
    ],
    "Weapons": [
        ("Weapon", "Dice", "Unit", "Faction"),
        ("Claws", 1, "Scout", "Any"),
        ("Claws", 2, "Scout", "青"),
        ("Claws", 3),
    ],
    "Limits": [
        ("Limit", "Number", "Applies to", "Other", "Faction", "If broken"),
        ("At most", 0, "Type: Scout", "", "", "Warning"),
        ("At least 1", "", "Unit: Scout (青)", "", "Any"),
        ("At most", 9, "All units", "", "青"),
        ("At least", "10%", "Type: Wing, 偵察\nFaction: 青"),
        ("Requires", 2, "Cut, and Run", "Wing or 偵察"),
    ],
    "Game": [("Name", "Odd"), ("Allies", "yes"), ("Factions", "Unused"), ("Currency", "tons")],
}


@pytest.mark.parametrize("source", [CLEAN, EXAMPLE, AWKWARD], ids=["csv", "example", "awkward"])
def test_a_download_reads_back_as_the_same_game(source):
    game = game_from(source)
    assert game_from(writer.workbook(game), game) == game
    assert content(game_from(writer.workbook(game), blank(Basics("Other")))) == content(game)


def test_a_ban_survives_a_download():
    game = drafts.validated(changes.ban(game_from(CLEAN), Match(entries=("troll",))))
    assert game_from(writer.workbook(game), game) == game
    assert errors(game_from(writer.workbook(game)), "troll", faction="elves") == {"limit-at-most"}


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.text('ab ,;"()-', min_size=1, max_size=6).map(lambda s: " ".join(s.split()))))
def test_any_names_come_back_from_one_cell(words):
    words = list(filter(None, words))
    assert names.split(names.joined(words)) == words


def test_units_keep_their_identity_when_moved_reordered_or_their_faction_is_renamed():
    before = game_from(CLEAN)
    header, *rows = CLEAN.replace("Troll,,", "Troll,Orcs,").replace("Orcs", "Orks").splitlines()
    rows = [row for row in rows if not row.startswith("Scout,Orks")] + ["Scout,Orks,Troops,11"]
    after = game_from("\n".join([header, *reversed(rows)]), before)
    assert after.entry.keys() == before.entry.keys()
    assert (after.entry["orcs/scout"].cost, after.faction["orcs"].name) == (11, "Orks")


def test_a_renamed_row_keeps_its_identity_and_a_copied_row_does_not():
    before = game_from("Name,Points\nScout,1\nBoss,2\n")
    text = "Name,Points,Battleline ID\nRanger,1,scout\nBig boss,3,boss\nBoss,2,boss\n"
    found = {entry.name: entry.key for entry in game_from(text, before).entries}
    assert found == {"Ranger": "scout", "Big boss": "big-boss", "Boss": "boss"}


def test_what_a_file_has_no_sheet_or_column_for_stays():
    before = game_from(EXAMPLE)
    rows = [(row[0], row[3] if at == 0 else row[3] + 1) for at, row in enumerate(example.UNITS)]
    after = game_from({"Sheet1": rows}, before)
    assert (after.constraints, after.notes) == (before.constraints, before.notes)
    walker = after.entry["wardens/walker"]
    assert (walker.cost, walker.weapons) == (56, before.entry["wardens/walker"].weapons)


@pytest.mark.parametrize("column", ["Min", "Max", "Limit"])
@pytest.mark.parametrize("cell", ["0-1", "0 \u2013 1", "0 to 1"])
def test_a_range_is_read_under_any_heading_for_a_limit(column, cell):
    game = game_from(f"Name,Points,{column}\nA,1,{cell}\n")
    assert [errors(game, *"a" * number) for number in (1, 2)] == [set(), {"limit-at-most"}]


def test_every_fault_is_reported_at_once_and_once():
    text = "Name,Points,Max,Requires\nA,1,lots,\nB,dear,,Z\nC,2024-01-02 00:00:00,,\n"
    found = [(fault.row, fault.column[0]) for fault in reading(text)[1].faults]
    assert found == [(2, "C"), (3, "B"), (3, "D"), (4, "B")]


def test_a_title_row_names_the_game():
    assert tables.read(f"Pond Wars,,\n\n{CLEAN}".encode()).caption == "Pond Wars"
    assert not tables.read(CLEAN.encode()).caption


@pytest.mark.parametrize("cell", ["Knife & Sling", "Knife and Sling", "Knife/Sling"])
def test_a_weapon_that_might_be_two_is_pointed_out(cell):
    (remark,) = reading(f"Name,Points,Weapons\nA,1,{cell}\n")[1].remarks
    assert f"Read as one weapon: “{cell}”" in remark


def test_a_unit_with_a_new_name_and_the_same_figures_is_a_rename():
    base = game_from(CLEAN)
    renamed = game_from(CLEAN.replace("Boss,", "Warlord,"), base)
    assert "Name is now Warlord (was Boss)." in [one.text for one in differences(base, renamed)]
    assert (
        "orcs/boss" not in game_from(CLEAN.replace("Boss,Orcs,Hero,40", "B,Orcs,,41"), base).entry
    )


def test_a_weapon_with_new_figures_reads_as_a_change():
    units = [("Name", "Points", "Weapons"), ("A", 1, "2x Bow")]
    base = game_from({"Units": units, "Weapons": [("Weapon", "Range"), ("Bow", 12)]})
    after = game_from({"Units": units, "Weapons": [("Weapon", "Range"), ("Bow", 18)]}, base)
    texts = [one.text for one in differences(base, after)]
    assert texts == ["The weapon Bow now has Range 18 (was Range 12)."]


def test_a_games_own_rules_are_not_house_rules():
    game = game_from(EXAMPLE)
    evaluator = evaluator_for(game)
    roster = Roster(game.game.key, settings={"faction": "wardens"})
    said = (*evaluator.evaluate(roster).verdict.problems, *evaluator.reference.articles)
    assert {one.source for one in (*said, *evaluator.glossary)} == {""}
