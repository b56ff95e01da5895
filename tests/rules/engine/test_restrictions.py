import pytest

from rules.engine.advice import Wishes
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras
from tests.support.lists import bundled, document, evaluate, fleet, pick

BOLT, WING = "ea-third-age/thunderbolt", "ea-third-age/aurora"
NOVA = {**pick("ea-third-age/nova", 1, pick(BOLT, 3)), "id": "nova"}


def at_event(*selections, **extras):
    restrictions = Restrictions("Round", {}, Extras(**extras).constraints())
    return evaluate(fleet("ea-third-age", *selections), restrictions)


def obstacle(evaluation, place, entry):
    return next(offer.obstacle for offer in evaluation.offers(place) if offer.entry == entry)


@pytest.mark.parametrize(("year", "why"), [(2258, "Newer than 2258"), (2259, "")])
def test_an_events_year_holds_for_swapped_flights(year, why):
    evaluation = at_event(NOVA, entered_service_by=year)
    assert [p.code for p in evaluation.verdict.errors] == (["event-date"] if why else [])
    assert obstacle(evaluation, "nova", BOLT) == why


def test_a_limit_on_wings_counts_wings_and_not_their_flights():
    two = [{"kinds": ["wing"], "maximum": 2}]
    assert obstacle(at_event(NOVA, WING, quotas=two), None, WING) == ""
    full = at_event(NOVA, pick(WING, 2), quotas=two)
    assert full.verdict.legal
    assert (obstacle(full, None, WING), obstacle(full, "nova", BOLT)) == ("At most 2 wings", "")
    over = at_event(NOVA, pick(WING, 3), quotas=two)
    assert [p.message for p in over.verdict.errors] == [
        "The list may have at most 2 wings; it has 3."
    ]
    (mended,) = over.adviser().mend(Wishes()).suggestions
    assert [(step.verb, step.count) for step in mended.steps] == [("Remove", 1)]


@pytest.mark.parametrize(("most", "legal"), [(4, False), (5, True)])
def test_a_limit_on_models_counts_bought_flights_but_not_swapped_ones(most, legal):
    assert at_event(NOVA, WING, quotas=[{"maximum": most}]).verdict.legal is legal


@pytest.mark.parametrize(
    ("game", "setting", "faction", "selections"),
    [
        ("acta", "fleet", "army-of-light", ["narn/gquan", "drazi/warbird"]),
        ("acta", "fleet", "league", ["drazi/warbird"]),
        ("acta", "fleet", "isa", ["drazi/warbird"]),
        ("vargr", "faction", "irrgh-manifest", []),
    ],
)
def test_a_ban_holds_for_a_list_with_no_entry_of_its_own_faction(
    game, setting, faction, selections
):
    assert faction in bundled(game).reference.facets["factions"]
    restrictions = Restrictions("Round", {}, Extras(banned_factions=[faction]).constraints())
    verdict = evaluate(document(game, *selections, **{setting: faction}), restrictions).verdict
    (problem,) = (p for p in verdict.errors if p.code == "event-ban")
    name = bundled(game).catalogue.faction_name(faction)
    assert (problem.message, problem.setting) == (f"{name} is not allowed at this event.", setting)


def test_a_ban_on_a_mixed_fleet_leaves_the_fleets_that_it_draws_on():
    assert at_event(NOVA, banned_factions=["army-of-light", "league"]).verdict.legal


def test_a_banned_fighter_is_not_offered_as_a_swap():
    assert BOLT in [offer.entry for offer in at_event(NOVA).offers("nova")]
    banned = at_event(NOVA, banned_entries=[BOLT])
    assert BOLT not in [offer.entry for offer in banned.offers("nova")]
    assert [p.code for p in banned.verdict.errors] == ["event-ban"]


def test_the_adviser_suggests_nothing_for_a_banned_mixed_fleet():
    restrictions = Restrictions("Round", {}, Extras(banned_factions=["league"]).constraints())
    adviser = evaluate(fleet("league", "drazi/warbird"), restrictions).adviser()
    assert not adviser.mend(Wishes()).suggestions
    assert not adviser.finish(Wishes()).suggestions
