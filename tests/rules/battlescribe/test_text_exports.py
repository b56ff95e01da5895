import json
from decimal import Decimal
from pathlib import Path

import pytest

from rules.battlescribe import text_exports, text_rosters
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.limits import Limits, TooLarge
from tests.support.battlescribe import catalogue, entry, game_system, limit, link, modifier

INPUTS = Path(__file__).parent / "inputs" / "text-export"
ONE = [limit("min", 1), limit("max", 1)]


def navy(**more):
    def held(id, name=None, points=0, type="upgrade", inside=(), **rest):
        return entry(id, name, points, type, selectionEntries=list(inside), **rest)

    hand = held(
        "hand",
        None,
        10,
        "model",
        [
            entry("hook", constraints=[limit("max", 1)]),
            entry("axe", points=2, constraints=[limit("max", 1)]),
            entry("boots", constraints=ONE),
        ],
    )
    pair = held(
        "pair",
        "Pike and net",
        inside=[entry("pike", constraints=ONE), entry("net", constraints=ONE)],
    )
    mate = held("mate", "Mate, First Class", 20, "model", [entry("lone", "Pike"), pair])
    gear = [hand, mate, entry("flag", "Relic: Ship's Flag", 5)]
    crew = held("crew", None, 0, "unit", gear, modifiers=[modifier("set", "name", "Gang")])
    doctrine = held("doctrine", inside=[entry("bold", "1. Bold")])
    return catalogue(
        crew, doctrine, entry("tug", None, 50, "model"), **({"name": "Sea - Navy"} | more)
    )


def matched(text, system=None):
    system = system or System([game_system(), navy()])
    return text_rosters.match(text_exports.read(text, Limits()), system, Limits())


def held(found):
    """Every entry's total number, by its path under the force."""

    def walk(selections, above, copies):
        for one in selections:
            yield above + one.entry, copies * one.count
            yield from walk(one.selections, f"{above}{one.entry}/", copies * one.count)

    totals = {}
    for path, number in walk(found.roster.selections[0].selections, "", 1):
        totals[path] = totals.get(path, 0) + number
    return totals


BATTLESCRIBE = """++ Fleet (Sea - Navy) [57pts] ++
+ Setup +
Doctrine: 1. Bold
+ Line +
Crew [57pts]: Relic: Ship\u2019s Flag
. 3x Hand: 2x Hook, 1x Axe
. Mate, First Class
. . Pike and net
++ Total: [57pts] ++"""
SIMPLE = """Sea - Navy - Patrol - [57 pts]
# ++ Fleet ++ [57 pts]
Doctrine: Bold
## Line [57 pts]
Gang [57 pts]: Ship's flag
• 2x Hands: Hook
• 1x Hand: Axe
• 1x Mate, First Class: Pike, Net"""
TOURNAMENT = """++++++++++
+ FACTION KEYWORD: Sea - Navy
+ DETACHMENT: Bold (Full Ahead)
+ TOTAL ARMY POINTS: 57pts
++++++++++
Char1: 4x Crew (57 pts): Ship's Flag
• 3x Hand: 2 with Hook, 1 with Axe
• 1x Mate, First Class: Pike, Net"""
APP = """Patrol (57 Points)
Bold
Small (2.000 Points)
Navy

CHARACTERS
crew (57 Points)
• 3x Hand
◦ 2x Hook
◦ 1x Axe
• 1x Mate, First Class
◦ 1x Pike
◦ 1x Net
• Enhancement: Ship\u2019s Flag"""


@pytest.mark.parametrize("text", [BATTLESCRIBE, SIMPLE, TOURNAMENT, APP, APP.replace("◦", "•")])
def test_each_style_gives_the_same_list(text):
    found = matched(text)
    assert held(found) == {
        "doctrine": 1, "doctrine/bold": 1, "crew": 1, "crew/flag": 1,
        "crew/hand": 3, "crew/hand/hook": 2, "crew/hand/axe": 1, "crew/hand/boots": 3,
        "crew/mate": 1, "crew/mate/pair": 1, "crew/mate/pair/pike": 1, "crew/mate/pair/net": 1,
    }  # fmt: skip
    assert [(total.saved, total.now) for total in found.comparison.totals] == [(57, 57)]
    assert found.comparison.entries == ()
    assert "compulsory, so added: “Boots”" in found.comparison.remarks[-1]


@pytest.mark.parametrize("name", ["new-recruit-style.txt", "official-app-style.txt"])
def test_a_tug_and_a_barge(name):
    system = System(json.loads(path.read_text()) for path in (INPUTS / "data").iterdir())
    found = matched((INPUTS / name).read_text(), system)
    assert (found.roster.name, held(found)) == (
        "Harbour Patrol",
        {"tug": 1, "tug/w": 1, "barge": 1},
    )
    assert Tree(system, found.roster.selections, {}).totals == {"pts": 130}


