import pytest

from rules.engine.catalogue import Constraint
from rules.engine.protocol import Restrictions
from tests.support.lists import bundled, codes, document, evaluate, fleet, pick

ENTRIES = bundled("acta").catalogue.entries
#: A patrol purchase of each fleet list.
SMALL = {entry.faction: entry.key for entry in ENTRIES if entry.level == "patrol"}
LEAGUE_WORLDS = {"abbai", "brakiri", "drazi", "gaim", "pakmara", "vree"}
ARMY_OF_LIGHT = {
    "ea-third-age": "aurora hyperion hyperion-assault nova olympus omega omega-command "
    "omega-pulse thunderbolt",
    "minbari": "flyer nial sharkaan sharlin sharoos",
    "narn": "frazi glan gquan gquonth gtal tloth trann",
    "isa": "aurora flyer nial thunderbolt white-star white-star-ii",
    "abbai": "bimith",
    "brakiri": "avioki batrado kaliva",
    "drazi": "breaching-pod darkhawk eyehawk guardhawk jumphawk sky-serpent sleekbird solarhawk "
    "strikehawk sunhawk warbird",
    "gaim": "klikkita sataaka",
    "pakmara": "halik",
    "vree": "xaak xill xirr xixx xorr",
}


def test_a_plain_fleet_buys_from_its_own_list_and_pays_for_strays():
    mixed = fleet("narn", "narn/thentus", "centauri/vorchan")

    assert codes(fleet("narn", "narn/thentus")) == set()
    assert codes(mixed) == {"not-in-fleet"}
    assert evaluate(mixed).verdict.spent == 1


def test_an_empty_list_is_illegal():
    assert codes(fleet("narn")) == {"empty-list"}


def test_an_entry_without_a_level_cannot_be_bought():
    assert codes(fleet("gaim", "gaim/shaakak", "gaim/klikkitak")) == {"not-purchasable"}


def test_an_unknown_entry_is_kept_at_no_cost():
    verdict = evaluate(fleet("narn", "narn/dagkar", pick("narn/nothing", 3))).verdict

    assert [problem.code for problem in verdict.problems] == ["unknown-entry"]
    assert (verdict.spent, verdict.lines[1].count, verdict.lines[1].known) == (1, 3, False)


def test_the_army_of_light_takes_its_hulls_and_their_variants_and_nothing_else():
    allowed = {e.key for e in ENTRIES if "not-in-fleet" not in codes(fleet("army-of-light", e.key))}

    assert allowed == {f"{f}/{s}" for f, ships in ARMY_OF_LIGHT.items() for s in ships.split()}


@pytest.mark.parametrize(
    "namesake",
    ["brakiri/halik", "brakiri/haltana", "pakmara/warbird", "ea-crusade/omega", "isa/taralin"],
)
def test_a_namesake_is_not_in_the_army_of_light(namesake):
    assert codes(fleet("army-of-light", "narn/tloth", namesake)) == {"not-in-fleet"}


def test_a_bought_wing_is_a_second_fleet_and_a_swapped_flight_is_not():
    omega = pick("ea-third-age/omega", 1, "ea-third-age/thunderbolt")

    assert codes(fleet("army-of-light", omega)) == {"too-few-fleets"}
    assert codes(fleet("army-of-light", omega, "isa/aurora")) == set()


@pytest.mark.parametrize(("year", "notes"), [(2259, {"army-of-light-year"}), (2260, set())])
def test_an_early_army_of_light_earns_only_a_note(year, notes):
    early = fleet("army-of-light", "narn/tloth", "vree/xill", year=year)

    assert (codes(early), codes(early, "note")) == (set(), notes)


def test_the_league_draws_on_eight_lists():
    allowed = {f for f, key in SMALL.items() if "not-in-fleet" not in codes(fleet("league", key))}

    assert allowed == LEAGUE_WORLDS | {"raiders", "others"}


@pytest.mark.parametrize("year", [None, 2270])
def test_the_league_stops_at_2259_whatever_the_year(year):
    assert codes(fleet("league", "pakmara/halik", year=year)) == set()
    assert codes(fleet("league", "brakiri/kaliva", year=year)) == {"league-date"}


def test_a_late_flight_swapped_into_the_league_earns_a_warning():
    late = fleet("league", pick("raiders/battlewagon", 1, "raiders/delta-v2"))
    early = fleet("league", pick("raiders/battlewagon", 1, "raiders/breaching-pod"))

    assert (codes(late), codes(late, "warning")) == (set(), {"league-date-flights"})
    assert "league-date-flights" not in codes(early, "warning")


def test_a_league_wing_needs_a_ship_of_its_own_fleet():
    assert codes(fleet("league", "abbai/kotha", "abbai/bimith")) == set()
    assert codes(fleet("league", "abbai/kotha", "vree/xill")) == {"wing-without-ship"}
    assert codes(fleet("league", "vree/zorth", "vree/tzymm")) == {"wing-without-ship"}
    assert codes(fleet("abbai", "abbai/kotha")) == set()


def test_other_ships_join_the_league_with_a_note():
    liner = fleet("league", "others/space-liner")

    assert (codes(liner), codes(liner, "note")) == (set(), {"league-others"})
    assert codes(fleet("league", "vree/xill"), "note") == set()


@pytest.mark.parametrize(
    ("host", "allies"),
    [
        ("isa", LEAGUE_WORLDS | {"ea-third-age", "ea-crusade", "minbari", "narn"}),
        ("raiders", LEAGUE_WORLDS),
        ("psi-corps", {"ea-early", "ea-third-age", "ea-crusade"}),
        ("narn", set()),
    ],
)
def test_allies_come_from_the_fleets_table(host, allies):
    legal = {f for f, key in SMALL.items() if not codes(fleet(host, SMALL[host], key))}

    assert legal == allies | {host}


