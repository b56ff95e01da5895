from html.parser import HTMLParser

import pytest

from builder.clubs.models import Membership
from builder.clubs.services import members
from builder.houserules.services import drafts
from rules import store
from rules.engine import listfile
from rules.engine.limits import Limits
from tests.support.cast import newest, text_of


class Submitted(HTMLParser):
    """What a browser would send for a page's fields."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select, self.area = {}, None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        if tag == "input" and "name" not in own:
            return
        if tag == "input" and (own.get("type") != "checkbox" or "checked" in own):
            blank = "on" if "checked" in own else ""
            self.values.setdefault(own["name"], []).append(own.get("value", blank))
        elif tag == "select":
            self.select = own["name"]
        elif tag == "option" and ("selected" in own or self.select not in self.values):
            self.values[self.select] = own["value"]
        elif tag == "textarea":
            self.area = own["name"]

    def handle_data(self, text):
        if self.area:
            self.values[self.area], self.area = text[1:].replace("\n", "\r\n"), None


class Draft:
    def __init__(self, person, member, game):
        source = newest(game)
        self.person, self.member = person, member
        self.ruleset = drafts.copy(member, source, "Club rules")
        self.url = f"/clubs/{member.club_id}/rules/{self.ruleset.pk}/"

    @property
    def catalogue(self):
        self.ruleset.refresh_from_db()
        return store.catalogue(self.ruleset)

    def filled(self, page):
        return Submitted(self.person.get(self.url + page).content.decode()).values

    def send(self, page, changes=()):
        return self.person.post(self.url + page, self.filled(page) | dict(changes))

    def save(self, page, changes=()):
        response = self.send(page, changes)
        assert response.status_code == 302, response.context["form"].errors

    def refusal(self, page, changes):
        before = self.catalogue.digest
        response = self.send(page, changes)
        assert (response.status_code, self.catalogue.digest) == (200, before)
        return text_of(response)

    def verdict(self, document):
        self.ruleset.refresh_from_db()
        return store.evaluator(self.ruleset).evaluate(listfile.parse(document, Limits())).verdict

    def errors(self, document):
        return {p.code for p in self.verdict(document).problems if p.severity == "error"}


@pytest.fixture
def member(owner, clubmate):
    member = members.create(owner.user, "Test club")
    Membership.objects.create(club=member.club, user=clubmate.user)
    return member


@pytest.fixture
def acta(owner, member):
    return Draft(owner, member, "acta")


@pytest.fixture
def war(owner, member):
    return Draft(owner, member, "tomorrows-war")
