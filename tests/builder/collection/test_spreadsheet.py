import pytest

from builder.collection import kinds, spreadsheet
from builder.core import spreadsheets as sheets
from rules.engine.limits import Limits, Refused
from tests.support.lists import bundled


def known():
    return kinds.merged("acta", kinds.of(bundled("acta").reference))


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return spreadsheet.read(data, known(), Limits())


@pytest.mark.parametrize(
    ("name", "fleet", "key"),
    [
        ("G\u2019Quan", "", "narn/gquan"),
        ("g quans", "Narns", "narn/gquan"),
        ("Narn G'Quan cruiser", "", "narn/gquan"),
        ("Whitestar", "ISA", "isa/white-star"),
        ("White Star 2", "", "isa/white-star-ii"),
        ("Omega", "EA 3rd Age", "ea-third-age/omega"),
        ("Omega Command Destroyer", "Earth Alliance (Crusade)", "ea-third-age/omega-command"),
        ("ea-early/hyperion", "", "ea-third-age/hyperion"),
        ("Hyperion", "EA", "ea-third-age/hyperion"),
        ("Nova Dreadnought", "Raiders", "ea-third-age/nova"),
        ("Haltona", "League", "brakiri/haltona"),
    ],
)
def test_names_are_read_as_people_spell_them(name, fleet, key):
    assert read(f"Ship;Faction;Qty\n{name};{fleet};x2").counts == {key: 2}


@pytest.mark.parametrize(
    ("row", "message", "offered"),
    [
        ("Breaching Pod,,1", "column A: “Breaching Pod” could be any of 10", "narn/breaching-pod"),
        ("Haltena,,1", "column A: “Haltena” is not a miniature", "brakiri/haltona"),
        ("G'Quan,Minbari,1", "column B: “Minbari” has no “G'Quan”", "narn/gquan"),
        ("G'Quan,,1.5", "column C: “1.5” is not a whole number", None),
        ("G'Quan,,-1", "column C: “-1” is not a count", None),
        (",Narn,1", "column A has no name", None),
    ],
)
def test_an_unclear_row_is_asked_about_and_never_guessed(row, message, offered):
    reading = read(f"Name,Fleet,Count\n{row}")
    (question,) = reading.questions
    assert not reading.counts
    assert f"Row 2, {message}" in question.message
    assert offered in ([kind.key for kind in question.choices] or [None])


def test_a_ships_role_is_not_taken_for_its_name():
    reading = read("Ship,Type,Qty\nT'Rann,Carrier,1\nT'Ran,Carrier,1\nSho'Kar,Scout,2")
    assert reading.counts == {"narn/trann": 1, "narn/shokar": 2}
    assert [question.row for question in reading.questions] == [3]


def test_rows_add_up_and_a_ships_own_name_does_no_harm():
    reading = read("ID,Name,Class,Owned\n1,Pride,G'Quan,1\n2,Fury,GQuan,2\n3,,Thentus,\n4,,Frazi,0")
    assert (reading.counts, reading.blank, reading.questions) == ({"narn/gquan": 3}, [4], [])


@pytest.mark.parametrize("write", [sheets.write_csv, sheets.write_xlsx])
@pytest.mark.parametrize("columns", [3, 4], ids=["names", "ids"])
def test_every_miniature_comes_back_from_an_export(write, columns):
    counts = {key: number for number, key in enumerate(known(), 1)}
    reading = read(write(row[:columns] for row in spreadsheet.rows(known(), counts)))
    assert (reading.questions, reading.counts) == ([], counts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name\nOmega", "of counts"), ("Count\n2", "of names"), ("Name,Count", "no row")],
)
def test_a_file_that_lacks_something_says_what(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


def test_one_miniature_under_two_fleets_is_added_up_only_if_the_player_says_so():
    omega = "ea-third-age/omega"
    reading = read("Name,Fleet,Count\nOmega,Crusade,2\nOmega,Third Age,2\nOmega,Third Age,1")
    assert (reading.counts, [one.row for one in reading.questions]) == ({omega: 3}, [2])
    assert reading.answered({2: omega}) == {omega: 5}