@pytest.mark.parametrize(
    ("host", "ally", "other", "cap"),
    [
        ("isa", "narn", "vree", 1),
        ("raiders", "drazi", "vree", 1),
        ("psi-corps", "ea-early", "ea-crusade", 2),
    ],
)
def test_allies_are_of_one_fleet_and_within_their_cap(host, ally, other, cap):
    own = SMALL[host]

    assert codes(fleet(host, own, pick(SMALL[ally], 3 * cap))) == set()
    assert codes(fleet(host, own, pick(SMALL[ally], 3 * cap + 1))) == {"allies-over-budget"}
    assert codes(fleet(host, own, SMALL[ally], SMALL[other])) == {"allies-one-fleet"}


def test_allies_take_whole_points_of_their_own():
    verdict = evaluate(fleet("isa", "isa/nial", "narn/frazi", points=1)).verdict

    assert [problem.code for problem in verdict.errors] == ["over-budget"]
    assert [box.allies for box in verdict.boxes] == [False, True]


@pytest.mark.parametrize(
    ("year", "legal"), [(None, True), (2259, False), (2260, True), (2269, True), (2270, False)]
)
def test_a_ship_serves_from_its_first_year_to_its_last(year, legal):
    assert codes(fleet("narn", "narn/gsten", year=year)) == (set() if legal else {"not-in-service"})


def test_carried_flights_are_never_out_of_service_but_bought_ones_are():
    assert codes(fleet("narn", "narn/gquan", year=2242)) == set()
    assert codes(fleet("narn", "narn/frazi", year=2242)) == {"not-in-service"}


def test_the_isa_begins_in_2262_but_its_ships_may_serve_earlier():
    assert codes(fleet("isa", "isa/white-star", year=2262)) == set()
    assert codes(fleet("isa", "isa/white-star", year=2261)) == {"not-in-service"}
    assert codes(fleet("army-of-light", "isa/white-star", "narn/tloth", year=2261)) == set()


def test_a_unique_ship_may_be_taken_once():
    assert codes(fleet("isa", "isa/liandra")) == set()
    assert codes(fleet("isa", pick("isa/liandra", 2))) == {"unique"}
    assert codes(fleet("isa", "isa/liandra", "isa/liandra")) == {"unique"}


@pytest.mark.parametrize(
    ("ships", "legal"),
    [
        (["gaim/stak"], False),
        (["gaim/shuuka"], True),
        ([pick("gaim/shuuka", 2)], False),
        (["gaim/shuuka", "gaim/shuuka"], False),
        ([pick("gaim/shuuka", 2), "gaim/shaakak"], True),
    ],
)
def test_a_gaim_fleet_has_one_highest_queen_and_a_mixed_fleet_need_not(ships, legal):
    assert codes(fleet("gaim", *ships)) == (set() if legal else {"gaim-queens"})
    assert codes(fleet("league", *ships)) == set()


def test_a_list_is_five_raid_points_unless_it_says_otherwise():
    assert evaluate(fleet("narn", "narn/gquan")).verdict.total == "2 of 5 raid points"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("fleet", None),
        ("fleet", "others"),
        ("level", "ancient"),
        ("points", 0),
        ("points", 1000),
        ("points", "5"),
        ("points", True),
        ("points", 2.5),
        ("year", 0),
        ("hyperspace", 1),
        ("trade_down", "yes"),
        ("scenario", "picnic"),
        ("colour", "red"),
    ],
)
def test_a_wrong_setting_is_named(key, value):
    verdict = evaluate(document("acta", "narn/dagkar", **{"fleet": "narn", key: value})).verdict

    assert [(p.code, p.setting) for p in verdict.problems] == [("invalid-setting", key)]


@pytest.mark.parametrize(
    ("quality", "legal"), [(1, False), (2, True), (6, True), (7, False), ("4", False)]
)
def test_crew_quality_runs_from_two_to_six(quality, legal):
    found = codes(fleet("narn", pick("narn/dagkar", crew_quality=quality)))

    assert found == (set() if legal else {"invalid-option"})


@pytest.mark.parametrize(
    ("scenario", "points"),
    [
        ("gravity-well", 3),
        ("ambush-attacker", 3),
        ("ambush-defender", 5),
        ("recon-run-attacker", 3),
        ("recon-run-defender", 5),
        ("blockade-blockader", 5),
        ("blockade-runner", 3),
    ],
)
def test_a_scenario_presets_the_points_unless_the_list_gives_them(scenario, points):
    preset = evaluate(fleet("narn", scenario=scenario))

    assert preset.verdict.limit == points
    assert preset.implied_by("scenario", scenario) == {"points": points}
    assert evaluate(fleet("narn", scenario=scenario, points=9)).verdict.limit == 9


def test_an_events_ship_cap_counts_a_pair_as_two_and_flights_as_none():
    params = {"match": {"kinds": ["ship"]}, "maximum": 8, "noun": "ship"}
    cap = Constraint(key="ship-cap", kind="count", name="Eight ships", params=params)
    event = Restrictions("Walsall", {"level": "skirmish", "points": 6}, (cap,))
    eight = (pick("narn/shokos", 4), "narn/gorith")

    legal = evaluate(fleet("narn", *eight, points=1), event).verdict
    over = evaluate(fleet("narn", *eight, "narn/thentus"), event).verdict

    assert (legal.legal, legal.total) == (True, "3 of 6 skirmish points")
    assert [p.message for p in over.errors] == ["The list may have at most 8 ships; it has 9."]
