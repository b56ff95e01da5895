"""The figures on the sheet."""

import pytest

from tests.support.lists import evaluate, fleet, pick


def cards(list_file):
    return list(evaluate(list_file).cards())


def profile(entry, options=None, **settings):
    return cards(fleet(entry.split("/")[0], pick(entry, **options or {}), **settings))[0].profile


def remark(label, entry, options=None, **settings):
    return dict(profile(entry, options, **settings).remarks).get(label)


@pytest.mark.parametrize(
    ("entry", "chosen", "shown"),
    [
        ("narn/gquan", None, "4"),
        ("narn/gquan", 2, "2"),
        ("isa/white-star", None, "5"),
        ("isa/white-star", 6, "6"),
        ("psi-corps/mothership", 4, "5"),
        ("minbari/sharlin", 2, "4"),
        ("minbari/sharlin", 5, "5"),
        ("ancients/lordship", 2, "7"),
    ],
)
def test_crew_quality_is_shown_with_its_bonuses(entry, chosen, shown):
    assert dict(profile(entry, {"crew_quality": chosen}).stats)["Quality"] == shown


@pytest.mark.parametrize(
    "list_file",
    [
        fleet("gaim", "gaim/shaakak", "gaim/shuuka"),
        fleet("army-of-light", "isa/white-star", "narn/tloth"),
    ],
    ids=["the highest queen", "the ISA"],
)
def test_a_crew_bonus_reaches_only_its_own_ships(list_file):
    assert [dict(card.profile.stats)["Quality"] for card in cards(list_file)[:2]] == ["5", "4"]


@pytest.mark.parametrize(
    ("faction", "scenario", "initiative", "shown"),
    [
        ("minbari", None, 4, "+4"),
        ("pakmara", None, -3, "-3"),
        ("army-of-light", None, 0, "+0"),
        ("league", "ambush-attacker", 0, "+0"),
        ("drazi", "ambush-defender", 1, "+1 (+2 when attacking)"),
        ("drazi", "ambush-attacker", 2, "+2 (attacking)"),
        ("gaim", None, 3, "+3 (-3 with no queen left)"),
    ],
)
def test_initiative_follows_the_fleet(faction, scenario, initiative, shown):
    verdict = evaluate(fleet(faction, scenario=scenario)).verdict

    assert verdict.facts["initiative"] == initiative
    assert dict(verdict.highlights)["Initiative"] == shown


def test_the_facts_name_the_fleets_in_use_and_count_ships():
    facts = evaluate(fleet("isa", pick("narn/shokos", 2), "isa/nial")).verdict.facts

    assert facts == {"initiative": 2, "fleets": ["isa", "narn"], "ships": 4}


@pytest.mark.parametrize(
    ("entry", "flights"),
    [("ea-third-age/omega", 6), ("ea-third-age/olympus", 3), ("minbari/sharlin", 8)],
)
def test_flights_in_contact_follow_starting_damage(entry, flights):
    assert remark("Flights in contact", entry) == f"{flights} a turn"


def test_victory_points_follow_the_difference_in_level():
    levels = ("armageddon", "war", "battle", "raid", "skirmish", "patrol")
    worth = [
        remark("Victory points", ship, level=level).split()[0]
        for ship in ("narn/shokos", "narn/kabintak")
        for level in levels
    ]

    assert " ".join(worth) == "0.5 1 2 3 5 10 10 20 30 40 50 60"


@pytest.mark.parametrize(
    ("entry", "options", "text"),
    [
        ("narn/dagkar", {}, "10 destroyed, 20 surrendered, 3 crippled"),
        ("gaim/shaakak", {}, "20 destroyed, 40 surrendered, 5 crippled"),
        ("narn/frazi", {}, "3 for every 5 bought flights lost"),
        ("ancients/lordship", {}, "no figure is known"),
        ("ancients/lordship", {"victory_points": 90}, "90 destroyed, 180 surrendered, 23 crippled"),
        ("ancients/lordship", {"victory_points": 90}, "(entered by the players)"),
    ],
)
def test_victory_points_are_given_for_each_fate(entry, options, text):
    assert text in remark("Victory points", entry, options)


@pytest.mark.parametrize("entry", ["minbari/sharlin", "narn/gquan", "ancients/lordship"])
def test_every_ship_has_stealth_four_in_hyperspace(entry):
    traits = profile(entry, hyperspace=True).traits

    assert [trait for trait in traits if "Stealth" in trait] == ["Stealth 4+"]


def test_only_ordnance_loses_armour_piercing_in_hyperspace():
    normal, hyperspace = (
        {row[1]: row[4] for row in profile("ea-third-age/olympus", hyperspace=on).tables[0].rows}
        for on in (False, True)
    )

    assert normal["Missile Rack"] == "Precise, Slow-Loading, Super AP"
    assert hyperspace["Missile Rack"] == "Precise, Slow-Loading"
    assert hyperspace["Railguns"] == "AP, Double Damage"


def test_beacon_odds_follow_crew_quality_and_jump_engine():
    assert remark("Beacon", "narn/gquan") is None
    assert remark("Beacon", "narn/gquan", {"crew_quality": 2}, hyperspace=True) == (
        "4+ (50%) idle, 5+ (33%) after firing, 6+ (17%) with a special action too, "
        'lost (0%) firing while crippled; re-roll within 10" of a locked-on friend'
    )
    assert remark("Beacon", "isa/white-star", hyperspace=True) == (
        "sure (100%) idle, 2+ (83%) after firing, 3+ (67%) with a special action too, "
        '4+ (50%) firing while crippled; re-roll within 15" of a locked-on friend'
    )


@pytest.mark.parametrize("entry", ["shadows/scout", "vorlon/frigate", "ancients/lordship"])
def test_the_first_ones_never_lose_the_beacon(entry):
    assert remark("Beacon", entry, hyperspace=True) == "never lost"


def test_hyperspace_and_the_scenario_bring_their_reminders():
    played = evaluate(fleet("abbai", hyperspace=True, scenario="gravity-well"))

    assert {reminder.topic for reminder in played.reminders()} == {"Gravity Well", "Hyperspace"}
    assert evaluate(fleet("abbai")).reminders() == ()


def test_each_ship_of_a_pair_each_wing_and_each_carried_type_has_a_card():
    dealt = cards(fleet("narn", pick("narn/shokos", 2), pick("narn/gorith", 2), "narn/gquan"))

    assert [card.group for card in dealt] == ["Narn Regime"] * 7 + ["Carried flights"]
    assert dealt[3].title == "Sho'Kos-class Patrol Cutter (4 of 4)"
    assert [(track.key, track.boxes) for track in dealt[4].tracks] == [("flights", 5)]
    assert len({card.key for card in dealt}) == 8


def test_cards_are_grouped_by_fleet():
    dealt = cards(fleet("army-of-light", "vree/xill", "abbai/bimith", "vree/xorr"))

    assert [card.group.split()[0] for card in dealt] == ["Vree", "Vree", "Abbai"]


def test_a_ships_tracks_are_its_damage_crew_and_flights_after_swaps():
    omega = pick("ea-third-age/omega", 1, "ea-third-age/thunderbolt")
    tracks = cards(fleet("ea-third-age", omega))[0].tracks

    assert [(track.key, track.boxes, track.threshold) for track in tracks] == [
        ("damage", 48, 10),
        ("crew", 62, 14),
        ("ea-third-age/aurora", 3, None),
        ("ea-third-age/thunderbolt", 1, None),
    ]
