"""An entry that has left a list's rules keeps its last name and stats."""

import pytest

from builder.clubs.models import Membership
from builder.houserules.services import drafts
from builder.imports.importer import open_any
from builder.lists import shares
from builder.lists.models import FleetList
from rules.engine import listfile
from rules.engine.limits import Limits, Refused
from tests.support.cast import newest, now, text_of
from tests.support.lists import fleet, pdf_text, pick

NAME = "Secret Dreadnought"


@pytest.fixture
def private(owner, club):
    """The club's rules, which alone have `narn/secret`, and a second ship of the G'Quan's name."""

    def with_more_ships(rules):
        gquan = rules.entry["narn/gquan"]
        stats = gquan.stats | {"damage": 987}
        secret = gquan.model_copy(update={"key": "narn/secret", "name": NAME, "stats": stats})
        twin = gquan.model_copy(update={"key": "narn/twin", "level": "war"})
        return rules.model_copy(update={"entries": (*rules.entries, secret, twin)})

    member = Membership.objects.get(user=owner.user)
    draft = drafts.copy(member, newest("acta"), "Club rules")
    drafts.edit(member, draft, with_more_ships)
    draft.refresh_from_db()
    return drafts.publish(member, draft, draft.digest)


@pytest.fixture
def moved(owner, private):
    ships = {**pick("narn/secret", name="Pride"), "id": "s"}, {**pick("narn/katoc"), "id": "k"}
    fleet_list = owner.start({**fleet("narn", *ships), "ruleset": {"id": private.key}})
    owner.edit(fleet_list, op="change-ruleset", ruleset="acta")
    assert [problem.code for problem in now(fleet_list).verdict.errors] == ["unknown-entry"]
    return fleet_list


def test_its_name_and_stats_show_wherever_the_list_does(owner, visitor, moved):
    owner.edit(moved, op="more", id="k")
    link = shares.create(moved).get_absolute_url()
    for page in (owner.read(moved.get_absolute_url(), open="s"), visitor.read(link)):
        assert f"{NAME} “Pride” is not in" in page
        assert "987" in page
        assert "narn/secret" not in page
    assert f'1x {NAME} "Pride"' in visitor.read(link, **{"as": "txt"})
    printed = pdf_text(visitor.get(link, {"as": "pdf"}).content)
    assert NAME in printed
    assert "987" in printed


def test_the_name_outlasts_edits_and_undo(owner, moved):
    assert "Duplicated Pride" in text_of(owner.edit(moved, op="duplicate", id="s"))
    owner.edit(moved, op="update", id="s", name="")
    assert f"Removed {NAME}" in text_of(owner.edit(moved, op="remove", id="s"))
    owner.edit(moved, op="undo")
    assert [line.title for line in now(moved).verdict.lines[:2]] == [NAME, NAME]


def test_moving_back_makes_it_a_ship_again(owner, moved, private):
    owner.edit(moved, op="change-ruleset", ruleset=private.key)
    assert now(moved).verdict.legal
    assert not now(moved).roster.departed


def test_its_list_file_is_a_plain_one(owner, moved):
    data = owner.get(f"/lists/{moved.pk}/sheet/", {"as": "json"}).content
    assert listfile.read(data, Limits()) == now(moved).roster
    assert listfile.parse(now(moved).revision.document, Limits()) == now(moved).roster


def test_its_text_is_not_read_back_as_another_ship(owner, private):
    twin = owner.start({**fleet("narn", "narn/twin"), "ruleset": {"id": private.key}})
    owner.edit(twin, op="change-ruleset", ruleset="acta")
    text = owner.read(f"/lists/{twin.pk}/sheet/", **{"as": "txt"})
    with pytest.raises(Refused, match="this is not in these rules"):
        open_any(text.encode(), owner.viewer)


def test_guessing_an_id_tells_nothing_of_private_rules(owner, outsider, moved, private):
    guess = fleet("narn", "narn/secret")
    for list_file in (guess, {**guess, "ruleset": {"id": private.key}}):
        theirs = outsider.start(list_file)
        outsider.edit(theirs, op="change-ruleset", ruleset="acta")
        assert NAME not in outsider.read(theirs.get_absolute_url())


def test_a_copy_holds_nothing_of_an_entry_that_was_removed(owner, outsider, moved):
    owner.edit(moved, op="remove", id="s")
    outsider.post(shares.create(moved).get_absolute_url())
    assert not now(FleetList.objects.get(owner=outsider.user)).roster.departed


def test_a_copy_of_a_list_on_private_rules_keeps_its_title_names_and_stats(
    owner, outsider, private
):
    theirs = owner.start({**fleet("narn", "narn/secret", name=""), "ruleset": {"id": private.key}})
    link = shares.create(theirs).get_absolute_url()
    assert "These rules are private" in outsider.read(link)
    assert "These rules are private" not in owner.read(link)
    outsider.post(link)
    copy = FleetList.objects.get(owner=outsider.user)
    page = text_of(outsider.get(copy.get_absolute_url()))
    assert all(words in page for words in (now(theirs).title, NAME, "987", "Private rules"))
    assert [words for words in ("narn/secret", private.key, "digest") if words in page] == []
    assert [problem.code for problem in now(copy).verdict.problems] == ["unknown-ruleset"]
    assert list(now(copy).roster.departed) == ["narn/secret"]
