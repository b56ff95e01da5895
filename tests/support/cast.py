import html
import json

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.lists.evaluation import evaluate_list
from builder.lists.models import FleetList
from rules.models import RuleSet


class Person(Client):
    def __init__(self, name=""):
        super().__init__()
        self.user = User.objects.create_user(name, password="a long password") if name else None
        self.viewer = Viewer(self.user)
        if self.user:
            self.force_login(self.user)

    def start(self, document):
        response = self.post("/import/", {"text": json.dumps(document)})
        assert response.status_code == 302, text_of(response)
        return FleetList.objects.get(pk=response.url.split("/")[2])

    def edit(self, fleet_list, **form):
        form = {key.replace("value_", "value."): value for key, value in form.items()}
        return self.post(f"/lists/{fleet_list.pk}/edit/", form, headers={"HX-Request": "true"})

    def read(self, url, **query):
        response = self.get(url, query or None, follow=True)
        assert response.status_code == 200
        return text_of(response)


def newest(key):
    return RuleSet.objects.filter(key=key).latest("version")


def text_of(response):
    return html.unescape(response.content.decode())


def now(fleet_list):
    fleet_list.refresh_from_db()
    return evaluate_list(fleet_list)


def counts(fleet_list):
    return [(s.entry.rpartition("/")[2], s.count) for s in now(fleet_list).roster.selections]


def queries(action):
    """How many queries the action takes, counting those that begin and end a transaction."""
    with CaptureQueriesContext(connection) as captured:
        assert action().status_code == 200
    return len(captured)
