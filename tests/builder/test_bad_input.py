"""Awkward names stay text, and nonsense in any field gets an answer that is no server error."""

import csv
import io
import json
import re
import zipfile
from datetime import UTC, datetime
from urllib.parse import urlencode, urlsplit

import lxml.html
import openpyxl
import pytest
from django.db import transaction
from django.urls import resolve, reverse

from builder.api import tokens
from builder.clubs.services import library, members
from builder.events.services import events, players, submissions
from builder.events.services.access import event_access
from builder.houserules.services import uploads
from builder.lists import designs
from rules import store
from rules.engine.limits import Refused
from tests.builder.test_routes import house_rules, world  # noqa: F401
from tests.support import datafiles
from tests.support.audiences import routes
from tests.support.cast import now, text_of
from tests.support.lists import army, pdf_text, pick

pytestmark = pytest.mark.postgresql  # PostgreSQL is the stricter of the two.

MARKUP = "=1+1 <b id=zz>\"'; #panic() *x* $y$ \\ {{7}}"
NAME = f"{MARKUP} 星際 أسطول \u202eab\u202c 🚀"
NONSENSE = ("a\0b", "9" * 30, "²")
NONSENSE_IN_JSON = ("a\0b", "\ud800", 10**30, -1, [[]], "9999-12-31T23:59:59-12:00")


def addresses(arguments, special):
    for name, needs in routes():
        given = arguments | special.get(name, {})
        if set(needs) <= set(given) and name != "account_logout":
            yield name, reverse(name, kwargs={key: given[key] for key in needs})


class Trials:
    """Sends requests, keeps none of their changes, and notes each server error."""

    def __init__(self, person):
        self.person, self.count, self.failed = person, 0, []
        person.raise_request_exception = False

    def send(self, method, url, *body, about="", **options):
        cookies = self.person.cookies.output(header="")
        with transaction.atomic():
            response = getattr(self.person, method)(url, *body, **options)
            transaction.set_rollback(True)
        self.person.cookies.clear()
        self.person.cookies.load(cookies)
        self.count += 1
        if response.status_code >= 500:
            self.failed.append(ascii((method, url[:80], about, response.exc_info)))
        return response


def is_page(response):
    return response.status_code == 200 and "text/html" in response["Content-Type"]


def filled(form):
    """As a user would send it: what is required is filled in, and the first button pressed."""
    values = dict(form.form_values())
    for field in form.xpath(".//*[@required][@name]"):
        choices = [value for value in field.xpath("option/@value") if value]
        typed = "2999-01-01T10:00" if field.get("type") == "datetime-local" else "1"
        values[field.name] = values.get(field.name) or [*choices, typed][0]
    for button in form.xpath(".//button[@name]")[:1]:
        values[button.get("name")] = button.get("value", "")
    values.pop("csrfmiddlewaretoken", None)
    return values


@pytest.mark.postgresql
def test_nonsense_in_any_field_of_any_form_is_no_server_error(owner, world):  # noqa: F811
    trials, tried = Trials(owner), set()
    for name, url in addresses(world.arguments, world.special):
        if name.startswith("api:") or not is_page(page := trials.send("get", url + "?open=unit")):
            continue
        for form in lxml.html.fromstring(page.content).forms:
            action, values = urlsplit(form.action or url).path or url, filled(form)
            for field in values:
                # Numbered fields are alike, so one stands for all.
                kind = resolve(action).view_name, values.get("op"), re.split(r"[.\d]", field)[0]
                for nonsense in () if kind in tried else NONSENSE:
                    sent = {**values, field: nonsense}
                    trials.send(form.method.lower(), action, sent, about=(field, nonsense))
                tried.add(kind)
    assert not trials.failed, "\n".join(trials.failed)
    assert len(tried) > 100


