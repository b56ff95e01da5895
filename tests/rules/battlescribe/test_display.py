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
