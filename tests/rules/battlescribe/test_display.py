import pytest

from rules.battlescribe import display
from tests.support.battlescribe import catalogue, entry, fleet, game_system, pick


def profile(name, kind, width):
    values = [{"name": f"{kind} {n}", "typeId": f"{kind}{n}", "$text": "1"} for n in range(width)]
    return {"id": name, "name": name, "typeId": kind, "typeName": kind, "characteristics": values}


@pytest.mark.parametrize(("hulls", "heading"), [(["Cutter"], ["Ship 0"]), (["Cutter", "Tug"], [])])
def test_neither_a_weapon_nor_a_boat_heads_a_units_card(hulls, heading):
    profiles = [profile("Gun", "Ranged Weapons", 7), profile("Launch", "Boat", 4)]
    profiles += [profile(name, "Ship", 6) for name in hulls]
    tree = fleet([game_system(), catalogue(entry("group", profiles=profiles))], pick("group"))
    [unit] = display.units(tree.root)
    assert [label for label, _ in display.profile(unit).stats[:1]] == heading


def test_a_weapon_with_many_keywords_stays_in_its_table():
    gun = profile("Spewer", "Ranged Weapons", 7)
    gun["characteristics"][-1]["$text"] = "Anti-INFANTRY 2+, Ignores Cover, Torrent, Twin-linked"
    tree = fleet([game_system(), catalogue(entry("lord", profiles=[gun]))], pick("lord"))
    block = display.profile(*display.units(tree.root))
    assert ([table.rows[0][0] for table in block.tables], block.remarks) == (["Spewer"], ())


@pytest.mark.parametrize(
    ("written", "shown"),
    [("A **[BLAST]** at ^^**Ships**^^.", "A [BLAST] at Ships."), ("5+** only", "5+** only")],
)
def test_marks_for_bold_are_not_printed(written, shown):
    rule = {"id": "r", "name": "Blast", "description": written}
    tree = fleet([game_system(), catalogue(entry("tug", rules=[rule]))], pick("tug"))
    assert [term.text for term in display.terms(tree.root)] == [shown]
