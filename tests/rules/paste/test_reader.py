from functools import cache

import pytest

from rules import files
from rules.engine.limits import Limits, TooLarge
from rules.games import evaluator_for
from rules.paste import markup
from rules.paste.reader import Reader
from tests.support.lists import bundled


@cache
def reader():
    return Reader(bundled("acta").catalogue, bundled("acta"))


def read(text, **more):
    return reader().read(markup.rows(text, Limits()), Limits(), **more)


def bought(text):
    reading = read(text)
    assert [item.doubt for item in reading.unsettled] == []
    return [(s.count, s.entry.partition("/")[2]) for s in reading.roster.selections]


@pytest.mark.parametrize(
    "line",
    [
        *("2x Omega", "Omega x2", "2 Omegas", "2 x omega", "2\u00d7Omega", "Omega \u00d7 2"),
        *("Omega (x2)", "1. 2x Omega", "\u2022 two Omega-class Destroyers", "2xOmega", "2 Omgea"),
        *("[*][b]2x Omega[/b]", "- **2x** Omega (Battle)", "I'm taking 2 Omegas.", "2\tOmega"),
        *("2x Omega - 4 pts", "> 2 EA Omegas", "Battle: 2 Omegas"),
    ],
)
def test_a_count_is_read_however_it_is_typed(line):
    assert bought(f"5pt Raid, EA Third Age\n{line}") == [(2, "omega")]


@pytest.mark.parametrize("line", ["G'Quan", "GQuan", "G\u2019Quan", "3. g quan", "3) G`Quan"])
def test_apostrophes_and_list_numbers_do_not_matter(line):
    assert bought(line) == [(1, "gquan")]


@pytest.mark.parametrize("name", ['"Hand of Fate"', "(Hand of Fate)", "[Hand of Fate]"])
def test_a_name_stands_in_quotes_or_brackets(name):
    (ship,) = read(f"Whitestar {name} (CQ 5)").roster.selections
    assert (ship.entry, ship.name) == ("isa/white-star", "Hand of Fate")
    assert ship.options == {"crew_quality": 5}


@pytest.mark.parametrize(
    "first",
    ["7pt Battle, Narn", "Narn Regime - 7 point Battle", "Doom: Narn, 7 battle points"],
)
def test_a_first_line_gives_the_settings(first):
    assert read(f"{first}\nGQuan").roster.settings == {
        "fleet": "narn",
        "level": "battle",
        "points": 7,
    }


def test_other_lines_imply_the_fleet_and_settle_namesakes():
    roster = read("Hyperion, a Nova and 2 Omegas").roster
    assert roster.settings == {"fleet": "ea-third-age"}
    assert [s.entry for s in roster.selections] == [
        f"ea-third-age/{key}" for key in ("hyperion", "nova", "omega")
    ]


def test_a_level_heading_picks_the_variant():
    text = "5pt Raid, Third Age\nRaid:\nHyperion\nSkirmish\nHyperion"
    assert bought(text) == [(1, "hyperion"), (1, "hyperion-assault")]


def test_wings_and_swaps_are_told_apart():
    text = "Third Age\nOmega\n  4 Thunderbolts\n2 wings of Thunderbolts\n Nova"
    omega, wing, nova = read(text).roster.selections
    assert [(s.count, s.entry) for s in omega.selections] == [(4, wing.entry)]
    assert (wing.count, nova.entry) == (2, "ea-third-age/nova")


@pytest.mark.parametrize(
    ("text", "choices"),
    [("Hyperion", 3), ("Brakiri\nHaltena", 2), ("Narn\n2 Sho'Kos", 2), ("Narn\nGQuan (Raid)", 1)],
)
def test_a_doubtful_line_is_asked_about(text, choices):
    reading = read(text)
    (question,) = reading.questions
    assert (len(question.candidates), reading.roster.selections) == (choices, ())
    last = question.candidates[-1]
    (ship,) = read(text, answers={question.id: last.key}).roster.selections
    assert (ship.entry, ship.count) == (last.entry, last.count)


@pytest.mark.parametrize(
    "line",
    [
        *("2x Zorblax", "no Omegas", "Omega or Nova", "Omega (2)", "2x Omega x3", "0x Omega"),
        *("1.5 Omegas", "White Star III", "~~Omega~~", "6pt"),
        *(
            "2-3 Omegas",
            "Omega?",
            "[s]Omega[/s]",
            "I dropped the Omega.",
            "# 2 Omegas",
            "Omega (maybe)",
        ),
    ],
)
def test_what_is_not_clear_is_never_taken(line):
    reading = read(f"5pt Raid, Third Age\n{line}")
    assert {item.number for item in reading.unsettled} == {2}
    assert reading.roster.selections == ()


def test_a_fleet_is_not_taken_for_the_ships_named_after_it():
    assert bought("Shadows\n2 Scouts") == [(2, "scout")]


def test_an_indented_wing_is_bought_and_not_swapped_in():
    text = "Third Age\nHyperion\n  2 wings of Thunderbolts"
    assert [s.count for s in read(text).roster.selections] == [1, 2]


