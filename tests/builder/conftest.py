"""The cast: an owner, a clubmate and an outsider with accounts, and a visitor with none."""

from dataclasses import replace

import pytest

from builder.accounts import resets
from builder.clubs.services import members
from tests.support.cast import Person
from tests.support.lists import fleet, pick


@pytest.fixture
def owner(db):
    return Person("owner")


@pytest.fixture
def clubmate(db):
    return Person("clubmate")


@pytest.fixture
def outsider(db):
    return Person("outsider")


@pytest.fixture
def visitor(db):
    return Person()


@pytest.fixture
def mail_at_once(monkeypatch):
    """Another thread would not see the rows of the test's transaction."""
    monkeypatch.setattr(resets, "send_later", resets.send_links)


@pytest.fixture
def limit(settings):
    def lower(**limits):
        settings.LIMITS = replace(settings.LIMITS, **limits)

    return lower


@pytest.fixture
def narn(owner):
    """The owner's legal Narn list, with notes."""
    flagship = {**pick("narn/gquan", name="G'Tok", notes="ship-secret"), "id": "flag"}
    escorts = {**pick("narn/katoc", 2), "id": "escort"}
    return owner.start(fleet("narn", flagship, escorts, name="Kha'Ri", notes="list-secret"))


@pytest.fixture
def club(owner, clubmate):
    """The owner's club, with the clubmate in it."""
    club = members.create(owner.user, "Tuesday Club").club
    members.join(clubmate.user, club)
    return club
