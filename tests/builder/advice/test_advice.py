import io
import json

import pytest
from django.core.management import call_command

from builder.api import tokens
from tests.support.cast import counts, now, text_of
from tests.support.lists import codes, fleet, pick

OVER = fleet(
    "narn", {**pick("narn/gquan", 2), "id": "big"}, {**pick("narn/varnic", 2), "id": "small"}
)


def offered(person, url, **query):
    context = person.get(url, query).context
    return {"revision": context["evaluated"].revision.number, "list": context["suggestions"][0][1]}


def test_a_suggestion_is_applied_once_and_can_be_undone(owner):
    over = owner.start(OVER)
    url = f"/lists/{over.pk}/mend/"
    form = offered(owner, url, pin="small")
    owner.post(url, form)
    assert "Mended the list" in text_of(owner.post(url, form, follow=True))
    assert (counts(over), over.head) == ([("gquan", 1), ("varnic", 2)], 2)
    owner.edit(over, op="undo")
    assert not now(over).verdict.legal
    assert "nothing was applied" in text_of(owner.post(url, form, follow=True))


def test_advice_for_an_older_revision_overwrites_nothing(owner, narn):
    url = f"/lists/{narn.pk}/finish/"
    form = offered(owner, url, lean="many")
    owner.edit(narn, op="more", id="escort")
    assert "has changed since" in text_of(owner.post(url, form, follow=True))
    assert counts(narn) == [("gquan", 1), ("katoc", 3)]


def test_finish_keeps_to_an_empty_collection_by_adding_nothing(owner, narn):
    assert "Nothing more can be added" in owner.read(f"/lists/{narn.pk}/finish/", owned="on")


def test_the_api_gives_the_same_advice(owner):
    url = f"/api/v1/lists/{owner.start(OVER).pk}/suggestions/"
    headers = {"Authorization": f"Bearer {tokens.issue(owner.user, 'test')}"}
    advice = owner.post(url, {"pins": ["big"]}, "application/json", headers=headers).json()
    assert [one["steps"] for one in advice["suggestions"]] == [
        ["Remove 1× Var'Nic-class Long Range Destroyer (raid)"]
    ]


def test_the_command_prints_a_legal_list_file_on_each_line(db, tmp_path, capsys):
    (path := tmp_path / "over.json").write_text(json.dumps(OVER))
    call_command("suggest", "--json", path, stdout=(out := io.StringIO()))
    assert [codes(json.loads(line)) for line in out.getvalue().splitlines()] == [set(), set()]
    with pytest.raises(SystemExit, match="1"):
        call_command("suggest", path, "--pin=big", "--pin=small")
    assert "Allocation points" in capsys.readouterr().err


@pytest.mark.parametrize(("escorts", "offered"), [(1, True), (2, False)])
def test_the_editor_offers_to_finish_while_part_of_a_point_is_left(owner, escorts, offered):
    url = owner.start(fleet("narn", pick("narn/katoc", escorts), points=1)).get_absolute_url()
    assert (f"{url}finish/" in owner.read(url)) is offered
