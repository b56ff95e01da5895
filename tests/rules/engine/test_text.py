import json
import random

import pytest

from rules.archives import zipped
from rules.engine.limits import Refused
from rules.engine.text import decode

WESTERN = [
    *("Légion étrangère", "Hélène", "Cœur de lion", "Straße", "El Niño", "¿Qué pasa?", "São João"),
    *("Søren", "Ægir", "Håkon", "Prize £20", "Costs 5€", "“The Hammer”", "Dave’s – 2×", "m³"),
]
POLISH = ["Łukasza", "Flota Łukasza", "Błyskawica", "Paweł", "Zażółć gęślą jaźń"]
OTHERS = ["Флот Ивана", "艦隊", "Fleet 🚀", "★☆★ ═══ ★☆★", "Nguyễn Đức", "£ukasza"]


def files_with(name):
    ships = [{"entry": "narn/gquan", "name": name * (number == 17)} for number in range(150)]
    texts = [
        json.dumps({"name": name}, ensure_ascii=False),
        json.dumps({"game": "acta", "selections": ships}, ensure_ascii=False, indent=2),
        f"name,count,note\r\nOmega,2,{name}\r\n",
        f"Name: {name}\nNarn, 5 point Raid\n2x G'Quan\n",
    ]
    # Bytes of an even length are valid UTF-16 too.
    return [*texts, *(f"{text} " for text in texts)]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("cp1250", POLISH),
        *(
            (encoding, WESTERN + POLISH + OTHERS)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be")
        ),
    ],
)
def test_a_file_with_one_foreign_name_is_read_as_it_was_saved(encoding, names):
    texts = [text for name in names for text in files_with(name)]

    assert [decode(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(("cp1252", text) for text in ("Straße", "René", "£5 entry", "4x Nova,m³")),
        *(("utf-8", text) for text in ("", "x", "{}", "×", "🚀🚀", "é" * 200)),
        *(("utf-16-le", text) for text in ("x", "{}")),
        ("cp1250", "Łukasza"),
    ],
)
def test_a_very_short_or_repetitive_text_is_read(encoding, text):
    assert decode(text.encode(encoding)) == text


def test_utf_8_is_read_as_such_whatever_encoding_the_text_declares():
    text = '<?xml version="1.0" encoding="windows-1252"?><roster name="René"/>'

    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        zipped({"list.json": b"{}" * 100}),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(300),
        random.Random(2).randbytes(64),
        bytes(100),
        b"\xff\xfe{\x00\x00",
    ],
    ids=["zip", "png", "noise", "zeros", "cut short"],
)
def test_a_binary_file_is_refused(data):
    with pytest.raises(Refused, match="not a text file"):
        decode(data)
