"""A unit that still needs a choice, in a game of BattleScribe data."""

import json

import lxml.html
import pytest

from builder.houserules.services import imports
from tests.support.battlescribe import FLEET, catalogue, entry, game_system, limit
from tests.support.cast import now


@pytest.fixture
def unarmed(owner):
    """A list, and the reply to adding a ship that needs a weapon."""
    arms = {"id": "arms", "name": "Weapons", "constraints": [limit("min", 1)]}
    arms["selectionEntries"] = [entry("guns"), entry("lances", points=20)]
    arms["defaultSelectionEntryId"] = "none"
    files = {"game": game_system(), "navy": catalogue(entry("ship", selectionEntryGroups=[arms]))}
    imports.add({f"{name}.json": json.dumps(one).encode() for name, one in files.items()}, None)
    fleet_list = owner.start({"game": "bs-void", "selections": [{"entry": FLEET}]})
    (force,) = now(fleet_list).roster.selections
    return fleet_list, owner.edit(fleet_list, op="add", id=force.id, entry="ship")


def required(response):
    page = lxml.html.fromstring(response.content.decode())
    return [" ".join(one.text_content().split()) for one in page.find_class("required")]


def test_it_opens_on_that_choice_when_it_is_added_and_when_the_list_is_opened(owner, unarmed):
    fleet_list, reply = unarmed
    marked = ["Required Choose 1 from Weapons Guns Lances 20 pts"]
    assert required(reply) == required(owner.get(fleet_list.get_absolute_url())) == marked


def test_mend_makes_the_choice_and_finish_is_not_offered(owner, unarmed):
    fleet_list, _ = unarmed
    url = f"{fleet_list.get_absolute_url()}mend/"
    document = owner.get(url).context["suggestions"][0].document
    page = owner.post(
        url, {"revision": now(fleet_list).revision.number, "list": document}, follow=True
    )
    assert now(fleet_list).verdict.legal
    assert (required(page), page.context["view"].advice) == ([], "")
    assert owner.get(f"{fleet_list.get_absolute_url()}finish/").status_code == 400
