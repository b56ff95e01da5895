import pytest

from rules.engine.advice import Wishes
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras
from tests.support.lists import evaluate, fleet, pick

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
