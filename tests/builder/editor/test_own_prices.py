"""A player prices a thing once, and choosing it again writes that price into the list."""

import pytest

from builder.lists import prices
from builder.lists.models import OwnPrice
from tests.support.cast import now, text_of
from tests.support.lists import army, pick


def unit(*children, entry="infantry", **options):
    return {**pick(entry, 1, *children, **options), "id": "u"}


def held(entry, **options):
    return {**pick(entry, **options), "id": "w"}


def options(fleet_list, key="w"):
    return now(fleet_list).roster.find(key).options


@pytest.fixture
def armed(owner):
    """A list in which the owner has typed in a SAW at tech level 2."""
    made = owner.start(army(unit(held("weapon")), tech_level=2))
    for field in ({"name": "SAW"}, {"value_firepower": "+1D"}, {"value_cost": "8"}):
        owner.edit(made, op="update", id="w", **field)
    return made


def test_a_name_brings_its_figures_and_price_marked_as_the_players(owner, armed):
    owner.edit(armed, op="remove", id="w")
    other = owner.start(army(unit(held("weapon"), entry="leader"), tech_level=3))
    owner.edit(other, op="update", id="w", name=" saw")

    assert options(other) == {"tech_level": 2, "cost": 8, "firepower": "+1D"}
    assert now(other).verdict.terms == ("Player-priced: 8 points",)


def test_a_priced_weapon_does_not_follow_the_armys_tech_level_down(owner, armed):
    owner.edit(armed, op="settings", value_tech_level="1")
    assert "tech-level" in {problem.code for problem in now(armed).verdict.errors}


def test_each_tech_level_has_its_own_price(owner, armed):
    owner.edit(armed, op="update", id="w", value_tech_level="1")
    assert now(armed).verdict.prices_missing
    owner.edit(armed, op="update", id="w", value_cost="5")
    owner.edit(armed, op="update", id="w", value_tech_level="2")
    assert options(armed)["cost"] == 8

    for line in prices.used_before(owner.viewer, now(armed), "u"):
        owner.edit(armed, op="add-again", id="u", name="SAW", line=line.key)
    found = now(armed).roster.find("u").selections
    assert [(s.count, s.options["cost"]) for s in found] == [(2, 8), (1, 5)]


@pytest.mark.parametrize("who", ["owner", "visitor"])
@pytest.mark.parametrize(
    ("price", "per", "points"), [(2, "figure", 12), (7, "unit", 7), (0, "unit", 0)]
)
def test_morale_is_priced_once_for_units_of_any_size(request, who, price, per, points):
    person = request.getfixturevalue(who)
    first, second = person.start(army(unit())), person.start(army(unit(figures=6)))
    person.edit(first, op="update", id="u", value_morale="d10")
    person.edit(first, op="update", id="u", value_morale_cost=price, value_morale_per=per)
    person.edit(first, op="update", id="u", value_morale="d6")
    person.edit(second, op="update", id="u", value_morale="d10")

    assert now(first).verdict.prices_missing
    assert now(second).verdict.terms == (f"Player-priced: {points} points",)


def test_a_new_price_changes_no_other_list_and_is_the_one_remembered(owner, armed):
    second, third = (owner.start(army(unit(held("weapon")), tech_level=2)) for _ in range(2))
    owner.edit(second, op="update", id="w", name="SAW", value_cost="9")
    owner.edit(third, op="update", id="w", name="SAW")
    assert [options(one)["cost"] for one in (armed, second, third)] == [8, 9, 9]


def test_a_price_typed_before_the_name_stays_and_so_does_one_whose_name_is_corrected(owner, armed):
    other = owner.start(army(unit(held("weapon")), tech_level=2))
    for field in ({"value_cost": "3"}, {"name": "SAW"}, {"name": "Light SAW"}):
        owner.edit(other, op="update", id="w", **field)
        assert options(other)["cost"] == 3


def test_a_price_that_came_in_a_file_is_brought_too(owner):
    owner.start(army(unit(held("body-armour", name="Light", cost=2), morale="d8", morale_cost=1)))
    other = owner.start(army(unit(held("body-armour"), figures=5)))
    owner.edit(other, op="update", id="w", name="Light")
    owner.edit(other, op="update", id="u", value_morale="d8")
    assert now(other).verdict.player_priced == 15


def test_a_price_typed_before_the_reply_that_cleared_the_old_one_is_no_conflict(owner, armed):
    owner.edit(armed, op="update", id="w", value_tech_level="1")
    owner.edit(armed, op="update", id="w", value_cost="5", **{"seen.value.cost": "8"})
    assert options(armed)["cost"] == 5


def test_nobody_gets_anothers_prices(clubmate, armed):
    other = clubmate.start(army(unit(held("weapon")), tech_level=2))
    clubmate.edit(other, op="update", id="w", name="SAW")
    assert options(other) == {}


@pytest.mark.parametrize("wrong", ["eight", "99999"])
def test_a_wrong_price_is_not_remembered(owner, armed, wrong):
    owner.edit(armed, op="update", id="w", value_cost=wrong)
    assert OwnPrice.objects.get().selection.options["cost"] == 8


def test_past_the_limit_the_oldest_price_is_forgotten_and_its_list_keeps_it(owner, armed, limit):
    limit(prices=1)
    other = owner.start(army(unit(held("weapon")), tech_level=2))
    owner.edit(other, op="update", id="w", name="Laser", value_cost="9")
    assert (str(OwnPrice.objects.get()), options(armed)["cost"]) == ("Laser", 8)


def test_a_price_that_no_list_holds_can_be_forgotten(owner, armed):
    menu = f"/lists/{armed.pk}/designs/?place=u"
    assert "Forget SAW" not in text_of(owner.get(menu))
    owner.edit(armed, op="remove", id="w")
    assert "Forget SAW" in text_of(owner.get(menu))
    owner.edit(armed, op="forget-price", line=OwnPrice.objects.get().key)
    assert "SAW" not in text_of(owner.get(menu))
