import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.accounts.viewer import Viewer
from builder.exports import text
from builder.imports.importer import open_any, open_path
from builder.lists.evaluation import evaluate_roster
from builder.lists.examples import examples
from builder.lists.models import FleetList
from rules.engine import listfile
from rules.engine.limits import Limits, Refused
from tests.support.cast import now, text_of
from tests.support.lists import bundled, document, fleet, pick

HOST = Viewer(host=True)
MESSY = "7pt Raid\r\n2x Hyperion\r\n3 <b>Zorblax</b>\r\n"


def shape(evaluated):
    def of(lines):
        return sorted((s.entry, s.count, s.name, s.notes, s.detail, of(s.children)) for s in lines)

    verdict = evaluated.verdict
    return (
        evaluated.roster.name,
        evaluated.roster.notes,
        [(field.key, field.value) for field in evaluated.evaluation.fields(None)],
        of(verdict.lines),
        (verdict.spent, verdict.limit, verdict.facts, sorted(p.code for p in verdict.problems)),
    )


@pytest.mark.parametrize("style", text.STYLES.values(), ids=text.STYLES)
def test_our_text_exports_read_back(db, style):
    acta = bundled("acta").catalogue
    odd = 'The "Big" *One* (x2) // [b]'
    swaps = pick("ea-third-age/badger", 2), "ea-crusade/breaching-pod"
    omega = pick("ea-third-age/omega", 2, *swaps, name=odd, notes=odd, crew_quality=5)
    documents = [
        fleet("ea-third-age", omega, name="2x Omega", notes="One\nTwo", year=2260, hyperspace=True),
        fleet("narn", *(entry.key for entry in acta.entries), points=99_999, trade_down=True),
        *(fleet("narn", "narn/gquan", scenario=scenario.key) for scenario in acta.scenarios),
        fleet(
            "army-of-light",
            pick("isa/aurora"),
            pick("isa/white-star", squadron=f"Narn 2 · {odd}", admiral=f"Crew quality: 6 · {odd}"),
            pick("ea-third-age/olympus", missiles_t="anti-fighter", squadron="Omega"),
            pick("ea-third-age/aurora"),
        ),
        fleet("ea-early", pick("ea-early/sagittarius", missiles_p="harm", missiles_a="long-range")),
        fleet("centauri", pick("centauri/primus", mass_drivers=True), "centauri/primus"),
        fleet("drakh", pick("drakh/amu-mothership", 1, pick("drakh/kamare-scout", squadron="A"))),
        document("acta", pick("narn/gquan", crew_quality=99), name="Narn"),
        document("gothic", pick("ship", 1, pick("weapon", arc='Left · "right")'))),
    ]
    for roster in (*examples().values(), *(listfile.parse(d, Limits()) for d in documents)):
        evaluated = evaluate_roster(roster, HOST)
        assert shape(open_any(text.write(evaluated, style).encode(), HOST)) == shape(evaluated)


def test_the_review_asks_and_then_creates_the_list(visitor):
    page = visitor.post("/import/", {"file": SimpleUploadedFile("l.txt", MESSY.encode("utf-16"))})
    assert b"<b>Zorblax" not in page.content
    rules, (question,) = page.context["pasted"].ruleset.pk, page.context["questions"]
    form = {"text": MESSY, "ruleset": rules, "shown_rules": rules}
    form["shown_text"] = page.context["fingerprint"]
    assert "Choose what is meant on line 2." in text_of(visitor.post("/import/review/", form))
    assert not FleetList.objects.exists()
    visitor.post("/import/review/", form | {f"line.{question.id}": "2:ea-early/hyperion"})
    roster = now(FleetList.objects.get()).roster
    assert [(s.entry, s.count) for s in roster.selections] == [("ea-early/hyperion", 2)]
    assert roster.settings == {"fleet": "ea-early", "level": "raid", "points": 7}
    assert roster.notes.endswith("3 <b>Zorblax</b>")


def test_the_command_names_each_line_that_it_cannot_settle(db, tmp_path):
    (tmp_path / "l.txt").write_bytes(MESSY.encode())
    with pytest.raises(Refused, match=r"Line 2, .*Early Years.*\nLine 3, “3 <b>Zorblax"):
        open_path(str(tmp_path / "l.txt"))


def test_the_game_is_inferred(db):
    evaluated = open_any(b"500 points\n2 Leaders\nLight mortar salvo x2", HOST)
    assert (evaluated.roster.game, evaluated.verdict.limit) == ("tomorrows-war", 500)


def test_broken_json_is_not_read_as_a_typed_list(db):
    with pytest.raises(Refused, match="not valid JSON"):
        open_any(b'"game": "acta", "selections": []}', HOST)


def test_json_is_read_inside_a_code_fence(db):
    evaluated = open_any(
        b'```json\n{"game": "acta", "selections": [], "name": "Doom"}\n```\n', HOST
    )
    assert evaluated.roster.name == "Doom"


def test_answers_and_settings_outlast_a_change_of_the_text(visitor):
    page = visitor.post("/import/", {"text": "Narn\n2 Sho'Kos"})
    rules, (question,) = page.context["pasted"].ruleset.pk, page.context["questions"]
    form = {
        "ruleset": rules,
        "shown_rules": rules,
        "shown_text": page.context["fingerprint"],
        "read.points": 5,
        "value.points": 8,
        "read.level": "raid",
        "value.level": "raid",
        f"line.{question.id}": "1:narn/shokos",
        "text": "Narn, Battle level\nG'Quan\n2 Sho'Kos",
    }

    parsed = visitor.post("/import/review/", form).context["pasted"].parsed

    assert [(s.entry, s.count) for s in parsed.roster.selections][1:] == [("narn/shokos", 1)]
    assert parsed.roster.settings == {"fleet": "narn", "level": "battle", "points": 8}
    assert not FleetList.objects.exists()


def test_the_verdict_on_a_text_says_what_was_left_out_or_assumed(client, db):
    post = "Narn\nG'Quan\n\nMaybe I should try a Bin'Tak next time."
    verdict = client.post("/api/v1/check/", post, content_type="text/plain").json()
    assert verdict["terms"] == [
        "Not counted: line 4, “Maybe I should try a Bin'Tak next time.”",
        "Assumed: Priority level: Raid · Points: 5",
    ]
