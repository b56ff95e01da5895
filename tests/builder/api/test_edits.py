import re
from dataclasses import MISSING, dataclass, fields

import pytest
from django.conf import settings
from drf_spectacular.generators import SchemaGenerator

from builder.lists import edits
from builder.lists.edits.base import described
from tests.support.cast import counts, now
from tests.support.lists import army, fleet, pick


@pytest.fixture
def edit(api, narn):
    def send(op, status=200, on=narn.pk, **keys):
        return api.owner(f"POST lists/{on}/edits/", {"op": op, **keys}, status)

    return send


def components():
    return SchemaGenerator().get_schema(public=True)["components"]["schemas"]


def keys_of(kind):
    """The keys that it needs, and those that it may have."""
    needed = {f.name for f in fields(kind) if f.default is MISSING and f.default_factory is MISSING}
    return needed, {f.name for f in fields(kind)} - needed


def test_the_schema_describes_every_kind_of_edit():
    schemas = components()
    discriminator = schemas["Edit"]["discriminator"]
    assert (discriminator["propertyName"], set(discriminator["mapping"])) == ("op", {*edits.KINDS})
    assert [one["$ref"] for one in schemas["Edit"]["oneOf"]] == [*discriminator["mapping"].values()]
    for op, kind in edits.KINDS.items():
        schema = schemas[discriminator["mapping"][op].rpartition("/")[2]]
        needed, optional = keys_of(kind)
        assert schema["properties"]["op"]["const"] == op
        assert set(schema["properties"]) == {"op", *needed, *optional}
        assert set(schema["required"]) == {"op", *needed}
        for field in fields(kind):
            assert schema["properties"][field.name].get("description") == field.metadata.get("help")
        # A dataclass with no docstring is given its signature as one.
        assert schema["description"].endswith("."), op
        assert schema["description"].splitlines()[0] == kind.__doc__.splitlines()[0]


def test_the_manual_gives_every_kind_of_edit_with_its_keys():
    manual = (settings.ASSETS / "docs" / "api.md").read_text(encoding="utf-8")
    table = manual.partition("| `op` |")[2].partition("\n\n")[0]
    documented = {}
    for row in table.splitlines()[2:]:
        ops, needed, optional = (set(re.findall("`(.+?)`", cell)) for cell in row.split("|")[1:4])
        documented |= dict.fromkeys(ops, (needed, optional))
    assert documented == {op: keys_of(kind) for op, kind in edits.KINDS.items()}


