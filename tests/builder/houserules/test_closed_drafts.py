"""A draft's form that is sent after the draft was published or discarded in another tab."""

import pytest

from builder.houserules.owners import Player
from builder.houserules.services import drafts
from rules import store
from tests.builder.houserules.conftest import Submitted
from tests.support.cast import newest, text_of
from tests.support.lists import army, pick

PAGE, TYPED = "priced/weapon/", {"name": "Rail gun", "presets.cost": "7"}


def published(war):
    return drafts.publish(war.member, war.ruleset, war.catalogue.digest)


@pytest.mark.parametrize("discarded", [False, True])
def test_the_typing_is_kept_and_goes_into_the_next_version(war, owner, discarded):
    url, form = war.url + PAGE, war.filled(PAGE) | TYPED
    first = published(war)
    if discarded:
        second = drafts.revise(war.member, first)
        url = url.replace(f"/{first.pk}/{PAGE}", f"/{second.pk}/{PAGE}")
        drafts.discard(war.member, second)
    page = owner.post(url, form)
    assert ("discarded" if discarded else "was published") in text_of(page)
    assert "Rail gun" in text_of(page)
    again = Submitted(page.content.decode()).values | {"go_on": "form"}
    assert "Saved to the draft" in text_of(owner.post(url, again, follow=True))
    draft = drafts.owned(war.member).get(published_at=None)
    assert store.catalogue(draft).entry["weapon/rail-gun"].presets["cost"] == 7
    assert "weapon/rail-gun" not in store.catalogue(first).entry


def test_a_discarded_first_draft_still_shows_the_typing(war, owner):
    form = war.filled(PAGE) | TYPED
    drafts.discard(war.member, war.ruleset)
    text = text_of(owner.post(war.url + PAGE, form))
    assert ("Rail gun" in text, "next version" in text) == (True, False)


@pytest.mark.parametrize("page", ["publish/", "discard/"])
def test_a_published_draft_is_said_to_be_published(war, owner, page):
    published(war)
    assert "is already published" in text_of(owner.post(war.url + page, follow=True))


def test_the_publish_page_names_a_removed_entry(war, owner):
    war.save(PAGE, TYPED)
    rules = published(war)
    owner.start({**army(pick("leader", 1, "weapon/rail-gun")), "ruleset": {"id": rules.key}})
    player = Player(owner.user)
    effects = drafts.effects(player, drafts.copy(player, newest("tomorrows-war"), "Bare"))
    assert "Rail gun is not in Bare. It is kept, at no cost." in effects[0].new_errors
