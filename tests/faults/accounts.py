"""Scenarios in which a request is overtaken, or the mail server is slow."""

import http.client
import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg

from tests.faults.scenarios import LIST
from tests.faults.writers import rows, wait_until
from tests.support.server import Server, Store
from tests.support.smtp import MailServer
from tests.support.visitor import PASSWORD, Visitor


class Entrant:
    """An organiser with an event of their own, and a list to hand in through the API."""

    def __init__(self, server):
        self.server, self.visitor = server, Visitor(server.url)
        self.visitor.sign_up(f"entrant-{secrets.token_hex(4)}")
        token = re.search(r"bl_[\w-]+", self.visitor.send("/account/tokens/", {"name": "Bot"})[1])
        self.headers = {"Authorization": f"Bearer {token[0]}", "Content-Type": "application/json"}
        self.club = self.call("clubs/", name="Club")["id"]
        when = {"deadline": "2999-01-01T00:00Z", "time_zone": "UTC"}
        event = self.call("events/", club=self.club, ruleset={"id": "acta"}, name="Open", **when)
        self.path = f"events/{event['id']}/"
        made = self.call(f"{self.path}formats/", name="Round", settings={})
        self.body = {"format": made["id"], "list": self.visitor.start(LIST).split("/")[2]}

    def send(self, path, body):
        return self.visitor.send(f"/api/v1/{path}", json.dumps(body).encode(), self.headers)

    def call(self, path, **body):
        status, text = self.send(path, body)
        assert status < 300, text
        return json.loads(text)

    def was_refused(self, status, text):
        assert (status, "have been revealed" in text) == (400, True), text
        query = f"SELECT id FROM events_submission WHERE format_id = {self.body['format']}"
        assert rows(self.server.store, query) == []
        return "refused, and nothing stored"


def wait_for_a_lock(server, reply):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    wait_until(lambda: reply.done() or rows(server.store, waiting))


def new_account(server):
    visitor, name = Visitor(server.url), f"leaver-{secrets.token_hex(4)}"
    visitor.sign_up(name)
    [(user,)] = rows(server.store, f"SELECT id FROM accounts_user WHERE username = '{name}'")
    return visitor, user


def slow_submission(server):
    entrant = Entrant(server)
    body = json.dumps(entrant.body).encode()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as slow:
        headers = {**entrant.headers, "Content-Length": str(len(body))}
        slow.request("POST", f"/api/v1/{entrant.path}submissions/", body[:5], headers)
        entrant.call(f"{entrant.path}reveal/")
        slow.send(body[5:])
        reply = slow.getresponse()
        return entrant.was_refused(reply.status, reply.read().decode())


def reveal_under_way(server):
    """On PostgreSQL. The reveal is committed only once the submission is waiting for it."""
    entrant, url = Entrant(server), server.store.environment["DATABASE_URL"]
    with ThreadPoolExecutor(1) as pool:
        with psycopg.connect(url) as reveal:
            club = [entrant.club]
            reveal.execute("SELECT FROM clubs_club WHERE id = %s FOR NO KEY UPDATE", club)
            reveal.execute("UPDATE events_event SET revealed_at = now() WHERE club_id = %s", club)
            reply = pool.submit(entrant.send, f"{entrant.path}submissions/", entrant.body)
            wait_for_a_lock(server, reply)
        return entrant.was_refused(*reply.result())


def token_revoked_during_a_body(server):
    entrant = Entrant(server)
    body = json.dumps({"name": "Too late"}).encode()
    revoke = re.search(r"/account/tokens/\d+/revoke/", entrant.visitor.send("/account/tokens/")[1])
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as slow:
        headers = {**entrant.headers, "Content-Length": str(len(body))}
        slow.request("POST", "/api/v1/clubs/", body[:5], headers)
        entrant.visitor.post(revoke[0], {})
        slow.send(body[5:])
        assert slow.getresponse().status == 401
    assert rows(server.store, "SELECT id FROM clubs_club WHERE name = 'Too late'") == []
    return "refused, and nothing stored"


def list_made_as_its_account_goes(server):
    """On PostgreSQL. The user's row goes while the new list's commit is waiting for it."""
    phone, user = new_account(server)
    with ThreadPoolExecutor(1) as pool:
        with psycopg.connect(server.store.environment["DATABASE_URL"]) as last_step:
            last_step.execute("DELETE FROM accounts_user WHERE id = %s", [user])
            reply = pool.submit(phone.send, "/import/", {"text": json.dumps(LIST)})
            wait_for_a_lock(server, reply)
        status, text = reply.result()
    assert (status, "you are signed out" in text) == (403, True), text
    assert rows(server.store, f"SELECT id FROM lists_fleetlist WHERE owner_id = {user}") == []
    return "answered as signed out, and nothing stored"


def account_goes_during_a_write(server, deadlock=False):
    """On PostgreSQL. An edit to a collection commits while the last step is waiting for it."""
    leaver, user = new_account(server)
    leaver.post("/collection/acta/edit/", {"count.narn/gquan": 1})
    with ThreadPoolExecutor(1) as pool:
        with psycopg.connect(server.store.environment["DATABASE_URL"]) as edit:
            mine = "SELECT id FROM collection_collection WHERE owner_id = %s FOR UPDATE"
            [row] = edit.execute(mine, [user])
            edit.execute(
                "INSERT INTO collection_appliedkey (collection_id, key) VALUES (%s, 'k')", row
            )
            reply = pool.submit(leaver.send, "/account/delete/", {"password": PASSWORD})
            wait_for_a_lock(server, reply)
            # PostgreSQL ends the step, which has waited longer, unless this comes a second late.
            with suppress(psycopg.errors.DeadlockDetected):
                if deadlock:
                    edit.execute("SELECT FROM accounts_user WHERE id = %s FOR KEY SHARE", [user])
        status, text = reply.result()
    assert (status, "Your account is deleted" in text) == (200, True), text
    assert rows(server.store, f"SELECT id FROM accounts_user WHERE id = {user}") == []
    return "the account was deleted"


def slow_mail_server(store):
    with MailServer() as smtp:
        mail = {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "BATTLELINE_URL": "http://127.0.0.1"}
        with Server(Store(store.folder, store.environment["DATABASE_URL"], **mail)) as server:
            form = {"email": "forgetful@example.org", "password1": PASSWORD, "password2": PASSWORD}
            Visitor(server.url).post("/account/sign-up/", {**form, "username": "forgetful"})
            smtp.answering.clear()
            assert Visitor(server.url).post("/account/reset/", form) == "/account/reset/sent/"
            assert "was not sent" not in server.log.read_text()
            smtp.answering.set()
            wait_until(lambda: smtp.received)
    return "the page answered first, and the mail followed"
