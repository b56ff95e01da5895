import pytest

from builder.clubs.services import library


@pytest.fixture
def listing(owner, club, narn):
    return library.share(club.memberships.get(user=owner.user), narn)


@pytest.fixture
def comment(club, listing):
    def write(person, text="Bring more fighters."):
        return library.comment(club.memberships.get(user=person.user), listing, text)

    return write
