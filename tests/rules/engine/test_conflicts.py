"""Two rows of one kind both apply, or else the rule set is refused with the names of both."""

import pytest

from rules import files, store
from rules.engine import listfile
from rules.engine.conflicts import refuse_conflicts
from rules.engine.constraints.bans import Ban
from rules.engine.difference import rule_changes
from rules.engine.limits import Limits, Refused
from rules.engine.rule import KINDS, Rule
from rules.games import LOGIC, evaluator_for
from rules.models import RuleSet
from tests.support.lists import army, bundled, document, evaluate, fleet, pick

FIRST_OF_KIND = {
    row.kind: (game, row)
    for game in ("acta-1", *LOGIC)
    for row in bundled(game).catalogue.constraints[::-1]
}
ONE_AT_A_TIME = [
    *("flights-in-contact", "hyperspace", "victory-points", "initiative", "swap", "air-defence"),
    *("battle-procedure", "battle-rulings", "fighter-operations", "torpedo-endurance"),
    *("boarding-action", "plotting", "fleet-combat", "refuelling", "replacements"),
    *("missiles", "hangar-slots"),
    *("ramming", "solar-wind", "range-attrition", "guerrillas", "recruitment"),
    *("admiral-search", "survivor-experience"),
]


def with_second(kind, params=None, **changes):
    """The bundled rules that have a row of this kind, with a changed copy of it."""
    game, row = FIRST_OF_KIND[kind]
    rules = bundled(game).catalogue.model_dump()
    copy = {"key": "second", "name": "Club's own", "params": {**row.params, **(params or {})}}
    rules["constraints"] += ({**row.model_dump(), **copy, **changes},)
    return files.checked(rules)


def under(catalogue, list_file):
    return evaluator_for(catalogue).evaluate(listfile.parse(list_file, Limits()))


@pytest.mark.parametrize(
    ("kind", "params"), [*((kind, {}) for kind in ONE_AT_A_TIME), ("allies", {"cap": 3})]
)
def test_two_rows_that_cannot_both_apply_are_refused_by_name(kind, params):
    with pytest.raises(Refused, match=f"“{FIRST_OF_KIND[kind][1].name}” .* and “Club's own”"):
        refuse_conflicts(with_second(kind, params))


def test_two_budgets_are_refused_by_name():
    with pytest.raises(Refused, match=f"“{FIRST_OF_KIND['points'][1].name}” and “Club's own”"):
        with_second("points")


@pytest.mark.parametrize(
    ("conditions", "conflicts"),
    [
        ({"when": {"hyperspace": [False]}}, 0),
        ({"when": {}, "unless": {"hyperspace": [True]}}, 0),
        ({"when": {"fleet": ["narn"]}}, 1),
        ({"when": {}, "unless": {"hyperspace": [True], "fleet": ["narn"]}}, 1),
    ],
)
def test_rows_conflict_only_if_some_settings_put_both_in_force(conditions, conflicts):
    assert len(evaluator_for(with_second("hyperspace", **conditions)).conflicts) == conflicts


@pytest.mark.parametrize(("batch", "conflicts"), [(4, 0), (2, 1)])
def test_one_flight_has_one_price_even_on_different_ships(batch, conflicts):
    rules = bundled("acta").catalogue.model_dump()
    rules["constraints"] += tuple(
        {
            "key": ship,
            "kind": "swap",
            "name": "Paid",
            "params": {
                "flight": "narn/frazi",
                "replaces": ["narn/frazi"],
                "ships": [ship],
                "paid_per": size,
            },
        }
        for ship, size in (("narn/gquan", 4), ("narn/tloth", batch))
    )

    assert len(evaluator_for(files.checked(rules)).conflicts) == conflicts


def test_two_options_of_one_entry_cannot_share_a_key():
    rules = bundled("acta").catalogue.model_dump()
    own = {"key": "crew_quality", "label": "Morale", "type": "int", "match": {"kinds": ["ship"]}}
    rules["options"] += (own,)

    with pytest.raises(Refused, match="“Crew quality” and “Morale”"):
        refuse_conflicts(files.checked(rules))


def test_a_draft_with_a_conflict_is_kept_but_not_published(db):
    draft = store.create_draft(with_second("plotting"))

    with pytest.raises(Refused, match="cannot both apply"):
        store.publish(draft)

    assert RuleSet.objects.get(pk=draft.pk).published_at is None


def test_a_set_that_was_published_with_a_conflict_opens_and_warns_the_lists_concerned():
    rules, ships = with_second("hyperspace"), ("narn", "narn/gquan")
    inside, outside = (under(rules, fleet(*ships, hyperspace=on)).verdict for on in (True, False))

    [warning] = [problem for problem in inside.problems if problem.code == "conflicting-rules"]
    assert "“Battles in hyperspace” (hyperspace) and “Club's own” (second)" in warning.message
    assert inside.legal
    assert outside.problems == ()


def test_two_classes_cannot_register_one_kind():
    with pytest.raises(TypeError, match="Ban and Embargo"):

        class Embargo(Rule):
            kind = "ban"

    assert KINDS["ban"] is Ban


def test_two_special_cases_of_initiative_are_both_shown():
    rules = with_second("initiative", {"attacking": None, "without_queen": -1})
    verdict = under(rules, fleet("drazi", "drazi/warbird")).verdict

    assert verdict.highlights[0][1].endswith("(+2 when attacking) (-1 with no queen left)")
    assert "conflicting-rules" not in {problem.code for problem in verdict.problems}


def test_two_shares_are_both_marked():
    verdict = under(with_second("section-share", {"denominator": 2}), army("dropship")).verdict

    assert [bar.mark for bar in verdict.bars] == [-(-verdict.spent // n) for n in (3, 2)]


def test_the_smaller_of_two_troop_capacities_is_the_fact_and_the_change_is_shown():
    carrier = document("vargr", pick("squadron", type="assault"))
    before = evaluate(carrier)
    rules = with_second("troop-capacity", {"capacity": {"assault": 7}})
    after = evaluator_for(rules).evaluate(before.force.roster)
    room = before.verdict.facts["troop_capacity"]

    assert after.verdict.facts["troop_capacity"] == 7 < room
    assert ("Squadron: Troops", f"{room:,}", f"{room:,}; 7") in rule_changes(before, after)


def test_the_picker_heeds_the_fuller_of_two_hangars():
    rules = with_second("hangars", {"trait": "Docks"}).model_dump()
    for entry in rules["entries"]:
        entry["traits"] += ("Docks 1",) * (entry["key"] == "drakh/macu-carrier")
    carrier = fleet("drakh", pick("drakh/macu-carrier", 1, "drakh/kamare-scout"))
    evaluation = under(files.checked(rules), carrier)

    offers = evaluation.offers(evaluation.force.purchases[0].id)
    assert {offer.obstacle for offer in offers} == {"No room in the hangars"}
