"""Choices in a group that allows only one."""

import json

from builder.houserules.services import imports
from tests.support.battlescribe import FLEET, documents
from tests.support.cast import now
from tests.support.lists import fleet


def test_the_other_choices_are_offered_as_swaps_and_not_as_blocked(owner):
    imports.add({f"{n}.json": json.dumps(one).encode() for n, one in enumerate(documents())}, None)
    cruiser = {"id": "c", "entry": "line", "selections": [{"entry": "guns"}]}
    force = {"entry": FLEET, "selections": [cruiser]}
    fleet_list = owner.start(
        {**fleet("narn"), "game": "bs-void", "settings": {}, "selections": [force]}
    )
    page = owner.get(fleet_list.get_absolute_url(), {"open": "c"}).content.decode()
    assert "Swap to Lances" in page
    assert 'id="add-c-guns"' not in page
    assert 'class="blocked"' not in page
    owner.edit(fleet_list, op="add", id="c", entry="lances")
    assert [one.entry for one in now(fleet_list).roster.find("c").selections] == ["lances"]