def test_a_new_kind_of_edit_needs_no_api_code(edit, narn, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Rewind(edits.Restore):
        """Goes back."""

        op = "rewind"
        loudly: bool = described("Says so.", False)

    monkeypatch.setitem(edits.KINDS, "rewind", Rewind)
    edit("remove", id="flag")
    edit("rewind", 400, number=1, loudly="perhaps")
    edit("rewind", number=1, loudly=True)
    assert counts(narn) == [("gquan", 1), ("katoc", 2)]


def test_a_selection_is_added_under_an_id_of_ones_own_and_moved(edit, narn):
    edit("add", entry="narn/frazi", new_id="wing")
    edit("add", 400, entry="narn/frazi", new_id="wing")
    moved = edit("move", id="wing", to="flag")["list"]["file"]["selections"]
    assert [one["id"] for one in moved[0]["selections"]] == ["wing"]
    edit("move", id="wing")
    assert counts(narn) == [("gquan", 1), ("katoc", 2), ("frazi", 1)]


def test_designs_and_lines_used_before_can_be_found_and_added(api, edit):
    squad = {**pick("infantry", 1, pick("extra", name="SAW", cost=8), name="Rifles"), "id": "s"}
    key = api.owner("POST lists/", army(squad), 201)["id"]
    assert edit("save-design", on=key, id="s")["list"]["revision"] == 1
    (design,) = api.owner("GET designs/")["results"]
    assert (design["name"], design["selection"]["entry"]) == ("Rifles", "infantry")
    for game, count in (("tomorrows-war", 1), ("acta", 0)):
        assert api.owner(f"GET designs/?game={game}")["count"] == count
    assert api.clubmate("GET designs/")["count"] == 0

    other = api.owner("POST lists/", army({**pick("infantry"), "id": "t"}), 201)["id"]
    (line,) = api.owner(f"GET lists/{other}/used-before/?id=t")["results"]
    api.owner(f"GET lists/{other}/used-before/?id=gone", status=400)
    edit("add-again", on=other, id="t", name=line["name"])
    first, second = edit("add-design", on=other, design=design["id"])["list"]["file"]["selections"]
    assert (first["selections"][0]["name"], second["name"]) == ("SAW", "Rifles")


def test_a_list_leaves_its_format_and_finds_a_rule_set(api, edit, event):
    key = api.owner(f"POST {event.url}formats/{event.format}/lists/", status=201)["id"]
    assert edit("release", on=key)["list"]["format"] is None

    lost = api.owner("POST lists/", {**fleet("narn"), "ruleset": {"id": "gone"}}, 201)["id"]
    edit("change-ruleset", 400, on=lost, ruleset="gone")
    moved = edit("change-ruleset", on=lost, ruleset="acta")["list"]
    assert moved["file"]["ruleset"]["id"] == "acta"


def test_a_conflict_gives_both_values_and_changes_nothing(edit, narn):
    edit("update", id="escort", name="Theirs", count=4)
    mine = {"id": "escort", "name": "Mine", "notes": "Also mine", "count": 3}
    conflict = edit("update", 409, **mine, seen={"name": "", "notes": "", "count": 2})
    assert set(conflict) == {"error", "clashes"}
    assert conflict["clashes"] == [
        {"label": "name", "theirs": "Theirs", "yours": "Mine"},
        {"label": "count", "theirs": "4", "yours": "3"},
    ]
    assert now(narn).revision.number == 2
    edit("update", **mine, seen={"name": "Theirs", "count": 4})
    assert counts(narn) == [("gquan", 1), ("katoc", 3)]


def test_an_edit_that_names_an_old_revision_discards_nothing_newer(edit, narn):
    edit("more", id="escort")
    assert edit("undo", 409, revision=1)["clashes"] == []
    edit("remove", 409, id="escort", revision=1)
    edit("remove", id="flag", revision=1)
    assert counts(narn) == [("katoc", 3)]


def test_the_bodies_that_the_first_release_took_still_work(api, edit, narn):
    api.owner(f"DELETE lists/{narn.pk}/", status=204)
    edit("add", entry="narn/katoc", id="")
    edit("update", id="flag", count="2", name=7)
    edit("undo", id="flag", entry="", count=1, name="", notes="", values={})
    edit("redo", id="gone")
    assert counts(narn) == [("gquan", 2), ("katoc", 3)]
    assert now(narn).roster.find("flag").name == "7"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ([], 400),
        ({"id": "flag"}, 400),
        ({"op": "replace"}, 400),
        ({"op": "more"}, 400),
        ({"op": "undo", "stray": 1}, 400),
        ({"op": "settings", "name": None}, 400),
        ({"op": "settings", "seen": {"nmae": ""}}, 400),
        ({"op": "update", "id": "flag", "count": 0}, 400),
        ({"op": "update", "id": "flag", "count": 1001}, 413),
        ({"op": "update", "id": "flag", "count": 10**30}, 400),
    ],
    ids=str,
)
def test_a_bad_edit_is_refused(api, narn, body, status):
    assert list(api.owner(f"POST lists/{narn.pk}/edits/", body, status)) == ["error"]
    assert now(narn).revision.number == 1


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("POST lists/{}/edits/", {"op": "add", "entry": "narn/frazi"}),
        ("POST lists/{}/edits/", {"op": "undo"}),
        ("POST lists/{}/revisions/1/restore/", None),
        ("PUT lists/{}/", fleet("narn", "narn/katoc")),
    ],
    ids=["edit", "undo", "restore", "put"],
)
def test_a_retry_with_if_match_and_its_key_gets_the_first_answer(api, edit, narn, route, body):
    edit("more", id="flag")
    etag = api.owner.last["ETag"]

    def send(key, status=200):
        api.owner(route.format(narn.pk), body, status, if_match=etag, idempotency_key=key)
        return api.owner.last.content, api.owner.last.get("ETag")

    first = send("once")
    assert send("once") == first
    edit("settings", name="Moved on")
    api.owner(f"DELETE lists/{narn.pk}/", status=204)
    assert send("once") == first
    send("another", 412)
    assert (now(narn).revision.number, narn.binned_at is None) == (4, False)


def test_a_retry_without_if_match_gets_the_list_as_it_is_now(api, edit, narn):
    request, body = f"POST lists/{narn.pk}/edits/", {"op": "more", "id": "flag"}
    first = api.owner(request, body, idempotency_key="once")
    latest = edit("settings", name="Moved on")["list"]
    assert api.owner(request, body, idempotency_key="once") == {**first, "list": latest}
