"""Every form on every page can be sent with its defaults and its plainly needed fields filled."""

import os

import pytest

from builder.core.spreadsheets import write_csv
from builder.houserules.gamesheet import example
from tests.support.audiences import ROUTES
from tests.support.crawler.walk import Crawler
from tests.support.datafiles import data
from tests.support.server import Server, Store
from tests.support.visitor import PASSWORD
from tests.support.world import populate

pytestmark = pytest.mark.browser


def files(contents):
    kind = "application/octet-stream"
    return [{"name": name, "mimeType": kind, "buffer": part} for name, part in contents.items()]


#: What to put in the fields, by route and name, for which not just any text or file will do.
ANSWERS = {
    ("account_login", "login"): "owner",
    ("add-player", "name"): "outsider",
    ("new-event", "starts_at"): "2999-06-18T09:00",
    ("pairing", "first"): "12",
    ("pairing", "second"): "7",
    ("round-seat", "opponent"): "bye",
    ("tap", "input.damage"): "3",
    ("blank-board", "input.damage"): "3",
    ("move-lists", "name"): "League",
    ("import", "text"): "5pt Raid, Narn\n2x G'Quan",
    ("collection-import", "file"): files({"mine.csv": b"Name,Count\nSample,2\n"}),
    ("house-spreadsheet", "file"): files(
        {"ours.csv": b"Name,Kind,Fleet,Level\nNew,ship,Narn,Raid\n"}
    ),
    ("game-upload", "file"): files({"Ours.csv": b"Name,Points\nScout,10\n"}),
    ("game-spreadsheet", "file"): files({"Ours.csv": write_csv(example.UNITS[:-1])}),
    ("house-upload", "file"): files(data(revision=2)),
}

NEEDS_AN_OWNER = "Tuesday Club needs an owner. Make someone else an owner first."
#: The forms that cannot succeed on their defaults, by route and button, and what they say instead.
REFUSALS = {
    ("account_delete", "Delete my account"): NEEDS_AN_OWNER,
    ("remove-member", "Leave"): NEEDS_AN_OWNER,
    ("delete-event", "Delete"): "Open has submissions, which are a record, so it stays.",
    ("delete-format", "Delete"): "Raid has submissions, which are a record, so it stays.",
    ("review", "Return"): "Write a note, so that the player knows why the list is returned.",
    ("finish-tournament", "Finish the tournament"): (
        "Results are still open: owner v clubmate (Round 1, table 1, missing)."
    ),
    ("house-limit", "Save"): "Tick what the limit is on: open one of the lists below.",
    (
        "game-faction",
        "Remove from the rules",
    ): "Wardens still has units. Move or remove them first.",
    ("game-unit", "Remove from the rules"): (
        "The limit “What goes with the Walker” would be left with no unit to apply to. "
        "Change or remove it first."
    ),
    ("game-new-weapon", "Save"): "Tick the units that carry it.",
    ("game-new-weapon", "Save and add another"): "Tick the units that carry it.",
    ("house-ban", "Save"): "Tick what to ban.",
}

#: The routes that no link or form leads to. The API's own are left out too.
UNLINKED = {
    "healthz",  # For the host's monitor.
    *("manifest", "service-worker", "offline-plan"),  # For the browser itself.
    *("notice-mail", "confirm-mail", "unsubscribe"),  # Only where the server sends e-mail.
    "account_admin_login",  # Django's admin, for staff.
    "account_inactive",  # Only for an account that staff have switched off.
}


@pytest.fixture
def server(tmp_path):
    """On SQLite, which the crawler can copy and put back, and with the pages that need mail."""
    server = Server(Store(tmp_path, database_url="", EMAIL_URL="dummymail://"))
    server.store.environment["BATTLELINE_URL"] = server.url
    with server:
        yield server


def test_every_form_can_be_sent_with_its_defaults(server, browse):
    world = populate(server)
    crawler = Crawler(server, browse, ANSWERS, PASSWORD)
    crawler.enter(world.visitor, "/", *world.sent_links, world.reset_link)
    crawler.enter(world.owner, "/", *world.sent_links, *world.own_links)
    crawler.submit_all(only := os.environ.get("ONLY_FORMS", ""))

    assert not crawler.faults, "\n".join(crawler.faults)
    if only:
        assert crawler.shown, f"No form's route matches {only}."
        assert crawler.messages.items() <= REFUSALS.items()
        return
    assert crawler.messages == REFUSALS
    # test_routes.py holds ROUTES to the URLconf.
    assert {name for name in ROUTES if not name.startswith("api:")} - crawler.routes == UNLINKED
