import json
import random
from contextlib import suppress

import pytest

from rules.archives import zipped
from rules.battlescribe import datafiles, rosters, rosz, saved
from rules.battlescribe.format import BattleScribe
from rules.battlescribe.parser import parse
from rules.battlescribe.system import System
from rules.engine.limits import Limits, Refused
from tests.support.datafiles import data, ros


def read(files, **limits):
    return datafiles.documents(files, Limits(**limits))


def test_xml_takes_the_shape_of_the_json():
    system, catalogue = read(data())
    assert system["gameSystem"]["costTypes"][0]["id"] == "pts"
    (skiff,) = catalogue["catalogue"]["selectionEntries"]
    assert skiff["profiles"][0]["characteristics"][0]["$text"] == "8"
    assert skiff["rules"] == [{"id": "r", "name": "Quick", "description": "Moves first."}]


def test_the_spellings_of_version_2_00_are_understood():
    entry = parse(
        b'<selectionEntry id="e" categoryEntryId="line"><costs><cost costTypeId="pts"/></costs>'
        b'<characteristics><characteristic characteristicTypeId="s" value="8"/></characteristics>'
        b"</selectionEntry>"
    )["selectionEntry"]
    assert entry["costs"] == [{"typeId": "pts"}]
    assert entry["characteristics"] == [{"typeId": "s", "$text": "8"}]
    assert entry["categoryLinks"][0]["targetId"] == "line"


def test_a_repository_gives_its_newest_files_however_they_are_packed():
    wanted = data(25, revision=10)
    repository = {
        "repo/README.md": b"<catalogue> files",
        "repo/package.json": b"{",
        "repo/index.xml": b"<dataIndex/>",
        "repo/backups/Red.cat": data(1, revision=99)["Red.cat"],
        "repo/a.cat": data(revision=9)["Red.cat"],
        "repo/b.cat": zipped({"b.cat": wanted["Red.cat"].decode().encode("utf-16")}),
        "repo/c.cat": data(revision=2)["Red.cat"],
        "repo/z.gstz": wanted["Skiffs.gst"],
    }
    found = read({"download": zipped(repository)})
    assert found == read(wanted) == read({"out.zip": datafiles.write(found)})
    assert (
        datafiles.digest(found) == datafiles.digest(found[::-1]) != datafiles.digest(read(data()))
    )


LAUGHS = b'<!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><catalogue id="&b;"/>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LAUGHS, "DOCTYPE"),
        (LAUGHS.decode().encode("utf-16"), "DOCTYPE"),
        (b"<catalogue>" + b"<a>" * 5000, "nested more than 100"),
        (b'{"catalogue":' + b"[" * 5000 + b"]" * 5000 + b"}", "nested more than 100"),
        (b'{"catalogue": {"id": "c", "costs": 5}}', "“costs” must be a list"),
        (b"<catalogue>" + b"<a/>" * 90_000, "limit of 83,333 values"),
        (b'{"catalogue": {"x": [' + b"1," * 90_000, "limit of 83,333 values"),
        (b"<catalogue", "x.cat: It is not valid XML"),
        (b"<catalogue name='x'/>", "has no id"),
        (b"<catalogue id='x' battleScribeVersion='1.14'/>", "BattleScribe 1.14"),
        (b"PK\x03\x04", "damaged"),
        (zipped({"README.md": b"Hello"}), "no game system"),
        (zipped({"a.cat": b" " * 2_000_000}), "larger than the limit"),
        (zipped({f"{n}.catz": zipped({"a.cat": b" " * 400_000}) for n in "abc"}), "larger than"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d.cat": b""})})})}), "at most 3 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(Refused, match=message):
        read({"x.cat": content}, upload_bytes=1_000_000)


ODD = [b"", b"-1", b"0", b"1e999", b"NaN", b"1.5", b"true", b"skiff", b"9" * 30, b"::", b"\\u0000"]


def damaged(content, chance):
    """With one quoted value replaced, or else a few bytes."""
    if chance.random() < 0.7 and len(pieces := content.split(b'"')) > 2:
        pieces[chance.randrange(1, len(pieces), 2)] = chance.choice(ODD)
        return b'"'.join(pieces)
    at = chance.randrange(len(content))
    return content[:at] + chance.randbytes(chance.randrange(3)) + content[at + 2 :]


def test_damaged_data_is_read_or_refused():
    chance, loaded = random.Random(1), 0
    as_json = {f"{n}.json": json.dumps(d).encode() for n, d in enumerate(read(data()))}
    for _ in range(400):
        files = dict(chance.choice([data(), as_json, {"a.zip": zipped(data())}]))
        name = chance.choice(sorted(files))
        files[name] = damaged(files[name], chance)
        with suppress(Refused):
            loaded += bool(BattleScribe().read_data(files, Limits()))
    assert 50 < loaded < 400


def test_a_damaged_roster_is_read_or_refused():
    chance, system, loaded = random.Random(2), System(read(data())), 0
    forms = [ros(), zipped({"a.ros": ros()}), json.dumps(parse(ros())).encode()]
    for _ in range(600):
        with suppress(Refused):
            found = saved.read(damaged(chance.choice(forms), chance), Limits())
            loaded += bool(rosz.write(rosters.convert(found, system, Limits())[0], system))
    assert 50 < loaded < 600


@pytest.mark.parametrize(
    "element",
    [
        '<cost name="pts" costTypeId="pts" value="5"/>',
        '<cost name="pts" xmlns="urn:a" a:b="c"/>',
        '<characteristic name="Speed" characteristicTypeId="s" value="8"/>',
        '<characteristic name="Speed"> 8 </characteristic>',
        '<characteristic name="Speed"> </characteristic>',
        '<entryLink id="a" categoryEntryId="line"/>',
    ],
)
def test_an_element_is_read_the_same_each_time(element):
    text = f'<catalogue id="c"><costs>{element * 2}</costs></catalogue>'
    first, second = parse(text.encode())["catalogue"]["costs"]
    assert first == second
