"""Collection pages with 100 lists, and again with 10,000 users and 100,000 lists."""

from django.conf import settings
from django.db import connection

from builder.accounts.models import User
from builder.clubs.models import Club, Listing, Membership
from builder.clubs.services import members
from builder.lists.models import FleetList, Revision, new_id
from tests.bench.pages import create
from tests.bench.timing import Case, measure, signed_in
from tests.support.lists import fleet
from tests.support.samples import SHIPS

USERS, LISTS, CLUBS = 10_000, 100_000, 200
#: The measured club is a federation's: it has this many members, with all their lists.
LARGE_CLUB = 1_000
USUAL_CLUB = "No match, in a usual club"


def clone(template, owners, club_of):
    """One copy of the template list for each owner, shared with that owner's club."""
    row = FleetList.objects.filter(pk=template.pk).values().get()
    revision = template.revisions.values("number", "ruleset_id", "whole", "key").get()
    lists = [FleetList(**{**row, "id": new_id(), "owner_id": owner.pk}) for owner in owners]
    FleetList.objects.bulk_create(lists, 2_000)
    Revision.objects.bulk_create((Revision(fleet_list=one, **revision) for one in lists), 2_000)
    Listing.objects.bulk_create(
        (Listing(club=club_of[one.owner_id], fleet_list=one) for one in lists), 2_000
    )
    connection.cursor().execute("ANALYZE")


def main(options):
    settings.ROOT_URLCONF = "tests.bench.urls"
    user, client = signed_in("bench")
    club = members.create(user, "Federation").club
    create(user, fleet("army-of-light", *SHIPS, points=13))
    template, library = FleetList.objects.get(), club.get_absolute_url()
    pages = {
        "My lists": "/lists/",
        "The club library": library,
        "The library, searched": f"{library}?ship=omega&legal=true",
        USUAL_CLUB: f"{library}?ship=sharlin",
        "No match, in the large club": f"{library}?ship=sharlin",
    }

    def timed(size):
        cases = [
            Case(f"{name}, {size}", lambda _, url=url: client.get(url))
            for name, url in pages.items()
        ]
        empty = Case("The empty page", lambda _: client.get("/empty/"), per_round=25)
        measure([empty, *cases])
        return [case.median for case in cases]

    clone(template, [user] * 99, {user.pk: club})
    small = timed("100 lists")
    users = User.objects.bulk_create(User(username=f"user{n}") for n in range(USERS - 1))
    clubs = Club.objects.bulk_create(Club(name=f"Club {n}") for n in range(CLUBS))
    club_of = {one.pk: club if n < LARGE_CLUB else clubs[n % CLUBS] for n, one in enumerate(users)}
    Membership.objects.bulk_create(Membership(user=one, club=club_of[one.pk]) for one in users)
    clone(template, [users[n % len(users)] for n in range(LISTS - 100)], club_of)
    members.join(user, clubs[0])
    pages[USUAL_CLUB] = f"{clubs[0].get_absolute_url()}?ship=sharlin"
    connection.cursor().execute("CHECKPOINT")
    large = timed(f"{LISTS:,} lists")
    ratios = {name: large[n] / small[n] for n, name in enumerate(pages)}
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f}x its time at 100 lists (target 2x)")
    return all(ratio <= 2 for ratio in ratios.values())
