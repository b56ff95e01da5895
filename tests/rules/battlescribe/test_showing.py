import pytest

from rules.battlescribe import showing
from tests.support.battlescribe import catalogue, entry, fleet, game_system, pick


def profile(name, kind, width):
    values = [{"name": f"{kind} {n}", "typeId": f"{kind}{n}", "$text": "1"} for n in range(width)]
    return {"id": name, "name": name, "typeId": kind, "typeName": kind, "characteristics": values}


@pytest.mark.parametrize(("hulls", "heading"), [(["Cutter"], ["Ship 0"]), (["Cutter", "Tug"], [])])
def test_a_weapon_never_heads_the_card_of_a_unit_with_wider_profiles(hulls, heading):
    profiles = [*(profile(name, "Ship", 6) for name in hulls), profile("Gun", "Weapon", 4)]
    tree = fleet([game_system(), catalogue(entry("group", profiles=profiles))], pick("group"))
    [unit] = showing.units(tree.root)
    assert [label for label, _ in showing.profile(unit).stats[:1]] == heading
