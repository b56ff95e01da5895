"""Missile variants, mass drivers, squadrons and admirals."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.advice import Wishes
from rules.engine.difference import rule_changes
from tests.support.lists import bundled, codes, evaluate, fleet, pick

#: The arcs in which each ship has a rack that takes variants.
RACKS = {
    "ea-early/hyperion-missile": "fps",
    "ea-early/olympus": "t",
    "ea-early/oracle": "t",
    "ea-early/sagittarius": "fpsa",
    "ea-third-age/olympus": "t",
    "ea-third-age/oracle": "t",
    "ea-third-age/warlock": "f",
    "ea-crusade/apollo": "fpsa",
    "ea-crusade/apollo-strike": "fa",
    "ea-crusade/chronos-missile": "ps",
    "ea-crusade/marathon": "f",
    "ea-crusade/warlock": "f",
}
VARIANTS = {
    "long-range": ("Long-Range", '40"', "AP, Precise, Slow-Loading", 2225),
    "heavy": ("Heavy", '12"', "Slow-Loading, Super AP, Triple Damage", 2225),
    "flash": ("Flash", '20"', "AP, Double Damage, Precise, Slow-Loading", 2229),
    "anti-fighter": ("Anti-Fighter", '15"', "Slow-Loading", 2237),
    "harm": ("HARM", '15"', "Slow-Loading, Super AP", 2248),
}


def alone(ship, options, **settings):
    return fleet(ship.split("/")[0], pick(ship, **options), **settings)


def profile(ship, options, **settings):
    return next(iter(evaluate(alone(ship, options, **settings)).cards())).profile


def weapons(ship, options, **settings):
    return profile(ship, options, **settings).tables[0].rows


def test_only_those_racks_take_variants():
    found = {
        ship: "".join(key[-1] for key in options if key.startswith("missiles_"))
        for ship, options in bundled("acta").catalogue.options_of.items()
    }

    assert {ship: arcs for ship, arcs in found.items() if arcs} == RACKS


@pytest.mark.parametrize(("ship", "arcs"), RACKS.items())
def test_a_variant_changes_the_range_and_traits_of_its_own_rack_and_nothing_else(ship, arcs):
    printed = weapons(ship, {})
    for arc in arcs:
        assert weapons(ship, {f"missiles_{arc}": "standard"}) == printed
        for variant, (name, reach, traits, _) in VARIANTS.items():
            loaded = weapons(ship, {f"missiles_{arc}": variant})
            [(was, now)] = [(a, b) for a, b in zip(printed, loaded, strict=True) if a != b]

            assert (was[0][0].lower(), was[2]) == (arc, '30"')
            assert now == (was[0], f"{was[1]} ({name})", reach, was[3], traits)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_waits_for_its_year(variant):
    year, options = VARIANTS[variant][3], {"missiles_t": variant}

    assert codes(alone("ea-early/olympus", options, year=year)) == set()
    assert codes(alone("ea-early/olympus", options, year=year - 1)) == {"not-in-service"}


def test_a_variant_loses_its_ap_in_hyperspace():
    rows = weapons("ea-early/olympus", {"missiles_t": "heavy"}, hyperspace=True)

    assert ("Turret", "Missile Rack (Heavy)", '12"', "2", "Slow-Loading, Triple Damage") in rows


def test_a_card_explains_each_special_missile_once():
    options = {"missiles_f": "harm", "missiles_a": "harm", "missiles_p": "anti-fighter"}
    labels = [label for label, _ in profile("ea-early/sagittarius", options).remarks]

    assert labels[:3] == ["HARM missiles", "Anti-Fighter missiles", "In service"]


@pytest.mark.parametrize(("ship", "dice", "drivers"), [("primus", "7", 1), ("octurion", "8", 2)])
def test_mass_drivers_take_dice_from_the_fore_ion_cannon(ship, dice, drivers):
    printed, fitted = (weapons(f"centauri/{ship}", {"mass_drivers": on}) for on in (False, True))
    traits = "Mass Driver, Slow-Loading, Super AP, Triple Damage"

    assert [row[:2] for row in printed if row not in fitted] == [("Fore", "Ion Cannon")]
    assert [row for row in fitted if row not in printed] == [
        ("Fore", "Ion Cannon", '12"', dice, "Double Damage, Twin-Linked"),
        *[("Fore", "Mass Driver", '10"', "8", traits)] * drivers,
    ]


def test_a_squadron_stands_together_on_the_sheet_and_at_the_table():
    red, other = (pick("narn/katoc", squadron=name) for name in (" Red ", "Blue"))
    evaluation = evaluate(
        fleet("narn", red, other, "narn/gquan", pick("narn/thentus", squadron="Red"))
    )
    groups = ["Narn Regime · Squadron: Red", "Narn Regime · Squadron: Blue", "Narn Regime"]
    cards = list(evaluation.cards())

    assert [(k, len(v)) for k, v in evaluation.verdict.groups().items()] == [
        *zip(groups, (2, 1, 1), strict=True)
    ]
    assert [card.group for card in cards[:4]] == [groups[0], *groups]


@pytest.mark.parametrize(("option", "label"), [("squadron", "Squadron"), ("admiral", "Admiral")])
def test_the_verdict_and_the_card_say_that_a_label_is_not_checked(option, label):
    verdict = evaluate(alone("narn/gquan", {option: "Red"})).verdict

    assert [(p.code, p.severity) for p in verdict.problems] == [(f"{option}s-unchecked", "note")]
    assert dict(profile("narn/gquan", {option: "Red"}).remarks)[label] == "Red (not checked)"
    assert evaluate(alone("narn/gquan", {option: " "})).verdict.problems == ()


def test_the_move_from_version_1_shows_what_a_list_gains():
    after = evaluate(fleet("league", "pakmara/halik"))
    before = bundled("acta-1").evaluate(after.force.roster)

    assert rule_changes(before, after) == [
        ("Halik-class Frigate: Quality", "4", "3"),
        ("New options", "None", "Squadron; Admiral"),
        (
            "New rules reminders",
            "None",
            "pak'ma'ra: Gentle Beings; pak'ma'ra: Redundant Systems; pak'ma'ra: Plasma Web",
        ),
    ]


def test_mending_unloads_only_the_missiles_that_are_too_new():
    options = {"missiles_f": "harm", "missiles_p": "heavy", "missiles_s": "anti-fighter"}
    ship = alone("ea-early/sagittarius", options, year=2235)

    first = evaluate(ship).adviser().mend(Wishes()).suggestions[0]

    assert [(s.entry, s.options) for s in first.roster.selections] == [
        ("ea-early/sagittarius", {"missiles_p": "heavy"})
    ]


DRAKH = [entry.key for entry in bundled("acta").catalogue.entries if entry.faction == "drakh"]
loaded_ships = st.builds(
    lambda ship, count, options: pick(ship, count, **options),
    st.sampled_from(["ea-early/sagittarius", "ea-early/olympus", "ea-early/hermes"]),
    st.integers(1, 3),
    st.dictionaries(
        st.sampled_from(["missiles_f", "missiles_p", "missiles_t", "squadron", "admiral"]),
        st.sampled_from(list(VARIANTS)),
    ),
)
carriers = st.builds(
    lambda ship, cargo: pick(f"drakh/{ship}", 1, *cargo),
    st.sampled_from(["amu-mothership", "macu-carrier"]),
    st.lists(st.builds(pick, st.sampled_from(DRAKH), st.integers(1, 4)), max_size=3),
)
fleets = st.one_of(
    st.builds(
        lambda ships, year: fleet("ea-early", *ships, year=year, points=3),
        st.lists(loaded_ships, max_size=3),
        st.sampled_from([2224, 2230, 2247, 2248]),
    ),
    st.lists(carriers, max_size=2).map(lambda ships: fleet("drakh", *ships, level="war")),
)


@settings(max_examples=25)
@given(fleets)
def test_the_adviser_gives_only_legal_lists_whatever_the_loadouts(list_file):
    evaluation = evaluate(list_file)
    adviser = evaluation.adviser()
    advice = adviser.finish(Wishes()) if evaluation.verdict.legal else adviser.mend(Wishes())

    assert advice.suggestions or evaluation.verdict.legal
    assert all(evaluation.verdict_of(one.roster).legal for one in advice.suggestions)
