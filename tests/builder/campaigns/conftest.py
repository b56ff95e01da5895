import pytest

from builder.clubs.services import members
from tests.support.campaigns import CENTAURI, NARN, Season
from tests.support.cast import Person


@pytest.fixture
def rival(club):
    person = Person("rival")
    members.join(person.user, club)
    return person


@pytest.fixture
def season(club, owner, clubmate, rival):
    """The owner organises. The clubmate has the Narn, and the rival the Centauri."""
    season = Season(club, owner)
    season.join(clubmate, NARN)
    season.join(rival, CENTAURI)
    return season
