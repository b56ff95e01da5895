import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import listfile
from rules.engine.limits import Limits, Refused, TooLarge
from tests.support.lists import army, bundled, fleet, pick

FULL = {
    "format": "battleline-list",
    "version": 1,
    "name": "Coriana VI – café",
    "notes": "Two lines\nof 艦隊 notes",
    "game": "acta",
    "ruleset": {"id": "acta", "version": 3, "digest": "abc"},
    "settings": {"fleet": "narn", "points": "wrong", "stray": 1.5},
    "selections": [
        {
            "id": "a",
            "entry": "narn/gquan",
            "count": 2,
            "name": "G'Tok",
            "notes": "Flagship",
            "options": {"crew_quality": 5},
            "selections": [{"id": "b", "entry": "not/known", "count": 1}],
        }
    ],
}


def read(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return listfile.read(data, Limits())


def nested(depth):
    return pick("x", 1, nested(depth - 1)) if depth > 1 else pick("x")


def padded(size):
    return json.dumps(army()).encode().ljust(size)


def test_a_list_survives_the_round_trip_with_its_mistakes():
    roster = read(FULL)

    assert listfile.dump(roster) == FULL
    assert read(listfile.compact(roster)) == roster
    assert listfile.restore(listfile.dump(roster)) == roster


def test_only_the_game_and_selections_are_needed_and_a_verdict_is_ignored():
    roster = read({"game": "acta", "selections": [{"entry": "x"}], "verdict": {"legal": True}})

    assert (roster.title, roster.ruleset, roster.selections[0].count) == ("Untitled list", None, 1)


def test_a_whole_number_may_be_written_with_a_decimal_point():
    dumped = listfile.compact(read(fleet("narn", pick("x", 2.0), points=7.0)))

    assert b'"count":2}' in dumped
    assert b'"points":7}' in dumped


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_is_read_however_it_was_saved(encoding, newline):
    text = json.dumps(FULL, indent=2, ensure_ascii=False).replace("\n", newline)

    assert listfile.dump(read(text.encode(encoding))) == FULL


def test_a_windows_ansi_file_is_read():
    text = json.dumps(army(name="Légion étrangère"), ensure_ascii=False)

    assert read(text.encode("cp1252")).name == "Légion étrangère"


@pytest.mark.parametrize(
    ("make", "limit", "named"),
    [
        (padded, 1024 * 1024, "at most 1 MB"),
        (lambda n: army(*["x"] * n), 2000, "at most 2,000 lines"),
        (lambda n: army(pick("x", 1, *["y"] * (n - 1))), 2000, "at most 2,000 lines"),
        (lambda n: army(pick("x", n)), 1000, "count of selection 1 is over the limit of 1,000"),
        (lambda n: army(nested(n)), 16, "at most 16 deep"),
        (lambda n: army(pick("x", 999, pick("y", 9)), pick("z", n)), 10, "at most 10,000 copies"),
        (lambda n: army(name="é" * n), 200, "name has 201 characters; the limit is 200"),
        (lambda n: army(pick("x", name="é" * n)), 200, "name of selection 1 has 201"),
        (lambda n: army(notes="é" * n), 20_000, "the limit is 20,000"),
        (lambda n: army(pick("x", 1, pick("y", notes="é" * n))), 20_000, "selection 1.1 has"),
        (lambda n: army(**{f"k{i}": 1 for i in range(n)}), 100, "the limit is 100"),
    ],
)
def test_a_limit_may_be_reached_and_not_passed(make, limit, named):
    read(make(limit))

    with pytest.raises(TooLarge, match=named):
        read(make(limit + 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "The file is empty."),
        (b'{\n  "game": acta}', "Line 2, column 11: this is not valid JSON"),
        (b'{"game": "a", "game": "b"}', "The key “game” appears twice"),
        (b'{"game": NaN}', "NaN is not a number"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5_000, "too many digits"),
        (b"\xff\xfe{\x00\x00", "not a text file"),
        ([], "The file must be an object with “game” and “selections”, not an array."),
        ({"selections": []}, "The file needs “game”."),
        ({"game": "acta"}, "The file needs “selections”."),
        ({**FULL, "format": "other"}, "“format” must be “battleline-list”, not “other”."),
        ({**FULL, "version": 2}, "This list file is version 2"),
        ({**FULL, "ruleset": "acta"}, "“ruleset” must be an object"),
        ({**FULL, "selections": FULL["selections"] * 2}, "Two selections have the id “a”."),
        (army({"entry": "x", "cuont": 2}), "unknown key “cuont”. Did you mean “count”?"),
        (army({"entry": "x", "id": "a b"}), "selections[0].id must be 1 to 40 letters"),
        (army("x", {}), "selections[1] needs “entry”."),
        (army(pick("x", 1, pick("y", 0))), "selections[0].selections[0].count must be a whole"),
        (army(pick("x", 1.5)), "count must be a whole number of 1 or more, not 1.5."),
        (army(pick("x", True)), "count must be a whole number of 1 or more, not true."),
        (army(pick("x", figures=[4])), "selections[0].options.figures must be text, a number"),
        (army(points=2**53), "settings.points: the number is too large."),
        (army(name="a\0b"), "The list's name holds the control character U+0000."),
        (army(name="\ud800"), "U+D800"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_place_and_the_cause(content, message):
    with pytest.raises(Refused) as refusal:
        read(content)

    assert message in str(refusal.value)


def read_and_check(content):
    with contextlib.suppress(Refused):
        roster = read(content)
        assert read(listfile.compact(roster)) == roster
        for game in ("acta", "tomorrows-war"):
            json.dumps(bundled(game).evaluate(roster).verdict.as_json())


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
anything = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.just("id"), scalars)


@settings(max_examples=150)
@given(at=st.integers(0, 400), cut=st.integers(0, 5), junk=st.binary(max_size=4))
def test_damaged_bytes_are_read_or_refused(at, cut, junk):
    data = json.dumps(FULL).encode()

    read_and_check(data[:at] + junk + data[at + cut :])


@settings(max_examples=120)
@given(data=st.data(), value=anything)
def test_any_value_anywhere_is_read_or_refused(data, value):
    whole = json.loads(json.dumps(FULL))
    ship = whole["selections"][0]
    parts = (whole, whole["ruleset"], whole["settings"], ship, ship["options"])
    part, key = data.draw(st.sampled_from([(part, key) for part in parts for key in part]))
    part[key] = value

    read_and_check(whole)