def test_a_long_text_that_is_no_list_is_refused():
    with pytest.raises(TooLarge, match="at most 40,000 characters"):
        read("It was a long and bitter game.\n" * 1400)


def test_chat_is_kept_in_the_notes():
    reading = read("GQuan\n\nAny thoughts?")
    assert (reading.unsettled, reading.roster.notes) == ([], "Any thoughts?")


def test_too_many_lines_are_refused():
    with pytest.raises(TooLarge, match="6,000 lines"):
        read("Omega\n" * 6001)


def shape(selections):
    return [(s.count, s.entry.partition("/")[2], *shape(s.selections)) for s in selections]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Omega 2", [(2, "omega")]),
        ("Omega CQ5 2 FAP", [(1, "omega")]),
        ("Omega x2 Nova x3", [(2, "omega"), (3, "nova")]),
        ("Hyperion (assault)", [(1, "hyperion-assault")]),
        ("Omega (Thunderbolts)", [(1, "omega", (4, "thunderbolt"))]),
        ("Nova - swap 2 Auroras for Badgers", [(1, "nova", (2, "badger"))]),
        ("2 Omegas (one with T-bolts)", [(1, "omega"), (1, "omega", (4, "thunderbolt"))]),
        ("Omega with 2 wings of Badgers", [(1, "omega"), (2, "badger")]),
        ("8 flights of Auroras", [(2, "aurora")]),
        ("EAS Victory, Warlock class", [(1, "warlock")]),
        ("Morning Star - Omega", [(1, "omega")]),
        ("Omega, the Black Star", [(1, "omega")]),
        ("2 pairs of Novas", [(4, "nova")]),
        ("half a dozen Novas", [(6, "nova")]),
        ("B) Nova, twice", [(2, "nova")]),
        ("Omega - Capt. Ivanova\nNova", [(1, "omega"), (1, "nova")]),
        (
            "2 x Hyperion Cruiser (1 is the assault model)",
            [(1, "hyperion"), (1, "hyperion-assault")],
        ),
        ("3 Hyperions (2 standard, 1 assault)", [(2, "hyperion"), (1, "hyperion-assault")]),
        ("nova laser dreadnought", [(1, "nova")]),
    ],
)
def test_a_line_fills_its_slots_in_any_order(line, expected):
    reading = read(f"Third Age, 5 Raid\n{line}")
    assert (reading.unsettled, shape(reading.roster.selections)) == ([], expected)


def test_a_loadout_sets_every_rack_and_a_remark_is_a_note():
    (ship,) = read("Early EA\nSagittarius with flash missiles (hangs back)").roster.selections
    assert (set(ship.options.values()), len(ship.options)) == ({"flash"}, 4)
    assert ship.notes == "hangs back"


@pytest.mark.parametrize(
    "text",
    [
        "Omega, Zorblax, Nova",
        "1 - Omega\n2 - Nova\n3 - Olympus",
        "Omega\nLosses:\n2 Novas",
        "Omega\nEdit: swapped the Omega for a Nova",
        "Omega with mass drivers",
        "Omega x2 - Agamemnon, Nova",
        "4 Thunderbolts",
        "Omega + 3 Thunderbolts",
        "Omega (proxied with a Nova)",
    ],
)
def test_a_list_that_may_mean_something_else_is_not_settled(text):
    assert read(f"Third Age, 5 Raid\n{text}").unsettled


ISA = "ISA 5 Raid\nWhite Star x3\n"


@pytest.mark.parametrize(
    "rest",
    [
        *("\nReserves / sideboard:\nVictory", "Alternatives:\nVictory", "Still to paint\nVictory"),
        *("Shopping list:\nArmageddon:\nVictory", "Left to paint:\nVictory", "Wanted: Victory"),
        *("\nOn the desk at the moment\n\nVictory", "Also have:\nVictory", "Next month - Victory"),
        *("If I drop a White Star I could take:\nVictory", "Spare ships:\nSquadron 1\nVictory"),
        *("Victory -> dropped this for a second Tara'Lin", "Victory // not taking this"),
        *("Victory -> Tara'Lin", "Victory/Tara'Lin pair", "2x Victory/Tara'Lin", "\u274c Victory"),
        *("-1 Victory", "Victory (was 2, now 1)", "White Star 9", "White Star (WS-1, WS-2)"),
    ],
)
def test_a_ship_that_may_be_set_aside_or_miscounted_is_asked_about(rest):
    reading = read(ISA + rest)
    assert reading.questions
    assert shape(reading.roster.selections) == [(3, "white-star")]


def test_an_unticked_ship_is_asked_about_only_beside_ticked_ones():
    assert [q.number for q in read("Narn\n[x] G'Quan\n[ ] T'Loth").questions] == [3]
    assert bought("Narn\n[ ] G'Quan\n[ ] T'Loth") == [(1, "gquan"), (1, "tloth")]


@pytest.mark.parametrize("between", ["Capital ships:", "**Support**", "This is the core of it."])
def test_a_known_heading_or_a_remark_leaves_the_next_ship_in_the_list(between):
    assert bought(f"{ISA}{between}\nVictory") == [(3, "white-star"), (1, "victory")]


