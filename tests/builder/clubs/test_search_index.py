import random

from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.clubs import search_index
from builder.clubs.models import Listing
from builder.clubs.services import library, members
from builder.lists.models import FleetList
from builder.lists.queries import has_words
from builder.tasks import services as tasks
from builder.tasks.models import Task
from builder.upkeep.services import upgrades
from tests.support.lists import fleet

NAMES = ["Kha'Ri's Vengeance", "Флот Нарна", "第三艦隊の逆襲", 'A "100%" NEAR(b) OR_c*', "Straße Ⅻ"]


def found(member, **search):
    return [one.fleet_list_id for one in library.listings(member, library.Search(**search))]


def test_a_search_finds_what_reading_every_list_would(owner, club, monkeypatch):
    member, elsewhere = club.memberships.first(), members.create(owner.user, "Elsewhere")
    for name in NAMES:
        made = owner.start(fleet("narn", "narn/gquan", name=name))
        library.share(member, made)
        library.share(elsewhere, made)
    chance = random.Random(1)
    for most in (500, 2):
        monkeypatch.setattr(search_index, "MOST_CANDIDATES", most)
        for _ in range(60):
            text = chance.choice([*NAMES, "G'Quan Heavy Cruiser", "Narn Regime", "Sharlin"])
            start = chance.randrange(len(text))
            query = text[start : start + chance.randint(1, 12)]
            for field, column in {"q": "keywords", "ship": "entry_words"}.items():
                read = Listing.objects.filter(has_words(query, column, "fleet_list__"), club=club)
                assert found(member, **{field: query}) == [one.fleet_list_id for one in read]


def test_the_index_follows_sharing_editing_and_withdrawing(owner, club, narn):
    member = club.memberships.first()
    listing = library.share(member, narn)
    assert search_index.candidates(club.pk, ["quan"]) == [listing.pk]
    assert search_index.candidates("another-club", ["quan"]) == []
    assert found(member, ship="thentus") == []
    owner.edit(narn, op="add", entry="narn/thentus")
    assert found(member, ship="thentus", fleet="narn", owner="OWN") == [narn.pk]
    FleetList.objects.all().delete()
    assert search_index.candidates(club.pk, ["quan"]) == []


def test_a_search_with_no_match_reads_no_list(club, narn):
    member = club.memberships.first()
    library.share(member, narn)
    for field in ("q", "ship", "fleet", "owner"):
        with CaptureQueriesContext(connection) as captured:
            assert found(member, **{field: "sharlin"}) == []
        assert not any("lists_fleetlist" in query["sql"] for query in captured)


def test_a_large_index_is_filled_behind_the_site_and_searches_are_right_meanwhile(
    owner, club, monkeypatch
):
    member = club.memberships.first()
    made = [owner.start(fleet("narn", "narn/gquan")) for _ in range(6)]
    shared = [library.share(member, one).pk for one in made]
    monkeypatch.setattr(search_index, "BATCH", 2)
    connection.check_constraints()
    connection.cursor().execute("DROP TABLE battleline_unindexed")
    upgrades.index_libraries()
    assert search_index.highest_unindexed() == shared[3]
    assert search_index.candidates(club.pk, ["quan"]) is None
    assert len(found(member, ship="quan")) == 6

    owner.edit(made[0], op="add", entry="narn/thentus")
    Listing.objects.filter(pk=shared.pop(2)).delete()
    upgrades.index_libraries()  # As after a restart.
    tasks.run.call(Task.objects.get().pk)
    assert Task.objects.get(finished_at__isnull=False).error == ""
    assert sorted(search_index.candidates(club.pk, ["quan"])) == shared
    assert search_index.candidates(club.pk, ["thentus"]) == [shared[0]]
