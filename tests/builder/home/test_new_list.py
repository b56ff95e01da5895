"""Starting a list: its faction, its own name, its player and its emblem."""

import pytest

from builder.games.emblems import emblem_for
from builder.lists import copies, deletion
from builder.lists.models import FleetList
from rules.games import LOGIC
from tests.support.cast import now
from tests.support.lists import bundled, fleet


def started(person, game, **form):
    response = person.post(f"/new/{game}/", form)
    return FleetList.objects.get(pk=response.url.split("/")[2])


@pytest.mark.parametrize(
    ("game", "form", "name"),
    [
        ("acta", {"faction": "narn"}, "Narn, 5 Raid"),
        ("acta", {"faction": "ea-early", "value.level": "war"}, "EA Early Years, 5 War"),
        ("gothic", {"faction": "eldar", "value.points": 1500}, "Eldar, 1,500 points"),
        ("tomorrows-war", {}, "Tomorrow's War, 1,000 points"),
        ("vargr", {"faction": "irrgh-manifest"}, "Irrgh Manifest"),
    ],
)
def test_a_new_list_names_itself_and_is_empty_not_wrong(visitor, game, form, name):
    fleet_list = started(visitor, game, **form)
    assert (fleet_list.name, fleet_list.empty, fleet_list.legal) == (name, True, False)
    assert "Not legal" not in visitor.read(fleet_list.get_absolute_url()) + visitor.read("/lists/")


def test_the_name_follows_the_settings_until_the_player_gives_one(owner):
    fleet_list = started(owner, "acta", faction="narn")
    owner.edit(fleet_list, op="settings", **{"value.fleet": "drazi", "value.points": "3"})
    assert now(fleet_list).title == "Drazi, 3 Raid"
    owner.edit(fleet_list, op="settings", name="Green")
    owner.edit(fleet_list, op="settings", **{"value.points": "4"})
    assert now(fleet_list).title == "Green"


def test_an_empty_list_with_a_wrong_setting_says_so(owner):
    assert not now(owner.start(fleet("narn", points=0))).verdict.empty


@pytest.mark.parametrize("form", [{}, {"faction": "nobody"}])
def test_no_list_is_made_until_a_faction_is_chosen(owner, form):
    assert owner.post("/new/acta/", form).status_code == 200
    assert not FleetList.objects.exists()


def test_the_players_name_carries_over_to_their_next_list_and_not_to_anothers_copy(owner, outsider):
    first = started(owner, "acta", faction="narn")
    owner.edit(first, op="settings", player="The owner")
    assert now(started(owner, "ship-types")).roster.player == "The owner"
    assert now(copies.copy(outsider.viewer, now(first))).roster.player == ""


def test_a_record_of_a_deleted_list_has_no_player(owner, monkeypatch):
    fleet_list = owner.start({**fleet("narn", "narn/gquan"), "player": "The owner"})
    kept = [fleet_list.revisions.get().pk]
    monkeypatch.setattr(deletion, "record_keepers", [lambda _: kept])
    deletion.destroy(fleet_list)
    assert now(fleet_list).roster.player == ""


@pytest.mark.parametrize("game", LOGIC)
def test_each_bundled_faction_has_an_emblem_of_its_own(game):
    emblems = [emblem_for(game, start.faction) for start in bundled(game).reference.starts]
    assert all(emblem.short_name for emblem in (emblem_for(game), *emblems))
    assert len({(emblem.frame, emblem.charge) for emblem in emblems}) == len(emblems)
