import pytest

from builder.clubs.services import members
from tests.support.tournaments import new_event, next_round


@pytest.fixture
def rival(outsider, club):
    members.join(outsider.user, club)
    return outsider


@pytest.fixture
def hall(owner, club):
    """The owner's access to an event of five players with no account."""
    return new_event(club, owner.user, walk_ins=5)


@pytest.fixture
def duel(owner, club, clubmate, rival):
    """The owner's access to an event that the clubmate and the rival play."""
    return new_event(club, owner.user, [clubmate.user, rival.user])


@pytest.fixture
def game(duel):
    return next_round(duel).pairings.get()
