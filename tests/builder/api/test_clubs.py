import pytest
from django.utils import timezone

from builder.clubs.models import ClubRuleSet
from rules.models import RuleSet
from tests.support.cast import queries
from tests.support.lists import fleet


def test_a_shared_list_has_notes_only_if_its_owner_says_so(api, club, narn):
    url = f"clubs/{club.pk}/library/{narn.pk}/"
    api.clubmate(f"PUT {url}", status=404)
    api.clubmate(f"GET {url}", status=404)
    for with_notes in (False, True):
        api.owner(f"PUT {url}", {"with_notes": with_notes})
        for end in ("", "export/", "export/?type=md"):
            seen = str(api.clubmate(f"GET {url}{end}"))
            assert ("Tok" in seen, "secret" in seen) == (True, with_notes)
            api.outsider(f"GET {url}{end}", status=404)
    api.clubmate(f"DELETE {url}", status=403)
    api.owner(f"DELETE {url}", status=204)
    api.clubmate(f"GET {url}", status=404)


def test_the_library_filters(api, club, narn):
    api.owner(f"PUT clubs/{club.pk}/library/{narn.pk}/")
    searches = {"": 1, "ship=gquan": 1, "ship=omega": 0, "legal=false": 0, "owner=clubmate": 0}
    for search, count in searches.items():
        assert api.clubmate(f"GET clubs/{club.pk}/library/?{search}")["count"] == count


def test_entries_are_searched_and_read_without_a_token(api):
    version = api.visitor("GET games/")["results"][0]["rulesets"][0]["version"]
    entries = f"GET games/acta/{version}/entries/"
    assert "narn/gquan" in [one["id"] for one in api.visitor(f"{entries}?q=GQuan")["results"]]
    assert api.visitor(f"{entries}?q=nothing-like-it")["count"] == 0
    assert "Hull" in dict(api.visitor(f"{entries}narn/gquan/")["profile"]["stats"])


def test_a_clubs_rule_set_is_its_own(api, club, new_event):
    ruleset = RuleSet.objects.filter(key="tomorrows-war").latest("version")
    RuleSet.objects.filter(key=ruleset.key).update(public=False, published_at=timezone.now())
    ClubRuleSet.objects.create(club=club, ruleset=ruleset)
    named = {"id": ruleset.key, "version": ruleset.version}
    for caller, sees in ((api.clubmate, True), (api.outsider, False)):
        assert (ruleset.key in str(caller("GET games/"))) == sees
        for end in ("", "entries/"):
            caller(f"GET games/{ruleset.key}/{ruleset.version}/{end}", status=200 if sees else 404)
        for ref in (None, named, {"id": "any", "digest": ruleset.digest}):
            file = {"game": ruleset.key, "ruleset": ref, "selections": []}
            own = caller("POST lists/", fleet("narn"), 201)["id"]
            for answer in (
                caller("POST check/", file),
                caller("POST lists/", file, 201),
                caller(f"PUT lists/{own}/", file, if_match="*"),
            ):
                assert ("unknown-ruleset" not in str(answer)) == sees
    other = api.owner("POST clubs/", {"name": "Another"}, 201)["id"]
    api.owner("POST events/", {**new_event, "club": other, "ruleset": named}, 400)
    api.owner("POST events/", {**new_event, "ruleset": named}, 201)


@pytest.mark.parametrize(
    "path", ["lists/", "clubs/", "clubs/{club}/library/", "events/", "{event}submissions/"]
)
def test_a_collection_keeps_its_query_count_as_it_grows(api, club, event, new_event, path):
    def grow():
        key = api.owner("POST lists/", fleet("narn", "narn/katoc"), 201)["id"]
        api.owner(f"PUT clubs/{club.pk}/library/{key}/")
        api.owner("POST clubs/", {"name": "Another"}, 201)
        api.owner("POST events/", new_event, 201)
        made = api.owner(f"POST {event.url}formats/", {"name": "More"}, 201)
        api.owner(f"POST {event.url}submissions/", {"format": made["id"], "list": key}, 201)

    url = "/api/v1/" + path.format(club=club.pk, event=event.url)
    grow()
    few = queries(lambda: api.owner.get(url))
    for _ in range(3):
        grow()
    assert queries(lambda: api.owner.get(url)) == few
    assert api.owner.get(url).json()["count"] >= 4