def test_a_later_version_is_another_list():
    (question,) = read("Narn\nBefore:\n3 G'Quans\nAfter:\n2 G'Quans").questions
    assert question.remark == "The text holds 2 lists."


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("White Star x2 (White Star 9, White Star 14)", ["White Star 9", "White Star 14"]),
        ("White Star x3 (WS-1, WS-2, WS-3)", ["WS-1", "WS-2", "WS-3"]),
        ("2 White Stars: WS 9 and WS 14", ["WS 9", "WS 14"]),
        ("Victory (Babylon 5)", ["Babylon 5"]),
        ("Victory, Red 2", ["Red 2"]),
        ("Red 2 - White Star", ["Red 2"]),
    ],
)
def test_a_number_in_a_name_is_no_count(line, names):
    reading = read(f"ISA\n{line}")
    assert reading.unsettled == []
    ships = [(s.count, s.name, s.selections) for s in reading.roster.selections]
    assert ships == [(1, name, ()) for name in names]


def test_double_slashes_part_settings_and_ships_or_open_a_note():
    roster = read("EA Crusade era // Battle // 4pts\nWarlock // Omega x2 // hangs back").roster
    assert roster.settings == {"fleet": "ea-crusade", "level": "battle", "points": 4}
    assert [(s.count, s.notes) for s in roster.selections] == [(1, ""), (2, "hangs back")]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Squadron 2: Xaar + Xaar\nXill", ["2", "2", None]),
        ("Red Squadron:\nXorr\nXorr\n\nXill", ["Red", "Red", None]),
        ("Squadron A\n  Xorr\nXill", ["A", None]),
        ("Slot 2: Xorr", [None]),
    ],
)
def test_a_label_sorts_its_ships_and_counts_none(text, labels):
    reading = read(f"Vree\n{text}")
    assert reading.unsettled == []
    ships = [(s.count, s.options.get("squadron")) for s in reading.roster.selections]
    assert ships == [(1, label) for label in labels]


def test_a_squadron_of_ships_is_not_taken_for_their_fighters():
    (question,) = read("ISA\nWhite Star squadron: 3").questions
    assert {one.entry for one in question.candidates} == {"isa/white-star"}


def test_a_total_adds_no_ships():
    assert bought("Centauri\nVorchan x6\nTotal: 3 Vorchan squadrons") == [(6, "vorchan")]


@pytest.mark.parametrize(("typed", "counts"), [("5", [5]), ("0", []), ("1001", []), ("two", [])])
def test_the_player_may_type_a_count(typed, counts):
    text = "Drazi\nseveral Darkhawks"
    (question,) = read(text).questions
    reading = read(text, answers={f"{question.id}.count": typed})
    assert [s.count for s in reading.roster.selections] == counts
    assert all("from 1 to 1,000" in item.remark for item in reading.questions)


def test_a_typed_count_does_not_say_which_ship():
    (question,) = read("Hyperion").questions
    answers, last = {f"{question.id}.count": "4"}, question.candidates[-1]
    assert read("Hyperion", answers=answers).questions
    (ship,) = read("Hyperion", answers=answers | {question.id: last.key}).roster.selections
    assert (ship.entry, ship.count) == (last.entry, 4)


def test_a_battle_report_is_not_a_fleet():
    reading = read("The Omega opened fire on turn 2 and crippled a Primus. My 2 Novas ran away.")
    assert (reading.is_talk, reading.roster.selections) == (True, ())


@pytest.mark.parametrize("second", ["Centauri:", "My opponent took:", "Option 2"])
def test_a_post_with_two_fleets_asks_which(second):
    text = f"7 Battle\nNarn:\n2 G'Quans\n\n{second}\nPrimus\n3 Vorchans"
    (question,) = read(text).questions
    roster = read(text, answers={question.id: "2"}).roster
    assert shape(roster.selections) == [(1, "primus"), (3, "vorchan")]
    assert roster.settings == {"fleet": "centauri", "level": "battle", "points": 7}
    assert "2 G'Quans" in roster.notes


def test_any_rules_with_rows_are_read_by_their_own_words():
    rules = bundled("ship-types").catalogue.model_dump()
    names = ["T-34 Tank", "Master of the Hunt", "Spearmen", "Sword and Board", "Heavy Archers"]
    for entry, name in zip(rules["entries"], names, strict=False):
        entry["name"] = name
    catalogue = files.checked(rules)
    text = (
        "20 ships\n2 T-34s\nMaster of the Hunt (Orion)\nSpearmen x3, a Sword and Board\n4 archers"
    )
    reading = Reader(catalogue, evaluator_for(catalogue)).read(
        markup.rows(text, Limits()), Limits()
    )
    read_as = [(s.count, catalogue.entry[s.entry].name) for s in reading.roster.selections]
    assert (reading.unsettled, read_as) == ([], list(zip([2, 1, 3, 1, 4], names, strict=True)))
    assert reading.roster.settings == {"points": 20}
