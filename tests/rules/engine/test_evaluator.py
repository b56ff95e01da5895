"""What the picker offers, held against the verdict after adding."""

from dataclasses import replace

import pytest

from rules.engine import edits
from tests.support.lists import army, bundled, evaluate, fleet, pick

LISTS = {
    "a part point": fleet("narn", "narn/dagkar", "narn/thentus", points=2, year=2250),
    "trade-down": fleet("narn", pick("narn/frazi", 3), level="battle", points=1, trade_down=True),
    "allies": fleet("isa", "isa/liandra", "narn/thentus", points=3),
    "queens": fleet("gaim", "gaim/shaakak", "gaim/shuuka"),
    "the League": fleet("league", "vree/xill", points=3),
    "the Army of Light": fleet("army-of-light", "narn/tloth", "vree/xill", points=4, year=2260),
    "Ancients": fleet("ancients", "ancients/lordship", level="armageddon"),
    "an army": army("leader", "infantry", pick("dropship", 3), points=500),
}
FIREBOLTS = pick("ea-crusade/firebolt", 2)
CARRIERS = {
    "flights left": fleet("narn", pick("narn/gquan", 1, "narn/gorith")),
    "no flights left": fleet("narn", pick("narn/gquan", 1, pick("narn/gorith", 2))),
    "no room for a batch": fleet("ea-crusade", "ea-crusade/omega", points=2),
    "a started batch": fleet(
        "ea-crusade", pick("ea-crusade/omega", 1, FIREBOLTS), level="patrol", points=9
    ),
    "a full batch": fleet(
        "ea-crusade", pick("ea-crusade/omega", 2, FIREBOLTS), level="patrol", points=17
    ),
    "an ally at the cap": fleet("isa", "ea-crusade/hyperion", "isa/white-star"),
    "room aboard": fleet("drakh", "drakh/macu-carrier", year=2262),
    "full hangars": fleet("drakh", pick("drakh/macu-carrier", 1, pick("drakh/kamare-scout", 4))),
    "the Army of Light": fleet("army-of-light", "ea-third-age/omega", "narn/tloth"),
    "a unit": army("leader", "infantry", "dropship"),
}


def legal_with(evaluation, place, entry):
    roster, new = evaluation.force.roster, evaluation.create(place, entry).selection
    if entry == "extra":
        new = replace(new, options={"cost": 0})  # The player's next step.
    return bundled(roster.game).evaluate(edits.add(roster, place, new, stack=True)).verdict.legal


@pytest.mark.parametrize("name", LISTS)
def test_the_picker_leaves_unmarked_exactly_what_keeps_the_list_legal(name):
    evaluation = evaluate(LISTS[name])
    unmarked = {offer.entry for offer in evaluation.offers(None) if not offer.obstacle}

    assert evaluation.verdict.legal
    assert unmarked == {
        key for key in evaluation.catalogue.entry if legal_with(evaluation, None, key)
    }


@pytest.mark.parametrize("name", CARRIERS)
def test_the_offers_inside_a_selection_are_marked_in_the_same_way(name):
    evaluation = evaluate(CARRIERS[name])
    place = evaluation.verdict.lines[0].id
    faction = evaluation.force.pick[place].entry.faction
    kin = [entry.key for entry in evaluation.catalogue.entries if entry.faction == faction]
    unmarked = {offer.entry for offer in evaluation.offers(place) if not offer.obstacle}

    assert evaluation.verdict.legal
    assert unmarked == {key for key in kin if legal_with(evaluation, place, key)}


@pytest.mark.parametrize(
    ("name", "entry", "obstacle"),
    [
        ("a part point", "narn/dagkar", "Over budget"),
        ("a part point", "narn/gsten", "In service 2260–2269"),
        ("allies", "isa/liandra", "Unique: already taken"),
        ("allies", "vree/xaar", "Allies from one fleet only"),
        ("queens", "gaim/shaakak", "One queen of the highest level"),
        ("the League", "abbai/kotha", "Needs a ship of its fleet"),
        ("the League", "brakiri/haltana", "Newer than 2259"),
        ("an army", "air/interface-strike", "Needs the Grid"),
    ],
)
def test_a_mark_says_why(name, entry, obstacle):
    assert {o.entry: o.obstacle for o in evaluate(LISTS[name]).offers(None)}[entry] == obstacle


def test_a_place_or_entry_that_is_not_there_offers_nothing():
    evaluation = evaluate(LISTS["allies"])

    assert evaluation.offers("gone") == evaluation.fields("gone") == ()
    assert evaluation.create(None, "narn/nothing") is None


def test_a_fields_choices_carry_their_prices():
    fields = {field.key: field for field in evaluate(army()).fields(None)}

    assert fields["supply"].choices == (
        ("poor", "Poor · -50 pts"),
        ("normal", "Normal · free"),
        ("abundant", "Abundant · +50 pts"),
    )