@pytest.mark.postgresql
def test_nonsense_in_any_address_or_id_is_no_server_error(owner, world):  # noqa: F811
    trials = Trials(owner)
    owner.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(owner.user, 'walk')}"
    fields = [*world.form, "id", "page", "page_size", "revision", "size", "q", "place", "step"]
    for name, url in addresses(world.arguments, world.special):
        if name in ("api:schema", "pack"):
            continue
        for nonsense in NONSENSE:
            trials.send(
                "get", f"{url}?{urlencode(dict.fromkeys(fields, nonsense))}", about=nonsense
            )
        trials.send("post", url, dict.fromkeys(fields, NONSENSE[0]))
        if (absurd := re.sub(r"/\d+/(?!.*/\d+/)", f"/{'9' * 30}/", url)) != url:
            trials.send("get", absurd)
            trials.send("post", absurd)
    assert not trials.failed, "\n".join(trials.failed)
    assert trials.count > 400


def spoilt(value):
    """Copies of a JSON value, each with nonsense in one place."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: other} for other in spoilt(inner))
        yield from ({**value, key: 1} for key in NONSENSE_IN_JSON[:2])
    elif isinstance(value, list):
        yield from ([other] for other in spoilt(value[0]))
    else:
        yield from NONSENSE_IN_JSON


def test_nonsense_anywhere_in_an_api_body_is_no_server_error(owner, world, settings):  # noqa: F811
    settings.API_RATE = ""
    owner.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(owner.user, 'walk')}"
    ids, trials = world.arguments, Trials(owner)
    unit = {"id": "a", "entry": "leader", "name": "a", "count": 1, "options": {"quality": "d8"}}
    rules = {"id": "ours", "version": ids["version"]}
    file = {"game": "tomorrows-war", "name": "a", "ruleset": rules}
    event = {"club": ids["club_id"], "ruleset": file["ruleset"], "name": "a", "details": "a"}
    bans = {"banned_entries": ["leader"], "entered_service_by": 1, "quotas": [{"maximum": 1}]}
    bodies = {
        "api:list-list": {**file, "settings": {"points": 100}, "selections": [unit]},
        "api:list-edit": {"op": "update", "id": "unit", "count": 2, "name": "a"},
        "api:club-list": {"name": "a"},
        "api:event-list": {**event, "deadline": "2999-01-01T10:00Z", "time_zone": "Asia/Tokyo"},
        "api:format-list": {"name": "a", "settings": {}, "restrictions": bans},
        "api:submission-list": {"format": ids["format_id"], "list": ids["list_id"], "revision": 1},
        "api:submission-review": {"status": "returned", "note": "a"},
    }
    urls = dict(addresses(ids, world.special))
    for name, body in bodies.items():
        accepted = trials.send("post", urls[name], body, "application/json")
        assert accepted.status_code < 300, (name, text_of(accepted))
        for sent in spoilt(body):
            trials.send("post", urls[name], json.dumps(sent), "application/json", about=sent)
    assert not trials.failed, "\n".join(trials.failed)


@pytest.fixture
def named(owner):
    """One of everything that has a name, each called NAME and then its kind."""
    member = members.create(owner.user, f"{NAME} club")
    rules = house_rules(member.club, f"{NAME} entry")
    rules.name = f"{NAME} rules"
    rules.save()
    store.publish(rules)
    draft = house_rules(member.club, f"{NAME} entry")
    unit = {**pick("leader", name=f"{NAME} design"), "id": "unit"}
    mine = owner.start({**army(unit, "special", name=f"{NAME} list"), "ruleset": vars(rules.ref)})
    library.comment(member, library.share(member, mine), f"{NAME} comment")
    designs.save(owner.viewer, now(mine), "unit")
    tokens.issue(owner.user, f"{NAME} token")
    when = {"deadline": datetime(2999, 1, 1, tzinfo=UTC), "time_zone": "UTC"}
    event = events.create(member, rules, name=f"{NAME} event", **when)
    access = event_access(owner.user, event.pk)
    event_format = events.save_format(access, None, name=f"{NAME} format", values={}, extras={})
    players.add_named(access, f"{NAME} player")
    player = event.players.get(user=None)
    submissions.submit_for(access, player, event_format, now(mine).roster)
    events.reveal(access)
    ids = {"list_id": mine.pk, "number": 1, "club_id": member.club_id, "ruleset_id": draft.pk}
    ids |= {"event_id": event.pk, "format_id": event_format.pk, "player_id": player.pk}
    ids |= {"key": "ours", "version": 1, "entry_key": "special", "game": "tomorrows-war"}
    ids |= {"submission_id": event_format.submissions.get().pk}
    return dict(addresses(ids, {"house-entry": {"key": "special"}}))


def test_names_stay_text_on_every_page(owner, named):
    seen = set()
    for name, url in named.items():
        if not name.startswith("api:") and is_page(response := owner.get(url)):
            page = lxml.html.fromstring(response.content)
            assert not page.xpath("//*[@id='zz']"), url
            seen.update(re.findall(re.escape(NAME) + r" (\w+)", "\n".join(page.itertext())))
    kinds = "club rules entry design list comment token event format player"
    assert seen == set(kinds.split())


def download(person, url):
    response = person.get(url)
    assert response.status_code == 200
    assert re.fullmatch(
        r"""attachment; filename(="[\w.-]+"|\*=utf-8''[\w%.-]+)""",
        response["Content-Disposition"],
        re.ASCII,
    )
    return response.getvalue()


def test_names_are_no_formulas_in_spreadsheets(owner, named):
    for route, kinds in (("event-table", "player format list"), ("house-csv", "entry")):
        table = csv.reader(io.StringIO(download(owner, named[route]).decode("utf-8-sig")))
        cells = {cell for row in table for cell in row}
        assert {f"'{NAME} {kind}" for kind in kinds.split()} <= cells
        assert not [cell for cell in cells if cell.startswith("=")]
    book = openpyxl.load_workbook(io.BytesIO(download(owner, named["house-xlsx"])))
    found = [cell for row in book.active for cell in row if cell.value == f"{NAME} entry"]
    assert [cell.data_type for cell in found] == ["s"]


def test_names_stay_text_in_the_event_pack_and_the_account_download(owner, named):
    assert pdf_text(download(owner, named["pack"])).count(MARKUP) >= 5
    archive = zipfile.ZipFile(io.BytesIO(download(owner, named["account_download"])))
    assert all(re.fullmatch(r"([\w-]+/)*[\w.-]+", name) for name in archive.namelist())
    for file, key, kind in (
        ("lists", "name", "list"),
        ("designs", "name", "design"),
        ("comments", "text", "comment"),
        ("memberships", "club", "club"),
    ):
        assert f"{NAME} {kind}" in [row[key] for row in json.loads(archive.read(f"{file}.json"))]


def test_names_come_back_from_a_rosz_file(owner):
    uploads.add(datafiles.data(), None)

    def imported(content):
        response = owner.post("/import/", {"file": io.BytesIO(content)})
        return owner.user.fleetlists.get(pk=response.url.split("/")[2])

    mine = imported(datafiles.rosz())
    owner.edit(mine, op="settings", name=NAME, notes=NAME)
    owner.edit(mine, op="update", id=now(mine).roster.selections[0].selections[0].id, name=NAME)
    back = now(imported(download(owner, f"{mine.get_absolute_url()}sheet/?as=rosz"))).roster
    assert (back.name, back.notes, back.selections[0].selections[0].name) == (NAME,) * 3


@pytest.mark.parametrize("character", ["\0", "\x1b", "\ud800", "\u202e"], ids=ascii)
def test_a_name_that_cannot_stay_text_gets_a_message_that_names_the_character(owner, character):
    name, member = f"a{character}b", members.create(owner.user, "Tuesday Club")
    mine = owner.start(army())
    when = {"deadline": datetime(2999, 1, 1, tzinfo=UTC), "time_zone": "UTC"}
    rules = now(mine).ruleset
    access = event_access(owner.user, events.create(member, rules, name="Open", **when).pk)
    for attempt in (
        lambda: members.create(owner.user, name),
        lambda: library.comment(member, library.share(member, mine), name),
        lambda: tokens.issue(owner.user, name),
        lambda: events.create(member, rules, name=name, **when),
        lambda: events.save_format(access, None, name=name, values={}, extras={}),
        lambda: players.add_named(access, name),
        lambda: uploads.upload(member, datafiles.data(), name),
    ):
        with pytest.raises(Refused, match=f"U\\+{ord(character):04X}"):
            attempt()
    response = owner.post("/import/", {"text": json.dumps(army(name=name))})
    assert f"U+{ord(character):04X}" in text_of(response)
