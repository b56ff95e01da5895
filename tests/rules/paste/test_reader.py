from functools import cache

import pytest

from rules.engine.limits import Limits, TooLarge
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
