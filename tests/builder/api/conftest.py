import json
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from builder.api import tokens
from builder.clubs.services import members


class Caller(Client):
    """Calls the API with a person's token, and checks the status."""

    def __init__(self, person):
        self.person = person
        self.secret = tokens.issue(person.user, "tests") if person.user else ""
        super().__init__(headers={"Authorization": f"Bearer {self.secret}"} if person.user else {})

    def __call__(self, request, body=None, status=200, **headers):
        method, path = request.split()
        data = "" if body is None else json.dumps(body)
        self.last = self.generic(
            method, f"/api/v1/{path}", data, "application/json", headers=headers
        )
        assert self.last.status_code == status, self.last.content
        is_json = self.last.get("Content-Type") == "application/json"
        return self.last.json() if is_json else self.last.content


@pytest.fixture
def api(owner, clubmate, outsider, visitor):
    cast = {"owner": owner, "clubmate": clubmate, "outsider": outsider, "visitor": visitor}
    return SimpleNamespace(**{name: Caller(person) for name, person in cast.items()})


@pytest.fixture
def club(owner, clubmate):
    club = members.create(owner.user, "The club").club
    members.join(clubmate.user, club)
    return club


@pytest.fixture
def new_event(club):
    deadline = f"{timezone.now().year + 2}-06-01T18:00:00+01:00"
    when = {"deadline": deadline, "time_zone": "Europe/London"}
    return {"club": club.pk, "ruleset": {"id": "acta"}, "name": "Open day", **when}


@pytest.fixture
def event(api, new_event):
    """An event with one format of 3 points, in which the G'Quan is banned."""
    key = api.owner("POST events/", new_event, 201)["id"]
    terms = {"settings": {"points": 3}, "restrictions": {"banned_entries": ["narn/gquan"]}}
    made = api.owner(f"POST events/{key}/formats/", {"name": "Small", **terms}, 201)
    return SimpleNamespace(id=key, url=f"events/{key}/", format=made["id"])
