"""Each fleet's own rules, and the scenarios."""

from tests.support.lists import bundled, codes, evaluate, fleet, pick

#: The points of each side, the attacker's first. The blockade runner has two readings.
POINTS = {
    **dict.fromkeys(("Ambush", "Recon Run", "Convoy Duty", "Invasion"), (3, 5)),
    **dict.fromkeys(("Annihilation", "Call to Arms", "Carrier Clash", "Space Superiority"), (5,)),
    **dict.fromkeys(("Assassination", "Supply Ships"), (5, 5)),
    **dict.fromkeys(("Planetfall", "Rescue"), (None,)),
    "Blockade": (5, 3, 2),
    "Flee to the Jump Gate": (5, 3),
    "Planetary Assault": (7, 5),
    "Gravity Well": (3,),
    "On the Back Foot": (8, 5),
    "Towering Inferno": (10,),
    "King of the Jump Gate": (1,),
}


def topics(list_file):
    return [reminder.topic for reminder in evaluate(list_file).reminders()]


def profiles(list_file):
    return [card.profile for card in evaluate(list_file).cards()]


def test_all_19_scenarios_set_their_points():
    found = {}
    for scenario in bundled("acta").catalogue.scenarios:
        name = scenario.name.partition(",")[0]
        found[name] = (*found.get(name, ()), scenario.settings.get("points"))
        assert scenario.attacking == (len(found[name]) == 1 < len(POINTS[name]))

    assert found == POINTS
    assert len(found) == 19


def test_a_list_keeps_its_scenario_when_it_moves_from_version_1():
    old, new = (bundled(folder).catalogue.scenario for folder in ("acta-1", "acta"))

    assert all(new[key].settings == scenario.settings for key, scenario in old.items())


def test_carrier_clash_says_that_its_disputed_carrier_is_not_checked():
    clash = fleet("narn", "narn/katoc", scenario="carrier-clash")

    assert (codes(clash), codes(clash, "note")) == (set(), {"carriers-unchecked"})


def test_a_fleets_rules_go_with_its_ships_into_any_list():
    own, mixed = topics(fleet("vree")), topics(fleet("league", "vree/xill", "abbai/bimith"))

    assert own == mixed == ["Vree: Telepathy", "Vree: Super Manoeuvrability"]
    assert topics(fleet("raiders", "vree/xill", "vree/xorr")) == own
    assert topics(fleet("league", "abbai/bimith")) == []


def test_a_rule_that_two_fleets_share_is_given_once():
    found = topics(fleet("shadows", "shadows/scout", "vorlon/frigate", "ancients/lordship"))

    assert len(found) == len(set(found))


def test_pakmara_crews_are_one_worse_in_any_list():
    ships = profiles(fleet("league", pick("pakmara/halik", crew_quality=6), "vree/xill"))

    assert [dict(ship.stats)["Quality"] for ship in ships[:2]] == ["5", "4"]


def test_vree_add_one_to_checks_and_so_to_the_beacon_roll():
    ships = fleet("league", "vree/xill", "abbai/bimith", hyperspace=True)
    vree, abbai = (dict(ship.remarks) for ship in profiles(ships)[:2])

    assert (vree["Crew quality checks"], abbai.get("Crew quality checks")) == ("+1", None)
    assert [ship["Beacon"].split()[0] for ship in (vree, abbai)] == ["sure", "2+"]