def test_an_entrys_own_name_comes_before_a_links():
    shared = [entry("raft", points=5), entry("punt", points=9)]
    links = [link("a", "raft", name="Punt"), link("b", "punt", name="Old Punt")]
    system = System([game_system(), navy(sharedSelectionEntries=shared, entryLinks=links)])
    found = matched("++ Fleet (Navy) [18pts] ++\nPunt\nOld Punt", system)
    assert (held(found), found.comparison.remarks) == ({"b::punt": 2}, ())


def test_the_size_is_the_limit():
    assert matched(APP).roster.settings == {"points": 2000}


def test_a_changed_cost_is_shown():
    comparison = matched(SIMPLE.replace("57", "1,057")).comparison
    assert list(map(str, comparison.entries)) == ["Gang: saved as 1,057 pts, now 57."]
    assert list(map(str, comparison.changed_totals)) == ["The total: saved as 1,057 pts, now 57."]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (SIMPLE + "\nRaft [5 pts]: Oar", "Line 9: Raft [5 pts]: Oar"),
        (SIMPLE + "\n• 1x Cook: Hook", "crew/Line 9: 1x Cook: Hook"),
        (SIMPLE.replace("Hook", "Oar, Hook"), "crew/hand/Line 6: Oar"),
        (SIMPLE.replace("Ship's", "Oar, Relic: Ship's"), "crew/Line 5: Oar"),
        (SIMPLE.replace("Hook", "Hook (rusty)"), "crew/hand/hook/Line 6: rusty"),
        (SIMPLE.replace("Fleet", "Armada"), "Line 2: Armada"),
        (APP.replace("Bold", "Shy"), "Line 2: Shy"),
        (APP + "\nRAFT", "Line 15: RAFT"),
        (TOURNAMENT.replace("4x", "9x"), "crew/Line 6: 9 models, of which 4 were matched"),
    ],
)
def test_what_matches_nothing_is_kept_as_unknown(text, kept):
    assert [path for path in held(matched(text)) if "Line " in path] == [kept]


def test_data_fits_only_with_the_catalogue_and_most_units():
    assert matched(SIMPLE.replace("Navy", "Army")) is None
    assert matched(SIMPLE + "\nRaft [5 pts]\nPunt [5 pts]") is None


def test_two_catalogues_that_fit_equally_are_a_doubt_unless_one_is_named_in_full():
    system = System([game_system(), navy(), navy(id="sky", name="Sky - Navy")])
    assert "“Sea - Navy” and “Sky - Navy”" in matched(APP, system).doubt
    assert not matched(SIMPLE, system).doubt


@pytest.mark.parametrize(
    ("price", "costs"),
    [
        ("[5 PL, -1CP, 1,990pts]", {"pl": 5, "cp": -1, "pts": 1990}),
        ("(2.000 Points)", {"points": 2000}),
        ("[12,5 pts]", {"pts": Decimal("12.5")}),
        ("[0.125 pts]", {"pts": Decimal("0.125")}),
    ],
)
def test_costs_in_any_locale(price, costs):
    assert text_exports.costs_in(price) == costs


@pytest.mark.parametrize("more", ["\nTug" * 2_000, "\n" + "a" * 2_001, "\n999999x Tug"], ids=len)
def test_too_much_is_refused(more):
    with pytest.raises(TooLarge):
        matched(SIMPLE + more)


def warriors(*gear):
    def model(id, gun):
        held = [entry(gun, constraints=ONE), entry("blade", constraints=ONE)]
        return entry(id, f"Warrior w/ {gun}", 9, "model", selectionEntries=held)

    squad = entry(
        "squad", type="unit", selectionEntries=[model("f", "flayer"), model("r", "reaper")]
    )
    lines = "".join(f"     ◦ {piece}\n" for piece in gear)
    text = "Raid (90 Points)\nNavy\n\nOTHER DATASHEETS\n\nSquad (90 Points)\n"
    text += f"  • 10x Tomb Warrior\n{lines}"
    return held(matched(text, System([game_system(), catalogue(squad)])))


def test_models_that_the_data_names_by_their_gear_are_told_apart_by_it():
    assert warriors("10x Blade", "6x Flayer", "4x Reaper") == {
        "squad": 1,
        **dict.fromkeys(("squad/f", "squad/f/flayer", "squad/f/blade"), 6),
        **dict.fromkeys(("squad/r", "squad/r/reaper", "squad/r/blade"), 4),
    }


@pytest.mark.parametrize("gear", [("6x Flayer",), ("10x Flayer", "1x Banjo")])
def test_such_models_are_flagged_if_their_gear_does_not_account_for_them(gear):
    assert any("10x Tomb Warrior" in path for path in warriors(*gear))
