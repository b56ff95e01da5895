"""Rule sets that belong to a player, and not to a club."""

import io
import zipfile
from dataclasses import replace

import pytest

from builder.accounts import registry
from builder.battles.services import battles
from builder.events.services import events
from builder.games.services import visible
from builder.houserules.owners import Player
from builder.houserules.services import drafts, imports, uploads
from builder.lists import shares
from rules.engine.limits import Refused
from rules.models import RuleSet
from tests.support.cast import newest, now, text_of
from tests.support.datafiles import data
from tests.support.lists import army


def published(person, name="Mine"):
    player = Player(person.user)
    draft = drafts.copy(player, newest("tomorrows-war"), name)
    return drafts.publish(player, draft, draft.digest)


def uploaded(person, **changes):
    player = Player(person.user)
    [draft] = uploads.upload(player, data(**changes))
    return drafts.publish(player, draft, draft.digest)


def list_on(person, ruleset):
    return person.start({**army("leader"), "ruleset": vars(ruleset.ref)})


@pytest.mark.parametrize("make", [published, uploaded])
def test_two_players_sets_of_one_name_are_each_their_own(owner, outsider, visitor, make):
    mine, theirs = make(owner), make(outsider)
    assert mine.name == theirs.name
    assert list(visible(owner.viewer).filter(public=False)) == [mine]
    assert list(visible(outsider.viewer).filter(public=False)) == [theirs]
    for person in (outsider, visitor):
        assert person.get(f"/rules/{mine.key}/1/").status_code == 404


def test_another_players_draft_is_not_found(owner, outsider, visitor):
    draft = drafts.copy(Player(owner.user), newest("gothic"), "Mine")
    for page in ("", "publish/", "discard/", "entries.csv"):
        codes = [p.get(f"/my-games/{draft.pk}/{page}").status_code for p in (outsider, visitor)]
        assert [owner.get(f"/my-games/{draft.pk}/{page}").status_code, *codes] == [200, 404, 404]


def test_a_visitor_signs_up_and_is_brought_back(visitor):
    sign_up = visitor.get("/my-games/upload/").url
    password = "a long password"
    form = {"username": "newcomer", "password1": password, "password2": password}
    assert visitor.post(sign_up, form).url == "/my-games/upload/"


def test_a_given_set_keeps_its_lists_and_gets_the_clubs_events(owner, clubmate, member):
    ruleset = published(owner)
    mine = list_on(owner, ruleset)
    owner.post(f"/my-games/{ruleset.pk}/give/", {"club": member.club_id})
    assert ruleset in events.rulesets_for(member.club)
    assert now(mine).ruleset == now(list_on(clubmate, ruleset)).ruleset == ruleset
    assert not drafts.owned(Player(owner.user)).exists()


def test_a_plain_member_cannot_give_a_set_to_the_club(clubmate, member):
    ruleset = published(clubmate)
    clubmate.post(f"/my-games/{ruleset.pk}/give/", {"club": member.club_id})
    assert not drafts.owned(member).exists()


def test_given_data_gets_its_next_version_from_the_club_alone(owner, member):
    first = uploaded(owner)
    owner.post(f"/my-games/{first.pk}/give/", {"club": member.club_id})
    assert uploaded(owner, price=30, revision=2).key != first.key
    [second] = uploads.upload(member, data(25, revision=2))
    assert (second.key, second.version) == (first.key, 2)


def test_the_quota_is_named_and_deleting_makes_room(owner, settings):
    settings.LIMITS = replace(settings.LIMITS, own_versions=1)
    first = published(owner)
    with pytest.raises(Refused, match="You can keep 1 "):
        published(owner, "Another")
    assert RuleSet.objects.filter(public=False).count() == 1
    owner.post(f"/my-games/{first.pk}/delete/")
    assert published(owner, "Another").name == "Another"


def test_a_version_that_a_list_is_on_is_not_deleted(owner):
    ruleset = published(owner)
    mine = list_on(owner, ruleset)
    assert "so it stays" in text_of(owner.post(f"/my-games/{ruleset.pk}/delete/", follow=True))
    assert ruleset.entry_rows.exists()
    assert now(mine).ruleset == ruleset


def test_the_account_download_holds_files_that_a_host_can_add(owner):
    digests = {published(owner).digest, uploaded(owner).digest}
    archive = zipfile.ZipFile(io.BytesIO(owner.get("/account/download/").getvalue()))
    found = set()
    for name in (name for name in archive.namelist() if name.startswith("games/")):
        contents = {name: archive.read(name)}
        if name.endswith(".zip"):
            inner = zipfile.ZipFile(io.BytesIO(contents[name]))
            contents = {part: inner.read(part) for part in inner.namelist()}
        found.add(imports.add(contents, None)[0][0].digest)
    assert found == digests


def test_deleting_an_account_keeps_only_the_versions_that_others_need(owner, outsider):
    played, unused = published(owner), published(owner, "Unused")
    list_on(owner, unused)
    mine = list_on(owner, played)
    link = shares.create(mine).get_absolute_url()
    assert outsider.get(link).status_code == 200
    battle = battles.start(outsider.viewer, now(mine))
    registry.delete(owner.user)
    assert list(RuleSet.objects.filter(public=False)) == [played]
    assert "Leader" in outsider.read(battle.get_absolute_url())
