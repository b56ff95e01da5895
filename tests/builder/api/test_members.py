import pytest

from builder.clubs.services import members
from tests.support.cast import Person, queries


@pytest.fixture
def places(api, club):
    roll = api.clubmate(f"GET clubs/{club.pk}/members/")["results"]
    return {one["username"]: f"clubs/{club.pk}/members/{one['id']}/" for one in roll}


def test_only_an_owner_sets_roles_and_the_club_keeps_one(api, club, places):
    api.clubmate(f"PUT {places['clubmate']}", {"role": "owner"}, 403)
    api.outsider(f"PUT {places['clubmate']}", {"role": "owner"}, 404)
    assert "needs an owner" in api.owner(f"PUT {places['owner']}", {"role": "member"}, 400)["error"]
    assert "role:" in api.owner(f"PUT {places['clubmate']}", {"role": "king"}, 400)["error"]
    api.owner(f"PUT {places['clubmate']}", {"role": "organiser"})
    assert api.clubmate(f"GET {places['clubmate']}")["role"] == "organiser"
    api.clubmate(f"DELETE {places['owner']}", status=403)


def test_a_member_of_another_club_is_out_of_reach(api, club, outsider):
    theirs = members.create(outsider.user, "Theirs")
    api.owner(f"DELETE clubs/{club.pk}/members/{theirs.pk}/", status=404)


def test_members_leave_and_the_last_closes_the_club(api, club, places):
    api.owner(f"DELETE {places['owner']}", status=400)
    api.clubmate(f"DELETE {places['clubmate']}", status=204)
    api.clubmate(f"GET clubs/{club.pk}/members/", status=404)
    api.owner(f"DELETE {places['owner']}", status=204)
    api.outsider("POST clubs/join/", {"token": club.invitation}, 404)


def test_an_invitation_lets_people_in_until_it_is_replaced_or_revoked(api, club):
    url = f"clubs/{club.pk}/invitation/"
    for method in ("GET", "POST", "DELETE"):
        api.clubmate(f"{method} {url}", status=403)
    old, new = api.owner(f"GET {url}"), api.owner(f"POST {url}")
    assert new["url"] == f"http://testserver/join/{new['token']}/"
    api.outsider("POST clubs/join/", {"token": old["token"]}, 404)
    assert api.outsider("POST clubs/join/", {"token": new["token"]})["role"] == "member"
    assert api.owner("POST clubs/join/", {"token": new["token"]})["role"] == "owner"
    api.owner(f"DELETE {url}", status=204)
    assert api.owner(f"GET {url}") == {"token": None, "url": None}
    api.outsider("POST clubs/join/", {"token": ""}, 400)


def test_only_an_owner_renames_a_club(api, club):
    api.clubmate(f"PUT clubs/{club.pk}/", {"name": "Mine"}, 403)
    api.owner(f"PUT clubs/{club.pk}/", {"name": "Ours"})
    assert api.clubmate(f"GET clubs/{club.pk}/")["name"] == "Ours"


def test_the_roll_costs_the_same_at_any_size(api, club, places):
    def cost():
        return queries(lambda: api.clubmate.get(f"/api/v1/clubs/{club.pk}/members/"))

    few = cost()
    members.join(Person("third").user, club)
    assert cost() == few
