import pytest
from django.utils import timezone

from builder.clubs.models import Listing
from builder.clubs.services import members
from builder.games.services import newer, visible
from builder.houserules.services import drafts
from rules.engine.limits import Refused
from rules.models import RuleSet
from tests.support.cast import newest, now, text_of
from tests.support.lists import army, fleet


def test_a_copy_is_the_clubs_own_and_says_house_rules(war, member, clubmate, outsider):
    again = drafts.copy(member, newest("acta"), "Club rules!")
    key = f"club-rules-{member.club_id}"
    assert (war.ruleset.key, again.key, again.version) == (key, f"{key}-2", 1)
    assert any("House rules" in term for term in war.verdict(army()).terms)
    index = f"/clubs/{member.club_id}/rules/"
    assert "Club rules" not in clubmate.read(index)
    war.save("publish/")
    assert "Club rules, version 1" in clubmate.read(index)
    assert war.ruleset in visible(clubmate.viewer)
    assert war.ruleset not in visible(outsider.viewer)


def test_only_the_clubs_organisers_reach_a_draft(war, clubmate, outsider, visitor):
    other = members.create(outsider.user, "Other club")
    for page in ("entries/dropship/", "publish/", "discard/", "spreadsheet/", "revise/"):
        found = [p.post(war.url + page).status_code for p in (clubmate, outsider, visitor)]
        assert found == [403, 404, 302]  # The visitor is sent to sign in.
        through_own = f"/clubs/{other.club_id}/rules/{war.ruleset.pk}/{page}"
        assert outsider.post(through_own).status_code == 404


def test_an_organiser_of_two_clubs_cannot_copy_between_them(war, owner):
    war.save("publish/")
    other = members.create(owner.user, "Other club")
    owner.post(f"/clubs/{other.club_id}/rules/", {"source": war.ruleset.pk, "name": "Taken"})
    assert not drafts.owned(other).exists()


def test_editing_again_makes_the_next_version_and_leaves_the_first(war, member, owner):
    war.save("publish/")
    with pytest.raises(Refused, match="is published"):
        drafts.edit(member, war.ruleset, lambda catalogue: catalogue)
    assert owner.post(war.url + "revise/").url == owner.post(war.url + "revise/").url
    second = drafts.owned(member).get(published_at=None)
    assert (second.key, second.version) == (war.ruleset.key, 2)
    assert newer(owner.viewer, war.ruleset) is None
    drafts.publish(member, second, second.digest)
    assert newer(owner.viewer, war.ruleset) == second


def test_publishing_first_shows_the_shared_lists_that_would_change(acta, member, clubmate):
    names = {"Hit": "gquan", "Untouched": "katoc", "Binned": "gquan", "Private": "gquan"}
    lists = {n: clubmate.start(fleet("narn", f"narn/{key}", name=n)) for n, key in names.items()}
    for name in ("Hit", "Untouched", "Binned"):
        Listing.objects.create(club=member.club, fleet_list=lists[name])
    lists["Binned"].binned_at = timezone.now()
    lists["Binned"].save()
    acta.save("ban/", {"entries": ["narn/gquan"]})
    page = text_of(acta.person.get(acta.url + "publish/"))
    assert [name for name in names if f">{name}<" in page] == ["Hit"]
    assert "1 of the club's 2 shared lists" in page
    assert "is banned by the house rules" in page
    acta.save("publish/")
    assert (now(lists["Hit"]).ruleset.key, now(lists["Hit"]).verdict.legal) == ("acta", True)


def test_a_draft_that_changed_after_the_preview_is_not_published(war):
    seen = war.filled("publish/")
    war.save("prices/grid/", {"amount": 60})
    war.send("publish/", seen)
    assert RuleSet.objects.get(pk=war.ruleset.pk).published_at is None


def test_a_draft_can_be_discarded(acta, member):
    acta.save("discard/")
    assert not drafts.owned(member).exists()
