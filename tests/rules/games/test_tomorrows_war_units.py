"""Weapons, body armour, morale and attributes: their prices, their cards, and Finish."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import edits, listfile
from rules.engine.advice import Wishes
from rules.engine.difference import rule_changes
from rules.engine.limits import Limits
from rules.engine.roster import Roster, Selection
from tests.support.lists import army, bundled, codes, evaluate, pick
from tests.support.server import ROOT

CORE = ("leader", "infantry", pick("dropship", 2))
RIFLE = pick("weapon", name="Rifle", firepower="1D", cost=1, per="figure", tech_level=1)
SAW = pick("weapon", 2, name="SAW", firepower="+1D", cost=8, effect="Cannot move and fire")
VEST = pick("body-armour", name="Light", protection="1D", cost=2)
STEALTHY = pick("attribute", name="Stealthy", cost=5)
TEAM = pick("infantry", 1, RIFLE, SAW, VEST, name="Fireteam", morale="d10", morale_cost=3)
TANK = pick(
    "vehicle", 1, SAW, name="Tank", movement="tracked", armour_front="4D8", **{"class": "light"}
)


def test_a_price_per_figure_follows_the_size_of_each_unit():
    def entered(entry, **size):
        unit = pick(entry, 1, RIFLE, SAW, VEST, STEALTHY, morale="d10", morale_cost=3, **size)
        return evaluate(army(unit)).verdict.player_priced

    found = [entered("leader"), entered("infantry"), entered("infantry", figures=9)]
    assert found == [21 + 6 * figures for figures in (1, 4, 9)]


def test_a_morale_price_counts_only_with_a_morale():
    assert evaluate(army(pick("leader", morale_cost=3))).verdict.spent == 10


@pytest.mark.parametrize("entry", ["weapon", "body-armour"])
def test_equipment_above_the_armys_tech_level_is_an_error(entry):
    units = (pick("leader", 1, pick(entry, tech_level=level)) for level in (1, 2, 3))
    assert [codes(army(*CORE, u, tech_level=2)) for u in units] == [set(), set(), {"tech-level"}]


def test_troops_wear_one_kind_of_body_armour_and_vehicles_none():
    assert codes(army(*CORE, pick("leader", 1, VEST))) == set()
    assert codes(army(*CORE, pick("leader", 1, VEST, VEST))) == {"body-armour"}
    assert codes(army(*CORE, {**TANK, "selections": [VEST]})) == {"body-armour"}


def test_a_card_has_all_that_a_unit_is_played_with():
    pair = pick("infantry", 1, STEALTHY, figures=2)
    team, pair, tank = (c.profile for c in evaluate(army(TEAM, pair, TANK, tech_level=2)).cards())

    assert team.stats == (("Figures", "4"), ("Quality", "d8"), ("Morale", "d10"), ("Armour", "1D"))
    assert team.tables[0].rows == (("Rifle", "4", "1D", "1"), ("SAW", "2", "+1D", "2"))
    assert team.remarks == (("Body armour", "Light, tech level 2"), ("SAW", "Cannot move and fire"))
    assert pair.traits == ("Team", "Stealthy")
    assert tank.tables[0].columns == ("Front", "Side", "Rear", "Deck")
    assert tank.tables[0].rows == (("4d8", "None", "None", "None"),)


def test_a_list_with_extras_has_the_same_verdict_on_either_version():
    cases = (ROOT / "tests/rules/cases/tomorrows-war.jsonl").read_text("utf-8").splitlines()
    odd = [pick("extra"), pick("extra", cost=1), pick("extra", 2, cost=-4, tech_level=3)]
    lists = [json.loads(case)["list"] for case in cases]
    lists += [army(*CORE, pick("infantry", 2, one, killer_instinct=True)) for one in odd]
    for list_file in lists:
        roster = listfile.parse(list_file, Limits())
        old, new = (bundled(f"tomorrows-war{v}").evaluate(roster) for v in ("-1", ""))
        assert old.verdict.as_json() == new.verdict.as_json()
    assert ("New options", "None", "Morale; Morale price; Morale pricing") in rule_changes(old, new)


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([pick("leader"), {**TEAM, "count": 2}, TANK]), max_size=3, unique_by=id
    ),
    st.integers(10, 30),
    st.sampled_from(["", "", "big", "many", "fighters"]),
)
def test_finish_builds_a_plausible_platoon(units, fifties, lean):
    evaluation = evaluate(army(*units, points=50 * fifties))
    suggestions = evaluation.adviser().finish(Wishes(lean=lean)).suggestions
    own = [edits.shape(s)[-1] for s in evaluation.force.roster.selections if s.entry == "infantry"]

    assert suggestions
    for one in suggestions:
        kinds = Counter()
        for selection in one.roster.selections:
            kinds[selection.entry] += selection.count
            if own and selection.entry == "infantry":
                assert edits.shape(selection)[-1] in own
        assert one.verdict.legal
        assert 3 * kinds["leader"] <= kinds["infantry"] <= 4 * kinds["leader"] + 1
        assert kinds["vehicle"] <= kinds["infantry"]
        assert one.verdict.unspent < 60


def test_finish_adds_no_leader_to_an_army_with_too_many():
    suggestions = (
        evaluate(army(pick("leader", 9), points=500)).adviser().finish(Wishes()).suggestions
    )
    added = {step.selection.entry for one in suggestions for step in one.steps}
    assert "infantry" in added
    assert "leader" not in added


def test_on_version_1_a_new_extra_starts_at_0_as_released_and_counts_as_unpriced():
    rules = bundled("tomorrows-war-1")
    extra = rules.evaluate(Roster("tomorrows-war")).create(None, "extra").selection
    leader = Selection("leader", selections=(extra,))
    verdict = rules.evaluate(Roster("tomorrows-war", selections=(leader,))).verdict
    assert extra.options == {"cost": 0}
    assert verdict.prices_missing
    assert "invalid-option" not in {problem.code for problem in verdict.problems}
